r"""Finds which atoms of a derivation's words are one and the same, by unifying them up the tree.

    He    had           three   sons
    NP1   (S2\NP1)/NP3  N4/N5   N5       and the type change N4 ⇒ NP3

In a proof net each index is a link. In projection the indices say which word feeds which.
A category's indices are listed in the order in which its atoms are written.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from eval_ud.ccg.categories import (
    BACKWARD,
    FORWARD,
    Atom,
    Category,
    Functor,
    atoms,
    has_variable,
    is_connective,
    map_atoms,
    size,
    strip_features,
)
from eval_ud.ccg.derivation import Leaf, Node, Tree, nodes
from eval_ud.ccg.rules import Rule, step

_Variables = list[int]
# Where a node fills an argument: the variables that meet, the node's category and the argument.
_Use = tuple[_Variables, Category, Category]


class UnindexableError(Exception):
    """A tree with a derivation error, a flat node, a category variable or a rule of lightblue."""

    def __init__(self, reason: str, *, faulty: bool = False) -> None:
        super().__init__(reason)
        self.faulty = faulty  # The tree has a derivation error.


class Item(NamedTuple):
    """A leaf, or a type change `Old ⇒ New` as a word `New/Old` just left of its child."""

    category: Category  # With features. Not the leaf's own, if the leaf was retyped.
    indices: tuple[int, ...]
    leaf: Leaf | None  # None for a type change.

    @property
    def retyped(self) -> bool:
        """Whether it is a conjunction or punctuation mark that was made a functor."""
        return self.leaf is not None and self.category != self.leaf.category


@dataclass(frozen=True, slots=True)
class Indexing:
    """Each index occurs exactly twice in the items and the root together."""

    items: tuple[Item, ...]  # From left to right.
    root: Item
    crossed: bool  # Some step is a crossed composition.
    dropped: int  # Absorbed punctuation marks that are not among the items.
    _uses: list[_Use]  # Children first. The root comes last.
    _indices: list[int]  # Of each variable.

    def featured(self) -> tuple[dict[int, Atom], dict[int, Atom]]:
        """For each index its actual and its asked atom, as written at its highest use."""
        actual, asked = {}, {}
        for variables, node, argument in self._uses:
            for each, given, wanted in zip(variables, atoms(node), atoms(argument), strict=False):
                assert isinstance(given, Atom)
                assert isinstance(wanted, Atom)
                actual[self._indices[each]], asked[self._indices[each]] = given, wanted
        return actual, asked


def index(tree: Tree, *, keep_all: bool = False) -> Indexing:
    """Index a tree, or raise `UnindexableError`.

    Absorbed punctuation is dropped, and so is a type change that alters only features. With
    `keep_all`, the first is retyped as a modifier of its sibling and the second is an item.
    """
    walk = _Walk(keep_all)
    try:
        top = walk.visit(tree)
    except UnindexableError:
        if error := next(filter(None, (step(node).error for node in nodes(tree))), None):
            raise UnindexableError(error, faulty=True) from None
        raise
    indices = list(map(walk.find, range(len(walk.parents))))
    final = indices.__getitem__
    return Indexing(
        items=tuple([Item(c, tuple(map(final, each)), leaf) for c, each, leaf in walk.items]),
        root=Item(tree.category, tuple(map(final, top)), None),
        crossed=walk.crossed,
        dropped=walk.dropped,
        _uses=[*walk.uses, (top, tree.category, tree.category)],
        _indices=indices,
    )


def numbered(item: Item) -> Category:
    r"""The item's category with each atom named by its index: `(2\1)/3`."""
    indices = iter(item.indices)
    return map_atoms(item.category, lambda _: Atom(str(next(indices))))


