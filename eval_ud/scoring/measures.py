"""The measures. Each turns a sentence into counts and scores their sum, as sacrebleu does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from operator import eq

import numpy as np
from rapidfuzz.distance import Indel, LCSseq
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from eval_ud.keys import Floats
from eval_ud.scoring.ngrams import bleu_counts, chrf_counts
from eval_ud.scoring.tokens import is_unspaced, tokenize

# For each measure, a row of counts for each sentence.
Counts = dict[str, Floats]

_CHRF, _BLEU = CHRF(), BLEU()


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


# sacrebleu's own significance tests use the private method that these two call.
def _chrf(totals: Floats) -> float:
    return float(_CHRF._compute_score_from_stats(totals.tolist()).score)


def _bleu(totals: Floats) -> float:
    # sacrebleu rounds the two lengths, and intervals need a smooth function. Only their ratio
    # counts, so they are scaled up.
    scaled = [*(totals[:2] * 1e12).tolist(), *totals[2:].tolist()]
    return float(_BLEU._compute_score_from_stats(scaled).score)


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
        self._unspaced = is_unspaced("".join(originals))
        self._bleu = BLEU(tokenize="char" if self._unspaced else "13a", force=True)

    def __call__(self, originals: Sequence[str], answers: Sequence[str]) -> Counts:
        ones = np.ones(len(originals))
        similar = list(map(Indel.normalized_similarity, originals, answers))
        return {
            "token": token_counts(originals, answers),
            "char": np.stack([similar, ones], axis=1),
            "chrf": chrf_counts(originals, answers, _CHRF.char_order),
            "bleu": bleu_counts(originals, answers, self._words, _BLEU.max_ngram_order),
            "exact": np.stack([list(map(eq, originals, answers)), ones], axis=1),
        }

    def signatures(self) -> dict[str, str]:
        """sacrebleu's account of its settings."""
        metrics = {"chrf": _CHRF, "bleu": self._bleu}
        for metric in metrics.values():
            metric.corpus_score(["a"], [["a"]])  # It gives none before it has seen a reference.
        return {name: str(metric.get_signature()) for name, metric in metrics.items()}

    def _words(self, text: str) -> list[str]:
        # Neither tokenizer looks across a space, and 13a leaves a run of letters whole.
        words = []
        for piece in text.split():
            if piece.isalnum() and not self._unspaced:
                words.append(piece)
            else:
                words += self._bleu.tokenizer(piece).split()
        return words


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
