"""What a reader should take from a result in ten seconds, as blocks."""

from collections.abc import Iterator, Mapping
from typing import Any

from eval_ud.plurals import counted
from eval_ud.report.blocks import Block, Bullets, Paragraph, Table, bullets, interval, p_value

Summary = Mapping[str, Any]

VERDICTS = {
    "new": "The new version is better annotated.",
    "old": "The old version is better annotated.",
    "mixed": "Mixed: each version is better in one respect.",
    "tie": "A tie: neither version is better annotated.",
    "inconclusive": "Inconclusive: the evidence names no winner.",
    None: "No verdict: no model ran.",
}
VALIDITY = {
    "new": "The checks favour the new version.",
    "old": "The checks favour the old version.",
    "mixed": "The checks disagree.",
    "tie": "The checks favour neither version.",
    "inconclusive": "The checks name no winner.",
}
MEANINGS = {
    "token": "tokens right",
    "char": "characters right",
    "chrf": "chrF",
    "bleu": "BLEU",
    "exact": "sentences right",
    "difflib": "characters, by difflib",
    "copy": "floor, with no model",
    "bits": "cost; lower is better",
    "fit": "tags predict syntax",
}
_FINDINGS_SHOWN = 10
_QUOTED = 90  # Characters.


def comparison(summary: Summary) -> Iterator[Block]:
    """The verdict, the measures, the checks, the main changes, the pairing and the notes."""
    yield Paragraph(f"{VERDICTS[summary['verdict']]} {summary['reason']}", "headline")
    for title, metrics in measured(summary):
        yield measures(title, metrics)
    yield from validity(summary)
    yield from changes(summary)
    yield from closing(summary)


def measured(summary: Summary) -> Iterator[tuple[str, Summary]]:
    """The measures of each model that ran, with a title."""
    if summary["metrics"]:
        yield f"{_model(summary['model'])}, on {summary['scope']}", summary["metrics"]
    if summary["control"]:
        yield "The built-in model, on all paired sentences", summary["control"]


def validity(summary: Summary) -> Iterator[Table]:
    """The table of the checks, if any ran."""
    checks = summary["checks"]
    if ran := {name: check for name, check in checks.items() if check["status"] == "ran"}:
        yield Table(
            VALIDITY[summary["validity"]],
            ("Check", "Old", "New", "New findings", "Fixed", "Inherited", "Favours"),
            [
                (name, check["old"], check["new"], *check["counts"].values(), check["favours"])
                for name, check in ran.items()
            ],
        )


def changes(summary: Summary, shown: int = 3) -> Iterator[Block]:
    """The worst and the best patterns, and the worst edits: `shown` of each at most."""
    if not (found := summary.get("changes")) or not found["patterns"]:
        return
    words, patterns = found["words"], found["patterns"]
    chosen = _telling(patterns, shown)
    title = f"What changed: {len(chosen):,} of {counted(found['pattern_count'], 'pattern')}"
    if words["changed"] == words["unjudged"]:
        rows = [(_short(each["pattern"]), each["count"]) for each in chosen]
        yield Table(title, ("Pattern", "Count"), rows)
        return
    yield Table(
        f"{title}, from worst to best",
        ("Pattern", "Count", "Tokens won", "Lost", "Bits"),
        [(_short(p["pattern"]), p["count"], p["won"], p["lost"], _bits(p)) for p in chosen],
    )
    worst = [
        f"{each['file']}:{each['line']}: “{_short(each['form'])}”: "
        f"{_short(each['old'])} → {_short(each['new'])} ({_bits(each)} bits)"
        for each in words["worst"][:shown]
    ]
    yield Bullets(judged(words) + " The worst:" * bool(worst), worst)


def judged(words: Summary) -> str:
    """How the edits were judged, in words."""
    return (
        f"{counted(words['changed'], 'word')} edited: {words['better']:,} became likelier "
        f"and {words['worse']:,} less likely."
    )


