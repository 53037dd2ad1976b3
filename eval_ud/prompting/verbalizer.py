"""What a template may know of a sentence. No form or text gets in, so none can get out."""

from collections.abc import Sequence
from dataclasses import dataclass

from eval_ud.prompting.categories import describe_category
from eval_ud.prompting.wording import describe_features, describe_pos, describe_relation
from eval_ud.treebank import Sentence, Word
from eval_ud.treebank.sentence import write_features


@dataclass(frozen=True, slots=True)
class WordView:
    """A word's annotation, raw and in plain English. None is unannotated or not shown."""

    id: int
    lemma: str | None
    upos: str | None
    xpos: str | None
    feats: str | None
    head: int | None
    deprel: str | None
    category: str | None
    pos: str  # a noun
    details: tuple[str, ...]  # ("dative case", "singular")

    @property
    def description(self) -> str:
        """`a noun with the lemma "ev": dative case, singular`"""
        return self._with_details(
            self.pos + (f' with the lemma "{self.lemma}"' if self.lemma else "")
        )

    @property
    def grammar(self) -> str:
        """`a noun: dative case, singular`"""
        return self._with_details(self.pos)

    def _with_details(self, start: str) -> str:
        return f"{start}: {', '.join(self.details)}" if self.details else start


@dataclass(frozen=True, slots=True)
class TokenView:
    """The words that are written as one token; mostly one."""

    words: tuple[WordView, ...]

    @property
    def lemma(self) -> str:
        return joined_lemma(self.words)

    @property
    def grammar(self) -> str:
        return "; joined to ".join(word.grammar for word in self.words)


@dataclass(frozen=True, slots=True)
class SentenceView:
    words: tuple[WordView, ...]
    tokens: tuple[TokenView, ...]


@dataclass(frozen=True, slots=True)
class WorkedExample(SentenceView):
    """Another sentence, with its answer."""

    text: str


def verbalize(sentence: Sentence) -> SentenceView:
    """The view of all the annotation that the sentence shows."""
    words = tuple(map(_view, sentence.words))
    tokens = tuple(TokenView(words[token.start : token.stop]) for token in sentence.tokens)
    return SentenceView(words, tokens)


def worked_example(sentence: Sentence) -> WorkedExample:
    view = verbalize(sentence)
    return WorkedExample(view.words, view.tokens, sentence.text)


def joined_lemma(words: Sequence[Word] | Sequence[WordView]) -> str:
    """The lemmas of a token's words, with `+` between them and `_` for a missing one."""
    return "+".join(word.lemma or "_" for word in words)


def _view(word: Word) -> WordView:
    details = describe_features(word.feats)
    if word.xpos:
        details.append(f"fine-grained tag {word.xpos}")
    if word.category:
        meaning = describe_category(word.category)
        details.append(f"category {word.category}" + f" ({meaning})" * (meaning != word.category))
    if word.deprel or word.head:
        relation = describe_relation(word.deprel) if word.deprel else "a dependent"
        details.append(f"{relation} of word {word.head}" if word.head else relation)
    return WordView(
        id=word.id,
        lemma=word.lemma,
        upos=word.upos,
        xpos=word.xpos,
        feats=write_features(word.feats) if word.feats else None,
        head=word.head,
        deprel=word.deprel,
        category=word.category,
        pos=describe_pos(word.upos) if word.upos else "a word",
        details=tuple(details),
    )
