"""The measures. Each turns a sentence into counts and scores their sum, as sacrebleu does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, LCSseq
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from eval_ud.scoring.tokens import is_unspaced, tokenize

Floats = NDArray[np.float64]
# For each measure, a row of counts for each sentence.
Counts = dict[str, Floats]

_CHRF = CHRF()


@dataclass(frozen=True, slots=True)
class Measure:
    score: Callable[[Floats], float]  # Of counts summed over sentences.
    margin: float = 0.25  # The least difference that matters.
    sign: int = 1  # -1 where lower is better.

    def merit(self, counts: Floats) -> float:
        """The score of these sentences, signed so that higher is better."""
        return self.sign * self.score(counts.sum(axis=0))


def _ratio(totals: Floats) -> float:
    return float(totals[0] / totals[1]) if totals[1] else 0.0


def _percentage(totals: Floats) -> float:
    return 100 * _ratio(totals)


# sacrebleu's own significance tests use the two private methods that are called in this file.
def _chrf(totals: Floats) -> float:
    return float(_CHRF._compute_score_from_stats(totals.tolist()).score)


def _bleu(totals: Floats) -> float:
    """As `BLEU()` scores, but without rounding the lengths: intervals need a smooth function."""
    written, wanted, *ngrams = totals.tolist()
    return BLEU.compute_bleu(ngrams[:4], ngrams[4:], written, wanted, smooth_method="exp").score


MEASURES = {
    "token": Measure(_percentage),
    "char": Measure(_percentage),
    "chrf": Measure(_chrf),
    "bleu": Measure(_bleu),
    "exact": Measure(_percentage),
    "difflib": Measure(_percentage),
    "copy": Measure(_percentage),
    "bits": Measure(_ratio, margin=0.1, sign=-1),
    "fit": Measure(_ratio, margin=0.05),
}


class TextScorer:
    """Counts for the measures that compare an answer with the original. Both must be in NFC."""

    def __init__(self, originals: Sequence[str]) -> None:
        """`originals` decide how BLEU splits words, so pass those of both versions."""
        tokenizer = "char" if is_unspaced("".join(originals)) else "13a"
        self._metrics = {"chrf": CHRF(), "bleu": BLEU(tokenize=tokenizer, force=True)}
        self._rows = cache(self._count)

    def __call__(self, originals: Sequence[str], answers: Sequence[str]) -> Counts:
        rows = [self._rows(*texts) for texts in zip(originals, answers, strict=True)]
        return {name: np.array([row[name] for row in rows], np.float64) for name in rows[0]}

    def signatures(self) -> dict[str, str]:
        """sacrebleu's account of its settings."""
        self._count("a", "a")  # It gives none before it has seen a reference.
        return {name: str(metric.get_signature()) for name, metric in self._metrics.items()}

    def _count(self, original: str, answer: str) -> dict[str, Sequence[float]]:
        return {
            "token": _shared_tokens(original, answer),
            "char": (Indel.normalized_similarity(original, answer), 1),
            **{
                name: metric._extract_corpus_statistics([answer], [[original]])[0]
                for name, metric in self._metrics.items()
            },
            "exact": (original == answer, 1),
        }


def token_counts(originals: Sequence[str], answers: Sequence[str]) -> Floats:
    """Counts for `token` alone, or for `copy` where both sides are in lower case."""
    rows = [_shared_tokens(*texts) for texts in zip(originals, answers, strict=True)]
    return np.array(rows, np.float64)


def difflib_counts(originals: Sequence[str], replies: Sequence[str]) -> Floats:
    """Counts for `difflib`, the figure of Akkurt et al. (2024)."""
    pairs = zip(originals, replies, strict=True)
    return np.array([(SequenceMatcher(None, text, reply).ratio(), 1) for text, reply in pairs])


def _shared_tokens(original: str, answer: str) -> tuple[int, int]:
    gold = tokenize(original)
    return LCSseq.similarity(gold, tokenize(answer)), len(gold)
