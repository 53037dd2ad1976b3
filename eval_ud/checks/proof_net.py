"""Lambek proof nets: which sentences have one, and how many readings their categories allow.

It only informs. CCG is right to go beyond Lambek's calculus, and a tree without a net for any
other reason is already a finding of the derivation check.
"""

from collections import Counter
from typing import Any

from eval_ud.ccg.categories import CategoryError, parse
from eval_ud.ccg.nets import (
    Frame,
    Net,
    Sequent,
    Status,
    UndecidedError,
    from_categories,
    from_derivation,
    prove,
)
from eval_ud.checks.protocol import Examination, Judgement, NotApplicableError, Versions
from eval_ud.checks.trees import percentage
from eval_ud.options import Options
from eval_ud.treebank import Finding, Sentence, Treebank

_SOUND = (Status.VALID, Status.PROVABLE)
_NOTES = {
    (Status.CROSSED, Status.OUTSIDE): (
        "Sentences that are crossed or outside use rules that Lambek's calculus lacks. "
        "They are not errors."
    ),
    (Status.UNPROVABLE,): (
        "Without a tree, unprovable categories may be wrong, or may need crossed composition, "
        "a type change or an empty word."
    ),
}


def net_of(sentence: Sentence, *, empty_antecedents: bool = False) -> Net:
    """The net of the sentence's derivation or, without one, of its categories' shortest proof."""
    if sentence.derivation:
        return from_derivation(sentence.derivation)
    if not all(word.category for word in sentence.words):
        return Net(Status.OUTSIDE, "a word without a category")
    try:
        categories = [parse(word.category) for word in sentence.words if word.category]
    except CategoryError as error:
        return Net(Status.UNPROVABLE, str(error).removesuffix("."))
    forms = [word.form for word in sentence.words]
    return from_categories(forms, categories, empty_antecedents=empty_antecedents)


def examine(treebank: Treebank, options: Options) -> Examination:
    """The value is the percentage of sentences with a valid net."""
    if not treebank.coverage.get("ccg"):
        raise NotApplicableError("The treebank has no CCG categories.")
    tally = _Tally(options.empty_antecedents)
    findings = []
    for sentence in treebank.sentences:
        tally.add(net := net_of(sentence, empty_antecedents=options.empty_antecedents))
        if net.status is Status.UNPROVABLE:
            message = f"No proof net: {net.reason}."
            findings.append(Finding.at(sentence, None, "unprovable", message))
    for _ in treebank.unparsed:
        tally.add(Net(Status.OUTSIDE, "no parse"))
    statuses = tally.statuses
    sound = sum(statuses[status] for status in _SOUND)
    others = [f"{statuses[s]:,} {s}" for s in Status if statuses[s] and s not in _SOUND]
    summary = f"{sound:,} of {statuses.total():,} sentences have a valid net"
    return Examination(
        percentage(sound, statuses.total()),
        "; ".join([summary, *others]),
        findings,
        tally.details(),
        [note for among, note in _NOTES.items() if any(statuses[status] for status in among)],
    )


def compare(versions: Versions, old: Examination, new: Examination, options: Options) -> Judgement:
    return Judgement(old, new)


class _Tally:
    def __init__(self, empty_antecedents: bool) -> None:
        self.empty_antecedents = empty_antecedents
        self.statuses: Counter[Status] = Counter()
        self.reasons: Counter[tuple[Status, str]] = Counter()
        self.adjusted: Counter[str] = Counter()
        self.readings: list[int | None] = []  # Of each valid net; None if the prover gave up.
        self.known: dict[Sequent, int | None] = {}
        self.links = self.provable_otherwise = 0

    def add(self, net: Net) -> None:
        self.statuses[net.status] += 1
        if net.status in _SOUND:
            self.links += len(net.linkage)
            self.adjusted.update(net.adjusted)
            self.readings.append(self.count(net.frame))
        elif net.status is Status.CROSSED:
            self.provable_otherwise += bool(self.count(net.frame))
        elif net.status in (Status.OUTSIDE, Status.UNDECIDED):
            self.reasons[net.status, net.reason] += 1

    def count(self, frame: Frame) -> int | None:
        if frame.sequent not in self.known:
            try:
                count = prove(frame, empty_antecedents=self.empty_antecedents).count
            except UndecidedError:
                count = None
            self.known[frame.sequent] = count
        return self.known[frame.sequent]

    def details(self) -> dict[str, Any]:
        counted = [count for count in self.readings if count]
        return {
            "calculus": "L*" if self.empty_antecedents else "L",
            "sentences": self.statuses.total(),
            **{s.replace(" ", "_"): self.statuses[s] for s in Status if self.statuses[s]},
            "crossed_but_provable": self.provable_otherwise,
            "links": self.links,
            **{
                f"with_{how}_word": self.adjusted[how] for how in ("inserted", "dropped", "retyped")
            },
            "one_reading": counted.count(1),
            "readings": sum(counted),
            "most_readings": max(counted, default=0),
            "readings_undecided": len(self.readings) - len(counted),
            "reasons": [
                {"status": str(status), "reason": reason, "sentences": count}
                for (status, reason), count in self.reasons.most_common()
            ],
        }
