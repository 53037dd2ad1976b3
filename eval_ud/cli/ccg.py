"""The `ccg` group, and `ccg prove`."""

from typing import Annotated, Any

import typer

from eval_ud.cli import linker, projection
from eval_ud.cli.options import AsJson
from eval_ud.cli.output import print_blocks, print_json
from eval_ud.plurals import counted
from eval_ud.report.blocks import Block, Bullets, Paragraph, Table

app = typer.Typer(no_args_is_help=True, help="Prove sequents, link proof nets and project trees.")
app.command()(projection.project)
app.add_typer(linker.app, name="link")


@app.command()
def prove(
    sequent: Annotated[
        list[str], typer.Argument(metavar="SEQUENT", help=r"Such as 'NP, (S\NP)/NP, NP => S'.")
    ],
    empty_antecedents: Annotated[
        bool, typer.Option("--empty-antecedents", help="Use L*, which allows empty antecedents.")
    ] = False,
    limit: Annotated[int, typer.Option(metavar="N", min=0, help="The readings to list.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Decide a Lambek sequent, and count and list its readings."""
    from eval_ud.ccg.nets import Sequent
    from eval_ud.ccg.nets.explanation import explain

    found = explain(Sequent.parse(" ".join(sequent)), empty_antecedents, limit)
    if as_json:
        print_json(found)
    else:
        print_blocks(_proof(found))


def _proof(found: dict[str, Any]) -> list[Block]:
    readings, listed = found["readings"], found["linkages"]
    if readings:
        outcome = f"Provable in {found['calculus']}: {counted(readings, 'reading')}."
    else:
        outcome = f"{found['status'].capitalize()} in {found['calculus']}: {found['reason']}."
    atoms = " ".join(f"{number}:{atom}" for number, atom in enumerate(found["atoms"]))
    blocks: list[Block] = [
        Paragraph(outcome, "headline"),
        Paragraph(f"{found['sequent']}\n{atoms}"),
    ]
    if listed:
        title = "Linkages" if len(listed) == readings else f"The first {len(listed):,} linkages"
        blocks.append(Bullets(title, listed))
    if rejected := found["rejected"]:
        rows = [(each["linkages"], each["conditions"], each["meaning"]) for each in rejected]
        blocks.append(Table("Planar linkages that fail", ("Linkages", "Fail", "Because"), rows))
    return blocks
