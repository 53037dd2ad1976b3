"""Derivation projection (Evang 2019): CCG trees for translations, from word alignments."""

from eval_ud.ccg.projection.evaluation import Evaluation, Score, evaluate
from eval_ud.ccg.projection.inputs import Corpus, read_corpus
from eval_ud.ccg.projection.lexicon import TRAITS, Lexicon, training_files
from eval_ud.ccg.projection.outcome import Failure, Pair
from eval_ud.ccg.projection.running import Projection, project
from eval_ud.ccg.projection.summary import summarize

__all__ = [
    "TRAITS",
    "Corpus",
    "Evaluation",
    "Failure",
    "Lexicon",
    "Pair",
    "Projection",
    "Score",
    "evaluate",
    "project",
    "read_corpus",
    "summarize",
    "training_files",
]
