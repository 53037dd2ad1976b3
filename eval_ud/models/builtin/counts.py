"""Counting over a whole treebank as if one group of sentences were not in it.

Everything that is counted is a 64-bit key, and every question comes with the group that asks it.
The answer leaves that group's observations out, so one pass over the data gives the result of
training a separate model for each group.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from eval_ud.keys import Ints, best, candidates, firsts, join, scramble, stretches


class _Counter:
    """How often each key occurs. The distinct keys have places from 0, and all others the next."""

    def __init__(self, keys: Ints) -> None:
        # Scrambled, the keys are spread so evenly that their top bits nearly give their place.
        ordered = np.sort(scramble(keys))
        starts = np.flatnonzero(firsts(ordered))
        self.counts = np.diff(starts, append=[len(keys)] * 2).astype(np.int32)
        self._keys = np.append(ordered[starts], np.iinfo(np.uint64).max)
        bits = (3 * len(starts) // 4 + 1).bit_length()
        self._shift = 64 - bits
        sizes = np.bincount(self._bucket(self._keys[:-1]), minlength=1 << bits)
        self._starts = (np.cumsum(sizes) - sizes).astype(np.int32)

    def __getitem__(self, keys: Ints) -> Ints:
        return self.counts.take(self.places(keys)).astype(np.int64)

    def places(self, keys: Ints) -> Ints:
        wanted = scramble(keys)
        places = self._starts.take(self._bucket(wanted)).astype(np.int64)
        found = self._keys.take(places)
        early = np.flatnonzero(found < wanted)
        while len(early):
            places[early] += 1
            found[early] = next_keys = self._keys.take(places[early])
            early = early[next_keys < wanted[early]]
        return np.where(found == wanted, places, len(self._keys) - 1)

    def _bucket(self, scrambled: NDArray[np.uint64]) -> Ints:
        return (scrambled >> self._shift).view(np.int64)


def once(keys: Ints, groups: Ints) -> tuple[Ints, Ints]:
    """A row for each distinct key, and the group to count it under: -1 if several have it."""
    return _examples(_Counter(keys).places(keys), groups)


def _examples(kinds: Ints, groups: Ints) -> tuple[Ints, Ints]:
    rows = np.zeros(kinds.max(initial=-1) + 1, np.int64)
    rows[kinds] = np.arange(len(kinds))
    owners = groups[rows]
    owners[kinds[groups != owners[kinds]]] = -1
    return rows, owners


class Tally:
    """How often each key occurs outside a group."""

    def __init__(self, keys: Ints, groups: Ints) -> None:
        self.anywhere, self._own = _Counter(keys), _Counter(join(groups, keys))

    def __call__(self, keys: Ints, groups: Ints) -> Ints:
        counts = self.anywhere[keys]
        seen = counts.nonzero()
        counts[seen] -= self.own(keys[seen], groups[seen])
        return counts

    def own(self, keys: Ints, groups: Ints) -> Ints:
        """How often each key occurs inside its group."""
        return self._own[join(groups, keys)]


class Counts:
    """How often each outcome, a number from 0, follows each context outside a group."""

    def __init__(self, contexts: Ints, outcomes: Ints, groups: Ints) -> None:
        pairs = join(contexts, outcomes)
        self.pairs, self.totals = Tally(pairs, groups), Tally(contexts, groups)
        # Leaving a group out removes a kind of outcome only if no other group has it.
        example, owners = _examples(self.pairs.anywhere.places(pairs), groups)
        context, outcome = self.totals.anywhere.places(contexts[example]), outcomes[example]
        counts = self.pairs.anywhere.counts[:-1]
        self._owned = _Counter(join(owners, context)[owners >= 0])
        # By place in the index of contexts: its kinds of outcome, and where their ranking starts.
        self.kinds = np.bincount(context, minlength=len(self.totals.anywhere.counts))
        self.starts = np.cumsum(self.kinds) - self.kinds
        ranked = np.lexsort((outcome, context << 32 | (len(pairs) - counts)))
        self.ranked_outcomes, self.ranked_counts = outcome[ranked], counts[ranked].astype(np.int64)

    def given(self, contexts: Ints, groups: Ints) -> "Level":
        places = self.totals.anywhere.places(contexts)
        totals = self.totals.anywhere.counts[places].astype(np.int64)
        kinds = np.maximum(self.kinds[places], 1)
        seen = totals.nonzero()
        totals[seen] -= self.totals.own(contexts[seen], groups[seen])
        mixed = ((kinds > 1) & (totals > 0)).nonzero()
        kinds[mixed] -= self._owned[join(groups[mixed], places[mixed])]
        return Level(self, contexts, places, groups, totals, kinds)


class Level(NamedTuple):
    """What the other groups have seen in one context for each row."""

    counts: Counts
    contexts: Ints
    places: Ints  # Of the contexts, in their index.
    groups: Ints
    totals: Ints
    kinds: Ints  # Distinct outcomes; at least 1, also where there are none.

    def frequency(self, rows: Ints, outcomes: Ints) -> Ints:
        """How often each outcome followed its row's context."""
        return self.counts.pairs(join(self.contexts[rows], outcomes), self.groups[rows])

    def commonest(self, limit: int) -> Ints:
        """As candidates, up to `limit` outcomes for each row. Ties go to the lower outcome."""
        counts, rows = self.counts, np.flatnonzero(self.totals)
        context = self.places[rows]
        starts, kinds = counts.starts[context], counts.kinds[context]
        # Each of the group's own observations can take one from a count, and so change the ranks.
        own = counts.totals.anywhere.counts[context] - self.totals[rows]
        least = counts.ranked_counts[starts + np.minimum(kinds, limit) - 1] - own
        owners, at = stretches(starts, np.minimum(kinds, limit + own))
        near = counts.ranked_counts[at] >= least[owners]
        rows, outcomes = rows[owners[near]], counts.ranked_outcomes[at[near]]
        found = counts.ranked_counts[at[near]]
        found -= counts.pairs.own(join(self.contexts[rows], outcomes), self.groups[rows])
        left = np.where(found, (found << 32) - outcomes, 0)
        for _ in range(limit):
            left[best(rows, left)] = 0
        return candidates(rows, outcomes).compress((left == 0) & (found > 0))
