"""`grammar train`, `parse`, `noise` and `accuracy`."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from eval_ud.cli.grammar_options import Layout, TextLayout
from eval_ud.cli.options import AsJson, Force, OneVersion, OutFile, SkipErrors
from eval_ud.cli.output import print_blocks, print_json, print_raw, print_text
from eval_ud.errors import InputError
from eval_ud.report.blocks import table
from eval_ud.saving import Saver

if TYPE_CHECKING:
    from eval_ud.grammar.raw.noise import Noised
    from eval_ud.treebank import Sentence

UniMorphFile = Annotated[
    Path | None,
    typer.Option("--unimorph", metavar="FILE", help="Draw noise from it, not from the treebank."),
]
Seed = Annotated[int, typer.Option(metavar="N", help="Seeds the noise.")]
PartOptions = Annotated[
    str, typer.Option(metavar="A=1;B=2", help="UDPipe's own options.", show_default=False)
]


def train(
    treebank: OneVersion,
    out: OutFile,
    robust: Annotated[bool, typer.Option("--robust", help="Train on a noisy copy too.")] = False,
    unimorph: UniMorphFile = None,
    seed: Seed = 0,
    heldout: Annotated[
        str | None, typer.Option(metavar="TREEBANK", help="Keep the pass that does best on this.")
    ] = None,
    epochs: Annotated[int, typer.Option(metavar="N", min=1, help="Passes over the data.")] = 5,
    tokenizer_options: PartOptions = "",
    tagger_options: PartOptions = "",
    parser_options: PartOptions = "",
    force: Force = False,
    skip_errors: SkipErrors = False,
) -> None:
    """Train a UDPipe model on a treebank. --unimorph implies --robust."""
    from eval_ud.grammar.raw import training
    from eval_ud.treebank import read

    source = read(treebank, skip_errors=skip_errors)
    Saver(force, *source.files.values(), heldout, unimorph).check(out)
    whole = source.sentences
    sentences = training.trainable(whole)
    copies = _noised(sentences, unimorph, seed) if robust or unimorph else []
    clean = training.trainable(read(heldout, skip_errors=skip_errors).sentences) if heldout else []
    recipe = training.Recipe(
        epochs=epochs, tokenizer=tokenizer_options, tagger=tagger_options, parser=parser_options
    )
    training.train(sentences, out, recipe, noisy=copies, heldout=clean)
    lines = [f"Wrote {out}, trained on {len(sentences):,} sentences."]
    if copies:
        lines.append(f"It also saw a copy with {_changes(copies)}.")
    if lost := len(whole) - len(sentences):
        lines.append(f"Left out {lost:,} sentences that lack words, tags or a whole tree.")
    print_text(" ".join(lines))


def parse(
    source: Annotated[
        str, typer.Argument(metavar="TEXT", help="A text file, or CoNLL-U to parse anew.")
    ],
    parser: Annotated[Path, typer.Option(metavar="FILE", help="A UDPipe model.")],
    layout: TextLayout = Layout.LINES,
) -> None:
    """Print a text as the parser analyses it, in CoNLL-U."""
    from eval_ud.grammar.raw.inputs import read_input
    from eval_ud.grammar.raw.parser import Parser
    from eval_ud.grammar.raw.writing import to_conllu

    sentences, _ = read_input(source, Parser(parser), layout, keep_trees=False)
    print_raw("".join(to_conllu(sentence) for sentence in sentences if sentence.words))


def noise(
    treebank: OneVersion,
    out: OutFile,
    rate: Annotated[
        float,
        typer.Option(metavar="SHARE", help="Change this share of the sentences that allow it."),
    ] = 1,
    per_word: Annotated[
        bool, typer.Option("--per-word", help="Take --rate as a share of the words that allow it.")
    ] = False,
    unimorph: UniMorphFile = None,
    seed: Seed = 0,
    force: Force = False,
    skip_errors: SkipErrors = False,
) -> None:
    """Write a copy with one wrongly inflected word a sentence: CoNLL-U, or text if named .txt."""
    from eval_ud.treebank import read

    source = read(treebank, skip_errors=skip_errors)
    copies = _noised(source.sentences, unimorph, seed, rate, per_word)
    as_text = out.name.lower().endswith((".txt", ".txt.gz"))
    text = "".join(f"{copy.sentence.text}\n" if as_text else copy.conllu() for copy in copies)
    Saver(force, *source.files.values(), unimorph).save({out: text})
    print_text(f"Wrote {out} with {_changes(copies)}.")


def accuracy(
    treebank: OneVersion,
    parsers: Annotated[
        list[Path], typer.Option("--parser", metavar="FILE", help="A model. Repeat to compare.")
    ],
    unimorph: UniMorphFile = None,
    seed: Seed = 0,
    skip_errors: SkipErrors = False,
    as_json: AsJson = False,
) -> None:
    """Measure parsers on a held-out treebank and on a noisy copy of it, given the words."""
    from eval_ud.grammar.raw.accuracy import accuracy as measure
    from eval_ud.grammar.raw.parser import Parser
    from eval_ud.treebank import read

    models = {str(path): Parser(path) for path in parsers}
    clean = [each for each in read(treebank, skip_errors=skip_errors).sentences if not each.masked]
    if not clean:
        raise InputError(
            treebank, None, "has no words to parse: every FORM is _. Merge the text in."
        )
    sets: dict[str, Sequence[Sentence | Noised]] = {
        "clean": clean,
        "noisy": _noised(clean, unimorph, seed),
    }
    rows = [
        {"parser": name, "data": data, **asdict(measure(model, gold))}
        for data, gold in sets.items()
        for name, model in models.items()
    ]
    if as_json:
        print_json({"accuracy": rows})
    else:
        print_blocks(table("Accuracy", rows))


def _noised(
    sentences: Sequence["Sentence"],
    unimorph: Path | None,
    seed: int,
    rate: float = 1,
    per_word: bool = False,
) -> list["Noised"]:
    from eval_ud.grammar.raw.noise import add_noise
    from eval_ud.grammar.raw.paradigms import OwnParadigms, Paradigms
    from eval_ud.grammar.raw.unimorph import UniMorph

    paradigms: Paradigms
    if unimorph:
        paradigms = UniMorph(unimorph, {w.lemma for sentence in sentences for w in sentence.words})
    else:
        paradigms = OwnParadigms(sentences)
    return add_noise(sentences, paradigms, seed, rate, per_word=per_word)


def _changes(copies: Sequence["Noised"]) -> str:
    changed = [len(copy.changes) for copy in copies if copy.changes]
    return f"{sum(changed):,} changed words in {len(changed):,} of {len(copies):,} sentences"
