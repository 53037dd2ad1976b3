"""A set of linkages, packed so that billions can be counted and searched without listing them."""

from collections.abc import Callable, Iterator

from eval_ud.ccg.nets.frames import Link, Linkage
from eval_ud.errors import EvalUDError

# One way to make an entry's linkages: a link or none, joined with one linkage of each of two
# earlier entries.
Way = tuple[Link | None, int, int]

IMPOSSIBLE = 0  # The entry without a linkage. It is false, and every other entry is true.
DONE = 1  # The entry whose one linkage is empty.

# Both charts recurse once or twice for each link.
MAX_ATOMS = 600
# Entries and ways. Reaching it takes about a second; treebank sentences need under 1% of it.
MAX_SIZE = 200_000


class UndecidedError(EvalUDError):
    """The search gave up at one of its limits. The message names the limit."""


class Forest:
    """Built from the bottom up with `add`. It stands for the linkages of its `root` entry."""

    def __init__(self, atoms: int) -> None:
        if atoms > MAX_ATOMS:
            raise UndecidedError(f"{atoms:,} atoms are over the limit of {MAX_ATOMS}")
        self.root = IMPOSSIBLE
        self._ways: list[list[Way]] = [[], []]
        self._counts = [0, 1]
        self._size = 0

    def add(self, ways: list[Way]) -> int:
        """The entry that these ways make. Raises `UndecidedError` past `MAX_SIZE`."""
        self._size += 1 + len(ways)
        if self._size > MAX_SIZE:
            raise UndecidedError(f"the search gave up at {MAX_SIZE:,} chart entries")
        if not ways:
            return IMPOSSIBLE
        counts, count = self._counts, 0
        for _, one, other in ways:
            count += counts[one] * counts[other]
        counts.append(count)
        self._ways.append(ways)
        return len(counts) - 1

    @property
    def count(self) -> int:
        return self._counts[self.root]

    def __iter__(self) -> Iterator[Linkage]:
        """The linkages, each made only when it is asked for."""
        return map(self._ranked, range(self.count))

    def links(self) -> set[Link]:
        """The links that occur in some linkage."""
        links, reached = set(), {self.root}
        for entry in range(self.root, DONE, -1):
            if entry in reached:
                for link, one, other in self._ways[entry]:
                    links.add(link)
                    reached |= {one, other}
        return {link for link in links if link}

    def cheapest(self, cost: Callable[[Link], float]) -> Linkage | None:
        """The linkage whose links cost least in sum; of several, the earliest."""
        if not self.root:
            return None
        totals: list[float] = [0, 0]
        best: dict[int, Way] = {}
        for entry, ways in enumerate(self._ways[2:], 2):
            sums = [(cost(link) if link else 0) + totals[a] + totals[b] for link, a, b in ways]
            totals.append(min(sums))
            best[entry] = ways[sums.index(totals[-1])]
        links, waiting = [], [self.root]
        while waiting:
            if way := best.get(waiting.pop()):
                links.append(way[0])
                waiting += way[1:]
        return tuple(sorted(filter(None, links)))

    def shortest(self) -> Linkage | None:
        """The linkage whose links span the fewest atoms in sum."""
        return self.cheapest(lambda link: abs(link[0] - link[1]))

    def _ranked(self, rank: int) -> Linkage:
        links, waiting = [], [(self.root, rank)]
        while waiting:
            entry, rank = waiting.pop()
            for link, one, other in self._ways[entry]:
                if rank < (count := self._counts[one] * self._counts[other]):
                    links.append(link)
                    waiting += zip((one, other), divmod(rank, self._counts[other]), strict=True)
                    break
                rank -= count
        return tuple(sorted(filter(None, links)))
