"""How many of the top suspects of a release its maintainers changed in a later one."""

import os
import time
from pathlib import Path

from eval_ud.checks import consistency
from eval_ud.options import Options
from eval_ud.treebank import Treebank, pair, read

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


def changed_words(old: Treebank, new: Treebank) -> set[tuple[str, int]]:
    """The file and line of each old word whose lemma, POS or features changed.

    A word that was split or merged counts as unchanged.
    """
    return {
        (each.old.file, a.line)
        for each in pair(old, new).pairs
        for a, b in each.aligned_words()
        if (a.lemma, a.upos, a.feats) != (b.lemma, b.upos, b.feats)
    }


def main() -> None:
    print(
        f"| Release | Judged by | Suspects | Changed, of the top {TOP} | Of {TOP} random | CPU s |"
    )
    print("|---|---|--:|--:|--:|--:|")
    for name, *tags in STEPS:
        old, new = (read(Path(os.environ["EVAL_UD_DATA"], "ud", name, tag)) for tag in tags)
        start = time.process_time()
        suspects = consistency.examine(old, Options()).findings
        seconds = time.process_time() - start
        changed = changed_words(old, new)
        hits = sum((each.file, each.line) in changed for each in suspects[:TOP])
        chance = TOP * len(changed) / sum(len(each.words) for each in old.sentences)
        cells = f"{len(suspects):,} | {hits} | {chance:.0f} | {seconds:.1f}"
        print(f"| {name} {tags[0]} | {tags[1]} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
