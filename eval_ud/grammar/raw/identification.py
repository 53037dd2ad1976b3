"""How well violations point at the errors that a learner corpus marks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from eval_ud.errors import EvalUDError
from eval_ud.grammar.census import Census
from eval_ud.grammar.rules import Rules
from eval_ud.grammar.scoring import Scoring
from eval_ud.grammar.tally import share
from eval_ud.treebank import Sentence, Token


class GoldError(NamedTuple):
    type: str
    words: frozenset[int]  # Their ids. A missing word has none.

    @classmethod
    def over(cls, kind: str, tokens: Iterable[Token]) -> "GoldError":
        return cls(kind, frozenset(i + 1 for each in tokens for i in range(each.start, each.stop)))


@dataclass(frozen=True, slots=True)
class LearnerCorpus:
    sentences: Sequence[Sentence]
    errors: Sequence[Sequence[GoldError]]  # For each sentence.
    skipped: Sequence[Sentence] = ()  # Their error marks do not fit their words.


class Matches(NamedTuple):
    flags: int
    matched_flags: int
    errors: int
    matched_errors: int

    @property
    def precision(self) -> float | None:
        return share(self.matched_flags, self.flags)

    @property
    def recall(self) -> float | None:
        return share(self.matched_errors, self.errors)

    def f(self, beta: float) -> float | None:
        precision, recall = self.precision, self.recall
        if precision is None or recall is None:
            return None
        return share((1 + beta**2) * precision * recall, beta**2 * precision + recall) or 0.0

    def as_json(self) -> dict[str, Any]:
        scores = {"precision": self.precision, "recall": self.recall}
        return {**scores, "f1": self.f(1), "f0.5": self.f(0.5), **self._asdict()}


@dataclass(frozen=True, slots=True)
class Identification:
    edges: Matches
    sentences: Matches  # A sentence with a flag, against a sentence with an error.
    by_type: Sequence[dict[str, Any]]
    by_rule: Sequence[dict[str, Any]]
    warnings: Sequence[str]


def error_types(pattern: str) -> re.Pattern[str]:
    """The expression that a gold error's type must match in full."""
    try:
        return re.compile(pattern)
    except re.error as error:
        raise EvalUDError(f"--types is not a regular expression: {error}.") from error


def identify(corpus: LearnerCorpus, rules: Rules) -> Identification:
    """A flag is an edge with a violation. It matches an error that covers either of its words."""
    scoring = Scoring(Census.of(corpus.sentences), rules)
    flags: defaultdict[Sentence, dict[tuple[int, int], list[str]]] = defaultdict(dict)
    for sentence, dependent, head, unit in scoring.violations(corpus.sentences):
        flags[sentence].setdefault((dependent.id, head.id), []).append(unit.name)

    flag_hits: list[tuple[list[str], bool]] = []
    error_hits: list[tuple[str, bool]] = []
    for sentence, errors in zip(corpus.sentences, corpus.errors, strict=True):
        own = flags.get(sentence, {})
        wrong = {word for error in errors for word in error.words}
        flagged = {word for edge in own for word in edge}
        flag_hits += [(names, not wrong.isdisjoint(edge)) for edge, names in own.items()]
        error_hits += [(error.type, not flagged.isdisjoint(error.words)) for error in errors]
    faulty = {s for s, errors in zip(corpus.sentences, corpus.errors, strict=True) if errors}
    both = len(faulty & flags.keys())
    return Identification(
        Matches(
            len(flag_hits),
            sum(hit for _, hit in flag_hits),
            len(error_hits),
            sum(hit for _, hit in error_hits),
        ),
        Matches(len(flags), both, len(faulty), both),
        _rows(error_hits, "type", "errors", "recall"),
        _rows([(n, hit) for names, hit in flag_hits for n in names], "rule", "flags", "precision"),
        list(scoring.warnings()),
    )


def _rows(hits: list[tuple[str, bool]], key: str, count: str, rate: str) -> list[dict[str, Any]]:
    matched = Counter(name for name, hit in hits if hit)
    return [
        {key: name, count: total, "matched": matched[name], rate: matched[name] / total}
        for name, total in Counter(name for name, _ in hits).most_common()
    ]
