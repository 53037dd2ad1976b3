"""Counting over a whole treebank as if one group of sentences were not in it.

Everything that is counted is a 64-bit key, and every question comes with the group that asks it.
The answer leaves that group's observations out, so one pass over the data gives the result of
training a separate model for each group.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Item = TypeVar("Item", bound=Hashable)

_ODD = np.int64(-0x61C8864680B583EB)  # 2**64 over the golden ratio.


def number(items: Iterable[Item]) -> tuple[Ints, list[Item]]:
    """A number for each item, equal for equal items, and the distinct items in that order."""
    seen: dict[Item, int] = {}
    return np.array([seen.setdefault(item, len(seen)) for item in items], np.int64), list(seen)


def keys(items: Iterable[Hashable]) -> Ints:
    """A key for each item, equal for equal items."""
    return np.fromiter(map(hash, items), np.int64)


def join(first: Ints, second: Ints) -> Ints:
    """A key for each combination of two keys."""
    mixed = (first + 1) * _ODD
    return (mixed ^ (mixed >> 29)) * _ODD + second


def nest(*levels: Ints) -> list[Ints]:
    """Contexts of which each adds one level to the one before."""
    return list(accumulate(levels, join))


def candidates(rows: Ints, outcomes: Ints | int) -> Ints:
    """A list of candidates: an outcome for each of the rows."""
    return rows << 32 | outcomes


def distinct(*choices: Ints) -> tuple[Ints, Ints]:
    """The rows and the outcomes of several lists of candidates, in order and without repeats."""
    packed = np.sort(np.concatenate(choices))
    packed = packed[np.diff(packed, prepend=-1) != 0]
    return packed >> 32, packed & 0xFFFFFFFF


def best(rows: Ints, scores: Floats | Ints) -> Ints:
    """The place of each row's highest score, the first among equals. `rows` is in order."""
    if not len(rows):
        return rows
    opens = np.diff(rows, prepend=-1) != 0
    highest = np.maximum.reduceat(scores, np.flatnonzero(opens))
    places = np.flatnonzero(scores == highest[np.cumsum(opens) - 1])
    firsts: Ints = places[np.diff(rows[places], prepend=-1) != 0]
    return firsts


class _Counter:
    """How often each key occurs. A sparse array of slots answers most questions in one step."""

    def __init__(self, keys: Ints) -> None:
        self._keys, self._counts = np.unique(keys, return_counts=True)
        self._bits = (4 * len(self._keys) + 1).bit_length()
        slots = self._slot(self._keys)
        self._places = np.zeros(1 << self._bits, np.int32)
        self._places[slots] = np.arange(len(slots))
        self._places[slots[self._places[slots] != np.arange(len(slots))]] = -1

    def __getitem__(self, keys: Ints) -> Ints:
        if not len(self._keys):
            return np.zeros_like(keys)
        places = self._places[self._slot(keys)].astype(np.int64)
        shared = np.flatnonzero(places < 0)
        places[shared] = np.searchsorted(self._keys[:-1], keys[shared])
        counts: Ints = self._counts[places] * (self._keys[places] == keys)
        return counts

    def _slot(self, keys: Ints) -> Ints:
        # Negative slots count from the end of the array.
        return keys * _ODD >> 64 - self._bits


class Tally:
    """How often each key occurs outside a group."""

    def __init__(self, keys: Ints, groups: Ints) -> None:
        self.anywhere = _Counter(keys)
        self._own = _Counter(join(groups, keys))

    def __call__(self, keys: Ints, groups: Ints) -> Ints:
        counts = self.anywhere[keys]
        seen = np.flatnonzero(counts)
        counts[seen] -= self._own[join(groups[seen], keys[seen])]
        return counts


