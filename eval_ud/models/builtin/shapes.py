"""Chooses the shape of the edit that turns a stem into its form."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from eval_ud.edits import Edit
from eval_ud.models.builtin.counts import (
    Backoff,
    Estimate,
    Floats,
    Ints,
    Tally,
    best,
    candidates,
    distinct,
    join,
    nest,
    number,
)
from eval_ud.models.builtin.cues import Cue, Evidence

# Beside the tags, two things count for a shape: that stems with this ending join their suffixes
# in that way (a weight on its log2 probability), and that this stem has been seen with it (bits).
_JOINT_WEIGHT = 0.25
_ATTESTED_BONUS = 1.0
_PRIOR = -20.0

# A tag set with fewer than _RARE words backs off to the most similar of the commonest sets.
_RARE, _NEIGHBOURS = 50, 1000


class Shapes:
    """A model of shapes given POS, then a similar tag set, then the word's own tags."""

    def __init__(self, seen: Evidence, edits: Sequence[Edit]) -> None:
        edit_of, kinds = number(edits)
        # Sorted, so that ties never depend on the order of sentences. The empty edit is first.
        self._shapes = sorted({Edit(), *(edit.shape() for edit in kinds)})
        places = {shape: place for place, shape in enumerate(self._shapes)}
        shapes = np.array([places[edit.shape()] for edit in kinds], np.int64)[edit_of]
        self._joints = number((shape.cut_end, shape.suffix[:1]) for shape in self._shapes)[0]
        self._similar = _similar_tags(seen.cues)
        self._seen, self._true = seen, shapes
        self._by_pos = Backoff(_pos_levels(seen), shapes, seen.groups)
        self._by_tags = Backoff(_tag_levels(seen, seen.tags), shapes, seen.groups)
        self._by_ending = Backoff(nest(*seen.endings), self._joints[shapes], seen.groups)
        self._attested = Tally(join(seen.stem, shapes), seen.groups)

    def choose(self, words: Evidence) -> list[Edit]:
        """The likeliest shape for each word, among those that its stem can take."""
        estimate = self._estimate(words)
        unchanged = candidates(np.arange(len(words.cues)), 0)
        rows, shapes = self._fitting(words, *distinct(estimate.commonest(2), unchanged))
        joint = self._by_ending.given(nest(*words.endings), words.groups)
        attested = self._attested(join(words.stem[rows], shapes), words.groups[rows]) > 0
        scores = (
            estimate.log_probability(rows, shapes, _PRIOR)
            + _JOINT_WEIGHT * joint.log_probability(rows, self._joints[shapes], _PRIOR)
            + _ATTESTED_BONUS * attested
        )
        return [self._shapes[shape] for shape in shapes[best(rows, scores)].tolist()]

    def bits(self, letter_bits: float) -> Floats:
        """What the true shape of each seen word costs to encode. A new one is spelled out."""
        lengths = np.array([sum(map(len, shape)) + 1 for shape in self._shapes])
        return self._estimate(self._seen).bits(self._true, -letter_bits * lengths[self._true])

    def _estimate(self, words: Evidence) -> Estimate:
        similar, own = (
            self._by_tags.given(_tag_levels(words, tags), words.groups)
            for tags in (words.key(lambda cue: self._similar.get(cue.tags)), words.tags)
        )
        return self._by_pos.given(_pos_levels(words), words.groups).then(similar).then(own)

    def _fitting(self, words: Evidence, rows: Ints, shapes: Ints) -> tuple[Ints, Ints]:
        size = len(self._shapes)
        cases, case_of = np.unique(words.kind[rows] * size + shapes, return_inverse=True)
        fits = [
            self._shapes[case % size].fits(words.kinds[case // size].stem)
            for case in cases.tolist()
        ]
        kept = np.array(fits)[case_of]
        return rows[kept], shapes[kept]


def _pos_levels(words: Evidence) -> list[Ints]:
    return [np.zeros_like(words.pos), words.pos]


def _tag_levels(words: Evidence, tags: Ints) -> list[Ints]:
    return nest(tags, *words.endings, words.host)


def _similar_tags(cues: Sequence[Cue]) -> dict[tuple[Hashable, ...], tuple[Hashable, ...]]:
    """For each rare tag set, the other one that is nearest to it, preferring common ones."""
    counts: Counter[tuple[Hashable, ...]] = Counter()
    # Equally common sets go by their stems, which renamed tags and moved sentences leave alone.
    for cue, count in sorted(Counter(cues).items(), key=lambda item: item[0].stem):
        counts[cue.tags] += count
    if len(counts) < 2:
        return {}
    sets, sizes = zip(*counts.most_common(), strict=True)
    apart = cdist(sets, sets[:_NEIGHBOURS], scorer=Indel.distance, dtype=np.float32)
    np.fill_diagonal(apart[:_NEIGHBOURS], np.inf)
    nearest = np.argmin(apart - np.log(sizes[:_NEIGHBOURS]) / 4, axis=1).tolist()
    return {tags: sets[i] for tags, i in zip(sets, nearest, strict=True) if counts[tags] < _RARE}
