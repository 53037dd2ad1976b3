"""Scores both versions with the built-in model, which is also the control for other models."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np

from eval_ud.keys import Floats
from eval_ud.models.builtin import Builtin, Syntax
from eval_ud.scoring.measures import MEASURES, Counts, TextScorer, token_counts
from eval_ud.treebank import Features, Layers, Pair, Sentence, spell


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


class _Run(NamedTuple):
    """A version regenerated from one choice of features."""

    answers: list[str]
    counts: Counts
    forms: list[list[str]]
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
    whole: Sequence[Sentence], smaller: Mapping[int, Features], layers: Layers, scorer: TextScorer
) -> Scored:
    """`smaller` has other features for some words, by their number in all the sentences."""
    sentences = list(map(layers.show, whole))
    model = Builtin(sentences)
    texts = [sentence.text for sentence in sentences]
    starts = np.cumsum([0, *(len(sentence.words) for sentence in sentences[:-1])])
    lemma_bits = model.lemma_bits()
    syntax = Syntax(whole, model.groups)

    def run(feats: Sequence[Features], like: _Run | None = None) -> _Run:
        regeneration = model.regenerate(feats)
        answers = list(map(spell, (each.tokens for each in sentences), regeneration.forms))
        counts = _rescore(like, texts, answers, scorer) if like else scorer(texts, answers)
        form_bits, relation_bits = lemma_bits + regeneration.form_bits, syntax.bits(feats)
        if any(model.stems):
            bits = np.add.reduceat(form_bits, starts)
            counts["bits"] = np.stack([bits, counts["token"][:, 1]], axis=1)
        if "pos" in layers.names and syntax.counted.any():
            saved = syntax.guessing_bits - relation_bits
            counts["fit"] = np.add.reduceat(np.stack([saved, syntax.counted], axis=1), starts)
        return _Run(answers, counts, regeneration.forms, form_bits, relation_bits)

    # Saying more never loses: extra features thin out the counts, so a version is also scored
    # without those that the other version lacks, and keeps its better total on each measure.
    own = [word.feats for word in model.words]
    runs = [run(own)]
    if smaller:
        runs.append(run(list(map(smaller.get, count(), own)), runs[0]))

    def best(name: str) -> _Run:
        if name not in runs[0].counts:
            return runs[0]
        return max(runs, key=lambda run: MEASURES[name].merit(run.counts[name]))

    counts = {name: best(name).counts[name] for name in runs[0].counts}
    counts["copy"] = _copy_counts(sentences, model)
    bare = [not stem or stem == form for stem, form in zip(model.stems, model.gold, strict=True)]
    answers, _, forms, *_ = best("token")
    bits = best("bits").form_bits, best("fit").relation_bits
    return Scored(texts, answers, counts, float(np.mean(bare)), forms, *bits)


def _rescore(like: _Run, texts: list[str], answers: list[str], scorer: TextScorer) -> Counts:
    """The counts of answers of which most are as in another run."""
    rows = [row for row, answer in enumerate(answers) if answer != like.answers[row]]
    counts = {name: each.copy() for name, each in like.counts.items()}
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


def _copy_counts(sentences: Sequence[Sentence], model: Builtin) -> Floats:
    originals = [model.lemmas.alphabet.lower(sentence.text) for sentence in sentences]
    return token_counts(originals, [spell(s.tokens, model.lemmas.copy(s)) for s in sentences])