class Counts:
    """How often each outcome, a number from 0, follows each context outside a group."""

    def __init__(self, contexts: Ints, outcomes: Ints, groups: Ints) -> None:
        pairs = join(contexts, outcomes)
        _, kind, counts = np.unique(pairs, return_inverse=True, return_counts=True)
        example = np.zeros_like(counts)
        example[kind] = np.arange(len(kind))
        # Leaving a group out removes a kind of outcome only if no other group has it.
        owners = groups[example]
        owners[kind[groups != owners[kind]]] = -1
        self.pairs = Tally(pairs, groups)
        self.totals = Tally(contexts, groups)
        self.kinds = Tally(contexts[example], owners)
        ranked = example[np.lexsort((outcomes[example], -counts, contexts[example]))]
        self.ranked = contexts[ranked], outcomes[ranked]

    def given(self, contexts: Ints, groups: Ints) -> "Level":
        totals = self.totals(contexts, groups)
        kinds = np.ones_like(totals)
        several = np.flatnonzero(totals > 1)
        kinds[several] = self.kinds(contexts[several], groups[several])
        return Level(self, contexts, groups, totals, kinds)


class Level(NamedTuple):
    """What the other groups have seen in one context for each row."""

    counts: Counts
    contexts: Ints
    groups: Ints
    totals: Ints
    kinds: Ints  # Distinct outcomes; 1 where there are none.

    def frequency(self, rows: Ints, outcomes: Ints) -> Ints:
        """How often each outcome followed its row's context."""
        return self.counts.pairs(join(self.contexts[rows], outcomes), self.groups[rows])

    def commonest(self, limit: int) -> Ints:
        """As candidates, up to `limit` outcomes for each row. Ties go to the lower outcome."""
        ranked_contexts, ranked_outcomes = self.counts.ranked
        rows = np.flatnonzero(self.totals)
        contexts = self.contexts[rows]
        # Each of the group's own observations can take one outcome out of the top.
        own = self.counts.totals.anywhere[contexts] - self.totals[rows]
        sizes = np.minimum(self.counts.kinds.anywhere[contexts], limit + own)
        shifts = np.searchsorted(ranked_contexts, contexts) - np.cumsum(sizes) + sizes
        places = np.arange(sizes.sum()) + np.repeat(shifts, sizes)
        rows, outcomes = distinct(candidates(np.repeat(rows, sizes), ranked_outcomes[places]))
        counts = self.frequency(rows, outcomes)
        left = counts.copy()
        for _ in range(limit):
            left[best(rows, left)] = 0
        return candidates(rows, outcomes)[left < counts]


class Backoff:
    """A model of outcomes in contexts that run from general to specific."""

    def __init__(self, contexts: Sequence[Ints], outcomes: Ints, groups: Ints) -> None:
        self._counts = [Counts(context, outcomes, groups) for context in contexts]

    def given(self, contexts: Sequence[Ints], groups: Ints) -> "Estimate":
        """What the other groups say about each row of these contexts."""
        pairs = zip(self._counts, contexts, strict=True)
        return Estimate([counts.given(context, groups) for counts, context in pairs])


@dataclass(frozen=True, slots=True)
class Estimate:
    """A distribution of outcomes for each row, interpolated over levels by Witten-Bell."""

    levels: list[Level]

    @classmethod
    def of(cls, contexts: Sequence[Ints], outcomes: Ints, groups: Ints) -> "Estimate":
        """The estimate for the very rows that are counted."""
        return Backoff(contexts, outcomes, groups).given(contexts, groups)

    def then(self, other: "Estimate") -> "Estimate":
        """The other estimate, backing off to this one."""
        return Estimate(self.levels + other.levels)

    def commonest(self, limit: int) -> Ints:
        """As candidates, each level's commonest outcomes."""
        return np.concatenate([level.commonest(limit) for level in self.levels])

    def log_probability(self, rows: Ints, outcomes: Ints, prior: Floats | float) -> Floats:
        """log2 of each outcome's probability in its row, given log2 of its prior."""
        learnt, escape = np.zeros(len(rows)), np.ones(len(rows))
        for level in self.levels:
            known = np.flatnonzero(level.totals[rows])
            at = rows[known]
            kinds = level.kinds[at]
            weight = 1 / (level.totals[at] + kinds)
            learnt[known] = (level.frequency(at, outcomes[known]) + kinds * learnt[known]) * weight
            escape[known] *= kinds * weight
        with np.errstate(divide="ignore"):
            result: Floats = np.logaddexp2(np.log2(learnt), np.log2(escape) + prior)
        return result

    def bits(self, outcomes: Ints, prior: Floats | float) -> Floats:
        """What it costs to encode one outcome for each row."""
        return -self.log_probability(np.arange(len(outcomes)), outcomes, prior)
