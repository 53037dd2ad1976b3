"""`report` and `history`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from eval_ud.cli import options as shared
from eval_ud.cli.options import AsJson, DryRun, Force, Gate, Out, Price, with_options
from eval_ud.cli.output import fresh_folder, gated, print_blocks, print_json, print_raw
from eval_ud.report.blocks import Paragraph, bullets
from eval_ud.saving import Saver


class Format(StrEnum):
    HTML = "html"
    MARKDOWN = "markdown"


def report(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder or its result.json.")],
    kind: Annotated[
        Format | None,
        typer.Option(
            "--format", help="By default html, or markdown for an --out that ends in .md."
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write this file, and print nothing.")
    ] = None,
    force: Force = False,
) -> None:
    """Print a stored run as a page, or as Markdown for a pull request."""
    from eval_ud.run_folder import RESULT, load

    kind = kind or (Format.MARKDOWN if out and out.suffix.lower() == ".md" else Format.HTML)
    result = load(run, sentences=kind is Format.HTML)
    text = result.to_html() if kind is Format.HTML else result.to_markdown()
    if out is None:
        print_raw(text)
    else:
        Saver(force, run, run / RESULT).save({out: text})


@with_options(*shared.COMPARING)
def history(
    versions: Annotated[
        list[str], typer.Argument(metavar="VERSION...", help="Two or more, the oldest first.")
    ],
    out: Out = None,
    as_json: AsJson = False,
    gate: Gate = False,
    dry_run: DryRun = False,
    price: Price = None,
    **options: Any,
) -> None:
    """Compare each version with the one before it, in one table and plot."""
    if dry_run:
        from eval_ud.cli.planning import print_estimate
        from eval_ud.planning import plan_history

        print_estimate(plan_history(versions, **options), price, as_json)
        return
    from eval_ud import timeline
    from eval_ud.report.history import blocks

    out = out or fresh_folder("history-")
    found = timeline.history(*versions, out=out, **options)
    reasons = [
        f"{step['new']}: {reason}" for step in found["steps"] for reason in step["gate"]["reasons"]
    ]
    with gated(gate and bool(reasons)):
        if as_json:
            print_json(found.summary)
        else:
            failed = bullets("The regression gate failed.", reasons) if gate else []
            where = Paragraph(f"Report: {out / timeline.PAGE}", "aside")
            print_blocks([*blocks(found.summary), *failed, where])
