"""`compare` with the built-in model, beside the official validator on the same files."""

from timing import DATA, row, run, table, validator

CASES = (("Turkish-BOUN", "r2.8", "r2.11", "tr", 5), ("English-EWT", "r2.2", "r2.16", "en", 1))

table("Treebank", "`udvalidate`", "`--checks none`", "Ratio", "Memory", "Default", "Ratio")
for name, old, new, language, repeats in CASES:
    versions = DATA / "ud" / name / old, DATA / "ud" / name / new
    bare = "eval-ud", "compare", *versions, "--checks", "none"
    theirs = validator(language, *versions, repeats=repeats).seconds
    alone, checked = (run(*each, repeats=repeats).seconds for each in (bare, bare[:-2]))
    row(
        f"{name} {old} → {new}",
        f"{theirs:.1f} s",
        f"{alone:.1f} s",
        f"{alone / theirs:.2f}",
        run(*bare, memory=True).memory(),
        f"{checked:.1f} s",
        f"{checked / theirs:.2f}",
    )
