"""Counts how often rules hold, and finds where they do not."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from statistics import fmean
from typing import Any, NamedTuple

from eval_ud.grammar.census import Census
from eval_ud.grammar.rules import ANY_LANGUAGE, KINDS, Rules, Unit, scheme
from eval_ud.treebank import Finding, Sentence, Word


def mean(values: Iterable[float | None]) -> float | None:
    """The mean of the values that are known; None if none is."""
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def share(part: float, whole: float) -> float | None:
    return part / whole if whole else None


class Counts(NamedTuple):
    """A unit's edges: those with its pattern, those with its feature too, those where it holds."""

    applicable: int = 0
    checked: int = 0
    satisfied: int = 0

    @property
    def violations(self) -> int:
        return self.checked - self.satisfied

    @property
    def rate(self) -> float | None:
        return share(self.satisfied, self.checked)

    def describe(self) -> str:
        if not self.checked:
            return "no rule could be checked"
        return f"{self.violations:,} of {self.checked:,} checks failed"

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("applicable", "checked", "violations")}


@dataclass(frozen=True, slots=True)
class Tally:
    """The pooled counts of the units that apply to some text."""

    units: Mapping[Unit, Counts]

    def __getitem__(self, unit: Unit) -> Counts:
        return self.units.get(unit, Counts())

    @property
    def total(self) -> Counts:
        return Counts(*map(sum, zip(*self.units.values(), strict=True)))

    @property
    def score(self) -> float | None:
        """The mean rate of the units that could be checked; None if none could."""
        return mean(counts.rate for counts in self.units.values())

    @property
    def compat(self) -> float:
        """The original program's score, to which whatever cannot be checked is well formed."""
        rates = [1 - counts.violations / counts.applicable for counts in self.units.values()]
        return fmean(rates or [1])

    def as_json(self) -> dict[str, Any]:
        return {"score": self.score, **self.total.as_json()}

    def kind_rows(self) -> list[dict[str, Any]]:
        """The subscore and counts of each kind of rule."""
        kinds = {k: {u: c for u, c in self.units.items() if u.kind == k} for k in KINDS}
        return [{"kind": kind, **Tally(units).as_json()} for kind, units in kinds.items()]

    def unit_rows(self) -> list[dict[str, Any]]:
        return [{"rule": u.name, "rate": c.rate, **c.as_json()} for u, c in self.units.items()]


class Violation(NamedTuple):
    """An edge on which a unit was checked and does not hold."""

    sentence: Sentence
    dependent: Word
    head: Word
    unit: Unit

    def value(self, word: Word) -> str | None:
        return dict(word.feats).get(self.unit.feature)

    def finding(self) -> Finding:
        pattern, feature, side, allowed = self.unit
        word, other = self.dependent, self.head
        role = f"{pattern.deprel} of “{other.form}” (word {other.id})"
        if side == "head":
            word, other = other, word
            role = f"head of the {pattern.deprel} “{other.form}” (word {other.id})"
        expected = self.value(other) if side == "both" else " or ".join(allowed)
        verb = "should agree with its" if side == "both" else "should have"
        message = (
            f"“{word.form}” has {feature}={self.value(word)}, "
            f"but as {role} it {verb} {feature}={expected}."
        )
        return Finding.at(self.sentence, word, self.unit.name, message)


class Scoring:
    """Rules applied to the sentences of a census, which are known by their numbers in it."""

    def __init__(self, census: Census, rules: Rules) -> None:
        self.census, self.rules = census, rules
        # For each edge's number, the units that apply, by their numbers, and whether they hold.
        self.outcomes: defaultdict[int, list[tuple[int, bool | None]]] = defaultdict(list)
        for number, unit in enumerate(rules.units):
            for edge in census.patterns.get(unit.pattern, ()):
                self.outcomes[edge.number].append((number, unit.holds(edge.dependent, edge.head)))

    def tally(self, numbers: Iterable[int] | None = None) -> Tally:
        """The counts over some sentences, or over all."""
        rows = self.census.sentences
        edges = Counter(
            chain.from_iterable(rows if numbers is None else (rows[n] for n in numbers))
        )
        counts: defaultdict[int, dict[bool | None, int]] = defaultdict(lambda: defaultdict(int))
        for edge in edges.keys() & self.outcomes.keys():
            for unit, holds in self.outcomes[edge]:
                counts[unit][holds] += edges[edge]
        return Tally(
            {
                self.rules.units[unit]: Counts(sum(n.values()), n[True] + n[False], n[True])
                for unit, n in sorted(counts.items())
            }
        )

    def violations(self, sentences: Sequence[Sentence]) -> list[Violation]:
        """The violations in the sentences of which the census was taken, in their order."""
        broken = {
            edge: units
            for edge, outcomes in self.outcomes.items()
            if (units := [self.rules.units[unit] for unit, holds in outcomes if holds is False])
        }
        return [
            Violation(sentence, word, head, unit)
            for sentence, edges in zip(sentences, self.census.sentences, strict=True)
            if not broken.keys().isdisjoint(edges)
            for word, edge in zip(sentence.words, edges, strict=True)
            if edge in broken and (head := sentence.head_of(word))
            for unit in broken[edge]
        ]

    def applying(self) -> Rules:
        """The rules whose pattern occurs."""
        units = tuple(unit for unit in self.rules.units if unit.pattern in self.census.patterns)
        return Rules(units, self.rules.language)

    def warnings(self, language: str | None = None) -> Iterator[str]:
        """Signs that the rules were not made for this input, which is in `language` if known."""
        ours, theirs = (
            scheme(unit.pattern for unit in self.rules.units),
            scheme(self.census.patterns),
        )
        if self.rules.units and self.census.patterns and ours != theirs:
            yield (
                f"The rules are for {ours} but the input is {theirs}: only "
                f"{sum(self.applying().sizes)} of {sum(self.rules.sizes)} rules apply. "
                f"Extract rules from a {theirs} treebank."
            )
        if language and self.rules.language not in (language, ANY_LANGUAGE):
            yield f"The rules are for {self.rules.language} but the input is named as {language}."
