"""The alignment score of Tomita, Yanaka and Bekki (2025): constituents shared with a reference."""

import unicodedata
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from eval_ud.ccg.categories import Atom, Category, Functor, Var, has_base, raised_from
from eval_ud.ccg.derivation import Derivation, Tree, spans, words

# A node's surface and its category, in terms that the dialects share.
Constituent = tuple[str, Category]


class Overlap(NamedTuple):
    """How many constituents a tree and its reference have. Shares run from 0 to 100."""

    shared: int
    own: int
    reference: int

    @property
    def score(self) -> float:
        return 100 * self.shared / self.reference

    @property
    def precision(self) -> float:
        return 100 * self.shared / self.own

    @property
    def f1(self) -> float:
        return 200 * self.shared / (self.own + self.reference)

    @property
    def aligned(self) -> bool:
        """Whether the score is 50 or more."""
        return 2 * self.shared >= self.reference


def surface(tree: Tree) -> str:
    """The words run together, in NFKC and without whitespace."""
    return "".join(_letters(leaf.form) for leaf in words(tree))


def constituents(derivation: Derivation, noun_as_np: bool = False) -> set[Constituent]:
    """Every node that has a surface, leaves too. `noun_as_np` renames N to NP."""
    if derivation.tree is None:
        return set()
    # What ABC calls PP is a noun phrase with its case particle.
    nominal = ("PP",) * (derivation.format == "ABC") + ("N",) * noun_as_np
    pieces = [_letters(leaf.form) for leaf in words(derivation.tree)]
    text, offsets = "".join(pieces), [0, *accumulate(map(len, pieces))]
    return {
        (covered, _normalize(tree.category, nominal))
        for tree, start, stop in spans(derivation.tree)
        if (covered := text[offsets[start] : offsets[stop]])
    }


@lru_cache(maxsize=2**16)
def _letters(form: str) -> str:
    return "".join(unicodedata.normalize("NFKC", form).split())


@lru_cache(maxsize=2**14)
def _normalize(category: Category, nominal: tuple[str, ...]) -> Category:
    if isinstance(category, Atom):
        return Atom("NP" if category.base in nominal else category.base)
    if isinstance(category, Var):
        return Var("T1")
    result, slash, argument = category
    # lightblue raises every noun phrase over a variable.
    if isinstance(result, Var) and (raised := raised_from(category)) and has_base(raised, "NP"):
        return Atom("NP")
    return Functor(_normalize(result, nominal), slash, _normalize(argument, nominal))
