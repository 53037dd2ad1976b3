"""Runs the checks on one version or two, and turns what they find into plain data."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

from eval_ud.checks import CHECKS, select
from eval_ud.checks.protocol import Check, Examination, Judgement, NotApplicableError, Versions
from eval_ud.checks.triage import Triage
from eval_ud.errors import InputError, MissingExtraError
from eval_ud.options import Options
from eval_ud.treebank import Finding, Treebank

# A comparison keeps this many findings of each class for each check, and counts the rest.
KEPT_FINDINGS = 1000
_NAMED = 10  # The errors of each kind that the gate names.

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class NotRun:
    status: str
    reason: str


class Checks:
    """The checks that the options select for some treebanks."""

    def __init__(self, treebanks: Sequence[Treebank], options: Options) -> None:
        self._treebanks, self._options = treebanks, options
        schemes = {"ccg" if treebank.is_ccg else "ud" for treebank in treebanks}
        schemes |= {"ccg" for treebank in treebanks if treebank.coverage.get("ccg")}
        self.names = select(options.checks, schemes)
        for path in filter(None, (options.genres, options.labels)):
            if not Path(path).expanduser().exists():
                raise InputError(path, None, "no such file.")
        if options.parser:
            _regenerated().require(options)

    def tasks(self) -> list[Callable[[], Examination | NotRun]]:
        """The work to do, in any process. The other methods take its results, in order."""
        return [
            partial(_attempt, _load(name).examine, treebank, self._options)
            for name in self.names
            for treebank in self._treebanks
        ]

    def of_one(self, done: Sequence[Examination | NotRun]) -> dict[str, Any]:
        return dict(zip(self.names, map(_examined, done), strict=True))

    def of_two(self, done: Sequence[Examination | NotRun], versions: Versions) -> dict[str, Any]:
        checks, triage = {}, Triage(versions)
        for name, old, new in zip(self.names, done[::2], done[1::2], strict=True):
            if isinstance(old, NotRun):
                outcome: Judgement | NotRun = old
            elif isinstance(new, NotRun):
                outcome = new
            else:
                outcome = _attempt(_load(name).compare, versions, old, new, self._options)
            checks[name] = _judged(outcome, triage)
            if isinstance(new, NotRun) and not isinstance(old, NotRun):
                checks[name]["ran_on_old"] = True
        return checks

    def of_texts(
        self, versions: Versions, old: Sequence[str], new: Sequence[str]
    ) -> dict[str, Any]:
        """The grammar of regenerated texts. It is a model's, so it has no say in `validity`."""
        outcome = _attempt(_regenerated().judge, versions, old, new, self._options)
        if isinstance(outcome, Judgement):
            details = {**outcome.details, "better_formed": outcome.favours}
            outcome = replace(outcome, favours=None, details=details)
        return _judged(outcome, Triage(versions))


def _judged(judgement: Judgement | NotRun, triage: Triage) -> dict[str, Any]:
    """A check's part of `result.json`."""
    if isinstance(judgement, NotRun):
        return asdict(judgement) | {"old": None, "new": None, "favours": None}
    old, new = judgement.old, judgement.new
    classes = triage.sort(old.findings, new.findings)
    return {
        "status": "ran",
        "old": old.value,
        "new": new.value,
        "favours": judgement.favours,
        "summary": {"old": old.summary, "new": new.summary},
        "notes": list(dict.fromkeys([*judgement.notes, *old.notes, *new.notes])),
        "counts": {name: len(findings) for name, findings in classes.items()},
        "findings": {
            name: [asdict(finding) for finding in findings[:KEPT_FINDINGS]]
            for name, findings in classes.items()
        },
        "details": {"old": old.details, "new": new.details, "comparison": judgement.details},
    }


def gate(
    verdict: str | None, validity: str | None, checks: dict[str, Any], versions: Versions
) -> dict[str, Any]:
    """Whether `--fail-on-regression` lets the new version pass and, if not, why."""
    outcomes = {"The verdict": verdict, "Validity": validity}
    reasons = [f"{what} favours the old version." for what, won in outcomes.items() if won == "old"]
    gating = [name for name in CHECKS if CHECKS[name].gates and "findings" in checks.get(name, ())]
    for name in gating:
        errors = checks[name]["findings"]["new"]
        reasons += _named(f"{name} error", errors, checks[name]["counts"]["new"])
    reasons += [
        f"{name} ran on the old version, but not on the new: {check['reason']}"
        for name, check in checks.items()
        if check.get("ran_on_old") and CHECKS[name].gates
    ]
    unreadable = list(map(asdict, _newly_skipped(versions)))
    reasons += _named("reading error", unreadable, len(unreadable))
    return {"passed": not reasons, "reasons": reasons, "checks": gating}


def _named(what: str, errors: Sequence[dict[str, Any]], count: int) -> Iterator[str]:
    for each in errors[:_NAMED]:
        yield (
            f"New {what} at {each['file']}:{each['line']} "
            f"(sentence {each['sent_id']}): {each['kind']}: {each['message']}"
        )
    if count > _NAMED:
        yield f"And {count - _NAMED:,} more new {what}s."


def _newly_skipped(versions: Versions) -> Iterator[Finding]:
    """The sentences that `--skip-errors` left out of the new version and not out of the old."""
    inherited = Counter(each.sent_id for each in versions.old.skipped)
    # Where ids restart in each file, one in the same file is the likelier to be inherited.
    same = {(Path(each.file).name, each.sent_id) for each in versions.old.skipped}
    for each in sorted(
        versions.new.skipped, key=lambda e: (Path(e.file).name, e.sent_id) not in same
    ):
        inherited[each.sent_id] -= 1
        if inherited[each.sent_id] < 0:
            yield each


def _examined(examination: Examination | NotRun) -> dict[str, Any]:
    if isinstance(examination, NotRun):
        return asdict(examination) | {"value": None, "findings": []}
    return {
        "status": "ran",
        "value": examination.value,
        "summary": examination.summary,
        "notes": list(examination.notes),
        "findings": list(map(asdict, examination.findings)),
        "details": examination.details,
    }


def _load(name: str) -> Check:
    return cast(Check, import_module(f"eval_ud.checks.{CHECKS[name].module}"))


def _regenerated() -> ModuleType:
    return import_module("eval_ud.checks.regenerated")


def _attempt(step: Callable[..., T], *arguments: object) -> T | NotRun:
    try:
        return step(*arguments)
    except NotApplicableError as error:
        return NotRun("not-applicable", str(error))
    except MissingExtraError as error:
        return NotRun("not-installed", str(error))
