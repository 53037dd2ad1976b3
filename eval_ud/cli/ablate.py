"""`ablate`."""

from enum import StrEnum
from typing import Annotated, Any

import typer

import eval_ud
from eval_ud.cli import options as shared
from eval_ud.cli.options import AsJson, DryRun, MaybeNew, Old, Price, with_options
from eval_ud.cli.output import print_blocks, print_json, print_raw

Models = Annotated[
    list[str] | None, typer.Option("--model", metavar="MODEL", help="A model; repeat for several.")
]
Prompts = Annotated[
    list[str] | None,
    typer.Option("--prompt", metavar="NAME|FILE", help="A prompt; repeat for several."),
]
Drops = Annotated[
    list[str] | None,
    typer.Option(
        "--drop",
        metavar="LIST",
        help="Layers or features to drop together; repeat for several. "
        "By default each layer but the lemmas, in turn.",
    ),
]
EachFeature = Annotated[bool, typer.Option("--features", help="Also drop each feature in turn.")]


class Format(StrEnum):
    table = "table"
    csv = "csv"
    latex = "latex"


@with_options(*shared.ASKING)
def ablate(
    old: Old,
    new: MaybeNew = None,
    models: Models = None,
    prompts: Prompts = None,
    drop: Drops = None,
    features: EachFeature = False,
    measure: Annotated[str, typer.Option(metavar="KEY", help="The measure to judge by.")] = "token",
    form: Annotated[Format, typer.Option("--format", help="How to print.")] = Format.table,
    as_json: AsJson = False,
    dry_run: DryRun = False,
    price: Price = None,
    **options: Any,
) -> None:
    """Measure what each layer or feature is worth, for each model and prompt."""
    options |= {"models": models, "prompts": prompts, "drop": drop, "features": features}
    if dry_run:
        from eval_ud.cli.planning import print_estimate
        from eval_ud.planning import plan_ablation

        print_estimate(plan_ablation(old, new, **options), price, as_json)
        return
    ablation = eval_ud.ablate(old, new, measure=measure, **options)
    if as_json:
        print_json(ablation.to_dict())
    elif form == Format.table:
        print_blocks(ablation.blocks())
    else:
        print_raw(ablation.to_csv() if form == Format.csv else ablation.to_latex())
