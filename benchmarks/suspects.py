"""How many of the top suspects of a release its maintainers changed in a later one."""

import sys
import time
from pathlib import Path

from timing import DATA, row, table

from eval_ud.checks import consistency
from eval_ud.options import Options
from eval_ud.treebank import read

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.helpers import changed_words

TOP = 100
STEPS = (
    ("Turkish-BOUN", "r2.8", "r2.11"),
    ("Russian-PUD", "r2.3", "r2.4"),
    ("Finnish-TDT", "r2.3", "r2.4"),
    ("German-GSD", "r2.10", "r2.16"),
    ("Hebrew-IAHLTwiki", "r2.10", "r2.17"),
    ("English-EWT", "r2.2", "r2.16"),
    ("Japanese-GSD", "r2.5", "r2.6"),
)


def main() -> None:
    table(
        "Release",
        "Judged by",
        "Suspects",
        f"Changed, of the top {TOP}",
        f"Of {TOP} random",
        "CPU s",
    )
    for name, *tags in STEPS:
        old, new = (read(DATA / "ud" / name / tag) for tag in tags)
        start = time.process_time()
        suspects = consistency.examine(old, Options()).findings
        seconds = time.process_time() - start
        changed = changed_words(old, new)
        hits = sum((each.file, each.line) in changed for each in suspects[:TOP])
        chance = TOP * len(changed) / sum(len(each.words) for each in old.sentences)
        row(
            f"{name} {tags[0]}",
            tags[1],
            f"{len(suspects):,}",
            hits,
            f"{chance:.0f}",
            f"{seconds:.1f}",
        )


if __name__ == "__main__":
    main()
