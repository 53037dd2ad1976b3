"""What the readers share: a tree builder that does not recurse, and the report of a broken tree."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from eval_ud.ccg.categories import Category, CategoryError
from eval_ud.ccg.derivation import MAX_DEPTH, Derivation, Leaf, Node, Tree

# The longest sentences in treebanks have a few hundred words.
MAX_LEAVES = 2000


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A sentence whose tree is broken."""

    id: str | None
    file: str
    line: int
    cause: str


Entry = Derivation | Unreadable


class TreeError(ValueError):
    """Why a tree cannot be read."""


def unexpected(found: str, wanted: str) -> TreeError:
    """The error for text that is out of place."""
    return TreeError(f"expected {wanted}, found `{' '.join(found[:40].split())}`.")


class Builder:
    """Makes one tree from its parts in written order. A reader keeps `line` at the part in hand."""

    def __init__(self, line: int) -> None:
        self.line = line
        self._open: list[tuple[Category, str | None, int, bool, list[Tree]]] = []
        self._siblings: list[Tree] = []
        self._leaves = 0

    @property
    def depth(self) -> int:
        """The number of open nodes."""
        return len(self._open)

    def open(self, category: Category, label: str | None = None, flat: bool = False) -> None:
        if len(self._open) >= MAX_DEPTH:
            raise TreeError(f"the tree is nested over {MAX_DEPTH} levels deep.")
        self._open.append((category, label, self.line, flat, self._siblings))
        self._siblings = []

    def leaf(
        self,
        category: Category,
        form: str,
        lemma: str | None = None,
        pos: str | None = None,
        inflection: str | None = None,
        empty: bool = False,
    ) -> None:
        self._leaves += 1
        if self._leaves > MAX_LEAVES:
            raise TreeError(f"the tree has over {MAX_LEAVES:,} leaves.")
        if not form:
            raise TreeError("a leaf has no word.")
        self._siblings.append(Leaf(category, form, lemma, pos, inflection, empty, self.line))

    def close(self) -> Node:
        if not self._open:
            raise TreeError("a closing bracket has no opening one.")
        children = tuple(self._siblings)
        category, label, line, flat, self._siblings = self._open.pop()
        if not children:
            raise TreeError(f"the node {category} has no children.")
        self._siblings.append(node := Node(category, children, label, line, flat))
        return node

    def finish(self) -> Tree:
        if self._open:
            raise TreeError(f"the tree ends inside the node {self._open[-1][0]}. Is it cut off?")
        if len(self._siblings) != 1:
            raise TreeError(f"expected one tree, found {len(self._siblings)}.")
        return self._siblings[0]


def build(sent_id: str | None, file: str, line: int, fill: Callable[[Builder], None]) -> Entry:
    """The sentence whose tree `fill` gives to the builder, or why it cannot be read."""
    builder = Builder(line)
    try:
        fill(builder)
        return Derivation(sent_id, file, line, builder.finish())
    except (TreeError, CategoryError) as error:
        return Unreadable(sent_id, file, builder.line, str(error))


def stem(file: str) -> str:
    """A file's name without its folder, its suffix and `.gz`."""
    return Path(file.removesuffix(".gz")).stem


def present(field: str | None) -> str | None:
    """The field, unless it is one of the marks for an absent value."""
    return None if field in ("", "_", "*") else field
