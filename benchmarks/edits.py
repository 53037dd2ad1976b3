"""How often a slip in one word is judged `worse`, and how often `better`."""

import sys
from collections import Counter
from pathlib import Path

from timing import DATA, row, table

import eval_ud

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.changes.slips import damage

UD = DATA / "ud"
RELEASES = ("Turkish-BOUN/r2.11", "German-GSD/r2.16", "Russian-PUD/r2.4")
KINDS = ("feature", "no features", "lemma", "lemma = form", "pos", "relation", "head")
COUNT = 40


def outcomes(name):
    clean = eval_ud.read(UD / name)
    damaged, places = damage(clean, KINDS, COUNT)
    words = eval_ud.compare(clean, damaged, checks="none").words
    return Counter((places[word.file, word.line], word.judgement) for word in words.itertuples())


if __name__ == "__main__":
    found = list(map(outcomes, RELEASES))
    table(f"{COUNT} slips: worse / better", *RELEASES)
    for kind in KINDS:
        cells = (f"{each[kind, 'worse']} / {each[kind, 'better']}" for each in found)
        row(kind, *cells)
