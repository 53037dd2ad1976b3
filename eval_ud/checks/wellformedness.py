"""How often a treebank follows its own agreement, case and verb-form rules, or a reference's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from eval_ud.checks.protocol import Examination, Judgement, NotApplicableError, Versions
from eval_ud.grammar import Census, Rules, Scoring, Tally, Unit, extract, load_rules
from eval_ud.grammar.contest import Contest, Entry, contest
from eval_ud.options import Options
from eval_ud.treebank import Sentence, Treebank

_CAVEAT = (
    "Well-formedness measures consistency, not correctness: "
    "an annotation that is wrong in the same way everywhere scores well."
)


class _Counted(NamedTuple):
    census: Census
    rules: Rules


def examine(treebank: Treebank, options: Options) -> Examination:
    census = Census.of(treebank.sentences)
    if all(pattern.deprel == "_" for pattern in census.patterns):
        raise NotApplicableError("There are no dependency trees.")
    # By a reference's rules, a version that has lost its features loses to one that has them.
    if not any(tagging.features for tagging in census.taggings) and not options.reference:
        raise NotApplicableError("There are no morphological features.")
    scoring = Scoring(census, rules_for(treebank, options, census))
    tally = scoring.tally()
    return replace(
        _examination(scoring, treebank.sentences, tally, tally.score),
        notes=[*scoring.warnings(options.language or treebank.language), _CAVEAT],
        private=_Counted(census, scoring.rules),
    )


def compare(versions: Versions, old: Examination, new: Examination, options: Options) -> Judgement:
    before: _Counted = old.private
    after: _Counted = new.private
    rules = after.rules if options.reference else after.rules.shared_with(before.rules)
    # In an order that neither version's own order decides, for the sake of the seeded samples.
    pairs = sorted(versions.pairing.pairs, key=lambda pair: pair.text)
    sentences = versions.old.sentences, versions.new.sentences
    entries = []
    for side, counted in enumerate((before, after)):
        numbers = {sentence: number for number, sentence in enumerate(sentences[side])}
        entries.append(Entry(Scoring(counted.census, rules), [numbers[p[side]] for p in pairs]))
    lone = [*_lone("old", before, after, entries), *_lone("new", after, before, entries)]
    judgement = decide(entries, sentences, options.seed)
    if not lone and judgement.favours == "inconclusive" and judgement.new.value is None:
        raise NotApplicableError("No agreement, case or verb-form rule can be checked in both.")
    notes = list(dict.fromkeys([*judgement.notes, *old.notes, *new.notes]))
    if lone:
        notes.append(
            f"Rules found in one version only are not scored ({len(lone)} here). Widespread "
            "damage removes a rule in this way; --reference holds both versions to fixed rules."
        )
    details = {**judgement.details, "rules_in_one_version": lone}
    return replace(judgement, details=details, notes=notes)


def rules_for(treebank: Treebank, options: Options, census: Census | None = None) -> Rules:
    """The reference's rules, or else the treebank's own."""
    if options.reference:
        return load_rules([options.reference], options.language, treebank.language)
    language = options.language or treebank.language
    return extract(census or Census.of(treebank.sentences), language).rules


def decide(
    entries: Sequence[Entry], sentences: Sequence[Sequence[Sentence]], seed: int
) -> Judgement:
    """Judge an old and a new entry. The figures cover the pairs, the findings all `sentences`."""
    result = contest(entries[0], entries[1], seed)
    standings = {"old": result.old, "new": result.new}
    old, new = (
        # Where no unit is checked in both versions, each has only its own score to show.
        _examination(entry.scoring, own, tally, tally.score if score is None else score)
        for entry, own, (tally, score, _) in zip(
            entries, sentences, standings.values(), strict=True
        )
    )
    rules = entries[0].scoring.rules
    details = {
        "rules": rules.describe(),
        "ci": result.interval and list(result.interval),
        "versions": [
            {"version": side, **tally.as_json(), "score": score, "guarded": guarded}
            for side, (tally, score, guarded) in standings.items()
        ],
        "by_rule": [_row(unit, result.old.tally, result.new.tally) for unit in rules.units],
    }
    return Judgement(old, new, result.favours, details, list(_notes(result)))


def _examination(
    scoring: Scoring, sentences: Sequence[Sentence], tally: Tally, score: float | None
) -> Examination:
    total = tally.total
    # The rarer the exceptions to a rule, the likelier each is an error.
    violations = sorted(scoring.violations(sentences), key=lambda v: -(tally[v.unit].rate or 0))
    details = {
        "rules": scoring.rules.describe(),
        **total.as_json(),
        "by_kind": tally.kind_rows(),
        "by_rule": tally.unit_rows(),
    }
    return Examination(
        score, total.describe(), [violation.finding() for violation in violations], details
    )


def _lone(
    side: str, own: _Counted, other: _Counted, entries: Sequence[Entry]
) -> list[dict[str, Any]]:
    """The rules that only one version yields, with their counts in both."""
    theirs = {unit.name for unit in other.rules.units}
    rules = Rules(tuple(unit for unit in own.rules.units if unit.name not in theirs))
    if not rules.units:
        return []
    old, new = (Scoring(scoring.census, rules).tally(numbers) for scoring, numbers in entries)
    return [{**_row(unit, old, new), "found_in": side} for unit in rules.units]


def _row(unit: Unit, old: Tally, new: Tally) -> dict[str, Any]:
    return {
        "rule": unit.name,
        "old_checked": old[unit].checked,
        "old_violations": old[unit].violations,
        "new_checked": new[unit].checked,
        "new_violations": new[unit].violations,
    }


def _notes(result: Contest) -> Iterator[str]:
    if result.interval and result.favours not in ("old", "new"):
        low, high = (round(bound, 9) for bound in result.interval)
        if low > 0 or high < 0:
            yield (
                f"The {'new' if low > 0 else 'old'} version has the higher well-formedness score "
                "but does not win: fewer of its edges can be checked."
            )