class _Walk:
    def __init__(self, keep_all: bool) -> None:
        self.keep_all = keep_all
        self.parents: list[int] = []  # Of the union-find structure.
        self.items: list[tuple[Category, _Variables, Leaf | None]] = []
        self.uses: list[_Use] = []
        self.crossed = False
        self.dropped = 0

    def visit(self, tree: Tree) -> _Variables:
        """Add the tree's items, and give the variables of its category."""
        if isinstance(tree, Leaf):
            return self.retype(tree, tree.category)
        _size(tree.category)  # Refuses a variable, which would match a category of any size.
        rule, side, _, crossed, clash = step(tree)
        if clash:
            raise UnindexableError("feature clash")
        if rule is Rule.APPLICATION or rule is Rule.COMPOSITION:
            self.crossed |= crossed
            left, right = tree.children
            first, second = self.visit(left), self.visit(right)
            if side:
                return self.apply(right.category, second, left.category, first)
            return self.apply(left.category, first, right.category, second)
        if rule is Rule.TYPE_RAISING:
            assert isinstance(tree.category, Functor)
            return self.fresh(tree.category.result) * 2 + self.visit(tree.children[0])
        if rule is Rule.TYPE_CHANGE:
            return self.change(tree.children[0], tree.category)
        if rule is Rule.PUNCTUATION and not self.keep_all:
            return self.absorb(tree, side)
        if rule is Rule.BINARY_TYPE_CHANGE:
            side = 0 if is_connective(tree.children[0].category) else 1
        elif rule is not Rule.COORDINATION and rule is not Rule.PUNCTUATION:
            raise UnindexableError("a flat node" if rule is Rule.FLAT else f"the rule `{rule}`")
        return self.join(tree, side)

    def apply(
        self, functor: Category, acting: _Variables, other: Category, consumed: _Variables
    ) -> _Variables:
        """Application, or composition, which passes on the last of the `consumed` variables."""
        assert isinstance(functor, Functor)
        width = _size(functor.argument)
        for one, another in zip(acting[-width:], consumed, strict=False):
            self.parents[self.find(another)] = self.find(one)
        self.uses.append((consumed[:width], other, functor.argument))
        return acting[:-width] + consumed[width:]

    def change(self, child: Tree, new: Category) -> _Variables:
        if not self.keep_all and strip_features(new) == strip_features(child.category):
            return self.visit(child)
        result = self.fresh(new)
        self.items.append((Functor(new, FORWARD, child.category), both := result.copy(), None))
        both += (old := self.visit(child))
        self.uses.append((old, child.category, child.category))
        return result

    def absorb(self, node: Node, side: int | None) -> _Variables:
        for place, child in enumerate(node.children):
            items, uses = len(self.items), len(self.uses)
            variables = self.visit(child)
            if place == side:
                self.dropped += sum(leaf is not None for *_, leaf in self.items[items:])
                del self.items[items:], self.uses[uses:]
            else:
                kept = variables
        return kept

    def join(self, node: Node, side: int | None) -> _Variables:
        """Make the child at `side` a functor from its sibling to the node, and apply it."""
        left, right = node.children
        if side:
            functor = Functor(node.category, BACKWARD, left.category)
            consumed = self.visit(left)
            return self.apply(functor, self.retype(right, functor), left.category, consumed)
        functor = Functor(node.category, FORWARD, right.category)
        return self.apply(functor, self.retype(left, functor), right.category, self.visit(right))

    def retype(self, tree: Tree, category: Category) -> _Variables:
        if isinstance(tree, Node):
            return self.change(tree, category)
        self.items.append((category, variables := self.fresh(category), tree))
        return variables

    def fresh(self, category: Category) -> _Variables:
        start = len(self.parents)
        self.parents += range(start, start + _size(category))
        return self.parents[start:]

    def find(self, variable: int) -> int:
        parents = self.parents
        while (parent := parents[variable]) != variable:
            parents[variable] = variable = parents[parent]
        return variable


@lru_cache(maxsize=2**14)
def _size(category: Category) -> int:
    """The number of atoms. Raises `UnindexableError` on a variable."""
    if has_variable(category):
        raise UnindexableError("a category variable")
    return size(category)
