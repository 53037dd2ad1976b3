"""Inflects a stem by analogy with the words of other sentences.

It first chooses the shape of an edit, such as "add l·r·n", and then fills in the vowels. So one
example of a suffix teaches all its variants, where a language has vowel harmony.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from eval_ud.edits import edit_between
from eval_ud.keys import Floats, Ints, distinct, number
from eval_ud.models.builtin.backoff import Backoff
from eval_ud.models.builtin.counts import Counts
from eval_ud.models.builtin.cues import Column, Cues, Tags
from eval_ud.models.builtin.shapes import Shapes
from eval_ud.models.builtin.tags import TagSets
from eval_ud.models.builtin.vowels import Vowels


class Tagging(NamedTuple):
    """One choice of tags for the seen words, and what it says about their forms."""

    sets: TagSets
    forms: Counts
    shapes: Backoff
    vowels: Backoff


class Analogy:
    """A model of the forms of some words. Each word is judged by the other groups' words."""

    def __init__(self, seen: Cues, forms: Sequence[str]) -> None:
        self._seen = seen
        self._form_of, kinds = number(forms)
        self._forms = np.array(kinds, object)
        changes = Column(zip(seen.text, forms, strict=True))
        edits = [edit_between(*change) for change in changes.kinds]
        self._shapes = Shapes(seen, edits, changes.codes)
        self._vowels = Vowels(seen, changes, edits)

    def tagged(self, tags: Iterable[Tags]) -> Tagging:
        sets = TagSets.of(tags, self._seen)
        forms = Counts(self._seen.whole(sets.own), self._form_of, self._seen.groups)
        return Tagging(sets, forms, self._shapes.by_tags(sets.own), self._vowels.by_tags(sets.own))

    def inflect(self, words: Cues, places: Ints, tagging: Tagging) -> list[str]:
        """The likeliest form for each word, which has the tags of the seen word at its place."""
        tags, forms = tagging.sets.take(places), np.empty(len(places), object)
        # Most words have been seen elsewhere, always in one form, and need no reasoning.
        memory = tagging.forms.given(words.whole(tags.own), words.groups)
        certain = memory._replace(totals=memory.totals * (memory.kinds == 1))
        rows, known = distinct(certain.commonest(1))
        forms[rows] = self._forms[known]
        if len(rows := np.flatnonzero(certain.totals == 0)):
            words, tags = words.take(rows), tags.take(rows)
            shapes = self._shapes.choose(words, tags, tagging.shapes)
            forms[rows] = self._vowels.fill(words, tags.own, tagging.vowels, shapes)
        return list(forms)

    def bits(self, tagging: Tagging, letter_bits: float) -> Floats:
        """What each of the true forms costs to encode, where spelling costs so much a letter."""
        shapes = self._shapes.bits(tagging.sets, tagging.shapes, letter_bits)
        return shapes + self._vowels.bits(tagging.sets.own, tagging.vowels)
