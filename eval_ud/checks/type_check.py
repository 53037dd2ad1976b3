"""Whether the DTS term that lightblue gives each sentence is a well-formed type."""

from collections import Counter

from eval_ud.ccg import dts
from eval_ud.checks.protocol import Examination, Judgement, NotApplicableError, Versions
from eval_ud.checks.trees import percentage
from eval_ud.options import Options
from eval_ud.scoring.statistics import sign_test
from eval_ud.treebank import Finding, Treebank

_FINDINGS = {
    "failed": ("ill-typed", "The type check fails"),
    "unchecked": ("unchecked-term", "The term was not checked"),
}


def examine(treebank: Treebank, options: Options) -> Examination:
    """The value is the percentage of the terms that pass. An unchecked one does not."""
    results = {
        place: dts.check(derivation.term, derivation.signature or "")
        for place, sentence in enumerate(treebank.sentences)
        if (derivation := sentence.derivation) and derivation.term
    }
    if not results:
        raise NotApplicableError("No type check ran: only lightblue's output holds DTS terms.")
    findings = [
        Finding.at(treebank.sentences[place], None, kind, f"{opening}: {result.reason}.")
        for status, (kind, opening) in _FINDINGS.items()
        for place, result in results.items()
        if result.status == status
    ]
    counts = Counter(result.status for result in results.values())
    details = {
        "terms": len(results),
        "passed": counts["passed"],
        "failed": counts["failed"],
        "unchecked": counts["unchecked"],
        "without_term": len(treebank.sentences) - len(results) + len(treebank.unparsed),
        "underspecified_terms": sum(result.underspecified for result in results.values()),
    }
    summary = f"{counts['passed']:,} of {len(results):,} terms pass"
    summary += f"; {counts['unchecked']:,} unchecked" if counts["unchecked"] else ""
    notes = []
    if details["underspecified_terms"]:
        notes.append("No proof is sought for `@` terms, so the pass rate is an upper bound.")
    statuses = {place: result.status for place, result in results.items()}
    value = percentage(counts["passed"], len(results))
    return Examination(value, summary, findings, details, notes, private=statuses)


def compare(versions: Versions, old: Examination, new: Examination, options: Options) -> Judgement:
    """An exact sign test on the paired sentences that pass in one version and fail in the other."""
    before = {versions.old.sentences[place]: status for place, status in old.private.items()}
    after = {versions.new.sentences[place]: status for place, status in new.private.items()}
    outcomes = Counter((before.get(p.old), after.get(p.new)) for p in versions.pairing.pairs)
    broken, fixed = outcomes["passed", "failed"], outcomes["failed", "passed"]
    p, favours = sign_test(broken, fixed)
    compared = broken + fixed + outcomes["passed", "passed"] + outcomes["failed", "failed"]
    details = {"pairs": compared, "sentences_fixed": fixed, "sentences_broken": broken, "p": p}
    if not compared:
        notes = ["No paired sentence has a term that could be checked in both versions."]
        return Judgement(old, new, "inconclusive", details, notes)
    return Judgement(old, new, favours, details)
