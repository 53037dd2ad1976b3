"""How often a winner is named between two versions that are equally damaged."""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from timing import DATA, row, table

import eval_ud
from eval_ud.parallel import run_all

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.damage import edited, no_features

SEEDS, SHARE = 100, 0.03
TREEBANK = eval_ud.read(DATA / "ud" / "Turkish-BOUN" / "r2.11")


def verdict(size, seed):
    sample = replace(TREEBANK, sentences=tuple(Random(seed).sample(TREEBANK.sentences, size)))
    versions = (edited(sample, no_features, SHARE, f"{seed} {side}") for side in ("old", "new"))
    return eval_ud.compare(*versions, checks="none").verdict


table("Sentences", f"Winners in {SEEDS} seeds")
for size in (50, 400):
    verdicts = run_all("Comparing", [partial(verdict, size, seed) for seed in range(SEEDS)])
    row(size, sum(each not in ("tie", "inconclusive") for each in verdicts))
