"""Puts one wrongly inflected word into each sentence, annotated as what it now is.

A parser that has seen such sentences tags a form by what it is, not by what its context expects.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple, Protocol

from eval_ud.errors import EvalUDError
from eval_ud.grammar.raw.writing import to_conllu
from eval_ud.treebank import Sentence, Word, spell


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
        donors = (word._replace(id=0, head=0, line=0) for s in sentences for word in _open_words(s))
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


@dataclass(frozen=True, slots=True)
class Noised:
    """A sentence's copy and, if a word was changed, that word as it was and its feature."""

    sentence: Sentence
    original: Word | None = None
    feature: str = ""

    def conllu(self) -> str:
        if not (word := self.original):
            return to_conllu(self.sentence)
        old = {"Form": word.form.replace("|", r"\p"), self.feature: dict(word.feats)[self.feature]}
        return to_conllu(self.sentence, {word.id: [f"Correct{k}={v}" for k, v in old.items()]})


def eligible(sentence: Sentence, paradigms: Paradigms) -> list[tuple[Word, Sequence[Alternative]]]:
    """The words that can be changed, with their alternatives."""
    return [(w, found) for w in _open_words(sentence) if (found := paradigms.alternatives(w))]


def add_noise(
    sentences: Sequence[Sentence], paradigms: Paradigms, seed: int = 0, rate: float = 1
) -> list[Noised]:
    """A copy of each sentence, with one word changed in a share `rate` of those that allow it.

    With one seed, a higher rate makes all the changes of a lower one.
    """
    if not 0 <= rate <= 1:
        raise EvalUDError(f"--rate must be from 0 to 1, not {rate}.")
    random, taken = Random(seed), {sentence.name for sentence in sentences}
    copies, changes = [], {}
    for number, sentence in enumerate(sentences):
        name = f"{sentence.name}-noise"
        while name in taken:
            name += f"-{number}"
        taken.add(name)
        copies.append(Noised(replace(sentence, id=name)))
        if choices := eligible(sentence, paradigms):
            word, alternatives = random.choice(choices)
            changes[number] = word, random.choice(alternatives)
    for number in random.sample(list(changes), len(changes))[: round(rate * len(changes))]:
        copies[number] = _change(copies[number].sentence, *changes[number])
    return copies


def _open_words(sentence: Sentence) -> Iterator[Word]:
    for token in sentence.tokens:
        word = sentence.words[token.start]
        whole = token.stop - token.start == 1 and " " not in word.form
        if whole and word.lemma and word.feats and "Typo" not in dict(word.feats):
            yield word


def _change(sentence: Sentence, word: Word, alternative: Alternative) -> Noised:
    form, feature, value = alternative
    form = (form[0].title() if word.form[0].isupper() else form[0].lower()) + form[1:]
    feats = tuple({**dict(word.feats), feature: value}.items())
    words = tuple(w._replace(form=form, feats=feats) if w is word else w for w in sentence.words)
    tokens = tuple(t._replace(form=form) if t.start == word.id - 1 else t for t in sentence.tokens)
    return Noised(replace(sentence, text=spell(tokens), words=words, tokens=tokens), word, feature)
