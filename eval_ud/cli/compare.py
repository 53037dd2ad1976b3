"""`compare`, `demo`, `score` and `check`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import eval_ud
from eval_ud.cli import options as shared
from eval_ud.cli.options import AsJson, DryRun, Gate, New, Old, OneVersion, Out, Price, with_options
from eval_ud.cli.output import fresh_folder, gated, print_blocks, print_json
from eval_ud.report import summary
from eval_ud.report.blocks import Paragraph

if TYPE_CHECKING:
    from eval_ud.result import Result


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

    out = out or fresh_folder()
    try:
        result = eval_ud.compare(old, new, out=out, **options)
    except NoTextError as error:
        _print(error.result, out, as_json, gate)
        raise
    with gated(gate and not result["gate"]["passed"]):
        _print(result, out, as_json, gate)


@with_options(*shared.COMPARING)
def demo(
    ccg: Annotated[bool, typer.Option("--ccg", help="Take the CCG pair.")] = False,
    out: Out = None,
    as_json: AsJson = False,
    **options: Any,
) -> None:
    """Compare the two bundled versions of a small, model-labelled treebank."""
    sample = eval_ud.SAMPLE / "ccg" if ccg else eval_ud.SAMPLE
    if sample.is_relative_to(Path.cwd()):
        sample = sample.relative_to(Path.cwd())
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
        blocks.append(summary.gate(result.summary))
    print_blocks([*blocks, Paragraph(f"Report: {out / 'report.html'}", "aside")])
