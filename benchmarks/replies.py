"""The replies that Akkurt et al. (2024) recorded for Turkish-BOUN, scored whole and extracted."""

from timing import DATA, row, table

import eval_ud

SCORES = "{old:.2f} → {new:.2f}"

table("Model", "`difflib`, raw", "`char`", "`token`", "Verdict")
for folder in sorted(filter(lambda path: path.is_dir(), (DATA / "replies").iterdir())):
    files = folder / "r2.8.jsonl", folder / "r2.11.jsonl"
    raw, result = (eval_ud.score(*files, raw=raw) for raw in (True, False))
    measures = raw["metrics"]["difflib"], result["metrics"]["char"], result["metrics"]["token"]
    row(folder.name, *(SCORES.format(**each) for each in measures), result.verdict)
