"""Derivation projection against the gold trees of CCGweb, and its speed as the corpus grows."""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from timing import DATA, row, table

from eval_ud.ccg.projection import TRAITS, Lexicon, evaluate, project, read_corpus

FOLDER = DATA / "projection"
LANGUAGES = "de", "it", "nl"
BOTH = "dev", "test"


def files(split, language, kind):
    trees = (FOLDER / f"{split}.{each}.gold.parse.tags" for each in ("en", language))
    return *trees, FOLDER / "align" / f"{split}.en-{language}.{kind}"


def run(splits, language, kind, plain):
    """The pairs, the projection and the gold trees. Pooled splits share one induced lexicon."""
    corpora = [read_corpus(*files(split, language, kind)) for split in splits]
    pairs = [pair for corpus in corpora for pair in corpus.pairs]
    return pairs, project(pairs, plain=plain), [tree for each in corpora for tree in each.gold]


def figures(pairs, projection, gold):
    targets = [pair.target for pair in pairs]
    found = evaluate(targets, projection.trees, gold)
    repaired = [
        tree if place in projection.repaired else None
        for place, tree in enumerate(projection.trees)
    ]
    scores = [*found.all.values(), found.covered["unlabelled"]]
    scores.append(evaluate(targets, repaired, gold).covered["unlabelled"])
    return [projection.projected, *(f"{s.f1:.3f}".lstrip("0") if s.gold else "–" for s in scores)]


def slashed(values):
    return " / ".join(map(str, values))


def quality():
    scores = "Category F", "Labelled F", "Unlabelled F", "Covered", "Repaired"
    table("Data", "Alignment", "Method", "Projected", *scores)
    for splits in (BOTH, ["dev"], ["test"]):
        for kind in ("best", "4best"):
            for plain in (True, False):
                cells = zip(
                    *(figures(*run(splits, each, kind, plain)) for each in LANGUAGES), strict=True
                )
                method = "`--plain`" if plain else "default"
                row("+".join(splits), kind, method, *map(slashed, cells))


def lexicon():
    plain, default = ([run(BOTH, each, "4best", p) for each in LANGUAGES] for p in (True, False))
    columns = [
        [Lexicon(gold) for _, _, gold in plain],
        *([Lexicon(found.trees) for _, found, _ in runs] for runs in (plain, default)),
    ]
    table("Trait", "Category", "Gold", "`--plain`", "Default")
    for trait in TRAITS:
        counts = (slashed(each.count(trait) for each in column) for column in columns)
        row(trait.name, f"`{trait.category}`", *counts)


def speed(sizes):
    """The whole command on copies of the 50 German dev sentences."""
    source, _, alignments = files("dev", "de", "4best")
    table("Sentences", "Seconds")
    for size in sizes:
        with TemporaryDirectory() as folder:
            command = [sys.executable, "-m", "eval_ud", "ccg", "project", "--out", f"{folder}/out"]
            for path in (source, FOLDER / "dev.de.tok", alignments):
                command.append(copy := Path(folder, path.name))
                copy.write_bytes(path.read_bytes() * (size // 50))
            start = perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            row(f"{size:,}", f"{perf_counter() - start:.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=[500, 5_000, 50_000])
    sizes = parser.parse_args().sizes
    quality()
    lexicon()
    speed(sizes)
