"""A CKY parser over indexed categories, which combine only if they are equal."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from eval_ud.ccg.categories import BACKWARD, FORWARD, Category, Functor, functors
from eval_ud.ccg.projection.analysis import Change
from eval_ud.ccg.projection.outcome import Budget

MAX_DEGREE = 2
# One number orders derivations by their candidates' costs, then by crossed steps, then by
# compositions and raisings. No derivation has a thousand steps of a kind.
_STEP, _CROSSED, _CANDIDATE = 1, 10**3, 10**6

Span = tuple[int, int]  # Start and stop.
Candidates = Mapping[Span, Mapping[Category, int]]  # Lexical categories, with their costs.


class Entry(NamedTuple):
    """The cheapest derivation of a category over a span."""

    category: Category
    cost: int
    span: Span
    children: "tuple[Entry, ...]" = ()


class _Cell:
    """A span's entries, filed by what they take and by what can be taken from them."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.takers: dict[str, list[tuple[Functor, Entry]]] = {FORWARD: [], BACKWARD: []}
        # With the functors whose arguments a composition passes on, innermost first.
        self.givers: dict[Category, list[tuple[tuple[Functor, ...], Entry]]] = {}
        for entry in entries:
            rest = entry.category
            if isinstance(rest, Functor):
                self.takers[rest.slash].append((rest, entry))
            passed: tuple[Functor, ...] = ()
            self.givers.setdefault(rest, []).append((passed, entry))
            while isinstance(rest, Functor) and len(passed) < MAX_DEGREE:
                passed, rest = (rest, *passed), rest.result
                self.givers.setdefault(rest, []).append((passed, entry))


def parse(
    candidates: Candidates, length: int, changes: Sequence[Change], budget: Budget
) -> dict[Category, Entry]:
    """The entries that span all `length` positions. Of equally cheap ones the first found stays."""
    budget.spend(length * (length + 1) // 2 + len(changes))
    unary = _unary_steps(candidates, changes)
    cells: dict[int, dict[int, _Cell]] = defaultdict(dict)  # By start and stop; none is empty.
    best: dict[Category, Entry] = {}
    for start in reversed(range(length)):
        for stop in range(start + 1, length + 1):
            span = start, stop
            lexical = candidates.get(span, {}).items()
            found = [Entry(category, cost * _CANDIDATE, span) for category, cost in lexical]
            for middle, left in cells[start].items():
                if right := cells[middle].get(stop):
                    before = len(found)
                    found += _combinations(left, right, span)
                    budget.spend(1 + len(found) - before)
            if best := _cheapest(found, unary, budget):
                cells[start][stop] = _Cell(best.values())
    return best


def _unary_steps(
    candidates: Candidates, changes: Sequence[Change]
) -> dict[Category, dict[Category, int]]:
    """What each category may become, at what cost. It is raised only over a functor that exists."""
    steps: dict[Category, dict[Category, int]] = defaultdict(dict)
    lexical = [category for each in candidates.values() for category in each]
    for category in (*lexical, *(change.new for change in changes)):
        for taker in functors(category):
            slash = FORWARD if taker.slash == BACKWARD else BACKWARD
            steps[taker.argument][Functor(taker.result, slash, taker)] = _STEP
    for old, new in changes:
        steps[old][new] = 0
    return steps


def _combinations(left: _Cell, right: _Cell, span: Span) -> Iterator[Entry]:
    for slash, acting, other in ((FORWARD, left, right), (BACKWARD, right, left)):
        for functor, taker in acting.takers[slash]:
            for passed, giver in other.givers.get(functor.argument, ()):
                result, cost = functor.result, taker.cost + giver.cost
                if passed:
                    cost += _STEP + _CROSSED * any(each.slash != slash for each in passed)
                    for each in passed:
                        result = Functor(result, each.slash, each.argument)
                children = (taker, giver) if slash == FORWARD else (giver, taker)
                yield Entry(result, cost, span, children)


def _cheapest(
    found: list[Entry], unary: Mapping[Category, Mapping[Category, int]], budget: Budget
) -> dict[Category, Entry]:
    """The best entry of each category among those found and all that unary steps make of them."""
    best: dict[Category, Entry] = {}
    for entry in found:  # The list grows on the way.
        known = best.get(entry.category)
        if known is None or entry.cost < known.cost:
            best[entry.category] = entry
            if steps := unary.get(entry.category):
                budget.spend(len(steps))
                for new, cost in steps.items():
                    found.append(Entry(new, entry.cost + cost, entry.span, (entry,)))
    return best
