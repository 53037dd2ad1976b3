"""Words, tokens, sentences and treebanks, whatever file format they came from."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from eval_ud.ccg.derivation import Derivation

# (name, value) in name order, several values sorted and joined by commas. Positional features,
# as in CoNLL-X, have an empty value and stay in their written order.
Features = tuple[tuple[str, str], ...]

NO_PARSE = "no-parse"
_UD_LAYERS = ("lemma", "pos", "feats", "deps")


# Words and tokens are named tuples because a treebank has millions of them.
class Word(NamedTuple):
    """A syntactic word: neither a multiword token nor an empty node. None is unannotated."""

    id: int  # From 1.
    form: str
    lemma: str | None = None
    upos: str | None = None
    xpos: str | None = None
    feats: Features = ()
    head: int | None = None  # 0 for the root; otherwise always a word of the sentence.
    deprel: str | None = None
    category: str | None = None  # The CCG category: canonical, but as written if from MISC.
    line: int = 0

    @property
    def universal_deprel(self) -> str | None:
        """The relation without its subtype: `nmod` for `nmod:poss`."""
        return self.deprel and self.deprel.partition(":")[0]

    def tags(self, feats: Features | None = None) -> tuple[Hashable, ...]:
        """All but the lemma that bears on the form: POS, own or other features, further labels."""
        return (
            self.upos,
            *(self.feats if feats is None else feats),
            self.xpos,
            self.category,
            self.deprel,
        )


class Token(NamedTuple):
    """A piece of the written text. It holds `words[start:stop]` of its sentence."""

    form: str
    start: int
    stop: int
    space_after: bool = True


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    """One annotated sentence, in NFC. Two sentences are equal only if they are one object."""

    id: str | None
    text: str
    words: tuple[Word, ...]
    tokens: tuple[Token, ...]
    file: str
    line: int
    document: str | None = None
    derivation: Derivation | None = None  # From a CCG file. Its tree's words are `words`.

    @property
    def name(self) -> str:
        """The id, or the place of a sentence that has none."""
        return self.id or f"{Path(self.file).name}:{self.line}"

    @property
    def split(self) -> str | None:
        """`train`, `dev` or `test`, if the file's name says so."""
        return _split(self.file)

    @property
    def masked(self) -> bool:
        """Whether the words were replaced by `_`, as some treebanks do for licence reasons."""
        return all(word.form == "_" for word in self.words) and any(
            word.upos not in ("PUNCT", "SYM") for word in self.words
        )

    def head_of(self, word: Word) -> Word | None:
        """The word's head; None for the root and where there is no tree."""
        return self.words[word.head - 1] if word.head else None


@dataclass(frozen=True, slots=True)
class Finding:
    """Something worth a maintainer's look, and where it is."""

    kind: str  # A short stable id, by which findings are counted and filtered.
    file: str
    line: int
    sent_id: str | None
    word: int | None
    message: str

    @classmethod
    def at(cls, sentence: Sentence, word: Word | None, kind: str, message: str) -> "Finding":
        """A finding about a word, or about the whole sentence."""
        line = (word or sentence).line
        return cls(kind, sentence.file, line, sentence.name, word.id if word else None, message)


@dataclass(frozen=True, eq=False)
class Treebank:
    """One version of a treebank, with all its files."""

    name: str
    files: Mapping[str, Path]  # Where each file is, by the name that sentences and findings use.
    sentences: tuple[Sentence, ...]
    findings: tuple[Finding, ...]  # Faults that left the words and sentences certain.
    skipped: tuple[Finding, ...]  # Sentences that could not be read, with `skip_errors`.
    language: str | None  # The code in the file names, such as `tr`.
    digest: str  # SHA-256 of the files' text.

    @cached_property
    def is_ccg(self) -> bool:
        """Whether the sentences are CCG derivations. Categories in MISC do not make them so."""
        return any(sentence.derivation for sentence in self.sentences)

    @property
    def unparsed(self) -> list[Finding]:
        """The sentences for which a CCG file has no derivation. They are not in `sentences`."""
        return [finding for finding in self.findings if finding.kind == NO_PARSE]

    @cached_property
    def coverage(self) -> dict[str, float]:
        """The share of words that have each layer. A `goeswith` part needs no lemma or tag.

        A layer that no word has is listed only if the scheme calls for it.
        """
        words = [w for each in self.sentences for w in each.words if w.deprel != "goeswith"]
        _, _, lemmas, tags, _, feats, heads, _, ccg, _ = zip(*words or [Word(1, "_")], strict=True)
        gaps = lemmas.count(None), tags.count(None), feats.count(()), heads.count(None)
        layers = zip((*_UD_LAYERS, "ccg"), (*gaps, ccg.count(None)), strict=True)
        expected = () if self.is_ccg else _UD_LAYERS
        shares = {layer: 1 - gap / len(lemmas) for layer, gap in layers}
        return {layer: share for layer, share in shares.items() if share or layer in expected}

    def feature_names(self) -> list[str]:
        """The features that occur, in name order."""
        sets = {word.feats for sentence in self.sentences for word in sentence.words}
        return sorted({name for feats in sets for name, _ in feats})


def spell(tokens: Sequence[Token], forms: Iterable[str] | None = None) -> str:
    """The text that the tokens make, or that other `forms` make in their places."""
    pairs = zip(tokens, [token.form for token in tokens] if forms is None else forms, strict=True)
    pieces = [f"{form} " if token.space_after else form for token, form in pairs]
    return " ".join("".join(pieces).split())


@cache
def _split(file: str) -> str | None:
    found = re.search(r"(?<![a-z])(train|dev|test)(?![a-z])", Path(file).name.lower())
    return found[1] if found else None


def write_features(feats: Features) -> str:
    """The features as a FEATS column."""
    return "|".join(f"{name}={value}" if value else name for name, value in feats) or "_"
