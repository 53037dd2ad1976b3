"""Reads what is to be scored: a treebank, or a text that needs a parser."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from eval_ud.errors import InputError
from eval_ud.files import read_text
from eval_ud.grammar.raw.parser import Parser, Passage
from eval_ud.treebank import Sentence, read

_WORD_LINE = re.compile(r"^\d+(?:-\d+)?\t[^\t\n]+\t[^\t\n]*\t", re.MULTILINE)


def read_input(
    place: str,
    parser: Parser | None,
    layout: str = "lines",
    skip_errors: bool = False,
    *,
    keep_trees: bool = True,
) -> tuple[Sequence[Sentence], str | None]:
    """The sentences of a treebank or of a text file, told apart by content, and their language."""
    path = Path(place).expanduser()
    if path.is_file() and ".conll" not in path.name.lower():
        text = read_text(path)
        if not text.strip():
            raise InputError(place, None, "is empty.")
        if not _WORD_LINE.search(text):
            if parser is None:
                raise InputError(place, None, "is not CoNLL-U. For raw text, give --parser.")
            return parser.parse(place, list(_passages(text, layout)), layout), None
    treebank = read(place, skip_errors=skip_errors)
    if not (keep_trees and treebank.coverage["deps"]):
        if parser is None:
            raise InputError(place, None, "has no dependency trees. To parse it, give --parser.")
        return parser.annotate(treebank.sentences), treebank.language
    return treebank.sentences, treebank.language


def _passages(text: str, layout: str) -> Iterator[Passage]:
    """The lines that are not blank; in running text, the paragraphs."""
    for filled, group in groupby(enumerate(text.split("\n"), 1), lambda row: bool(row[1].strip())):
        lines = list(group)
        if filled and layout == "running":
            yield lines[0][0], " ".join(line for _, line in lines)
        elif filled:
            yield from lines
