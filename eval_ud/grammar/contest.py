"""Which of two versions of the same sentences follows one rule set better."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from eval_ud.grammar.scoring import Scoring
from eval_ud.grammar.tally import Tally, mean, share

SAMPLES = 1_000
LEVEL = 0.95
# Without a winner, versions tie if neither figure can differ by this much: 0.25 on a scale of 100.
MARGIN = 0.0025

_NOISE = 1e-9
_BATCH = 100  # Samples drawn at once, which bounds the memory.


class Entry(NamedTuple):
    """A version, and the numbers of its sentences in the order in which they are paired."""

    scoring: Scoring
    numbers: Sequence[int]


class Standing(NamedTuple):
    tally: Tally
    score: float | None  # Over the units that were checked in both versions.
    guarded: float | None  # A check that only the other version has counts as failed.


@dataclass(frozen=True, slots=True)
class Contest:
    old: Standing
    new: Standing
    interval: tuple[float, float] | None  # Of the new score minus the old one.

    @property
    def favours(self) -> Literal["old", "new", "tie", "inconclusive"]:
        old_checks, new_checks = self.old.tally.total.checked, self.new.tally.total.checked
        if bool(old_checks) != bool(new_checks):
            return "old" if old_checks else "new"
        if self.interval is None or self.old.guarded is None or self.new.guarded is None:
            return "inconclusive"
        low, high = self.interval
        gain = self.new.guarded - self.old.guarded
        if low > _NOISE and gain > _NOISE:
            return "new"
        if high < -_NOISE and gain < -_NOISE:
            return "old"
        return "tie" if max(-low, high, abs(gain)) < MARGIN else "inconclusive"


def contest(old: Entry, new: Entry, seed: int = 0) -> Contest:
    """Compare two versions that were scored with the same rules."""
    before, after = old.scoring.tally(old.numbers), new.scoring.tally(new.numbers)
    standings = _standing(before, after), _standing(after, before)
    return Contest(*standings, None if standings[0].score is None else _interval(old, new, seed))


def _standing(own: Tally, other: Tally) -> Standing:
    units = {**own.units, **other.units}
    return Standing(
        own,
        mean(own[unit].rate for unit in units if other[unit].checked),
        mean(share(own[u].satisfied, max(own[u].checked, other[u].checked)) for u in units),
    )


def _interval(old: Entry, new: Entry, seed: int) -> tuple[float, float]:
    """The percentile interval of a paired bootstrap over sentences."""
    before, after = _by_sentence(old), _by_sentence(new)
    if np.array_equal(before, after):
        return 0.0, 0.0
    counts, size = np.hstack([before, after]), len(before)
    random = np.random.default_rng(abs(seed))
    sums = []
    weights = np.empty((_BATCH, size), np.float32)
    for _ in range(SAMPLES // _BATCH):
        for row in weights:
            row[:] = np.bincount(random.integers(size, size=size), minlength=size)
        sums.append(weights @ counts)
    # The axes are sample, version, unit, and violated or satisfied.
    samples = np.vstack(sums).astype(float).reshape(SAMPLES, 2, -1, 2)
    checked = samples.sum(axis=3)
    rates = samples[..., 1] / np.maximum(checked, 1)
    in_both = checked.all(axis=1)
    gains = ((rates[:, 1] - rates[:, 0]) * in_both).sum(axis=1) / np.maximum(in_both.sum(axis=1), 1)
    low, high = np.quantile(gains, [(1 - LEVEL) / 2, (1 + LEVEL) / 2])
    return float(low), float(high)


def _by_sentence(entry: Entry) -> NDArray[np.float32]:
    """A row for each sentence: every unit's violated and satisfied edges."""
    scoring, numbers = entry
    columns = {
        edge: [2 * unit + holds for unit, holds in outcomes if holds is not None]
        for edge, outcomes in scoring.outcomes.items()
    }
    rows = [
        [
            column
            for edge in scoring.census.sentences[n]
            if edge in columns
            for column in columns[edge]
        ]
        for n in numbers
    ]
    counts = np.zeros((len(rows), 2 * len(scoring.rules.units)), np.float32)
    places = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    np.add.at(counts, (places, np.fromiter(chain.from_iterable(rows), int)), np.float32(1))
    return counts
