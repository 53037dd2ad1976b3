"""Paired intervals and tests. Nothing here is random, so a run's figures never vary."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Literal

import numpy as np

from eval_ud.keys import Floats, Ints, number
from eval_ud.scoring.measures import MEASURES, Counts, Measure

Favours = Literal["new", "old", "tie", "inconclusive"]

ALPHA = 0.01
EXACT_BELOW = 20  # With fewer differing clusters than this, the test is exact.
_NOISE = 1e-9


@dataclass(frozen=True, slots=True)
class Difference:
    """One measure on two versions."""

    old: float
    new: float
    delta: float  # new − old
    ci: tuple[float, float]  # The 99% interval of `delta`.
    p: float
    favours: Favours
    n: int  # Sentences.


def distributions() -> ModuleType:
    """`scipy.special`, which is slow enough to import that a comparison does so while it waits."""
    return import_module("scipy.special")


def differences(old: Counts, new: Counts, texts: Sequence[str]) -> dict[str, Difference]:
    """Compare the measures that both versions have. Sentences with equal `texts` are a cluster."""
    clusters, _ = number(texts)
    return {
        name: difference(measure, old[name], new[name], clusters)
        for name, measure in MEASURES.items()
        if name in old and name in new
    }


def difference(measure: Measure, old: Floats, new: Floats, clusters: Ints) -> Difference:
    """Compare two versions' counts, which have a row for each sentence in `clusters`."""
    sentences = len(clusters)
    old, new = (
        np.stack([np.bincount(clusters, column) for column in counts.T], axis=1, dtype=np.float64)
        for counts in (old, new)
    )
    old_total, new_total = old.sum(axis=0), new.sum(axis=0)
    before, after = measure.score(old_total), measure.score(new_total)
    delta = after - before
    differing = np.abs(new - old).max(axis=1) > _NOISE
    if differing.sum() < EXACT_BELOW:
        shares = (new - old)[differing] @ _gradient(measure, (old_total + new_total) / 2)
        radius, p = _sign_flip(shares + (delta - shares.sum()) / max(len(shares), 1))
    else:
        influence = new @ _gradient(measure, new_total) - old @ _gradient(measure, old_total)
        radius, p = _student(delta, influence)
    low, high = round(delta - radius, 9) + 0.0, round(delta + radius, 9) + 0.0
    favours: Favours = "inconclusive"
    if abs(delta) < measure.margin - _NOISE:
        if p < ALPHA or max(-low, high) <= measure.margin:
            favours = "tie"
    elif p < ALPHA:
        favours = "new" if measure.sign * delta > 0 else "old"
    return Difference(before, after, delta, (low, high), p, favours, sentences)


def sign_test(for_old: int, for_new: int) -> tuple[float, Favours]:
    """The exact two-sided p-value of so many sentences won by each version, and its outcome."""
    if not for_old and not for_new:
        return 1.0, "tie"
    p = min(1.0, 2 * float(distributions().bdtr(min(for_old, for_new), for_old + for_new, 0.5)))
    return p, "inconclusive" if p >= ALPHA else "new" if for_new > for_old else "old"


def _gradient(measure: Measure, totals: Floats) -> Floats:
    """How the score moves with each count. It gives each cluster its share of any measure."""
    gradient = np.zeros(len(totals))
    for column in np.flatnonzero(totals):
        step = np.zeros(len(totals))
        step[column] = totals[column] * 1e-6
        rise = measure.score(totals + step) - measure.score(totals - step)
        gradient[column] = rise / (2 * step[column])
    return gradient


def _sign_flip(shares: Floats) -> tuple[float, float]:
    """The largest sum that chance explains, and the p-value, over all ways to swap versions."""
    sums = np.zeros(1)
    for share in shares:
        sums = np.concatenate([sums + share, sums - share])
    sums = np.abs(sums)
    radius = np.quantile(sums, 1 - ALPHA, method="inverted_cdf")
    return float(radius), float(np.mean(sums >= sums[0] * (1 - 1e-6) - _NOISE))


def _student(delta: float, influence: Floats) -> tuple[float, float]:
    """Half the interval's width and the p-value, by the delta method over clusters."""
    freedom = len(influence) - 1
    error = max(float(np.std(influence, ddof=1) * np.sqrt(len(influence))), _NOISE)
    radius = error * distributions().stdtrit(freedom, 1 - ALPHA / 2)
    return float(radius), float(2 * distributions().stdtr(freedom, -abs(delta) / error))
