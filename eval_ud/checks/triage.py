"""Tells new findings from fixed and inherited ones, wherever their sentences have moved."""

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from functools import cache, cached_property

from eval_ud.checks.protocol import Versions
from eval_ud.treebank import Finding, Pair, Sentence, Treebank


class Triage:
    """A finding is the same in both versions if its sentence, its word and its kind are."""

    def __init__(self, versions: Versions) -> None:
        self._versions = versions
        self._words = cache(_word_numbers)

    def sort(self, old: Sequence[Finding], new: Sequence[Finding]) -> dict[str, list[Finding]]:
        """The findings by class, in their own order. Removing a sentence fixes nothing."""
        left, added = (
            {place: key for place, each in enumerate(findings) if (key := self._key(each, side))}
            for side, findings in enumerate((old, new))
        )
        kept = []
        # Where a word has several findings of one kind, equal messages are matched first.
        for exact in (True, False):
            waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
            for place, key in left.items():
                waiting[key, exact and old[place].message].append(place)
            for place, key in list(added.items()):
                if queue := waiting.get((key, exact and new[place].message)):
                    del left[queue.popleft()], added[place]
                    kept.append(place)
        return {
            "new": [new[place] for place in added],
            "fixed": [old[place] for place in left],
            "inherited": [new[place] for place in sorted(kept)],
        }

    def _key(self, finding: Finding, side: int) -> Hashable:
        """What identifies the finding; None in a sentence that was removed or left out."""
        sentence = self._places[side].at(finding)
        if pair := self._pairs.get(sentence):
            return pair, self._words(pair)[side].get(finding.word or 0), finding.kind
        if sentence is None or (side and sentence in self._added):
            return sentence, finding.kind
        return None

    @cached_property
    def _pairs(self) -> dict[Sentence | None, Pair]:
        return {sentence: pair for pair in self._versions.pairing.pairs for sentence in pair}

    @cached_property
    def _added(self) -> set[Sentence]:
        return set(self._versions.pairing.only_new)

    @cached_property
    def _places(self) -> tuple["_Places", "_Places"]:
        return _Places(self._versions.old), _Places(self._versions.new)


class _Places:
    """Finds the sentence that a finding is about."""

    def __init__(self, treebank: Treebank) -> None:
        self._files: defaultdict[str, list[Sentence]] = defaultdict(list)
        for sentence in treebank.sentences:
            self._files[sentence.file].append(sentence)
        # Several sentences of an XML file can start on one line.
        self._named = {(each.file, each.line, each.name): each for each in treebank.sentences}

    def at(self, finding: Finding) -> Sentence | None:
        sentences = self._files[finding.file]
        if not (place := bisect_right(sentences, finding.line, key=lambda each: each.line)):
            return None
        last = sentences[place - 1]
        return self._named.get((last.file, last.line, finding.sent_id or ""), last)


def _word_numbers(pair: Pair) -> tuple[dict[int, int], dict[int, int]]:
    """For each version, a number that a word's id shares with its counterpart's."""
    aligned = pair.aligned_words()
    return {old.id: new.id for old, new in aligned}, {new.id: new.id for _, new in aligned}
