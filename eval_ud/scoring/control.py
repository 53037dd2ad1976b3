"""Scores both versions with the built-in model, which is also the control for other models."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np

from eval_ud.keys import Floats
from eval_ud.models.builtin import Builtin, Regeneration, Syntax, word_groups
from eval_ud.scoring.measures import MEASURES, Counts, TextScorer, token_counts
from eval_ud.treebank import Features, Layers, Pair, Sentence, spell

_Choices = Sequence[Sequence[Features]]  # Each has features for every word.


@dataclass(frozen=True, slots=True)
class Scored:
    """One version under the built-in model."""

    originals: list[str]  # For each sentence, the text that its answer is scored against.
    answers: list[str]
    counts: Counts
    bare: float  # The share of words whose lemma is missing or, case aside, equals the form.
    forms: list[list[str]]  # For each sentence, the form written for each token.
    # For each word of all the sentences, in bits: what its lemma and form cost, and its relation.
    form_bits: Floats
    relation_bits: Floats


def scoring_tasks(
    pairs: Sequence[Pair], layers: Layers, scorer: TextScorer
) -> list[Callable[[], Scored]]:
    """The work of scoring the old version, and the new one."""
    return [
        partial(_score, [pair[side] for pair in pairs], smaller, layers, scorer)
        for side, smaller in enumerate(_smaller_features(pairs, layers))
    ]


def version_counts(sentences: Sequence[Sentence], layers: Layers, scorer: TextScorer) -> Counts:
    """The counts of one version by itself."""
    return _score(sentences, {}, layers, scorer).counts


def _score(
    sentences: Sequence[Sentence],
    smaller: Mapping[int, Features],
    layers: Layers,
    scorer: TextScorer,
) -> Scored:
    """`smaller` has other features for some words, by their number in all the sentences."""
    # Saying more never loses: extra features thin out the counts, so a version is also scored
    # without those that the other version lacks, and keeps its better total on each measure.
    own = [layers.features(word) for sentence in sentences for word in sentence.words]
    choices = [own, list(map(smaller.get, count(), own))] if smaller else [own]
    # Each step's tables are freed before the next one builds its own.
    written = _write(sentences, layers, choices)
    relation_bits, fit = _relate(sentences, choices)

    texts = [sentence.text for sentence in sentences]
    answers = [list(map(spell, (s.tokens for s in sentences), run.forms)) for run in written.runs]
    tried = [scorer(texts, answers[0])]
    tried += [_rescore(tried[0], answers[0], texts, each, scorer) for each in answers[1:]]
    form_bits = [written.lemma_bits + run.form_bits for run in written.runs]
    for counts, bits, fits in zip(tried, form_bits, fit, strict=True):
        if written.lemmatized:
            counts["bits"] = np.stack([_by_sentence(bits, sentences), counts["token"][:, 1]], 1)
        if "pos" in layers.names and fits[:, 1].any():
            counts["fit"] = fits

    best = {
        name: int(np.argmax([MEASURES[name].merit(counts[name]) for counts in tried]))
        for name in tried[0]
    }
    return Scored(
        texts,
        answers[best["token"]],
        {name: tried[choice][name] for name, choice in best.items()} | {"copy": written.copy},
        written.bare,
        written.runs[best["token"]].forms,
        form_bits[best.get("bits", 0)],
        relation_bits[best.get("fit", 0)],
    )


class _Written(NamedTuple):
    """What is left of the model of forms when its work is done."""

    runs: list[Regeneration]  # One for each choice of features.
    lemma_bits: Floats
    lemmatized: bool
    bare: float
    copy: Floats  # The counts for `copy`.


def _write(sentences: Sequence[Sentence], layers: Layers, choices: _Choices) -> _Written:
    shown = list(map(layers.show, sentences))
    model = Builtin(shown)
    copies = [spell(each.tokens, model.lemmas.copy(each)) for each in shown]
    copy = token_counts([model.lemmas.alphabet.lower(each.text) for each in shown], copies)
    del shown, copies
    runs = list(map(model.regenerate, choices))
    return _Written(runs, model.lemma_bits(), any(model.stems), model.bare, copy)


def _relate(sentences: Sequence[Sentence], choices: _Choices) -> tuple[list[Floats], list[Floats]]:
    """For each choice of features, what each word's relation costs, and the counts for `fit`."""
    syntax = Syntax(sentences, word_groups(sentences))
    costs = list(map(syntax.bits, choices))
    saved = (np.stack([syntax.guessing_bits - bits, syntax.counted], axis=1) for bits in costs)
    return costs, [_by_sentence(each, sentences) for each in saved]


def _by_sentence(by_word: Floats, sentences: Sequence[Sentence]) -> Floats:
    starts = np.cumsum([0, *(len(sentence.words) for sentence in sentences[:-1])])
    return np.add.reduceat(by_word, starts)


def _rescore(
    known: Counts, before: list[str], texts: list[str], answers: list[str], scorer: TextScorer
) -> Counts:
    """The counts of answers of which most are as `before`, whose counts are `known`."""
    rows = [row for row, answer in enumerate(answers) if answer != before[row]]
    counts = {name: each.copy() for name, each in known.items()}
    if rows:
        for name, each in scorer([texts[r] for r in rows], [answers[r] for r in rows]).items():
            counts[name][rows] = each
    return counts


def _smaller_features(pairs: Sequence[Pair], layers: Layers) -> list[dict[int, Features]]:
    """For each version, the other's shown features wherever its own strictly contain them."""
    smaller: list[dict[int, Features]] = [{}, {}]
    starts = [-1, -1]  # Word ids count from 1.
    for pair in pairs:
        for old, new in pair.aligned_words():
            if old.feats != new.feats:
                before, after = layers.features(old), layers.features(new)
                if {*after} < {*before}:
                    smaller[0][starts[0] + old.id] = after
                elif {*before} < {*after}:
                    smaller[1][starts[1] + new.id] = before
        starts = [start + len(each.words) for start, each in zip(starts, pair, strict=True)]
    return smaller
