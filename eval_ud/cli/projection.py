"""`ccg project`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from eval_ud.cli.options import AsJson, Force, OutFile
from eval_ud.cli.output import print_blocks, print_json
from eval_ud.errors import EvalUDError
from eval_ud.report.blocks import Block, Paragraph, bullets, table
from eval_ud.saving import Saver


def project(
    source: Annotated[
        Path, typer.Argument(metavar="SOURCE", help="CCG derivations: a file or a folder.")
    ],
    target: Annotated[
        Path,
        typer.Argument(
            metavar="TARGET", help="Their translations: a tokenized sentence a line, or gold trees."
        ),
    ],
    alignments: Annotated[
        Path,
        typer.Argument(
            metavar="ALIGNMENTS", help="A line like '0-0 1-2' for each. Tabs part alternatives."
        ),
    ],
    out: OutFile,
    gold: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Evaluate against these trees of TARGET.")
    ] = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="The published method: fewer trees, but better ones.")
    ] = False,
    export: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write supertags, rules and pairs, to train a parser."),
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Make a CCG treebank for translations, from source trees and word alignments."""
    from eval_ud.ccg import projection

    inputs = source, target, alignments, gold
    Saver(True, *inputs).check(out)  # A place that cannot be written is refused before the work.
    corpus = projection.read_corpus(source, target, alignments, gold)
    result = projection.project(corpus.pairs, plain=plain)
    files = {out: result.prolog()}
    if export:
        training = projection.training_files([tree for tree in result.trees if tree])
        if out.resolve() in {(export / name).resolve() for name in training}:
            raise EvalUDError(f"--export writes {out} too. Choose another --out.")
        files |= {export / name: text for name, text in training.items()}
    Saver(force, *inputs).save(files)
    summary = {"files": list(map(str, files))} | projection.summarize(corpus, result)
    if as_json:
        print_json(summary)
    else:
        print_blocks(_blocks(summary))


def _blocks(summary: dict[str, Any]) -> list[Block]:
    headline = f"Projected {summary['projected']:,} of {summary['sentences']:,} sentences"
    if summary["repaired"]:
        headline += f", {summary['repaired']:,} of them repaired"
    failures = [{"reason": why, "sentences": count} for why, count in summary["failures"].items()]
    scores = [
        {"sentences": over, "measure": measure, "precision": score["precision"]}
        | {"recall": score["recall"], "F1": score["f1"]}
        for over, measures in (summary["evaluation"] or {}).items()
        for measure, score in measures.items()
    ]
    return [
        Paragraph(f"{headline}.", "headline"),
        *table("Failures", failures),
        *table("Against the gold trees", scores),
        *table("Induced lexicon: words with each category", summary["lexicon"]),
        *bullets("Notes", summary["notes"]),
        Paragraph(f"Wrote {', '.join(summary['files'])}.", "aside"),
    ]
