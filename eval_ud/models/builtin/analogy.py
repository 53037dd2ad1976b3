"""Inflects a stem by analogy with the words of other sentences.

It first chooses the shape of an edit, such as "add l·r·n", and then fills in the vowels. So one
example of a suffix teaches all its variants, where a language has vowel harmony.
"""

from collections.abc import Sequence

import numpy as np

from eval_ud.edits import edit_between
from eval_ud.models.builtin.counts import Counts, Floats, Ints, distinct, keys, number
from eval_ud.models.builtin.cues import Cue, Evidence
from eval_ud.models.builtin.shapes import Shapes
from eval_ud.models.builtin.vowels import Vowels

_CHUNK = 50_000  # Words inflected at a time, which bounds the memory for their candidates.


class Analogy:
    """A model of the forms of some words. Each word is judged by the other groups' words."""

    def __init__(self, cues: Sequence[Cue], forms: Sequence[str], groups: Ints) -> None:
        seen = Evidence(cues, groups)
        edits = list(map(edit_between, (cue.stem for cue in cues), forms))
        form_of, self._forms = number(forms)
        self._memory = Counts(seen.key(lambda cue: cue), form_of, groups)
        self._shapes = Shapes(seen, edits)
        self._vowels = Vowels(seen, forms, edits)

    def inflect(self, cues: Sequence[Cue], groups: Ints) -> list[str]:
        """The likeliest form for each cue, by what its group leaves to learn from."""
        # Most words have been seen elsewhere, always in one form, and need no reasoning.
        memory = self._memory.given(keys(cues), groups)
        certain = memory._replace(totals=memory.totals * (memory.kinds == 1))
        rows, known = (part.tolist() for part in distinct(certain.commonest(1)))
        forms = {row: self._forms[form] for row, form in zip(rows, known, strict=True)}
        others = np.flatnonzero(certain.totals == 0).tolist()
        for start in range(0, len(others), _CHUNK):
            rows = others[start : start + _CHUNK]
            words = Evidence([cues[row] for row in rows], groups[rows])
            forms.update(
                zip(rows, self._vowels.fill(words, self._shapes.choose(words)), strict=True)
            )
        return [forms[row] for row in range(len(cues))]

    def bits(self, letter_bits: float) -> Floats:
        """What each of the true forms costs to encode, where spelling costs so much a letter."""
        return self._shapes.bits(letter_bits) + self._vowels.bits()
