"""The built-in model's verdict on each step between the releases in the data folder."""

from itertools import pairwise

from timing import DATA, row, table

import eval_ud

table("Step", "Pairs", "Verdict", "`token`", "99% interval", "`copy`", "`bits`", "`fit`")
for treebank in sorted((DATA / "ud").iterdir()):
    tags = sorted(treebank.glob("r2.*"), key=lambda tag: int(tag.suffix[1:]))
    for old, new in pairwise(tags):
        result = eval_ud.compare(old, new, checks="none")
        metrics = result["metrics"]
        token, *others = (
            "{old:.2f} → {new:.2f}".format(**metrics[name]) if name in metrics else "–"
            for name in ("token", "copy", "bits", "fit")
        )
        interval = "{:+.2f} to {:+.2f}".format(*metrics["token"]["ci"])
        step = f"{treebank.name} {old.name} → {new.name}"
        row(step, f"{result['pairing']['paired']:,}", result.verdict, token, interval, *others)
