r"""A derivation as indexed categories, in which each atom is named by its index: `(2\1)/3`."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from eval_ud.ccg.categories import FORWARD, Atom, Category, Functor, has_base, map_atoms
from eval_ud.ccg.derivation import Tree
from eval_ud.ccg.indexing import UnindexableError, index, numbered
from eval_ud.ccg.projection.writing import writable


class Change(NamedTuple):
    """A type change."""

    old: Category
    new: Category


@dataclass(frozen=True, slots=True)
class Analysis:
    """Which word feeds which, without the tree that says in what order."""

    forms: tuple[str, ...]
    categories: tuple[Category, ...]
    changes: tuple[Change, ...]
    root: Category
    _actual: dict[Category, Atom]  # For each index, as written on the phrase that is consumed.
    _asked: dict[Category, Atom]  # As written in the functor that consumes it.

    def actual(self, indexed: Category) -> Category:
        return map_atoms(indexed, self._actual.__getitem__)

    def printed(self, indexed: Category) -> Category:
        """The category with its actual atoms, except that a modifier keeps those it asks for."""
        if not isinstance(indexed, Functor):
            return self._actual[indexed]
        result, argument = self.printed(indexed.result), self.printed(indexed.argument)
        if result == argument:
            result = argument = map_atoms(indexed.argument, self._asked.__getitem__)
        return Functor(result, indexed.slash, argument)


def analyse(tree: Tree | None) -> Analysis | None:
    """None for no parse, and for a tree with an empty leaf, a flat node or a derivation error."""
    try:
        indexing = index(tree, keep_all=True) if tree else None
    except UnindexableError:
        return None
    if not indexing or any(item.leaf and item.leaf.empty for item in indexing.items):
        return None
    forms, categories, changes = [], [], []
    for item in indexing.items:
        indexed = numbered(item)
        if item.leaf:
            forms.append(item.leaf.form)
            categories.append(indexed)
        else:
            assert isinstance(indexed, Functor)
            changes.append(Change(indexed.argument, indexed.result))
    actual, asked = map(_by_name, indexing.featured())
    root = numbered(indexing.root)
    return Analysis(tuple(forms), tuple(categories), tuple(changes), root, actual, asked)


def _by_name(atoms: dict[int, Atom]) -> dict[Category, Atom]:
    return {Atom(str(number)): writable(atom) for number, atom in atoms.items()}


@lru_cache(maxsize=2**16)
def shape(category: Category) -> Category:
    """The category with all its slashes turned one way."""
    if isinstance(category, Functor):
        return Functor(shape(category.result), FORWARD, shape(category.argument))
    return category


def is_determiner(category: Category) -> bool:
    return (
        isinstance(category, Functor)
        and has_base(category.result, "NP")
        and has_base(category.argument, "N")
    )
