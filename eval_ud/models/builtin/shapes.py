"""Chooses the shape of the edit that turns a stem into its form."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from eval_ud.edits import Edit
from eval_ud.keys import Floats, Ints, best, candidates, chunks, distinct, join, nest, number
from eval_ud.models.builtin.backoff import Backoff, Estimate
from eval_ud.models.builtin.counts import Tally, once
from eval_ud.models.builtin.cues import Cues
from eval_ud.models.builtin.tags import TagSets

# Beside the tags, two things count for a shape: that stems with this ending join their suffixes
# in that way (a weight on its log2 probability), and that this stem has been seen with it (bits).
_JOINT_WEIGHT = 0.2
_ATTESTED_BONUS = 1.0
_PRIOR = -20.0
# For each of `_tag_levels`. A stem's last letters often agree with a shape by chance.
_DOUBT = (1, 1, 2, 2, 2, 1)
_SIMILAR_LEVELS = 4  # Of those, the ones at which a similar tag set is consulted.


class Shapes:
    """A model of shapes given POS, then a similar tag set, then the word's own tags."""

    def __init__(self, seen: Cues, edits: Sequence[Edit], edit_of: Ints) -> None:
        """Each seen word has the edit whose number is in `edit_of`."""
        shapes = list(map(cache(Edit.shape), edits))
        # Sorted, so that ties never depend on the order of sentences. The empty edit is first.
        self._shapes = sorted({Edit(), *shapes})
        places = {shape: place for place, shape in enumerate(self._shapes)}
        self._seen, self._true = seen, np.array([places[each] for each in shapes])[edit_of]
        self._joints = number((shape.cut_end, shape.suffix[:1]) for shape in self._shapes)[0]
        self._cut_of, self._cuts = number(
            Edit(cut_start=shape.cut_start, cut_end=shape.cut_end) for shape in self._shapes
        )
        rows, owners = once(join(join(seen.pos, seen.stem), self._true), seen.groups)
        self._by_pos = Backoff.of(_pos_levels(seen.take(rows)), self._true[rows], owners)
        self._by_ending = Backoff.of_words(
            _ending_levels(seen), self._joints[self._true], seen.groups
        )
        self._attested = Tally(join(seen.stem, self._true), seen.groups)

    def by_tags(self, tags: Ints) -> Backoff:
        """What these tags of the seen words say about their shapes."""
        return Backoff.of_words(_tag_levels(self._seen, tags), self._true, self._seen.groups)

    def choose(self, words: Cues, tags: TagSets, by_tags: Backoff) -> list[Edit]:
        """The likeliest shape for each word, among those that its stem can take."""
        estimate = self._estimate(words, tags, by_tags)
        unchanged = candidates(np.arange(len(words.text)), 0)
        rows, shapes = self._fitting(words, *distinct(estimate.commonest(2), unchanged))
        joint = self._by_ending.given(_ending_levels(words), words.groups)
        attested = self._attested(join(words.stem[rows], shapes), words.groups[rows]) > 0
        scores = (
            estimate.log_probability(rows, shapes, _PRIOR)
            + _JOINT_WEIGHT * joint.log_probability(rows, self._joints[shapes], _PRIOR)
            + _ATTESTED_BONUS * attested
        )
        return [self._shapes[shape] for shape in shapes[best(rows, scores)].tolist()]

    def bits(self, tags: TagSets, by_tags: Backoff, letter_bits: float) -> Floats:
        """What the true shape of each seen word costs to encode. A new one is spelled out."""
        lengths = np.array([sum(map(len, shape)) + 1 for shape in self._shapes])

        def part(at: slice) -> Floats:
            estimate = self._estimate(self._seen.take(at), tags.take(at), by_tags)
            return estimate.bits(self._true[at], -letter_bits * lengths[self._true[at]])

        return np.concatenate(list(map(part, chunks(len(self._true)))))

    def _estimate(self, words: Cues, tags: TagSets, by_tags: Backoff) -> Estimate:
        similar, own = (
            by_tags.given(_tag_levels(words, each)[:depth], words.groups).doubted(_DOUBT)
            for each, depth in ((tags.similar, _SIMILAR_LEVELS), (tags.own, None))
        )
        return self._by_pos.given(_pos_levels(words), words.groups).then(similar).then(own)

    def _fitting(self, words: Cues, rows: Ints, shapes: Ints) -> tuple[Ints, Ints]:
        cutting = np.flatnonzero(cuts := self._cut_of[shapes])
        cases = join(words.stem[rows[cutting]], cuts[cutting])
        _, firsts, case_of = np.unique(cases, return_index=True, return_inverse=True)
        tried = (self._cuts[cut] for cut in cuts[cutting[firsts]].tolist())
        fits = np.fromiter(map(Edit.fits, tried, words.text[rows[cutting[firsts]]]), bool)
        kept = cuts == 0
        kept[cutting] = fits[case_of]
        return rows[kept], shapes[kept]


def _pos_levels(words: Cues) -> list[Ints]:
    return [np.zeros_like(words.pos), words.pos]


def _ending_levels(words: Cues) -> list[Ints]:
    return nest(*words.endings.T[1:3], words.stem)


def _tag_levels(words: Cues, tags: Ints) -> list[Ints]:
    return nest(tags, *words.endings.T[:-1], join(words.stem, words.host_letter))
