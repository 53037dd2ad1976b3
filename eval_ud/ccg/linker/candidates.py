"""The links that the network may choose from."""

from contextlib import suppress

from eval_ud.ccg.linker.settings import Enhancements
from eval_ud.ccg.nets import Forest, Frame, Link, UndecidedError, planar


def planar_between_words(frame: Frame) -> Forest:
    """The planar linkages without a link inside a word."""
    owners = frame.owners
    return planar(frame, lambda link: owners[link[0]] != owners[link[1]])


def candidates(frame: Frame, enhancements: Enhancements) -> set[Link]:
    """Positive-to-negative pairs of one name, less what the filters remove.

    A filter that would leave no planar linkage is dropped, as is one whose chart is too large.
    """
    atoms = list(enumerate(zip(frame.names, frame.positive, strict=True)))
    links = {(p, n) for p, (name, up) in atoms if up for n, atom in atoms if atom == (name, False)}
    with suppress(UndecidedError):
        if enhancements.word_filter and (forest := planar_between_words(frame)).count:
            if enhancements.planar_filter:
                return forest.links()
            return {(p, n) for p, n in links if frame.owners[p] != frame.owners[n]}
        if enhancements.planar_filter and (forest := planar(frame)).count:
            return forest.links()
    return links
