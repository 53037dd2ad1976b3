"""Counting over a whole treebank as if one group of sentences were not in it.

Everything that is counted is a 64-bit key, and every question comes with the group that asks it.
The answer leaves that group's observations out, so one pass over the data gives the result of
training a separate model for each group.
"""

from typing import NamedTuple

import numpy as np

from eval_ud.keys import Ints, best, candidates, firsts, join, stretches


class _Index:
    """The place of each key among some distinct keys. A sparse array answers most in one step."""

    def __init__(self, keys: Ints) -> None:
        """`keys` are in order. One more place, the last, is for all other keys."""
        self._keys, self._mask = np.append(keys, 0), (1 << (8 * len(keys)).bit_length()) - 1
        slots, places = keys & self._mask, np.arange(len(keys), dtype=np.int32)
        self._places = np.zeros(self._mask + 1, np.int32)
        self._places[slots] = places
        self._places[slots[self._places[slots] != places]] = -1

    def __getitem__(self, keys: Ints) -> Ints:
        places = self._places.take(keys & self._mask).astype(np.int64)
        shared = (places < 0).nonzero()
        places[shared] = self._keys[:-1].searchsorted(keys[shared])
        return np.where(self._keys.take(places) == keys, places, len(self._keys) - 1)


def _count(keys: Ints) -> tuple[_Index, Ints]:
    """An index of the keys, and how often each of its places occurs."""
    keys = np.sort(keys)
    starts = np.flatnonzero(firsts(keys))
    return _Index(keys[starts]), np.diff(np.append(starts, [len(keys)] * 2))


def once(keys: Ints, groups: Ints) -> tuple[Ints, Ints]:
    """A row for each distinct key, and the group to count it under: -1 if several have it."""
    return _examples(_count(keys)[0][keys], groups)


def _examples(kinds: Ints, groups: Ints) -> tuple[Ints, Ints]:
    rows = np.zeros(kinds.max(initial=-1) + 1, np.int64)
    rows[kinds] = np.arange(len(kinds))
    owners = groups[rows]
    owners[kinds[groups != owners[kinds]]] = -1
    return rows, owners


class Tally:
    """How often each key occurs outside a group."""

    def __init__(self, keys: Ints, groups: Ints) -> None:
        self.index, self.anywhere = _count(keys)
        self._own_index, self._own = _count(join(groups, keys))

    def __call__(self, keys: Ints, groups: Ints) -> Ints:
        counts = self.anywhere.take(self.index[keys])
        seen = counts.nonzero()
        counts[seen] -= self.own(keys[seen], groups[seen])
        return counts

    def own(self, keys: Ints, groups: Ints) -> Ints:
        """How often each key occurs inside its group."""
        return self._own.take(self._own_index[join(groups, keys)])


class Counts:
    """How often each outcome, a number from 0, follows each context outside a group."""

    def __init__(self, contexts: Ints, outcomes: Ints, groups: Ints) -> None:
        pairs = join(contexts, outcomes)
        self.pairs, self.totals = Tally(pairs, groups), Tally(contexts, groups)
        # Leaving a group out removes a kind of outcome only if no other group has it.
        example, owners = _examples(self.pairs.index[pairs], groups)
        context, outcome = self.totals.index[contexts[example]], outcomes[example]
        counts = self.pairs.anywhere[:-1]
        self._owned_index, self._owned = _count(join(owners, context)[owners >= 0])
        # By place in the index of contexts: its kinds of outcome, and where their ranking starts.
        self.kinds = np.bincount(context, minlength=len(self.totals.anywhere))
        self.starts = np.cumsum(self.kinds) - self.kinds
        ranked = np.lexsort((outcome, context << 32 | (len(pairs) - counts)))
        self.ranked_outcomes, self.ranked_counts = outcome[ranked], counts[ranked]

    def given(self, contexts: Ints, groups: Ints) -> "Level":
        places = self.totals.index[contexts]
        totals, kinds = self.totals.anywhere[places], np.maximum(self.kinds[places], 1)
        seen = totals.nonzero()
        totals[seen] -= self.totals.own(contexts[seen], groups[seen])
        mixed = ((kinds > 1) & (totals > 0)).nonzero()
        kinds[mixed] -= self._owned[self._owned_index[join(groups[mixed], places[mixed])]]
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
        own = counts.totals.anywhere[context] - self.totals[rows]
        least = counts.ranked_counts[starts + np.minimum(kinds, limit) - 1] - own
        owners, at = stretches(starts, np.minimum(kinds, limit + own))
        near = counts.ranked_counts[at] >= least[owners]
        rows, outcomes = rows[owners[near]], counts.ranked_outcomes[at[near]]
        found = counts.ranked_counts[at[near]]
        found -= counts.pairs.own(join(self.contexts[rows], outcomes), self.groups[rows])
        left = np.where(found, (found << 32) - outcomes, 0)
        for _ in range(limit):
            left[best(rows, left)] = 0
        return candidates(rows, outcomes)[(left == 0) & (found > 0)]
