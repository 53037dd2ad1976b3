"""Sentences that were added, removed, moved or repeated."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

from eval_ud.corpus import Corpus
from eval_ud.treebank import Sentence

KEPT_SENTENCES = 100  # Of each list.

_Item = tuple[Sentence, dict[str, str | None]]  # A sentence, and what else to say about it.


def inventory(corpus: Corpus) -> dict[str, Any]:
    """The keys `sentences` and `overlap` of `changes`."""
    pairing = corpus.pairing
    repeated = {"old": _repeated(corpus.old.sentences), "new": _repeated(corpus.new.sentences)}
    moved = (pair for pair in pairing.pairs if pair.moved)
    sentences = {
        "added": _listed((each, {}) for each in pairing.only_new),
        "removed": _listed((each, {}) for each in pairing.only_old),
        "moved": _listed((new, {"from": old.split, "to": new.split}) for old, new in moved),
    }
    for side, groups in repeated.items():
        sentences[f"duplicated_{side}"] = _listed(
            (copy, {"same_as": first.name}) for first, *copies in groups for copy in copies
        )
    overlap = [
        {"version": side, "splits": list(splits)} | _listed(items)
        for side, groups in repeated.items()
        for splits, items in sorted(_overlap(groups).items())
    ]
    return {"sentences": sentences, "overlap": overlap}


def _repeated(sentences: Sequence[Sentence]) -> list[list[Sentence]]:
    """The groups of sentences that have one text."""
    by_text = defaultdict(list)
    for sentence in sentences:
        by_text[sentence.text].append(sentence)
    return [group for group in by_text.values() if len(group) > 1 and not group[0].masked]


def _overlap(groups: Iterable[list[Sentence]]) -> dict[tuple[str, str], list[_Item]]:
    """For each two splits, one sentence for each text that both have."""
    shared: defaultdict[tuple[str, str], list[_Item]] = defaultdict(list)
    for group in groups:
        firsts = {each.split: each for each in reversed(group) if each.split}
        for one, other in combinations(sorted(firsts), 2):
            shared[one, other].append((firsts[one], {"same_as": firsts[other].name}))
    return shared


def _listed(items: Iterable[_Item]) -> dict[str, Any]:
    every = list(items)
    first = [
        {"sent_id": each.name, "file": each.file, "line": each.line, "text": each.text} | more
        for each, more in every[:KEPT_SENTENCES]
    ]
    return {"count": len(every), "first": first}
