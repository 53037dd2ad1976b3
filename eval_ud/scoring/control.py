"""Scores both versions with the built-in model, which is also the control for other models."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from eval_ud.models.builtin import Builtin, Syntax
from eval_ud.parallel import run_all
from eval_ud.scoring.measures import MEASURES, Counts, Floats, TextScorer, token_counts
from eval_ud.treebank import Features, Layers, Pair, Sentence, spell


@dataclass(frozen=True, slots=True)
class Scored:
    """One version under the built-in model."""

    answers: list[str]
    counts: Counts
    bare: float  # The share of words whose lemma is missing or, case aside, equals the form.


def score_pairs(pairs: Sequence[Pair], layers: Layers, scorer: TextScorer) -> list[Scored]:
    """The old and the new version's scores."""
    swapped = [Pair(pair.new, pair.old) for pair in pairs]
    tasks = [partial(_score, side, layers, scorer) for side in (pairs, swapped)]
    return run_all("Regenerating", tasks)


def _score(pairs: Sequence[Pair], layers: Layers, scorer: TextScorer) -> Scored:
    """Score the first version of the pairs."""
    whole = [pair.old for pair in pairs]
    sentences = list(map(layers.show, whole))
    model = Builtin(sentences)
    texts = [sentence.text for sentence in sentences]
    starts = np.cumsum([0, *(len(sentence.words) for sentence in sentences[:-1])])
    lemma_bits = model.lemma_bits() if any(model.stems) else None
    syntax = Syntax(whole, model.groups)

    def run(feats: Sequence[Features]) -> tuple[list[str], Counts]:
        regeneration = model.regenerate(feats)
        answers = list(map(spell, (each.tokens for each in sentences), regeneration.forms))
        counts = scorer(texts, answers)
        if lemma_bits is not None:
            bits = np.add.reduceat(lemma_bits + regeneration.form_bits, starts)
            counts["bits"] = np.stack([bits, counts["token"][:, 1]], axis=1)
        if "pos" in layers.names and syntax.counted.any():
            saved = syntax.guessing_bits() - syntax.bits(feats)
            counts["fit"] = np.add.reduceat(np.stack([saved, syntax.counted], axis=1), starts)
        return answers, counts

    # Saying more never loses: extra features thin out the counts, so a version is also scored
    # without those that the other version lacks, and keeps its better total on each measure.
    own = [word.feats for word in model.words]
    smaller = _smaller_features(pairs, layers)
    runs = [run(own)] if smaller == own else [run(own), run(smaller)]
    answers, counts = max(runs, key=lambda run: MEASURES["token"].merit(run[1]["token"]))
    counts = {
        name: max((run[name] for _, run in runs), key=MEASURES[name].merit) for name in counts
    }
    counts["copy"] = _copy_counts(sentences, model)
    bare = [not stem or stem == form for stem, form in zip(model.stems, model.gold, strict=True)]
    return Scored(answers, counts, float(np.mean(bare)))


def _smaller_features(pairs: Sequence[Pair], layers: Layers) -> list[Features]:
    """Each word's shown features, or the other version's where its own strictly contain them."""
    feats: list[Features] = []
    for pair in pairs:
        own = list(map(layers.features, pair.old.words))
        for word, other in pair.aligned_words():
            if word.feats != other.feats and {*layers.features(other)} < {*own[word.id - 1]}:
                own[word.id - 1] = layers.features(other)
        feats += own
    return feats


def _copy_counts(sentences: Sequence[Sentence], model: Builtin) -> Floats:
    originals = [model.lemmas.alphabet.lower(sentence.text) for sentence in sentences]
    return token_counts(originals, [spell(s.tokens, model.lemmas.copy(s)) for s in sentences])
