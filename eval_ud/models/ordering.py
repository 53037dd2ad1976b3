"""The built-in model for the `shuffled` task: it puts a sentence's words back in order.

An order is good if its neighbours are likely, by counts from the other sentences, and if each
word finds what its category asks for. Counts alone could not tell a treebank from one with all
its slashes reversed. A beam search builds the order from the left.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import log
from operator import itemgetter
from typing import NamedTuple

from eval_ud.ccg.categories import CategoryError, parse, strip_features, write
from eval_ud.ccg.demands import Stack, advance
from eval_ud.treebank import Sentence, Word

BEAM = 16
# The extensions tried for each word placed. The beam narrows to keep to it in long sentences.
_EFFORT = 400
# In nats: what a word costs that does not find its argument, and an argument that is still open.
_FAULT = 5.0
_OPEN = 0.25
_UNSEEN = 1e-3  # The chance of anything before any count.


class _Item(NamedTuple):
    """All that the model knows of a word."""

    form: str
    category: str | None
    pos: str | None
    kind: str | None  # The category without features, or else the POS.


_EDGE = _Item("", None, None, "")  # Before the first word and after the last.


def order(
    sentences: Sequence[Sentence], shuffles: Sequence[Sequence[int] | None]
) -> list[list[int]]:
    """For each sentence, the positions of its shuffle in the order that the model would write.

    Nothing is learned from the sentence in hand, nor from another with its text. A sentence
    without a shuffle has one spelling, and keeps its order.
    """
    items = [list(map(_item, sentence.words)) for sentence in sentences]
    neighbours, same_text = _Neighbours(), defaultdict(list)
    for number, row in enumerate(items):
        neighbours.count(row, 1)
        same_text["".join(item.form for item in row)].append(number)
    orders = [list(range(len(row))) for row in items]
    for numbers in same_text.values():
        for number in numbers:
            neighbours.count(items[number], -1)
        found: dict[tuple[_Item, ...], list[int]] = {}
        for number in numbers:
            if shuffle := shuffles[number]:
                shown = tuple(items[number][position] for position in shuffle)
                if shown not in found:
                    found[shown] = _search(shown, neighbours.costs(shown))
                orders[number] = [shuffle[place] for place in found[shown]]
        for number in numbers:
            neighbours.count(items[number], 1)
    return orders


class _Neighbours:
    """Witten-Bell estimates of a word given the word before."""

    def __init__(self) -> None:
        self._outcomes: defaultdict[Hashable, dict[Hashable, int]] = defaultdict(dict)
        self._totals: defaultdict[Hashable, int] = defaultdict(int)

    def count(self, row: Sequence[_Item], change: int) -> None:
        for before, item in pairwise([_EDGE, *row, _EDGE]):
            for contexts, outcome in _events(before, item):
                for context in contexts:
                    self._totals[context] += change
                    outcomes = self._outcomes[context]
                    outcomes[outcome] = outcomes.get(outcome, 0) + change
                    if not outcomes[outcome]:
                        del outcomes[outcome]

    def costs(self, row: Sequence[_Item]) -> list[list[float]]:
        """What it costs for item j to follow item i; the edge comes last.

        Each column's least cost is 0, so that beginnings with different words compare fairly.
        """
        row = [*row, _EDGE]
        columns = {}
        for item in set(row):
            column = [self._cost(before, item) for before in row]
            least = min(column)
            columns[item] = [cost - least for cost in column]
        return [list(each) for each in zip(*map(columns.__getitem__, row), strict=True)]

    def _cost(self, before: _Item, item: _Item) -> float:
        cost = 0.0
        for contexts, outcome in _events(before, item):
            chance = _UNSEEN
            for context in contexts:
                if not (seen := self._outcomes.get(context)):
                    break
                chance = (seen.get(outcome, 0) + len(seen) * chance) / (
                    self._totals[context] + len(seen)
                )
            cost -= log(chance)
        return cost


def _events(before: _Item, item: _Item) -> tuple[tuple[tuple[Hashable, ...], Hashable], ...]:
    """What to predict, each with its numbered contexts from the widest to the narrowest.

    The word is predicted twice, by way of its kind and of its POS: categories say more, but
    they split the counts of a form.
    """
    kind, pos = item.kind, item.pos
    return (
        (((0,), (1, before.kind), (2, before.category, before.pos), (3, before)), kind),
        (((4, kind), (5, kind, before.kind), (6, kind, before)), item),
        (((7,), (8, before.pos), (9, before.pos, before.form)), pos),
        (((10, pos), (11, pos, before.pos), (12, pos, before.form)), item.form),
    )


def _search(row: Sequence[_Item], costs: list[list[float]]) -> list[int]:
    """The cheapest order that the beam finds. Ties fall to the order of `row`."""
    width = max(1, min(BEAM, _EFFORT // len(row)))
    beam: list[tuple[float, Stack, tuple[int, ...], tuple[int, ...]]]
    beam = [(0.0, (), (), tuple(range(len(row))))]
    for left in reversed(range(len(row))):
        options = []
        for cost, stack, placed, waiting in beam:
            after = costs[placed[-1] if placed else -1]
            for place in waiting:
                new_stack, faults, unfinished = advance(stack, row[place].category)
                total = cost + after[place] + _FAULT * faults
                outlook = _OPEN * unfinished if left else _FAULT * unfinished + costs[place][-1]
                options.append((total + outlook, total, new_stack, placed, waiting, place))
        options.sort(key=itemgetter(0))
        beam, seen = [], set()
        for _, total, stack, placed, waiting, place in options:
            rest = tuple(each for each in waiting if each != place)
            # Of beginnings that have the same future, only the cheapest can win.
            if (future := (stack, place, rest)) not in seen:
                seen.add(future)
                beam.append((total, stack, (*placed, place), rest))
                if len(beam) == width:
                    break
    return list(beam[0][2])


def _item(word: Word) -> _Item:
    return _Item(word.form.lower(), word.category, word.upos, _kind(word.category) or word.upos)


@lru_cache(maxsize=2**14)
def _kind(category: str | None) -> str | None:
    try:
        return category and write(strip_features(parse(category)))
    except CategoryError:
        return category
