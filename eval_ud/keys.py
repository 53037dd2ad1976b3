"""Arrays of 64-bit keys, which stand for anything that is to be counted in bulk."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import accumulate, count
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Item = TypeVar("Item", bound=Hashable)

_ODD = np.int64(-0x61C8864680B583EB)  # 2**64 over the golden ratio.
_CHUNK = 30_000


def chunks(size: int) -> list[slice]:
    """Slices that cover so many rows. Working through them bounds the memory for temporaries."""
    return [slice(start, start + _CHUNK) for start in range(0, max(size, 1), _CHUNK)]


def number(items: Iterable[Item]) -> tuple[Ints, list[Item]]:
    """A number for each item, equal for equal items, and the distinct items in that order."""
    seen: defaultdict[Item, int] = defaultdict(count().__next__)
    return np.fromiter(map(seen.__getitem__, items), np.int64), list(seen)


def keys(items: Iterable[Hashable]) -> Ints:
    """A key for each item, equal for equal items."""
    return np.fromiter(map(hash, items), np.int64)


def join(first: Ints, second: Ints) -> Ints:
    """A key for each combination of two keys. Joining in another order gives another key."""
    mixed = first * _ODD
    mixed += second
    mixed *= _ODD
    mixed ^= mixed >> 29
    return mixed


def scramble(keys: Ints) -> NDArray[np.uint64]:
    """The keys spread over all 64 bits, even small ones. Distinct keys stay distinct."""
    return (keys * _ODD).view(np.uint64)


def nest(*levels: Ints) -> list[Ints]:
    """Contexts of which each adds one level to the one before."""
    return list(accumulate(levels, join))


def stretches(starts: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """Every place in some stretches: the number of its stretch, and the place itself."""
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(sizes) + sizes)[owners]


def candidates(rows: Ints, outcomes: Ints | int) -> Ints:
    """A list of candidates: an outcome for each of the rows."""
    return rows << 32 | outcomes


def distinct(*choices: Ints) -> tuple[Ints, Ints]:
    """The rows and the outcomes of several lists of candidates, in order and without repeats."""
    packed = np.sort(np.concatenate(choices))
    packed = packed[firsts(packed)]
    return packed >> 32, packed & 0xFFFFFFFF


def best(rows: Ints, scores: Floats | Ints) -> Ints:
    """The place of each row's highest score, the first among equals. `rows` is in order."""
    if not len(rows):
        return rows
    opens = firsts(rows)
    highest = np.maximum.reduceat(scores, np.flatnonzero(opens))
    places = np.flatnonzero(scores == highest[np.cumsum(opens) - 1])
    return places.compress(firsts(rows[places]))


def firsts(ordered: Ints | NDArray[np.uint64]) -> NDArray[np.bool_]:
    """Where a value differs from the one before it."""
    firsts = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=firsts[1:])
    return firsts
