"""Derivation trees, whatever file format they came from."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from eval_ud.ccg.categories import Category

# Readers refuse a deeper tree, so code may recurse over one. Newspaper text stays under 100.
MAX_DEPTH = 200


class Leaf(NamedTuple):
    """A word with its category. None is unannotated."""

    category: Category
    form: str
    lemma: str | None = None
    pos: str | None = None
    inflection: str | None = None
    empty: bool = False  # A trace or null element: it combines, but is no part of the text.
    line: int = 0


class Node(NamedTuple):
    """A phrase, with one child or more."""

    category: Category
    children: "tuple[Tree, ...]"
    label: str | None = None  # The rule's name in the file. `rules.step` tells the real one.
    line: int = 0
    flat: bool = False  # The file says that no combinatory rule joins the children.


Tree = Leaf | Node


@dataclass(frozen=True, slots=True)
class Derivation:
    """One sentence of a file."""

    id: str | None  # As written. In some formats ids restart in each file.
    file: str
    line: int
    tree: Tree | None  # None is "no parse".
    term: str | None = None  # The root's DTS term, as lightblue printed it.
    signature: str | None = None  # The term's constants: `name:type, name:type`.
    format: str = ""  # The file's key in `formats.FORMATS`.


def subtrees(tree: Tree) -> Iterator[Tree]:
    """The tree and all below it, parents first, from left to right."""
    waiting = [tree]
    while waiting:
        yield (each := waiting.pop())
        if isinstance(each, Node):
            waiting += each.children[::-1]


def nodes(tree: Tree) -> list[Node]:
    """The phrases, parents first, from left to right."""
    return [each for each in subtrees(tree) if isinstance(each, Node)]


def leaves(tree: Tree) -> list[Leaf]:
    """The leaves from left to right, empty ones too."""
    return [each for each in subtrees(tree) if isinstance(each, Leaf)]


def words(tree: Tree) -> list[Leaf]:
    """The leaves that make the text."""
    return [leaf for leaf in leaves(tree) if not leaf.empty]


def spans(tree: Tree) -> list[tuple[Tree, int, int]]:
    """Each subtree, children first, with the start and stop of its slice of `words(tree)`."""
    found: list[tuple[Tree, int, int]] = []

    def visit(each: Tree, start: int) -> int:
        stop = start
        if isinstance(each, Node):
            for child in each.children:
                stop = visit(child, stop)
        elif not each.empty:
            stop += 1
        found.append((each, start, stop))
        return stop

    visit(tree, 0)
    return found


def skeleton(tree: Tree) -> list[tuple[Category, int]]:
    """What two analyses of the same words can differ in: categories and bracketing."""
    return [
        (each.category, len(each.children) if isinstance(each, Node) else 0)
        for each in subtrees(tree)
    ]
