"""Fills in the vowels of a suffix, from left to right."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from eval_ud.edits import Edit
from eval_ud.letters import VOWEL, last_vowel, pattern
from eval_ud.models.builtin.counts import (
    Backoff,
    Estimate,
    Floats,
    Ints,
    best,
    distinct,
    keys,
    nest,
)
from eval_ud.models.builtin.cues import Evidence

_PRIOR = -5.0


class _Slot(NamedTuple):
    """A vowel of a suffix."""

    row: int
    at: int  # Its place in the form.
    previous: str  # The vowel before it.
    suffix: str  # As a pattern.
    place: int  # Its place in the suffix.


class Vowels:
    """Two models of a vowel: by the vowel before it (harmony), and by the suffix and the tags."""

    def __init__(self, seen: Evidence, forms: Sequence[str], edits: Sequence[Edit]) -> None:
        slots = [
            _slot(seen, row, forms[row], suffix, place)
            for row, suffix in enumerate(pattern(edit.suffix) for edit in edits)
            for place in _places(suffix)
        ]
        self._true = np.array([ord(forms[slot.row][slot.at]) for slot in slots], np.int64)
        self._rows, self._size = _rows(slots), len(forms)
        groups, levels = seen.groups[self._rows], _levels(seen, slots)
        self._models = [Backoff(each, self._true, groups) for each in levels]
        self._seen = self._estimates(levels, groups)

    def fill(self, words: Evidence, shapes: Sequence[Edit]) -> list[str]:
        """The form that each shape makes of its word's stem."""
        forms = [
            shape.base(cue.stem) + shape.suffix
            for cue, shape in zip(words.cues, shapes, strict=True)
        ]
        rows, step = range(len(forms)), 0
        while slots := [
            _slot(words, row, forms[row], shapes[row].suffix, place)
            for row in rows
            for place in _places(shapes[row].suffix)[step : step + 1]
        ]:
            for (row, at, *_), vowel in zip(slots, self._choose(words, slots), strict=True):
                forms[row] = forms[row][:at] + chr(vowel) + forms[row][at + 1 :]
            rows, step = _rows(slots).tolist(), step + 1
        return forms

    def bits(self) -> Floats:
        """What the true vowels of each seen word cost to encode, by the mean of both models."""
        harmony, tags = (estimate.bits(self._true, _PRIOR) for estimate in self._seen)
        costs = 1 - np.logaddexp2(-harmony, -tags)
        return np.bincount(self._rows, costs, self._size).astype(np.float64)

    def _choose(self, words: Evidence, slots: Sequence[_Slot]) -> list[int]:
        estimates = self._estimates(_levels(words, slots), words.groups[_rows(slots)])
        rows, vowels = distinct(*(estimate.commonest(2) for estimate in estimates))
        harmony, tags = (estimate.log_probability(rows, vowels, _PRIOR) for estimate in estimates)
        chosen: list[int] = vowels[best(rows, harmony + tags)].tolist()
        return chosen

    def _estimates(self, levels: list[list[Ints]], groups: Ints) -> list[Estimate]:
        return [model.given(each, groups) for model, each in zip(self._models, levels, strict=True)]


@lru_cache(maxsize=2**14)
def _places(suffix: str) -> list[int]:
    return [place for place, letter in enumerate(suffix) if letter == VOWEL]


def _slot(words: Evidence, row: int, form: str, suffix: str, place: int) -> _Slot:
    at = len(form) - len(suffix) + place
    return _Slot(row, at, last_vowel(words.cues[row].host + form[:at]), suffix, place)


def _rows(slots: Sequence[_Slot]) -> Ints:
    return np.array([slot.row for slot in slots], np.int64)


def _levels(words: Evidence, slots: Sequence[_Slot]) -> list[list[Ints]]:
    rows = _rows(slots)
    previous = keys(slot.previous for slot in slots)
    around = keys((suffix[:at][-1:], suffix[at + 1 : at + 2]) for *_, suffix, at in slots)
    place = keys((slot.suffix, slot.place) for slot in slots)
    tags_and_ending = (level[rows] for level in (words.tags, words.last_letter, *words.endings[2:]))
    return [nest(previous, around, words.stem[rows]), nest(place, *tags_and_ending)]
