"""The built-in model's scores for each split and each document."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from eval_ud.scoring.control import Scored
from eval_ud.scoring.measures import MEASURES
from eval_ud.scoring.statistics import differences
from eval_ud.treebank import Pair

KEPT_DOCUMENTS = 200  # Of the worst and of the best.
_BY_SPLIT = ("token", "bits", "fit")


def breakdown(pairs: Sequence[Pair], scored: Sequence[Scored]) -> dict[str, Any]:
    """A sentence counts where the new version has it or, failing that, the old one."""
    pairs = pairs if scored else ()
    splits = _places(pair.new.split or pair.old.split for pair in pairs)
    documents = _places(pair.new.document or pair.old.document for pair in pairs)
    ranked = sorted(
        (_document(name, places, scored) for name, places in documents.items()),
        key=lambda document: document["delta"],
    )
    del ranked[KEPT_DOCUMENTS:-KEPT_DOCUMENTS]
    return {
        "splits": [row for each in splits.items() for row in _split(*each, pairs, scored)],
        "document_count": len(documents),
        "documents": ranked,
    }


def _places(names: Iterable[str | None]) -> dict[str, list[int]]:
    places = defaultdict(list)
    for place, name in enumerate(names):
        if name:
            places[name].append(place)
    return places


def _split(
    name: str, places: list[int], pairs: Sequence[Pair], scored: Sequence[Scored]
) -> list[dict[str, Any]]:
    old, new = (
        {measure: each.counts[measure][places] for measure in _BY_SPLIT if measure in each.counts}
        for each in scored
    )
    found = differences(old, new, [pairs[place].text for place in places])
    return [
        {"split": name, "measure": measure, "old": each.old, "new": each.new, "delta": each.delta}
        | {"ci": list(each.ci), "p": each.p, "favours": each.favours, "n": each.n}
        for measure, each in found.items()
    ]


def _document(name: str, places: list[int], scored: Sequence[Scored]) -> dict[str, Any]:
    old, new = (MEASURES["token"].merit(each.counts["token"][places]) for each in scored)
    scores = {"old": round(old, 2), "new": round(new, 2), "delta": round(new - old, 2) + 0.0}
    return {"document": name, "n": len(places)} | scores
