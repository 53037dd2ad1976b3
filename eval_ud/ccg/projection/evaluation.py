"""Scores derivations against gold ones by their words' categories and dependencies."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from eval_ud.ccg.derivation import Tree
from eval_ud.ccg.projection.analysis import Analysis, analyse
from eval_ud.ccg.projection.dependencies import dependencies
from eval_ud.progress import progress

# The forms that the published evaluation leaves out.
UNSCORED = frozenset({",", ":", "!", "?", ".", '"', "“", "”", "„", ",,", "''"})
MEASURES = ("category", "labelled", "unlabelled")


class Score(NamedTuple):
    """Counts of words. A ratio with nothing to divide by is 0."""

    correct: int
    projected: int
    gold: int

    @property
    def precision(self) -> float:
        return self.correct / (self.projected or 1)

    @property
    def recall(self) -> float:
        return self.correct / (self.gold or 1)

    @property
    def f1(self) -> float:
        return 2 * self.correct / (self.projected + self.gold or 1)


@dataclass(frozen=True, slots=True)
class Evaluation:
    """A score for each of `MEASURES`."""

    all: dict[str, Score]  # A sentence that failed costs recall.
    covered: dict[str, Score]  # Over the projected sentences alone.
    left_out: int  # Sentences whose gold tree is missing, cannot be indexed or has other words.


def evaluate(
    targets: Sequence[Sequence[str]], trees: Sequence[Tree | None], gold: Sequence[Tree | None]
) -> Evaluation:
    """Pool the scores of the trees, where None is a failure, over the sentences."""
    correct = dict.fromkeys(MEASURES, 0)
    total = covered = left_out = 0
    with progress("Evaluating", len(trees)) as advance:
        for target, tree, gold_tree in zip(targets, trees, gold, strict=True):
            advance(1)
            theirs = analyse(gold_tree)
            if not theirs or theirs.forms != tuple(target):
                left_out += 1
                continue
            scored = [word for word, form in enumerate(target) if form not in UNSCORED]
            total += len(scored)
            if ours := analyse(tree):
                covered += len(scored)
                for measure, given, wanted in zip(
                    MEASURES, _facts(ours), _facts(theirs), strict=True
                ):
                    correct[measure] += sum(given[word] == wanted[word] for word in scored)
    return Evaluation(
        all={measure: Score(count, covered, total) for measure, count in correct.items()},
        covered={measure: Score(count, covered, covered) for measure, count in correct.items()},
        left_out=left_out,
    )


def _facts(analysis: Analysis) -> list[Sequence[object]]:
    """For each of `MEASURES`, what it asks of each word."""
    arcs = list(map(dependencies(analysis).arcs.get, range(len(analysis.forms))))
    heads = [arc.head if arc else None for arc in arcs]
    return [list(map(analysis.printed, analysis.categories)), arcs, heads]
