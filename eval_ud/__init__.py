"""Tells which of two versions of a treebank is better annotated, how surely, and where."""

__version__ = "0.1.0"
