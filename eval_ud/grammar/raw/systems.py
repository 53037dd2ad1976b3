"""Several systems' texts under one parser and rule set, and their agreement with human scores."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from eval_ud.errors import EvalUDError
from eval_ud.grammar.census import Census
from eval_ud.grammar.raw.inputs import read_input
from eval_ud.grammar.raw.parser import Parser
from eval_ud.grammar.rules import Rules
from eval_ud.grammar.scoring import Scoring
from eval_ud.grammar.tally import Tally, mean

MIN_SYSTEMS = 3

_SUFFIX = re.compile(r"(\.(txt|conllu))?(\.gz)?$", re.IGNORECASE)


def system_names(places: Sequence[str]) -> list[str]:
    """Each file's name without `.txt` or `.conllu`; `folder/name` where names would be equal."""
    paths = [Path(unicodedata.normalize("NFC", place)).absolute() for place in places]
    stems = [_SUFFIX.sub("", path.name) for path in paths]
    names = [
        stem if stems.count(stem) == 1 else f"{path.parent.name}/{stem}"
        for path, stem in zip(paths, stems, strict=True)
    ]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise EvalUDError(f"Two systems would be named {repeated[0]}. Rename one of the files.")
    return names


def compare_systems(
    places: Sequence[str],
    rules: Rules,
    parser: Parser | None = None,
    layout: str = "lines",
    human: Mapping[str, Mapping[str, float]] | None = None,
) -> dict[str, Any]:
    """The tables by system, best first, and by rule; with `human` scores, one for each group."""
    tallies: dict[str, Tally] = {}
    rows = []
    notes: list[str] = []
    for name, place in zip(system_names(places), places, strict=True):
        sentences, language = read_input(place, parser, layout)
        scoring = Scoring(Census.of(sentences), rules)
        tally = tallies[name] = scoring.tally()
        kinds = {row["kind"]: row["score"] for row in tally.kind_rows()}
        rows.append({"system": name, "sentences": len(sentences), **tally.as_json(), **kinds})
        notes += scoring.warnings(language)
    rows.sort(key=lambda row: (row["score"] is None, -(row["score"] or 0)))
    ranked = {row["system"]: tallies[row["system"]] for row in rows}
    by_rule = {
        unit.name: {
            name: {"rate": tally[unit].rate, "checked": tally[unit].checked}
            for name, tally in ranked.items()
        }
        for unit in rules.units
        if any(tally[unit].checked for tally in ranked.values())
    }
    report = {"systems": rows, "by_rule": by_rule, "notes": list(dict.fromkeys(notes))}
    return report | (correlate(ranked, human) if human else {})


def correlate(
    tallies: Mapping[str, Tally], human: Mapping[str, Mapping[str, float]]
) -> dict[str, Any]:
    """Each group's correlations. A row names the system `group/name`, or else `name`."""
    groups = []
    rated: set[str] = set()
    for group, scores in human.items():
        named = {f"{group}/{n}" if f"{group}/{n}" in tallies else n: s for n, s in scores.items()}
        rated |= named.keys()
        members = {name: tallies[name] for name in named if name in tallies}
        pairs = [(t.score, named[name]) for name, t in members.items() if t.score is not None]
        units = {unit: None for tally in members.values() for unit in tally.units}
        pearson, spearman = _correlations([a for a, _ in pairs], [b for _, b in pairs])
        groups.append(
            {
                "group": group or None,
                "n": len(pairs),
                "pearson": pearson,
                "spearman": spearman,
                "unmatched": [name for name in named if name not in tallies],
                "mean_rates": {u.name: mean(t[u].rate for t in members.values()) for u in units},
            }
        )
    return {"groups": groups, "without_human_score": [n for n in tallies if n not in rated]}


def _correlations(ours: list[float], theirs: list[float]) -> tuple[float | None, float | None]:
    if len(ours) < MIN_SYSTEMS or len(set(ours)) == 1 or len(set(theirs)) == 1:
        return None, None
    from scipy.stats import pearsonr, spearmanr

    return float(pearsonr(ours, theirs).statistic), float(spearmanr(ours, theirs).statistic)
