"""The other forms that a word could have, from which noise is drawn."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from eval_ud.treebank import Sentence, Word


class Alternative(NamedTuple):
    """Another form of a word's lemma, and the one feature in which it differs."""

    form: str
    feature: str
    value: str


class Paradigms(Protocol):
    def alternatives(self, word: Word) -> Sequence[Alternative]:
        """The word's distinct alternatives, in an order that does not depend on hashing."""
        ...


class OwnParadigms:
    """The forms that a treebank itself has for a lemma."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._cells: defaultdict[object, dict[object, Alternative]] = defaultdict(dict)
        donors = (word._replace(id=0, head=0, line=0) for s in sentences for word in open_words(s))
        for word in dict.fromkeys(donors):
            for key, feature, value in _rows(word):
                alternative = Alternative(word.form, feature, value)
                self._cells[key].setdefault((word.form.lower(), value), alternative)

    def alternatives(self, word: Word) -> Sequence[Alternative]:
        return [
            other
            for key, _, value in _rows(word)
            for other in self._cells.get(key, {}).values()
            if other.value != value and other.form.lower() != word.form.lower()
        ]


def _rows(word: Word) -> Iterator[tuple[object, str, str]]:
    """For each feature and its value, a key that the words differing only there share."""
    for place, (feature, value) in enumerate(word.feats):
        others = word.feats[:place] + word.feats[place + 1 :]
        yield (word.lemma, word.upos, feature, others), feature, value


def open_words(sentence: Sentence) -> Iterator[Word]:
    """The words that have a lemma and features, are a token of their own and are no typo."""
    for token in sentence.tokens:
        word = sentence.words[token.start]
        whole = token.stop - token.start == 1 and " " not in word.form
        if whole and word.lemma and word.feats and "Typo" not in dict(word.feats):
            yield word
