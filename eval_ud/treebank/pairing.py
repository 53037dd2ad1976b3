"""Finds which sentences of two versions are the same sentence.

Neither position nor id is safe: releases rename, move and edit sentences. Equal text is trusted
first, then text that is equal but for spacing and punctuation, then similar text.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from dataclasses import dataclass
from heapq import nsmallest

import regex
from rapidfuzz.fuzz import ratio

from eval_ud.treebank.alignment import Pair
from eval_ud.treebank.sentence import Sentence, Treebank

# The least similarity of two texts (0 to 100) that makes a pair, with and without an equal id.
SIMILAR_WITH_ID = 60
SIMILAR = 85
# A match on similarity alone is doubtful if another text comes this close to it.
DOUBT = 1

# A text is compared only with those that share its rarest runs of letters, which keeps the work
# linear: the length of a run, the runs looked up, the texts taken from each, and those compared.
_RUN, _PROBES, _PER_RUN, _CANDIDATES = 5, 12, 40, 8

_NOT_LETTERS = regex.compile(r"[^\p{L}\p{M}\p{N}]+")


@dataclass(frozen=True, slots=True)
class Pairing:
    """Every sentence of both versions, once. Pairs are in the new version's order."""

    pairs: tuple[Pair, ...]
    only_old: tuple[Sentence, ...]
    only_new: tuple[Sentence, ...]


def pair(old: Treebank, new: Treebank) -> Pairing:
    """Pair the sentences one to one. One that was skipped in a version is left out of both."""
    skipped = {finding.sent_id for finding in old.skipped + new.skipped} - {None}
    return pair_sentences(old.sentences, new.sentences, skipped)


def pair_sentences(
    old: Sequence[Sentence], new: Sequence[Sentence], skipped: Container[str | None] = ()
) -> Pairing:
    """As `pair`. An unpaired sentence whose id is in `skipped` is neither added nor removed."""
    olds, news = old, new
    found: dict[Sentence, Pair] = {}
    for match in _PASSES:
        found |= {pair.new: pair for pair in match(olds, news)}
        taken = {pair.old for pair in found.values()}
        olds = [sentence for sentence in olds if sentence not in taken]
        news = [sentence for sentence in news if sentence not in found]
    return Pairing(
        pairs=tuple(found[sentence] for sentence in new if sentence in found),
        only_old=tuple(sentence for sentence in olds if sentence.id not in skipped),
        only_new=tuple(sentence for sentence in news if sentence.id not in skipped),
    )


_Pass = Callable[[Sequence[Sentence], Sequence[Sentence]], Iterator[Pair]]


def _by_key(how: str, key: Callable[[Sentence], Hashable]) -> _Pass:
    """A pass that pairs sentences with equal, non-empty keys, in order."""

    def match(olds: Sequence[Sentence], news: Sequence[Sentence]) -> Iterator[Pair]:
        waiting: defaultdict[Hashable, deque[Sentence]] = defaultdict(deque)
        for sentence in olds:
            waiting[key(sentence)].append(sentence)
        for sentence in news:
            if (value := key(sentence)) and (queue := waiting.get(value)):
                yield Pair(queue.popleft(), sentence, how)

    return match


def _text(sentence: Sentence) -> str:
    return "" if sentence.masked else sentence.text


def _letters(sentence: Sentence) -> str:
    letters: str = _NOT_LETTERS.sub("", _text(sentence))
    return letters


def _with_id(key: Callable[[Sentence], str]) -> Callable[[Sentence], Hashable]:
    return lambda sentence: sentence.id and (value := key(sentence)) and (sentence.id, value)


def _by_similarity(olds: Sequence[Sentence], news: Sequence[Sentence]) -> Iterator[Pair]:
    """Pair the most similar sentences first."""
    candidates = sorted([*_same_id(olds, news), *_similar(olds, news)], key=lambda c: -c[0])
    used: set[Sentence] = set()
    for _, pair in candidates:
        if pair.old not in used and pair.new not in used:
            used |= {pair.old, pair.new}
            yield pair


def _same_id(olds: Sequence[Sentence], news: Sequence[Sentence]) -> Iterator[tuple[float, Pair]]:
    by_id = defaultdict(list)
    for old in olds:
        if old.id:
            by_id[old.id].append(old)
    for new in news:
        # An id that many sentences share says nothing.
        if len(namesakes := by_id.get(new.id or "", [])) > _CANDIDATES:
            continue
        for old in namesakes:
            if old.masked or new.masked:
                yield 100, Pair(old, new, "id")
            elif (score := ratio(old.text, new.text)) >= SIMILAR_WITH_ID:
                yield score + DOUBT, Pair(old, new, "id and similar text")


def _similar(olds: Sequence[Sentence], news: Sequence[Sentence]) -> Iterator[tuple[float, Pair]]:
    index = defaultdict(list)
    for old in olds:
        for run in _runs(old):
            index[run].append(old)
    for new in news:
        rarest = nsmallest(_PROBES, (index[run] for run in _runs(new) if run in index), key=len)
        votes = Counter(old for holders in rarest for old in holders[:_PER_RUN])
        scores = {old: ratio(old.text, new.text) for old, _ in votes.most_common(_CANDIDATES)}
        best = max(scores.values(), default=0)
        close = [old for old, score in scores.items() if score > best - DOUBT]
        if best >= SIMILAR and len({old.text for old in close}) == 1:
            yield from ((best, Pair(old, new, "similar text")) for old in close)


def _runs(sentence: Sentence) -> dict[str, None]:
    """The distinct runs of letters, in order, so that the pairing never depends on hashing."""
    letters = f"^^{_letters(sentence).casefold()}$$"
    return dict.fromkeys(letters[i : i + _RUN] for i in range(len(letters) - _RUN + 1))


_PASSES: tuple[_Pass, ...] = (
    _by_key("id and text", _with_id(_text)),
    _by_key("text", _text),
    _by_key("id and similar text", _with_id(_letters)),
    _by_key("similar text", _letters),
    _by_similarity,
)
