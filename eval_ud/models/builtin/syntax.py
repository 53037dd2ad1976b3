"""How well a version's morphology predicts its own syntax."""

from collections.abc import Sequence

import numpy as np

from eval_ud.keys import Floats, Ints, keys, nest, number
from eval_ud.models.builtin.backoff import Estimate
from eval_ud.treebank import Features, Sentence
from eval_ud.treebank.faults import RELATIONS


class Syntax:
    """A model of each word's relation, without its subtype. Punctuation and roots are left out."""

    def __init__(self, sentences: Sequence[Sentence], groups: Ints) -> None:
        """`groups` has an entry for each word."""
        words = [(word, each.head_of(word)) for each in sentences for word in each.words]
        self.counted = np.array(
            [
                bool(head and word.deprel and word.upos not in ("PUNCT", None))
                for word, head in words
            ]
        )
        relations, _ = number(word.universal_deprel for word, _ in words)
        self._relations, self._groups = relations[self.counted], groups[self.counted]
        pos = keys(word.upos for word, _ in words)[self.counted]
        head_pos = keys(head and head.upos for _, head in words)[self.counted]
        self._levels = nest(np.zeros_like(pos), pos, head_pos)
        self._without_features = Estimate.of(self._levels, self._relations, self._groups)

    def guessing_bits(self) -> Floats:
        """What each word's relation costs to encode, knowing nothing. 0 if it is not counted."""
        return self._bits(Estimate([self._without_features.chains[0][:1]]))

    def bits(self, feats: Sequence[Features]) -> Floats:
        """The same, knowing the word's POS, its head's POS and these features of the word."""
        finest = nest(self._levels[-1], keys(feats)[self.counted])[1:]
        with_features = Estimate.of(finest, self._relations, self._groups)
        return self._bits(self._without_features.then(with_features))

    def _bits(self, estimate: Estimate) -> Floats:
        bits = np.zeros(len(self.counted))
        bits[self.counted] = estimate.bits(self._relations, -np.log2(len(RELATIONS)))
        return bits
