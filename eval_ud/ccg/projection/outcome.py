"""A sentence to project, and the ways in which it can fail."""

from dataclasses import dataclass
from enum import StrEnum

from eval_ud.ccg.derivation import Tree

# The paper's sentences have under 20 words, and 99.9% of newspaper sentences under 80.
MAX_WORDS = 100
# Categories made and chart entries tried for one sentence: about half a second.
MAX_STEPS = 50_000

Alignment = frozenset[tuple[int, int]]  # Zero-based (source, target) links.


@dataclass(frozen=True, slots=True)
class Pair:
    """A derivation and its translation."""

    source: Tree | None  # None is "no parse".
    target: tuple[str, ...]
    alignments: tuple[Alignment, ...]  # Alternatives, unranked. A repeated one counts more.


class Failure(StrEnum):
    UNSUPPORTED = "unsupported source"
    EMPTY = "no translation"
    UNALIGNED = "unaligned"
    MERGE = "merge"
    NO_PARSE = "no parse"
    TOO_LONG = "too long"
    TOO_AMBIGUOUS = "too ambiguous"


class ProjectionError(Exception):
    """Ends the work on one sentence."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure


class Budget:
    """The steps left to a sentence. Counting steps, not seconds, keeps results reproducible."""

    def __init__(self) -> None:
        self._left = MAX_STEPS

    def spend(self, steps: int = 1) -> None:
        self._left -= steps
        if self._left < 0:
            raise ProjectionError(Failure.TOO_AMBIGUOUS)
