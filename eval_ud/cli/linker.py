"""`ccg link train`, `evaluate` and `predict`."""

from dataclasses import asdict, astuple
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from eval_ud.ccg.linker.settings import DESCRIPTION, WEIGHTS, Enhancements, Training
from eval_ud.cli.options import AsJson, SkipErrors
from eval_ud.cli.output import print_blocks, print_json, print_text
from eval_ud.errors import EvalUDError, needs_extra
from eval_ud.report.blocks import Paragraph, Table
from eval_ud.saving import Saver

if TYPE_CHECKING:
    from eval_ud.ccg.linker.model import Linker

app = typer.Typer(no_args_is_help=True, help="Choose among a sentence's proof nets.")

Treebanks = Annotated[
    list[str], typer.Argument(metavar="TREEBANK...", help="CCG files, or folders of them.")
]


@app.command()
def train(
    treebanks: Treebanks,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the weights.")],
    losses: Annotated[
        str, typer.Option(metavar="LIST", help="Of nll,l1,l2,l3. Only nll needs gold links.")
    ] = "nll",
    word_filter: Annotated[bool, typer.Option(help="Forbid links inside one word.")] = True,
    planar_filter: Annotated[bool, typer.Option(help="Forbid links that must cross.")] = True,
    edges: Annotated[bool, typer.Option(help="Show attention the frame's edges.")] = True,
    planarity_penalty: Annotated[bool, typer.Option(help="Mark down crossing links.")] = True,
    epochs: Annotated[int, typer.Option(metavar="N", help="Passes over the data.")] = 20,
    seed: Annotated[int, typer.Option(metavar="N", min=0, max=2**32, help="Seeds the run.")] = 0,
    force: Annotated[bool, typer.Option("--force", help="Replace a linker in DIR.")] = False,
    skip_errors: SkipErrors = False,
    as_json: AsJson = False,
) -> None:
    """Train a linker on the sentences that have a valid proof net."""
    from eval_ud.linking import usable
    from eval_ud.treebank.layers import split_list

    training = Training(
        enhancements=Enhancements(
            word_filter=word_filter,
            planar_filter=planar_filter,
            edges=edges,
            planarity_penalty=planarity_penalty,
        ),
        losses=tuple(dict.fromkeys(split_list(losses.lower()))),
        epochs=epochs,
        seed=seed,
    )
    found = usable(treebanks, skip_errors, gold="nll" in training.losses)
    out.mkdir(parents=True, exist_ok=True)
    for name in (DESCRIPTION, WEIGHTS):
        Saver(force).check(out / name)
    with needs_extra("local", "The neural linker"):
        from eval_ud.ccg.linker.training import train as fit
    fit(found.nets, training).save(out)
    if as_json:
        print_json({"out": str(out)} | found.as_json())
    else:
        print_text(f"Trained on {found}. The linker is in {out}.")


@app.command()
def evaluate(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A trained linker.")],
    treebanks: Treebanks,
    k: Annotated[
        int, typer.Option("--k", "-k", metavar="N", min=1, help="Take the first valid of N best.")
    ] = 1,
    skip_errors: SkipErrors = False,
    as_json: AsJson = False,
) -> None:
    """Score a linker against the links of gold derivations, beside three baselines."""
    from eval_ud.ccg.linker import evaluation
    from eval_ud.linking import usable

    gold = usable(treebanks, skip_errors, gold=True)
    network = evaluation.evaluate(gold.nets, _load(folder).scores(gold.nets), k)
    baselines = evaluation.baselines(gold.nets)
    if as_json:
        others = {name.replace(" ", "_"): asdict(each) for name, each in baselines.items()}
        print_json(asdict(network) | {"k": k} | gold.as_json() | {"baselines": others})
        return
    methods = {f"network, k = {k}": network, **baselines}
    rows = [(name, *(f"{x:.1f}" for x in astuple(each))) for name, each in methods.items()]
    columns = "Method", "Link", "Sentence", "Coverage"
    print_blocks([Table(f"Accuracy on {gold}", columns, rows)])


@app.command()
def predict(
    places: Annotated[
        list[str],
        typer.Argument(
            metavar="[DIR] TREEBANK...",
            help="A trained linker, if any; then CCG files, or CoNLL-U with the MISC item CCG.",
        ),
    ],
    skip_errors: SkipErrors = False,
    as_json: AsJson = False,
) -> None:
    """Give each sentence its likeliest valid reading or, without DIR, its shortest."""
    from eval_ud.linking import link

    weighted = (Path(places[0]) / DESCRIPTION).exists()
    if weighted and len(places) == 1:
        raise EvalUDError(f"{places[0]} is a linker. Name a treebank after it.")
    found = link(places[weighted:], skip_errors, _load(Path(places[0])) if weighted else None)
    method = "likeliest" if weighted else "shortest"
    if as_json:
        print_json({"method": method, "sentences": found})
        return
    linked = sum(bool(each["linkage"]) for each in found)
    rows = [
        (each["sent_id"], each["text"], each["readings"], each["linkage"] or _why(each))
        for each in found
    ]
    headline = f"The {method} valid reading of {linked:,} of {len(found):,} sentences."
    columns = "Sentence", "Text", "Readings", "Links"
    print_blocks([Paragraph(headline, "headline"), Table("", columns, rows)])


def _why(record: dict[str, Any]) -> str:
    return f"{record['status']}: {record['reason']}"


def _load(folder: Path) -> "Linker":
    with needs_extra("local", "The neural linker"):
        from eval_ud.ccg.linker.model import Linker
    return Linker.load(folder)
