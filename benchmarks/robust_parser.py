"""The plain against the robust parser, both trained on German-GSD r2.16 dev.

It takes about six CPU minutes. Given a folder as its argument, it keeps the models there, and
uses those that it finds.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import DATA, row, table

from eval_ud.files import write_file
from eval_ud.grammar import Census, extract
from eval_ud.grammar.raw import m2
from eval_ud.grammar.raw.accuracy import accuracy
from eval_ud.grammar.raw.identification import identify
from eval_ud.grammar.raw.noise import add_noise
from eval_ud.grammar.raw.paradigms import OwnParadigms
from eval_ud.grammar.raw.parser import Parser
from eval_ud.grammar.raw.systems import compare_systems
from eval_ud.grammar.raw.training import Recipe, train
from eval_ud.treebank import read

GSD = DATA / "ud/German-GSD/r2.16"
RATES = (0, 0.05, 0.1, 0.2)


def show(columns, rows, digits):
    table(*columns)
    for cells in rows:
        row(*(f"{each:.{digits}f}" if isinstance(each, float) else each for each in cells))


def trained(path, sentences, noisy=()):
    if not path.exists():
        train(sentences, path, Recipe(), noisy=noisy)
    return Parser(path)


def accuracy_rows(parsers, test):
    for data, gold in (("clean", test), ("noisy", add_noise(test, OwnParadigms(test)))):
        for name, parser in parsers.items():
            found = accuracy(parser, gold)
            shares = found.upos, found.feats, found.las, found.changed_feats
            yield data, name, *("–" if share is None else 100 * share for share in shares)


def error_rows(parsers, rules):
    for split in ("dev", "test"):
        blocks = m2.read_m2(DATA / f"wellformedness/falko-merlin/fm-{split}.m2")
        for name, parser in parsers.items():
            found = identify(m2.parsed_by(blocks, parser), rules).edges
            yield split, name, found.flags, found.precision, found.recall, found.f(1), found.f(0.5)


def system_rows(parsers, rules, test, folder):
    paradigms, files = OwnParadigms(test), [folder / f"{rate}.txt" for rate in RATES]
    for per in ("words", "sentences"):
        for file, rate in zip(files, RATES, strict=True):
            copies = add_noise(test, paradigms, rate=rate, per_word=per == "words")
            write_file(file, "".join(f"{copy.sentence.text}\n" for copy in copies))
        for name, parser in parsers.items():
            rows = compare_systems(list(map(str, files)), rules, parser)["systems"]
            scores = {each["system"]: each["score"] for each in rows}
            yield per, name, *(scores[str(rate)] for rate in RATES)


def main(models, scratch):
    dev, test = (read(GSD / f"de_gsd-ud-{split}.conllu").sentences for split in ("dev", "test"))
    parsers = {
        "plain": trained(models / "plain.udpipe", dev),
        "robust": trained(models / "robust.udpipe", dev, add_noise(dev, OwnParadigms(dev))),
    }
    rules = extract(Census.of(dev), "de").rules
    columns = "GSD test", "Parser", "UPOS", "FEATS", "LAS", "FEATS of changed words"
    show(columns, accuracy_rows(parsers, test), 1)
    columns = "Falko-MERLIN", "Parser", "Flags", "Precision", "Recall", "F1", "F0.5"
    show(columns, error_rows(parsers, rules), 3)
    columns = "Share of", "Parser", *(f"{rate:.0%}" for rate in RATES)
    show(columns, system_rows(parsers, rules, test, scratch), 4)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(sys.argv[1] if sys.argv[1:] else folder), Path(folder))
