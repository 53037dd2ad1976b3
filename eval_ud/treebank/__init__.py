"""Sentences, the files that they come from, and how two versions of them correspond."""

from eval_ud.treebank.alignment import Pair, Span
from eval_ud.treebank.layers import Layers
from eval_ud.treebank.pairing import Pairing, pair
from eval_ud.treebank.sentence import Features, Finding, Sentence, Token, Treebank, Word, spell
from eval_ud.treebank.sources import Version, read

__all__ = [
    "Features",
    "Finding",
    "Layers",
    "Pair",
    "Pairing",
    "Sentence",
    "Span",
    "Token",
    "Treebank",
    "Version",
    "Word",
    "pair",
    "read",
    "spell",
]
