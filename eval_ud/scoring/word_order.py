"""Scores the built-in model on the task for treebanks without lemmas: ordering shuffled words."""

from collections.abc import Iterable, Sequence

import numpy as np

from eval_ud.models.ordering import order
from eval_ud.prompting.shuffling import shuffle
from eval_ud.scoring.control import Scored
from eval_ud.scoring.measures import TextScorer, token_counts
from eval_ud.treebank import Layers, Sentence


def score_order(
    sentences: Sequence[Sentence], layers: Layers, seed: int, scorer: TextScorer
) -> Scored:
    """One version's scores, without case. `copy` is the score of the words left shuffled."""
    shuffles = [shuffle(sentence, seed) or () for sentence in sentences]
    orders = order(list(map(layers.show, sentences)), shuffles)
    originals = [_spell(each, range(len(each.words))) for each in sentences]
    answers, copies = (list(map(_spell, sentences, each)) for each in (orders, shuffles))
    counts = scorer(originals, answers) | {"copy": token_counts(originals, copies)}
    return Scored(originals, answers, counts, 1.0, [[] for _ in answers], np.empty(0), np.empty(0))


def _spell(sentence: Sentence, positions: Iterable[int]) -> str:
    return " ".join(sentence.words[position].form.lower() for position in positions)
