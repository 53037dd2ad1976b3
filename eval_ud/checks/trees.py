"""What the checks of CCG treebanks share."""

from typing import NamedTuple

from eval_ud.ccg.derivation import Derivation, Tree
from eval_ud.checks.protocol import NotApplicableError
from eval_ud.treebank import Sentence, Treebank


class Parsed(NamedTuple):
    """A sentence that has a tree."""

    sentence: Sentence
    derivation: Derivation
    tree: Tree


def parsed(treebank: Treebank) -> list[Parsed]:
    """The treebank's derivations, in order. Raises `NotApplicableError` if it has none."""
    if not treebank.is_ccg:
        raise NotApplicableError("The treebank has no CCG derivations.")
    return [
        Parsed(sentence, derivation, derivation.tree)
        for sentence in treebank.sentences
        if (derivation := sentence.derivation) and derivation.tree
    ]


def percentage(part: float, whole: float) -> float | None:
    """None where there is nothing to divide by."""
    return 100 * part / whole if whole else None
