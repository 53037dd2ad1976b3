"""Applies rules to sentences: how often they hold, and where they do not."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from eval_ud.grammar.census import Census
from eval_ud.grammar.rules import ANY_LANGUAGE, Rules, Unit, scheme
from eval_ud.grammar.tally import Counts, Tally
from eval_ud.treebank import Finding, Sentence, Word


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
