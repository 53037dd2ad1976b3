"""Puts one wrongly inflected word into each sentence, annotated as what it now is.

A parser that has seen such sentences tags a form by what it is, not by what its context expects.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from eval_ud.errors import EvalUDError
from eval_ud.grammar.raw.paradigms import Alternative, Paradigms, open_words
from eval_ud.grammar.raw.writing import to_conllu
from eval_ud.treebank import Sentence, Word, spell


class Change(NamedTuple):
    word: Word  # As it was.
    to: Alternative

    def result(self) -> Word:
        form, feature, value = self.to
        initial = form[0].title() if self.word.form[0].isupper() else form[0].lower()
        feats = tuple({**dict(self.word.feats), feature: value}.items())
        return self.word._replace(form=initial + form[1:], feats=feats)

    def misc(self) -> list[str]:
        """What the word was, in the notation that UD has for typos."""
        form, feature = self.word.form.replace("|", r"\p"), self.to.feature
        return [f"CorrectForm={form}", f"Correct{feature}={dict(self.word.feats)[feature]}"]


@dataclass(frozen=True, slots=True)
class Noised:
    """A sentence's copy, and the changes that it has."""

    sentence: Sentence
    changes: Sequence[Change] = ()

    def conllu(self) -> str:
        return to_conllu(self.sentence, {each.word.id: each.misc() for each in self.changes})


def eligible(sentence: Sentence, paradigms: Paradigms) -> list[tuple[Word, Sequence[Alternative]]]:
    """The words that can be changed, with their alternatives."""
    return [(w, found) for w in open_words(sentence) if (found := paradigms.alternatives(w))]


def add_noise(
    sentences: Sequence[Sentence],
    paradigms: Paradigms,
    seed: int = 0,
    rate: float = 1,
    *,
    per_word: bool = False,
) -> list[Noised]:
    """A copy of each sentence, with one word changed in a share `rate` of those that allow it.

    With `per_word`, that share of all the eligible words is changed. With one seed, a higher rate
    makes all the changes of a lower one.
    """
    if not 0 <= rate <= 1:
        raise EvalUDError(f"--rate must be from 0 to 1, not {rate}.")
    random = Random(seed)
    possible = [
        (number, Change(word, random.choice(alternatives)))
        for number, sentence in enumerate(sentences)
        if (choices := eligible(sentence, paradigms))
        for word, alternatives in (choices if per_word else [random.choice(choices)])
    ]
    random.shuffle(possible)
    changes = defaultdict(list)
    for number, change in possible[: round(rate * len(possible))]:
        changes[number].append(change)
    return [
        _changed(replace(sentence, id=name), changes[number])
        for number, (sentence, name) in enumerate(zip(sentences, _names(sentences), strict=True))
    ]


def _names(sentences: Sequence[Sentence]) -> Iterator[str]:
    """An id for each copy that no sentence and no other copy has."""
    taken = {sentence.name for sentence in sentences}
    for number, sentence in enumerate(sentences):
        name = f"{sentence.name}-noise"
        while name in taken:
            name += f"-{number}"
        taken.add(name)
        yield name


def _changed(sentence: Sentence, changes: Sequence[Change]) -> Noised:
    if not changes:
        return Noised(sentence)
    new = {change.word.id - 1: change.result() for change in changes}
    words = tuple(new.get(place, word) for place, word in enumerate(sentence.words))
    tokens = tuple(
        token._replace(form=new[token.start].form) if token.start in new else token
        for token in sentence.tokens
    )
    return Noised(replace(sentence, text=spell(tokens), words=words, tokens=tokens), changes)
