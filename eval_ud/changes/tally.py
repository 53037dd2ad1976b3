"""Adds the edits up by layer and by pattern, and picks the words that deserve a look."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import nlargest, nsmallest
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from eval_ud.report.rows import NOTABLE_BITS, Edit, Pattern, Row, describe

# `result.json` keeps this many of the worst, the best and the commonest patterns.
KEPT_PATTERNS = 150
KEPT_EXAMPLES = 3
KEPT_WORDS = 100  # Of the worst and of the best.

_BITS, _WON = attrgetter("bits"), attrgetter("won", "bits")


class _Case(NamedTuple):
    """An edit in its sentence."""

    won: int
    bits: float
    token: tuple[int, int]  # A multiword token is won once, however many of its words changed.
    row: Row
    edit: Edit


def tally(rows: Sequence[Row]) -> dict[str, Any]:
    """The keys `words`, `layers`, `pattern_count` and `patterns` of `changes`."""
    cases = [
        _Case(edit.won, edit.bits or 0.0, (number, edit.token), row, edit)
        for number, row in enumerate(rows)
        for edit in row.get("edits", ())
    ]
    by_pattern: defaultdict[Pattern, list[_Case]] = defaultdict(list)
    for case in cases:
        for pattern in case.edit.patterns:
            by_pattern[pattern].append(case)
    by_layer: defaultdict[str, list[list[_Case]]] = defaultdict(list)
    for pattern, own in by_pattern.items():
        by_layer[pattern.layer].append(own)
    layers = [{"layer": name} | _totals([*chain(*own)]) for name, own in by_layer.items()]
    return {
        "words": _words([case for case in cases if case.edit.new_stop]),
        "layers": sorted(layers, key=lambda layer: (-layer["count"], layer["layer"])),
        "pattern_count": len(by_pattern),
        "patterns": _patterns(by_pattern),
    }


def _words(cases: Sequence[_Case]) -> dict[str, Any]:
    worse = [case for case in cases if case.bits <= -NOTABLE_BITS]
    better = [case for case in cases if case.bits >= NOTABLE_BITS]
    unjudged = sum(case.edit.form_bits is None for case in cases)
    return {
        "changed": len(cases),
        "better": len(better),
        "worse": len(worse),
        "neutral": len(cases) - len(better) - len(worse) - unjudged,
        "unjudged": unjudged,
        "worst": _described(nsmallest(KEPT_WORDS, worse, _BITS)),
        "best": _described(nlargest(KEPT_WORDS, better, _BITS)),
    }


def _patterns(by_pattern: dict[Pattern, list[_Case]]) -> list[dict[str, Any]]:
    """The worst first: by tokens won less tokens lost, then by bits, then the commonest."""
    totals = {pattern: _totals(cases) for pattern, cases in by_pattern.items()}
    merit = {pattern: (t["won"] - t["lost"], t["bits"]) for pattern, t in totals.items()}
    ranked = sorted(totals, key=lambda each: (merit[each], -totals[each]["count"], each))
    commonest = nlargest(KEPT_PATTERNS, ranked, lambda each: totals[each]["count"])
    kept = {*ranked[:KEPT_PATTERNS], *ranked[-KEPT_PATTERNS:], *commonest}
    listed = []
    for pattern in filter(kept.__contains__, ranked):
        telling = nsmallest if merit[pattern] < (0, 0) else nlargest
        examples = _described(telling(KEPT_EXAMPLES, by_pattern[pattern], _WON))
        names = {"pattern": pattern.name, "layer": pattern.layer}
        listed.append(names | totals[pattern] | {"examples": examples})
    return listed


def _totals(cases: Sequence[_Case]) -> dict[str, Any]:
    tokens = [*{case.token: case.won for case in cases if case.won}.values()]
    bits = round(sum(map(_BITS, cases)), 1) + 0.0
    return {"count": len(cases), "won": tokens.count(1), "lost": tokens.count(-1), "bits": bits}


def _described(cases: Sequence[_Case]) -> list[dict[str, Any]]:
    return [describe(case.row, case.edit) for case in cases]
