"""Combinatory Categorial Grammar: categories, derivations, their file formats and their logic."""