def gate(summary: Summary) -> Bullets:
    outcome = "passed" if summary["gate"]["passed"] else "failed"
    blind = " No validator or derivation check ran, so it did not look for new errors."
    title = f"The regression gate {outcome}." + blind * (not summary["gate"]["checks"])
    return Bullets(title, summary["gate"]["reasons"])


def closing(summary: Summary) -> Iterator[Block]:
    """The pairing, the replies and the notes."""
    yield Paragraph(pairing(summary["pairing"]))
    if any((replies := summary["replies"]).values()):
        counts = (f"{count:,} {name.replace('_', ' ')}" for name, count in replies.items())
        yield Paragraph(f"Replies: {', '.join(counts)}.")
    yield from _notes(summary)


def checked(summary: Summary) -> Iterator[Block]:
    """The checks of one treebank, each with its first findings."""
    for name, check in summary["checks"].items():
        if check["status"] != "ran":
            continue
        findings = [
            f"{each['file']}:{each['line']}: {each['message']}"
            for each in check["findings"][:_FINDINGS_SHOWN]
        ]
        if (more := len(check["findings"]) - _FINDINGS_SHOWN) > 0:
            findings.append(f"And {more:,} more: --json lists them all.")
        yield Bullets(f"{name}: {check['summary']}", findings)
    yield from _notes(summary)


def pairing(counts: Summary) -> str:
    """How the sentences paired, in words."""
    text = f"{counts['paired']:,} sentences paired"
    if by := counts.get("by"):
        text += f" ({', '.join(f'{count:,} by {how}' for how, count in by.items())})"
    text += f"; {counts['only_old']:,} only in old, {counts['only_new']:,} only in new."
    if by_kind := counts.get("changes"):
        kinds = ", ".join(f"{count:,} in {kind}" for kind, count in by_kind.items())
        text += f" {counts['changed']:,} changed: {kinds}."
    others = {"edited": "Text edited", "moved": "Moved to another split", "skipped": "Skipped"}
    return text + "".join(f" {others[k]}: {counts[k]:,}." for k in others if counts.get(k))


def _telling(patterns: list[Summary], shown: int) -> list[Summary]:
    """The worst and the best in their order, made up to twice `shown` with the commonest."""
    merits = [(each["won"] - each["lost"], int(each["bits"])) for each in patterns]
    worst = [at for at, merit in enumerate(merits) if merit < (0, 0)][:shown]
    best = [at for at, merit in enumerate(merits) if merit > (0, 0)][-shown:]
    commonest = sorted(range(len(patterns)), key=lambda at: -patterns[at]["count"])
    chosen = list(dict.fromkeys([*worst, *best, *commonest]))[: 2 * shown]
    return [patterns[at] for at in sorted(chosen)]


def _bits(judged: Summary) -> str:
    return f"{judged['bits']:+,.1f}"


def _short(text: str) -> str:
    return text if len(text) <= _QUOTED else f"{text[: _QUOTED - 1]}…"


def _model(name: str) -> str:
    return "The built-in model" if name == "builtin" else name


def measures(title: str, metrics: Summary) -> Table:
    rows = [
        (
            name,
            f"{each['old']:.2f}",
            f"{each['new']:.2f}",
            f"{each['delta']:+.2f}",
            interval(each["ci"]),
            p_value(each["p"]),
            each["favours"],
            MEANINGS.get(name, ""),
        )
        for name, each in metrics.items()
    ]
    return Table(
        title, ("Measure", "Old", "New", "Change", "99% interval", "p", "Favours", ""), rows
    )


def _notes(summary: Summary) -> Iterator[Block]:
    notes = list(summary["notes"])
    for name, check in summary["checks"].items():
        said = check["notes"] if check["status"] == "ran" else [f"did not run. {check['reason']}"]
        notes += [f"{name}: {note}" for note in said]
    yield from bullets("Notes", notes)
