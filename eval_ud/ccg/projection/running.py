"""Projects a corpus: transfer first, then repair with the lexicon that transfer induced."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from eval_ud.ccg.categories import MAX_ATOMS, size
from eval_ud.ccg.derivation import MAX_DEPTH, Node, Tree
from eval_ud.ccg.projection import writing
from eval_ud.ccg.projection.analysis import Analysis, analyse
from eval_ud.ccg.projection.lexicon import Lexicon
from eval_ud.ccg.projection.outcome import MAX_WORDS, Alignment, Failure, Pair, ProjectionError
from eval_ud.ccg.projection.repair import repair
from eval_ud.ccg.projection.transfer import transfer
from eval_ud.ccg.rules import step
from eval_ud.parallel import run_all

# A batch must outweigh the fork that it costs, and a fork costs more as the corpus grows.
_LEAST_BATCH, _MOST_BATCHES = 250, 32
_REPAIRABLE = Failure.UNALIGNED, Failure.MERGE, Failure.NO_PARSE, Failure.TOO_AMBIGUOUS

Outcome = Tree | Failure
_Method = Callable[[Analysis, Sequence[str], Sequence[Alignment]], Tree]


@dataclass(frozen=True, slots=True)
class Projection:
    outcomes: Sequence[Outcome]  # One for each sentence.
    repaired: frozenset[int]  # The zero-based places of the trees that transfer did not give.

    @property
    def trees(self) -> list[Tree | None]:
        return [None if isinstance(each, Failure) else each for each in self.outcomes]

    @property
    def failures(self) -> Counter[Failure]:
        return Counter(each for each in self.outcomes if isinstance(each, Failure))

    @property
    def projected(self) -> int:
        return len(self.outcomes) - self.failures.total()

    def prolog(self) -> str:
        """The treebank. An id is the sentence's position from 1; a failure leaves a comment."""
        parts = [
            f"% projected {self.projected} of {len(self.outcomes)} sentences, "
            f"{len(self.repaired)} of them repaired\n{writing.OPERATORS}"
        ]
        for place, outcome in enumerate(self.outcomes):
            if isinstance(outcome, Failure):
                parts.append(f"% {place + 1} failed: {outcome}\n")
            else:
                note = f"% {place + 1} repaired\n" * (place in self.repaired)
                parts.append(note + writing.clause(place + 1, outcome))
        return "\n".join(parts)


def project(pairs: Sequence[Pair], *, plain: bool = False) -> Projection:
    """Derive each translation, or say why not. `plain` is the published method, without repair."""
    first = Projection(_run("Transferring", partial(transfer, gaps=not plain), pairs), frozenset())
    failed = [place for place, outcome in enumerate(first.outcomes) if outcome in _REPAIRABLE]
    if plain or not failed:
        return first
    method = partial(repair, usual=Lexicon(first.trees).usual())
    second = dict(zip(failed, _run("Repairing", method, [pairs[i] for i in failed]), strict=True))
    return Projection(
        [second.get(place, outcome) for place, outcome in enumerate(first.outcomes)],
        frozenset(place for place, outcome in second.items() if not isinstance(outcome, Failure)),
    )


def _run(description: str, method: _Method, pairs: Sequence[Pair]) -> list[Outcome]:
    def batch(start: int) -> list[Outcome]:
        return [_attempt(method, pair) for pair in pairs[start : start + length]]

    length = max(_LEAST_BATCH, -(-len(pairs) // _MOST_BATCHES))
    tasks = [partial(batch, start) for start in range(0, len(pairs), length)]
    return [outcome for outcomes in run_all(description, tasks) for outcome in outcomes]


def _attempt(method: _Method, pair: Pair) -> Outcome:
    if not (source := analyse(pair.source)):
        return Failure.UNSUPPORTED
    if not pair.target:
        return Failure.EMPTY
    if max(len(source.forms), len(pair.target)) > MAX_WORDS:
        return Failure.TOO_LONG
    try:
        _verify(tree := method(source, pair.target, pair.alignments))
    except ProjectionError as error:
        return error.failure
    return tree


def _verify(tree: Tree, depth: int = 0) -> None:
    """Refuse a tree that the readers would, or whose features clash once they are printed."""
    if depth > MAX_DEPTH or size(tree.category) > MAX_ATOMS:
        raise ProjectionError(Failure.TOO_LONG)
    if isinstance(tree, Node):
        if step(tree).error:
            raise ProjectionError(Failure.NO_PARSE)
        for child in tree.children:
            _verify(child, depth + 1)
