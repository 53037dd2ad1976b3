"""Sequents, and the rows of signed atoms into which they unfold."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from eval_ud.ccg.categories import (
    BACKWARD,
    Category,
    CategoryError,
    Functor,
    parse,
    strip_features,
    write,
)
from eval_ud.errors import EvalUDError

Link = tuple[int, int]  # A positive atom and a negative one, by their places in the frame.
Linkage = tuple[Link, ...]  # In order.

_TURNSTILE = re.compile(r"⊢|=>|⇒|\|-(?![^\[\]]*\])")
# Commas and spaces separate categories, except within brackets and beside a slash.
_CATEGORY = re.compile(r"(?:\[[^\[\]]*\]|[^\s,])+")
_LOOSE_SPACE = re.compile(r"(?<=[/\\(]) | (?=[/\\)])")

# Bits for each name in a balance. No frame that the charts accept can overflow them.
_BITS = 12


class Sequent(NamedTuple):
    """The claim that these categories, in this order, make the goal. They have no features."""

    categories: tuple[Category, ...]
    goal: Category

    @classmethod
    def parse(cls, text: str) -> "Sequent":
        r"""Read `NP, S\NP ⊢ S`, or raise `EvalUDError`. `=>` and `|-` also do for `⊢`."""
        if re.search(r",\s*,", text):
            raise EvalUDError("Commas separate the categories. Write that of a comma as PUNCT.")
        sides = [
            _CATEGORY.findall(_LOOSE_SPACE.sub("", " ".join(side.split())))
            for side in _TURNSTILE.split(text)
        ]
        if len(sides) != 2 or len(sides[1]) != 1:
            raise EvalUDError(
                r"A sequent is categories, then ⊢, => or |-, then one goal: 'NP, S\NP => S'. "
                "Put it in single quotes, so that the shell keeps its backslashes."
            )
        try:
            *categories, goal = (strip_features(parse(each)) for side in sides for each in side)
        except CategoryError as error:
            raise EvalUDError(str(error)) from error
        return cls(tuple(categories), goal)

    def __str__(self) -> str:
        return f"{', '.join(map(write, self.categories))} ⊢ {write(self.goal)}".lstrip()


@dataclass(slots=True, eq=False)  # Not frozen, which would double the time to unfold a frame.
class Part:
    """A word's category, the goal, or an argument within one of them."""

    head: int  # The atom that is reached by following results.
    name: str  # That atom's.
    left: tuple["Part", ...]  # The arguments under `\`, outermost first.
    right: tuple["Part", ...]
    # Results less arguments for every name, packed in one number so that sums are cheap.
    balance: int
    left_balance: int  # The sum over `left`.


class Frame:
    """A sequent's atoms, numbered from 0. The words are negative and the goal is positive."""

    def __init__(self, sequent: Sequent) -> None:
        self.sequent = sequent
        self.names: list[str] = []
        self.positive: list[bool] = []
        self.owners: list[int] = []  # The word of each atom. The goal is the last word.
        self.regular: list[tuple[int, int]] = []  # From a negative head to its arguments' heads.
        self.lambek: list[tuple[int, int]] = []  # From a positive head to its hypotheses' heads.
        self.weights: dict[str, int] = {}  # What one atom of each name adds to a balance.
        parts = []
        for place, category in enumerate((*sequent.categories, sequent.goal)):
            parts.append(self._unfold(category, place == len(sequent.categories)))
            self.owners += [place] * (len(self.names) - len(self.owners))
        self.words, self.goal = tuple(parts[:-1]), parts[-1]

    def signed(self) -> list[str]:
        """The atoms, as `NP+` or `NP-`."""
        return [name + "-+"[up] for name, up in zip(self.names, self.positive, strict=True)]

    def surplus(self) -> dict[str, int]:
        """Positive less negative atoms, for the names where they differ. Empty in a theorem."""
        counts: Counter[str] = Counter()
        for name, positive in zip(self.names, self.positive, strict=True):
            counts[name] += 1 if positive else -1
        return {name: count for name, count in counts.items() if count}

    def _unfold(self, category: Category, positive: bool) -> Part:
        before, later = [], []
        while isinstance(category, Functor):
            category, slash, argument = category
            if (slash == BACKWARD) != positive:
                before.append(self._unfold(argument, not positive))
            else:
                later.append(argument)
        head, name = len(self.names), category[0]
        self.names.append(name)
        self.positive.append(positive)
        balance = self.weights.get(name) or self.weights.setdefault(
            name, 1 << _BITS * len(self.weights)
        )
        if not before and not later:
            return Part(head, name, (), (), balance, 0)
        after = [self._unfold(argument, not positive) for argument in reversed(later)][::-1]
        left, right = (after, before) if positive else (before, after)
        edges, left_balance = self.lambek if positive else self.regular, 0
        for part in left:
            edges.append((head, part.head))
            left_balance += part.balance
        for part in right:
            edges.append((head, part.head))
            balance -= part.balance
        return Part(head, name, tuple(left), tuple(right), balance - left_balance, left_balance)


def row_order(category: Category, positive: bool, start: int = 0) -> list[int]:
    """The atoms of the category's row, each by its place in the written category."""
    if not isinstance(category, Functor):
        return [start]
    result = row_order(category.result, positive, start)
    argument = row_order(category.argument, not positive, start + len(result))
    return argument + result if (category.slash == BACKWARD) != positive else result + argument


def write_linkage(linkage: Linkage) -> str:
    """Each link as `positive>negative`."""
    return " ".join(f"{positive}>{negative}" for positive, negative in linkage)
