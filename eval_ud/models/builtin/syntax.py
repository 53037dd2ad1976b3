"""How well a version's morphology predicts its own syntax."""

from collections.abc import Sequence

import numpy as np

from eval_ud.keys import Floats, Ints, join, keys, nest, number
from eval_ud.models.builtin.backoff import Backoff
from eval_ud.models.builtin.counts import Counts
from eval_ud.treebank import Features, Sentence
from eval_ud.treebank.faults import RELATIONS


class Syntax:
    """A model of each word's relation, without its subtype. Punctuation and roots are left out."""

    def __init__(self, sentences: Sequence[Sentence], groups: Ints) -> None:
        """`groups` has an entry for each word."""
        words = [word for each in sentences for word in each.words]
        heads = [each.head_of(word) for each in sentences for word in each.words]
        self.counted = np.array(
            [
                bool(head and word.deprel and word.upos not in ("PUNCT", None))
                for word, head in zip(words, heads, strict=True)
            ]
        )
        relations, _ = number(word.universal_deprel for word in words)
        self._relations, self._groups = relations[self.counted], groups[self.counted]
        pos = keys(word.upos for word in words)[self.counted]
        head_pos = keys(head and head.upos for head in heads)[self.counted]
        self._levels = nest(np.zeros_like(pos), pos, head_pos)
        self._model = Backoff.of(self._levels, self._relations, self._groups)
        # What each word's relation costs to encode, knowing nothing. 0 if it is not counted.
        self.guessing_bits = self._bits(self._model, self._levels[:1])

    def bits(self, feats: Sequence[Features]) -> Floats:
        """Each relation's cost, knowing the word's POS, its head's POS and these features."""
        finest = join(self._levels[-1], keys(feats)[self.counted])
        model = Backoff([*self._model.levels, Counts(finest, self._relations, self._groups)])
        return self._bits(model, [*self._levels, finest])

    def _bits(self, model: Backoff, levels: Sequence[Ints]) -> Floats:
        bits, prior = np.zeros(len(self.counted)), -np.log2(len(RELATIONS))
        bits[self.counted] = model.bits(levels, self._relations, self._groups, prior)
        return bits
