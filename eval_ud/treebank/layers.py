"""Which parts of the annotation a model is shown."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from eval_ud.errors import EvalUDError
from eval_ud.treebank.sentence import Features, Sentence, Word

LAYERS = ("lemma", "pos", "feats", "ccg", "xpos", "deps")
DEFAULT_LAYERS = ("lemma", "pos", "feats", "ccg")


@dataclass(frozen=True, slots=True)
class Layers:
    """The shown layers, less some features."""

    names: tuple[str, ...] = DEFAULT_LAYERS
    ignore: tuple[str, ...] = ()  # Feature names.

    @classmethod
    def parse(
        cls, names: str | Iterable[str] = DEFAULT_LAYERS, ignore: str | Iterable[str] = ()
    ) -> "Layers":
        """From lists of names, or from strings with commas between the names."""
        wanted = split_list(names)
        if not wanted or not set(wanted) <= set(LAYERS):
            raise EvalUDError(
                f"Unknown layers {','.join(wanted)!r}. Choose among: {', '.join(LAYERS)}."
            )
        shown = tuple(name for name in LAYERS if name in wanted)
        return cls(shown, tuple(sorted(set(split_list(ignore)))))

    def show(self, sentence: Sentence) -> Sentence:
        """The sentence with all other annotation removed. Forms and places stay."""
        lemma, pos, _, ccg, xpos, deps = (name in self.names for name in LAYERS)
        words = tuple(
            Word(
                word.id,
                word.form,
                word.lemma if lemma else None,
                word.upos if pos else None,
                word.xpos if xpos else None,
                self.features(word),
                word.head if deps else None,
                word.deprel if deps else None,
                word.category if ccg else None,
                word.line,
            )
            for word in sentence.words
        )
        return replace(sentence, words=words)

    def features(self, word: Word) -> Features:
        """The word's shown features."""
        if "feats" not in self.names:
            return ()
        if not self.ignore:
            return word.feats
        return tuple(feature for feature in word.feats if feature[0] not in self.ignore)


def split_list(items: str | Iterable[str]) -> list[str]:
    """The items of an option that takes a list, or a string with commas between the items."""
    pieces = items.split(",") if isinstance(items, str) else items
    return [piece.strip() for piece in pieces if piece.strip()]
