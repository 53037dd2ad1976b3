"""The words' tag sets, and which sets resemble which."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from eval_ud.keys import Ints, number
from eval_ud.models.builtin.cues import Cues, Tags

# A tag set with fewer than _RARE words backs off to the most similar of the commonest sets.
_RARE, _NEIGHBOURS = 50, 1000


class TagSets(NamedTuple):
    """For each word, the number of its tag set, and of a similar one or -1."""

    own: Ints
    similar: Ints

    @classmethod
    def of(cls, tags: Iterable[Tags], words: Cues) -> "TagSets":
        own, sets = number(tags)
        sizes = np.bincount(own)
        # Equally common sets go by their first stem, which renaming leaves alone, then by name.
        stems, firsts = sorted(set(words.text)), np.full(len(sets), len(own))
        ranks = dict(zip(stems, range(len(stems)), strict=True))
        np.minimum.at(firsts, own, np.fromiter(map(ranks.__getitem__, words.text), np.int64))
        commonest = np.lexsort((np.array(list(map(repr, sets))), firsts, -sizes))[:_NEIGHBOURS]
        rare = np.flatnonzero((sizes < _RARE) & (len(sets) > 1))
        asked, offered = ([sets[each] for each in some] for some in (rare, commonest))
        apart = cdist(asked, offered, scorer=Indel.distance, dtype=np.float32)
        apart[rare[:, None] == commonest] = np.inf
        similar = np.full(len(sets), -1)
        similar[rare] = commonest[np.argmin(apart - np.log(sizes[commonest]) / 4, axis=1)]
        return cls(own, similar[own])

    def take(self, rows: Ints | slice) -> "TagSets":
        return TagSets(self.own[rows], self.similar[rows])
