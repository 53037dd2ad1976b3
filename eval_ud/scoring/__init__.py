"""Measures, paired statistics and the verdict."""
