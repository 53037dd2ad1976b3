"""A sentence's proof net, and how a derivation gives one."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from eval_ud.ccg.categories import strip_features, write
from eval_ud.ccg.derivation import Derivation
from eval_ud.ccg.indexing import UnindexableError, index
from eval_ud.ccg.nets.frames import Frame, Linkage, Sequent, row_order
from eval_ud.ccg.nets.validity import violations

INSERTED, GOAL = "∅", "⊢"  # The forms of the words that the sentence does not have.


class Status(StrEnum):
    # Of a derivation.
    VALID = "valid"
    CROSSED = "crossed"  # It uses crossed composition, which Lambek's calculus lacks. No error.
    OUTSIDE = "outside"  # It uses something else that the calculus lacks. No error either.
    ERROR = "derivation error"
    # Of categories without a tree.
    PROVABLE = "provable"
    UNPROVABLE = "unprovable"
    UNDECIDED = "undecided"


class Row(NamedTuple):
    """A word, or the goal, with its stretch of the frame."""

    form: str
    category: str
    atoms: list[tuple[str, bool]]  # The name, and whether the atom is positive.


@dataclass(frozen=True, slots=True)
class Net:
    """To draw it, lay out the atoms of `rows`, number them from 0, and join those of `linkage`."""

    status: Status
    reason: str = ""  # Why there is no linkage.
    forms: tuple[str, ...] = ()  # One for each category of the sequent.
    unfolded: Frame | None = None
    linkage: Linkage = ()
    adjusted: frozenset[str] = frozenset()  # Whether words were inserted, dropped or retyped.

    @property
    def frame(self) -> Frame:
        """The frame of a net that has one: any with a linkage does."""
        assert self.unfolded is not None
        return self.unfolded

    @property
    def rows(self) -> list[Row]:
        """The words, then the goal. There are none without a frame."""
        if not (frame := self.unfolded):
            return []
        words = zip(
            (*self.forms, GOAL), (*frame.sequent.categories, frame.sequent.goal), strict=True
        )
        rows = [Row(form, write(category), []) for form, category in words]
        for owner, name, positive in zip(frame.owners, frame.names, frame.positive, strict=True):
            rows[owner].atoms.append((name, positive))
        return rows


def from_derivation(derivation: Derivation) -> Net:
    """The net of a derivation. It has a frame and a linkage if it is `valid` or `crossed`."""
    if derivation.tree is None:
        return Net(Status.OUTSIDE, "no parse")
    try:
        indexing = index(derivation.tree)
    except UnindexableError as error:
        return Net(Status.ERROR if error.faulty else Status.OUTSIDE, str(error))
    items = indexing.items
    categories = tuple([strip_features(item.category) for item in items])
    frame, places = _unfolded(Sequent(categories, strip_features(indexing.root.category)))
    written = [number for item in (*items, indexing.root) for number in item.indices]
    linkage, failed = _linked(frame, tuple([written[place] for place in places]))
    if failed and not indexing.crossed:
        raise AssertionError(f"{derivation.file}:{derivation.line}: a sound tree fails {failed}")
    adjusted = {"dropped"} if indexing.dropped else set()
    adjusted.update("retyped" if i.leaf else "inserted" for i in items if not i.leaf or i.retyped)
    return Net(
        Status.CROSSED if indexing.crossed else Status.VALID,
        forms=tuple([item.leaf.form if item.leaf else INSERTED for item in items]),
        unfolded=frame,
        linkage=linkage,
        adjusted=frozenset(adjusted),
    )


# Short sentences repeat their sequents: two in three of the ABC Treebank's JSeM trees do.
@lru_cache(maxsize=2**12)
def _unfolded(sequent: Sequent) -> tuple[Frame, list[int]]:
    """The frame, and for each of its atoms the place in the written sequent."""
    places: list[int] = []
    for category in sequent.categories:
        places += row_order(category, False, len(places))
    return Frame(sequent), places + row_order(sequent.goal, True, len(places))


@lru_cache(maxsize=2**12)
def _linked(frame: Frame, indices: tuple[int, ...]) -> tuple[Linkage, list[str]]:
    """The linkage that joins the atoms of each index, and the conditions that it fails."""
    positive = frame.positive
    negative = {number: atom for atom, number in enumerate(indices) if not positive[atom]}
    linkage = tuple([(atom, negative[n]) for atom, n in enumerate(indices) if positive[atom]])
    return linkage, violations(frame, linkage)
