"""Spells multiword tokens from their words' forms, as words are spelled from their lemmas."""

from collections.abc import Iterable, Sequence

import numpy as np

from eval_ud.keys import Ints
from eval_ud.models.builtin.analogy import Analogy
from eval_ud.models.builtin.cues import Cues
from eval_ud.models.builtin.lemmas import Lemmas
from eval_ud.treebank import Token, Word


class Multiwords:
    """A model of some tokens, each of which starts at one of all the version's `words`."""

    def __init__(
        self,
        tokens: Sequence[Token],
        starts: Ints,
        words: Sequence[Word],
        groups: Ints,
        lemmas: Lemmas,
    ) -> None:
        places = zip(starts.tolist(), tokens, strict=True)
        self._parts = [slice(start, start + token.stop - token.start) for start, token in places]
        self._groups = groups[starts]
        stems = ("".join(lemmas.lower(word.form) for word in words[part]) for part in self._parts)
        self._model = Analogy(self._cues(stems), [lemmas.lower(token.form) for token in tokens])
        tags = (tuple(word.upos for word in words[part]) for part in self._parts)
        self._tagging = self._model.tagged(tags)
        self.bits = self._model.bits(self._tagging, lemmas.letter_bits)

    def spell(self, forms: Sequence[str]) -> list[str]:
        """Each token's form, given a form for every word."""
        cues = self._cues("".join(forms[part]) for part in self._parts)
        return self._model.inflect(cues, np.arange(len(self._parts)), self._tagging)

    def _cues(self, stems: Iterable[str]) -> Cues:
        return Cues.of(stems, np.zeros_like(self._groups), self._groups)
