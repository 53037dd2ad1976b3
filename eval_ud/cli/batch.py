"""`batch export` and `batch import`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from eval_ud.cli import options as shared
from eval_ud.cli.ablate import Drops, EachFeature, Models, Prompts
from eval_ud.cli.options import AsJson, Force, MaybeNew, Old, with_options
from eval_ud.cli.output import print_blocks, print_json, print_text
from eval_ud.report.blocks import Bullets
from eval_ud.saving import Saver

app = typer.Typer(no_args_is_help=True, help="Ask through OpenAI batch files, which vLLM runs too.")

_IMPORT_FAULTS = {
    "failed": "failed, and will be asked again",
    "missing": "were exported but have no result",
    "repeated": "came more than once; the first reply counts",
    "unknown": "were not exported from this cache",
}


@app.command()
@with_options(shared.SAMPLE_FROM, *shared.ASKING)
def export(
    old: Old,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The batch file to write.")],
    new: MaybeNew = None,
    models: Models = None,
    prompts: Prompts = None,
    ablate: Annotated[bool, typer.Option("--ablate", help="Export an ablation grid.")] = False,
    drop: Drops = None,
    features: EachFeature = False,
    no_temperature: Annotated[
        bool, typer.Option("--no-temperature", help="Omit it, as reasoning models demand.")
    ] = False,
    force: Force = False,
    as_json: AsJson = False,
    **options: Any,
) -> None:
    """Write the requests of a comparison or an ablation that are not yet cached."""
    from eval_ud import batch, planning

    if ablate or drop or features or new is None:
        grid = {"models": models, "prompts": prompts, "drop": drop, "features": features}
        plan = planning.plan_ablation(old, new, **grid, **options)
    else:
        plan = planning.plan_comparison(old, new, models=models, prompts=prompts, **options)
    files = batch.export(
        plan, out, Saver(force, old, new, *prompts or ()), temperature=not no_temperature
    )
    if as_json:
        print_json({"files": files, "requests": sum(files.values())})
    else:
        written = [f"Wrote {count:,} requests to {file}." for file, count in files.items()]
        print_text("\n".join(written) or "Nothing is left to ask, so no file was written.")


@app.command("import")
def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Output and error files.")],
    as_json: AsJson = False,
) -> None:
    """Put a batch's replies in the cache, so that the run finishes offline."""
    from eval_ud import batch

    found = batch.import_results(files)
    if as_json:
        print_json(found)
        return
    faults = [
        f"{len(found[kind]):,} ids {what}. The first: {found[kind][0]}"
        for kind, what in _IMPORT_FAULTS.items()
        if found[kind]
    ]
    print_blocks([Bullets(f"Imported {found['imported']:,} replies.", faults)])
