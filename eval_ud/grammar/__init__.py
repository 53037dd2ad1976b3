"""Morphosyntactic well-formedness: rules learned from a treebank, and how often they hold.

The method is L'AMBRE (Pratapa et al., EMNLP 2021).
"""

from eval_ud.grammar.census import Census
from eval_ud.grammar.extraction import Extraction, Thresholds, extract
from eval_ud.grammar.rule_files import format_rules, load_rules, read_rules
from eval_ud.grammar.rules import Pattern, Rules, Unit
from eval_ud.grammar.scoring import Scoring, Violation
from eval_ud.grammar.tally import Counts, Tally

__all__ = [
    "Census",
    "Counts",
    "Extraction",
    "Pattern",
    "Rules",
    "Scoring",
    "Tally",
    "Thresholds",
    "Unit",
    "Violation",
    "extract",
    "format_rules",
    "load_rules",
    "read_rules",
]
