"""`compare`, `demo`, `score` and `check`."""

import secrets
import sys
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import eval_ud
from eval_ud.cli import options as shared
from eval_ud.cli.options import AsJson, DryRun, New, Old, OneVersion, Price, with_options
from eval_ud.cli.output import print_blocks, print_json
from eval_ud.report import summary
from eval_ud.report.blocks import Bullets, Paragraph

if TYPE_CHECKING:
    from eval_ud.result import Result

Out = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The run's folder; by default under outputs/.")
]
Gate = Annotated[
    bool, typer.Option("--fail-on-regression", help="Exit with 1 if the new version is worse.")
]


@with_options(*shared.COMPARING)
def compare(
    old: Old,
    new: New,
    out: Out = None,
    as_json: AsJson = False,
    gate: Gate = False,
    dry_run: DryRun = False,
    price: Price = None,
    **options: Any,
) -> None:
    """Say which of two versions is better annotated."""
    if dry_run:
        from eval_ud.cli.planning import print_estimate
        from eval_ud.planning import plan_comparison

        print_estimate(plan_comparison(old, new, **options), price, as_json)
        return
    from eval_ud.comparison import NoTextError

    out = out or Path("outputs", f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}")
    try:
        result = eval_ud.compare(old, new, out=out, **options)
    except NoTextError as error:
        _print(error.result, out, as_json, gate)
        raise
    try:
        _print(result, out, as_json, gate)
        sys.stdout.flush()
    finally:  # A reader that closed the pipe must not turn a failed gate into success.
        if gate and not result["gate"]["passed"]:
            raise typer.Exit(1)


@with_options(*shared.COMPARING)
def demo(
    ccg: Annotated[bool, typer.Option("--ccg", help="Take the CCG pair.")] = False,
    out: Out = None,
    as_json: AsJson = False,
    **options: Any,
) -> None:
    """Compare the two bundled versions of a small, model-labelled treebank."""
    sample = eval_ud.SAMPLE / "ccg" if ccg else eval_ud.SAMPLE
    if ccg:
        options["reference"] = options["reference"] or str(sample / "reference")
    compare(str(sample / "old"), str(sample / "new"), out, as_json, **options)


def score(
    old: Annotated[
        Path, typer.Argument(metavar="OLD.jsonl", help="Lines of sent_id, text, reply.")
    ],
    new: Annotated[Path, typer.Argument(metavar="NEW.jsonl")],
    raw: Annotated[
        bool, typer.Option("--raw", help="Score whole replies, and add difflib.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Compare stored replies."""
    result = eval_ud.score(old, new, raw=raw)
    if as_json:
        print_json(result.summary)
    else:
        print_blocks(summary.comparison(result.summary))


@with_options(shared.CHECKING, shared.READING)
def check(treebank: OneVersion, as_json: AsJson = False, **options: Any) -> None:
    """Check one version, and list its likeliest errors."""
    found = eval_ud.check(treebank, **options)
    if as_json:
        print_json(found)
    else:
        print_blocks(summary.checked(found))


def _print(result: "Result", out: Path, as_json: bool, gate: bool) -> None:
    if as_json:
        print_json(result.summary)
        return
    blocks = [*summary.comparison(result.summary)]
    if gate:
        outcome = "passed" if result["gate"]["passed"] else "failed"
        blocks.append(Bullets(f"The regression gate {outcome}.", result["gate"]["reasons"]))
    print_blocks([*blocks, Paragraph(f"Report: {out / 'report.html'}", "aside")])
