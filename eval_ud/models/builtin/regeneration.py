"""Regenerates every sentence of a version from the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise
from operator import attrgetter
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from eval_ud.keys import Floats, Ints, chunks, keys, number
from eval_ud.models.builtin.analogy import Analogy
from eval_ud.models.builtin.backoff import Backoff
from eval_ud.models.builtin.capitals import Capitals
from eval_ud.models.builtin.cues import Cues
from eval_ud.models.builtin.lemmas import Lemmas
from eval_ud.models.builtin.multiwords import Multiwords
from eval_ud.treebank import Features, Sentence, Word

# A word waits for the one before it in its token, up to this depth.
_ROUNDS = 3
_LABELS = attrgetter("upos", "xpos", "deprel", "category")


@dataclass(frozen=True, slots=True)
class Regeneration:
    """The built-in model's work on a version."""

    forms: list[list[str]]  # For each sentence, the form written for each token.
    # For each word, what its form costs given lemma and tags. The first word of a multiword
    # token also pays for the token's spelling.
    form_bits: Floats


class Builtin:
    """The built-in model of one version, which uses all the annotation that the sentences show.

    A sentence's forms teach the others, but never itself or a sentence with the same text.
    """

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        """The sentences and their words are not kept: they outweigh all that is learned."""
        self.lemmas = lemmas = Lemmas(sentences)
        words = [word for sentence in sentences for word in sentence.words]
        tokens = [token for sentence in sentences for token in sentence.tokens]
        sizes = np.array([token.stop - token.start for token in tokens])
        self._groups = groups = word_groups(sentences)
        self._starts = starts = np.cumsum(sizes) - sizes
        self._ends = list(accumulate((len(each.tokens) for each in sentences), initial=0))
        self._depths = np.arange(len(words)) - np.repeat(starts, sizes)
        self._labels = list(map(cache(_labels), map(_LABELS, words)))
        self._capitals = Capitals(sentences, lemmas, groups[starts])
        self._wide = wide = np.flatnonzero(sizes > 1)
        self._multiwords = (
            Multiwords([tokens[at] for at in wide], starts[wide], words, groups, lemmas)
            if len(wide)
            else None
        )
        self.stems = list(map(lemmas.stem, words))
        gold = [lemmas.lower(word.form) for word in words]
        # The share of words whose lemma is missing or, case aside, equals the form.
        self.bare = fmean(stem in ("", form) for stem, form in zip(self.stems, gold, strict=True))
        hosts = np.where(self._depths, np.array(["", *gold[:-1]], object), "")
        self._cues = Cues.of(self.stems, keys(word.upos for word in words), groups).after(hosts)
        self._analogy = Analogy(self._cues, gold)

    def regenerate(self, feats: Sequence[Features]) -> Regeneration:
        """Write every sentence, given these features for its words."""
        forms, bits = self._inflect(feats)
        written = forms[self._starts]
        if self._multiwords:
            written[self._wide] = self._multiwords.spell(forms.tolist())
            bits[self._starts[self._wide]] += self._multiwords.bits
        cased = self._capitals.apply(written.tolist())
        return Regeneration([cased[start:stop] for start, stop in pairwise(self._ends)], bits)

    def lemma_bits(self) -> Floats:
        """Each word's cost in a unigram model of lemmas that spells a new one out."""
        numbers, stems = number(self.stems)
        lengths = np.array([len(stem) + 1 for stem in stems])
        observed = [np.zeros_like(numbers)], numbers, self._groups
        return Backoff.of(*observed).bits(*observed, -self.lemmas.letter_bits * lengths[numbers])

    def _inflect(self, feats: Sequence[Features]) -> tuple[NDArray[np.object_], Floats]:
        """Each word's predicted form, and the cost of its true one."""
        tagging = self._analogy.tagged(map(Word.tags, self._labels, feats))
        forms = np.array(self.stems, object)
        for depth in range(_ROUNDS):
            due = np.flatnonzero(np.minimum(self._depths, _ROUNDS - 1) == depth)
            for rows in map(due.__getitem__, chunks(len(due))):
                words = self._cues.take(rows)
                # The true host is hidden: a word follows what was written for the one before it.
                words = words.after(forms[rows - 1]) if depth else words
                forms[rows] = self._analogy.inflect(words, rows, tagging)
        return forms, self._analogy.bits(tagging, self.lemmas.letter_bits)


def _labels(labels: tuple[str | None, ...]) -> Word:
    """A word that stands for all that have these labels."""
    upos, xpos, deprel, category = labels
    return Word(0, "", upos=upos, xpos=xpos, deprel=deprel, category=category)


def word_groups(sentences: Sequence[Sentence]) -> Ints:
    """For each word, a number that the words of sentences with one text share."""
    groups, _ = number(sentence.text for sentence in sentences)
    return np.repeat(groups, [len(sentence.words) for sentence in sentences])
