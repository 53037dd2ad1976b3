"""The linkages without crossing links, by a chart that is cubic in the number of atoms."""

from collections.abc import Callable
from functools import cache
from itertools import accumulate

from eval_ud.ccg.nets.forest import DONE, Forest, Way
from eval_ud.ccg.nets.frames import Frame, Link


def planar(frame: Frame, allowed: Callable[[Link], bool] = lambda link: True) -> Forest:
    """Every planar linkage of `allowed` links. Raises `UndecidedError` at the forest's limits."""
    names, positive = frame.names, frame.positive
    forest = Forest(len(names))
    signed = (frame.weights[n] * (1 if p else -1) for n, p in zip(names, positive, strict=True))
    balance = [0, *accumulate(signed)]

    def link(one: int, other: int) -> Link:
        return (one, other) if positive[one] else (other, one)

    @cache
    def partners(first: int) -> list[int]:
        """The later atoms that can link to `first`, with balanced atoms between."""
        return [
            last
            for last in range(first + 1, len(names), 2)
            if balance[last] == balance[first + 1]
            and balance[last + 1] == balance[first]
            and allowed(link(first, last))
        ]

    spans: dict[tuple[int, int], int] = {}

    def span(start: int, stop: int) -> int:
        if start == stop:
            return DONE
        if (start, stop) not in spans:
            ways: list[Way] = []
            for last in partners(start):
                if last >= stop:
                    break
                if (inside := span(start + 1, last)) and (after := span(last + 1, stop)):
                    ways.append((link(start, last), inside, after))
            spans[start, stop] = forest.add(ways)
        return spans[start, stop]

    if not balance[-1]:
        forest.root = span(0, len(names))
    return forest
