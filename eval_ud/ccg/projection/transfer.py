"""The published method (Evang 2019): carry categories along the links, turn slashes, parse."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

from eval_ud.ccg.categories import BACKWARD, FORWARD, Category, Functor
from eval_ud.ccg.derivation import Leaf, Node, Tree
from eval_ud.ccg.projection import chart
from eval_ud.ccg.projection.analysis import Analysis, Change, is_determiner
from eval_ud.ccg.projection.chart import Candidates, Entry, Span
from eval_ud.ccg.projection.outcome import Alignment, Budget, Failure, ProjectionError
from eval_ud.ccg.projection.slashes import reorder

_Group = tuple[int, ...]  # The source words that are linked to one target word.


def transfer(
    source: Analysis, target: Sequence[str], alignments: Sequence[Alignment], gaps: bool
) -> Tree:
    """The cheapest derivation of the target, or `ProjectionError`. For `gaps`, see `reorder`."""
    budget = Budget()
    candidates = _candidates(source, len(target), alignments, budget)
    changes = [*source.changes, *_lost_determiners(source, alignments)]
    candidates, changes = reorder(source, candidates, changes, budget, gaps)
    if not (entry := chart.parse(candidates, len(target), changes, budget).get(source.root)):
        raise ProjectionError(Failure.NO_PARSE)
    return _tree(entry, source, target)


def _candidates(
    source: Analysis, length: int, alignments: Sequence[Alignment], budget: Budget
) -> Candidates:
    """A candidate costs, for each word that it covers, the number of alignments that lack it."""
    votes = Counter(unit for alignment in alignments for unit in _units(alignment, length))
    if len({word for span, _ in votes for word in range(*span)}) < length:
        raise ProjectionError(Failure.UNALIGNED)
    merged = cache(lambda group: _merge(group, source, budget))
    candidates: dict[Span, dict[Category, int]] = defaultdict(dict)
    # In a fixed order, so that ties do not depend on the order of the alternatives.
    for ((start, stop), group), count in sorted(votes.items()):
        cost = (len(alignments) - count) * (stop - start)
        for category in merged(group):
            costs = candidates[start, stop]
            costs[category] = min(cost, costs.get(category, cost))
    if len({word for span in candidates for word in range(*span)}) < length:
        raise ProjectionError(Failure.MERGE)
    return candidates


def _units(alignment: Alignment, length: int) -> Iterator[tuple[Span, _Group]]:
    """Each run of target words that are linked to the same source words."""
    groups: list[list[int]] = [[] for _ in range(length)]
    for source, target in sorted(alignment):
        groups[target].append(source)
    for group, run in groupby(range(length), groups.__getitem__):
        if group:
            words = list(run)
            yield (words[0], words[-1] + 1), tuple(group)


def _merge(group: _Group, source: Analysis, budget: Budget) -> list[Category]:
    """The categories that the group's words can have together, as if they were adjacent."""
    if len(group) == 1:
        return [source.categories[group[0]]]
    row = {(place, place + 1): {source.categories[word]: 0} for place, word in enumerate(group)}
    entries = chart.parse(row, len(group), source.changes, budget).values()
    return [entry.category for entry in entries if len(entry.children) == 2]


def _lost_determiners(source: Analysis, alignments: Sequence[Alignment]) -> Iterator[Change]:
    """A determiner that some alignment leaves out becomes a type change."""
    linked = [{word for word, _ in alignment} for alignment in alignments]
    for word, category in enumerate(source.categories):
        if not isinstance(category, Functor) or all(word in each for each in linked):
            continue
        if category.slash == FORWARD and is_determiner(source.actual(category)):
            yield Change(category.argument, category.result)


def _tree(entry: Entry, source: Analysis, target: Sequence[str]) -> Tree:
    category = source.printed(entry.category)
    if entry.children:
        return Node(category, tuple([_tree(child, source, target) for child in entry.children]))
    first, *later = target[slice(*entry.span)]
    tree: Tree = Leaf(category, first)
    for form in later:
        tree = Node(category, (tree, Leaf(Functor(category, BACKWARD, category), form)))
    return tree
