"""Fills in the vowels of a suffix, from left to right."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from eval_ud.edits import Edit
from eval_ud.keys import Floats, Ints, best, distinct, keys, nest, stretches
from eval_ud.letters import VOWEL, pattern
from eval_ud.models.builtin.backoff import Backoff
from eval_ud.models.builtin.cues import Column, Cues, vowel_key

_PRIOR = -5.0


class _Slots:
    """The vowels of some words' suffixes, which are given as patterns. One row for each vowel."""

    def __init__(self, words: Cues, suffixes: Iterable[str], last_vowels: Ints) -> None:
        """`last_vowels` are those of the words up to their suffixes."""
        column = Column(suffixes)
        slots = [(each, at) for each in column.kinds for at in _places(each)]
        sizes = np.array([each.count(VOWEL) for each in column.kinds], np.int64)
        self.word, slot = stretches((np.cumsum(sizes) - sizes)[column.codes], sizes[column.codes])
        self.step = np.array([each.count(VOWEL, 0, at) for each, at in slots], np.int64)[slot]
        self.groups = words.groups[self.word]
        self._words, self._place = words, keys(slots)[slot]
        self._around = keys((each[:at][-1:], each[at + 1 : at + 2]) for each, at in slots)[slot]
        self._first = np.where(last_vowels, last_vowels, words.host_vowel)[self.word]

    def by_harmony(self, vowels: Ints, rows: Ints) -> list[Ints]:
        """The contexts of these rows, given the `vowels` of all the rows before them."""
        previous = np.where(self.step[rows], vowels[rows - 1], self._first[rows])
        return nest(previous, self._around[rows], self._words.stem[self.word[rows]])

    def by_tags(self, tags: Ints) -> list[Ints]:
        finer = tags, self._words.last_letter, *self._words.endings.T[2:]
        return nest(self._place, *(each[self.word] for each in finer))


class Vowels:
    """Two models of a vowel: by the vowel before it (harmony), and by the suffix and the tags."""

    def __init__(self, seen: Cues, changes: Column[tuple[str, str]], edits: Sequence[Edit]) -> None:
        """`edits` has one for each kind of change from a stem to a form."""
        bases = (edit.base(stem) for edit, (stem, _) in zip(edits, changes.kinds, strict=True))
        suffixes = np.array([edit.suffix for edit in edits], object)[changes.codes]
        patterns = list(map(cache(pattern), suffixes))
        self._seen = _Slots(seen, patterns, keys(map(vowel_key, bases))[changes.codes])
        self._true = _code_points(suffixes)[_code_points(patterns) == ord(VOWEL)]
        self._size, groups = len(patterns), self._seen.groups
        levels = self._seen.by_harmony(self._true, np.arange(len(self._true)))
        self._by_harmony = Backoff.of_words(levels, self._true, groups)
        self._harmony_bits = self._by_harmony.bits(levels, self._true, groups, _PRIOR)

    def by_tags(self, tags: Ints) -> Backoff:
        """What these tags of the seen words say about their vowels."""
        return Backoff.of_words(self._seen.by_tags(tags), self._true, self._seen.groups)

    def fill(self, words: Cues, tags: Ints, by_tags: Backoff, shapes: Sequence[Edit]) -> list[str]:
        """The form that each shape makes of its word's stem."""
        bases, suffixes = list(map(Edit.base, shapes, words.text)), [s.suffix for s in shapes]
        slots = _Slots(words, suffixes, keys(map(vowel_key, bases)))
        levels, vowels = slots.by_tags(tags), np.zeros_like(slots.word)
        for step in range(slots.step.max(initial=-1) + 1):
            at = np.flatnonzero(slots.step == step)
            estimates = (
                self._by_harmony.given(slots.by_harmony(vowels, at), slots.groups[at]),
                by_tags.given([level[at] for level in levels], slots.groups[at]),
            )
            rows, tried = distinct(*(estimate.commonest(2) for estimate in estimates))
            harmony, tagged = (each.log_probability(rows, tried, _PRIOR) for each in estimates)
            vowels[at] = tried[best(rows, harmony + tagged)]
        letters = map(chr, vowels.tolist())
        return [
            base + "".join([next(letters) if each == VOWEL else each for each in suffix])
            for base, suffix in zip(bases, suffixes, strict=True)
        ]

    def bits(self, tags: Ints, by_tags: Backoff) -> Floats:
        """What the true vowels of each seen word cost to encode, by the mean of both models."""
        tag_bits = by_tags.bits(self._seen.by_tags(tags), self._true, self._seen.groups, _PRIOR)
        costs = 1 - np.logaddexp2(-self._harmony_bits, -tag_bits)
        return np.bincount(self._seen.word, costs, self._size).astype(np.float64)


def _places(suffix: str) -> list[int]:
    return [place for place, letter in enumerate(suffix) if letter == VOWEL]


def _code_points(texts: Iterable[str]) -> Ints:
    return np.fromiter(map(ord, "".join(texts)), np.int64)
