"""`ccg link train`, `evaluate` and `predict`."""

from collections import Counter
from dataclasses import asdict, astuple
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from eval_ud.ccg.linker.settings import DESCRIPTION, WEIGHTS, Enhancements, Training
from eval_ud.cli.grammar_options import check_free
from eval_ud.cli.options import AsJson
from eval_ud.cli.output import print_blocks, print_json, print_text
from eval_ud.errors import EvalUDError, needs_extra
from eval_ud.report.blocks import Paragraph, Table

if TYPE_CHECKING:
    from eval_ud.ccg.linker.model import Linker
    from eval_ud.ccg.nets import Net
    from eval_ud.treebank import Sentence

app = typer.Typer(no_args_is_help=True, help="Choose among a sentence's proof nets.")

Treebanks = Annotated[
    list[str], typer.Argument(metavar="TREEBANK...", help="CCG files, or folders of them.")
]
SkipErrors = Annotated[
    bool, typer.Option("--skip-errors", help="Leave out sentences that cannot be read.")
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
    nets, left_out = _usable(treebanks, skip_errors, gold="nll" in training.losses)
    out.mkdir(parents=True, exist_ok=True)
    for name in (DESCRIPTION, WEIGHTS):
        check_free(out / name, force)
    with needs_extra("local", "The neural linker"):
        from eval_ud.ccg.linker.training import train as fit
    fit(nets, training).save(out)
    if as_json:
        print_json({"out": str(out), "sentences": len(nets), "left_out": left_out})
    else:
        print_text(f"Trained on {_counted(nets, left_out)}. The linker is in {out}.")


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

    gold, left_out = _usable(treebanks, skip_errors, gold=True)
    network = evaluation.evaluate(gold, _load(folder).scores(gold), k)
    baselines = evaluation.baselines(gold)
    if as_json:
        others = {name.replace(" ", "_"): asdict(each) for name, each in baselines.items()}
        counts = {"k": k, "sentences": len(gold), "left_out": left_out}
        print_json(asdict(network) | counts | {"baselines": others})
        return
    methods = {f"network, k = {k}": network, **baselines}
    rows = [(name, *(f"{x:.1f}" for x in astuple(each))) for name, each in methods.items()]
    columns = "Method", "Link", "Sentence", "Coverage"
    print_blocks([Table(f"Accuracy on {_counted(gold, left_out)}", columns, rows)])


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
    from eval_ud.ccg.linker import prediction

    weighted = (Path(places[0]) / DESCRIPTION).exists()
    if weighted and len(places) == 1:
        raise EvalUDError(f"{places[0]} is a linker. Name a treebank after it.")
    sentences, nets = _read(places[weighted:], skip_errors)
    readings = prediction.predict(nets, _load(Path(places[0])) if weighted else None)
    found = [_record(s, *reading) for s, reading in zip(sentences, readings, strict=True)]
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


def _record(sentence: "Sentence", net: "Net", readings: int | None) -> dict[str, Any]:
    from eval_ud.ccg.nets import write_linkage

    atoms = iter(net.frame.signed() if net.unfolded else ())
    return {
        "file": sentence.file,
        "line": sentence.line,
        "sent_id": sentence.name,
        "text": sentence.text,
        "status": str(net.status),
        "reason": net.reason,
        "readings": readings,
        "words": [
            {"form": row.form, "category": row.category, "atoms": [next(atoms) for _ in row.atoms]}
            for row in net.rows
        ],
        "linkage": write_linkage(net.linkage),
    }


def _why(record: dict[str, Any]) -> str:
    return f"{record['status']}: {record['reason']}"


def _load(folder: Path) -> "Linker":
    with needs_extra("local", "The neural linker"):
        from eval_ud.ccg.linker.model import Linker
    return Linker.load(folder)


def _read(places: list[str], skip_errors: bool) -> tuple[list["Sentence"], list["Net"]]:
    from eval_ud.checks.proof_net import net_of
    from eval_ud.errors import InputError
    from eval_ud.progress import progress
    from eval_ud.treebank import read

    sentences: list[Sentence] = []
    for place in dict.fromkeys(places):
        treebank = read(place, skip_errors=skip_errors)
        if not treebank.coverage.get("ccg"):
            raise InputError(place, None, "has no CCG derivations and no MISC item `CCG`.")
        sentences += treebank.sentences
    nets = []
    with progress("Building proof nets", len(sentences)) as advance:
        for sentence in sentences:
            nets.append(net_of(sentence))
            advance(1)
    return sentences, nets


def _usable(places: list[str], skip_errors: bool, gold: bool) -> tuple[list["Net"], dict[str, int]]:
    """The nets to learn from or to test on, and how many others there are of each kind."""
    from eval_ud.ccg.nets import MAX_ATOMS, Status

    usable, left_out = [], Counter[str]()
    for net in _read(places, skip_errors)[1]:
        if net.status not in (Status.VALID, Status.PROVABLE):
            left_out[str(net.status)] += 1
        elif gold and net.status is Status.PROVABLE:
            left_out["without a tree"] += 1
        elif len(net.frame.names) > MAX_ATOMS:
            left_out[f"over {MAX_ATOMS} atoms"] += 1
        else:
            usable.append(net)
    if not usable:
        advice = " Gold links come from trees. `train --losses l1,l2,l3` needs none."
        raise EvalUDError(
            f"Found {_counted(usable, left_out)} to use." + advice * ("without a tree" in left_out)
        )
    return usable, dict(left_out)


def _counted(nets: list["Net"], left_out: dict[str, int]) -> str:
    others = ", ".join(f"{count:,} {kind}" for kind, count in left_out.items())
    return f"{len(nets):,} sentence{'s' * (len(nets) != 1)}" + f" (left out: {others})" * bool(
        others
    )
