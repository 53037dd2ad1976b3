"""Regenerates every sentence of a version from the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from eval_ud.keys import Floats, Ints, chunks, keys, number
from eval_ud.models.builtin.analogy import Analogy
from eval_ud.models.builtin.backoff import Backoff
from eval_ud.models.builtin.capitals import Capitals
from eval_ud.models.builtin.cues import Cues
from eval_ud.models.builtin.lemmas import Lemmas
from eval_ud.treebank import Features, Sentence, Word

# A word waits for the one before it in its token, up to this depth.
_ROUNDS = 3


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
        self.lemmas = lemmas = Lemmas(sentences)
        self.words = [word for sentence in sentences for word in sentence.words]
        self.groups = word_groups(sentences)
        self.stems = list(map(lemmas.stem, self.words))
        self.gold = [lemmas.lower(word.form) for word in self.words]
        self._tokens = [token for sentence in sentences for token in sentence.tokens]
        self._sizes = np.array([token.stop - token.start for token in self._tokens])
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._ends = list(accumulate((len(each.tokens) for each in sentences), initial=0))
        self._capitals = Capitals(sentences, lemmas, self.groups[self._starts])
        self._depths = np.arange(len(self.words)) - np.repeat(self._starts, self._sizes)
        cues = Cues.of(self.stems, keys(word.upos for word in self.words), self.groups)
        hosts = np.where(self._depths, np.array(["", *self.gold[:-1]], object), "")
        self._cues = cues.after(hosts)
        self._analogy = Analogy(self._cues, self.gold)

    def regenerate(self, feats: Sequence[Features] | None = None) -> Regeneration:
        """Write every sentence, from the words' own features or from other `feats`."""
        forms, bits = self._inflect(feats or [word.feats for word in self.words])
        written = [forms[start] for start in self._starts.tolist()]
        if multiwords := np.flatnonzero(self._sizes > 1).tolist():
            spelled, spelling_bits = self._contract(multiwords, forms)
            for token, form in zip(multiwords, spelled, strict=True):
                written[token] = form
            bits[self._starts[multiwords]] += spelling_bits
        written = self._capitals.apply(written)
        return Regeneration([written[start:stop] for start, stop in pairwise(self._ends)], bits)

    def lemma_bits(self) -> Floats:
        """Each word's cost in a unigram model of lemmas that spells a new one out."""
        numbers, stems = number(self.stems)
        lengths = np.array([len(stem) + 1 for stem in stems])
        observed = [np.zeros_like(numbers)], numbers, self.groups
        return Backoff.of(*observed).bits(*observed, -self.lemmas.letter_bits * lengths[numbers])

    def _inflect(self, feats: Sequence[Features]) -> tuple[list[str], Floats]:
        """Each word's predicted form, and the cost of its true one."""
        self._analogy.tag(map(Word.tags, self.words, feats))
        forms = np.array(self.stems, object)
        for depth in range(_ROUNDS):
            due = np.flatnonzero(np.minimum(self._depths, _ROUNDS - 1) == depth)
            for rows in map(due.__getitem__, chunks(len(due))):
                words = self._cues.take(rows)
                # The true host is hidden: a word follows what was written for the one before it.
                words = words.after(forms[rows - 1]) if depth else words
                forms[rows] = self._analogy.inflect(words, rows)
        return list(forms), self._analogy.bits(self.lemmas.letter_bits)

    def _contract(self, tokens: list[int], forms: Sequence[str]) -> tuple[list[str], Floats]:
        """Spell multiword tokens from their words' forms, as words are from their lemmas."""
        starts = self._starts[tokens]
        parts = list(map(slice, starts.tolist(), (starts + self._sizes[tokens]).tolist()))

        def cues(forms: Sequence[str]) -> Cues:
            stems = ("".join(forms[part]) for part in parts)
            return Cues.of(stems, np.zeros_like(starts), self.groups[starts])

        surfaces = [self.lemmas.lower(self._tokens[token].form) for token in tokens]
        model = Analogy(cues(self.gold), surfaces)
        model.tag(tuple(word.upos for word in self.words[part]) for part in parts)
        spelled = model.inflect(cues(forms), np.arange(len(parts)))
        return spelled, model.bits(self.lemmas.letter_bits)


def word_groups(sentences: Sequence[Sentence]) -> Ints:
    """For each word, a number that the words of sentences with one text share."""
    groups, _ = number(sentence.text for sentence in sentences)
    return np.repeat(groups, [len(sentence.words) for sentence in sentences])
