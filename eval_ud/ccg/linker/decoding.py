"""From link scores to a linkage. A score is −∞ where there can be no link."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count, islice

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from eval_ud.ccg.nets import Frame, Link, Linkage, violations

Scores = NDArray[np.float64]  # A row and a column for each atom.
_Links = tuple[Link, ...]


def decode(frame: Frame, scores: Scores, k: int = 1) -> Linkage:
    """The first valid linkage among the k best, or else the best. Empty if there is none at all."""
    best: Linkage = ()
    for linkage in islice(matchings(frame, scores), k):
        if not violations(frame, linkage):
            return linkage
        best = best or linkage
    return best


def matchings(frame: Frame, scores: Scores) -> Iterator[Linkage]:
    """All linkages from the best down, lazily, by Murty's (1968) method."""
    positive = np.array(frame.positive)
    sources, targets = np.flatnonzero(positive), np.flatnonzero(~positive)
    heap: list[tuple[float, int, _Links, _Links, _Links]] = []
    order = count()

    def solve(forced: _Links, forbidden: _Links) -> None:
        costs = -scores
        for link in forbidden:
            costs[link] = np.inf
        # Links are forced in the order of their sources, so the free sources come last.
        rows = sources[len(forced) :]
        free = ~positive
        free[[target for _, target in forced]] = False
        columns = np.flatnonzero(free)
        try:
            _, chosen = linear_sum_assignment(costs[rows][:, columns])
        except ValueError:  # No matching is left.
            return
        linkage = (*forced, *zip(rows.tolist(), columns[chosen].tolist(), strict=True))
        cost = -scores[sources, [target for _, target in linkage]].sum()
        heappush(heap, (cost, next(order), linkage, forced, forbidden))

    if len(sources) == len(targets):
        solve((), ())
    while heap:
        *_, linkage, forced, forbidden = heappop(heap)
        yield linkage
        for place in range(len(forced), len(linkage) - 1):
            solve(linkage[:place], (*forbidden, linkage[place]))
