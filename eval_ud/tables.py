"""Reads a user's table, typed by hand or saved by a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from eval_ud.errors import InputError
from eval_ud.files import read_normalized

Row = tuple[int, list[str]]

# On a tie the earlier one wins: decimal commas stand inside cells that semicolons separate.
_DELIMITERS = "\t;,"
_SAMPLE = 200  # The lines from which the delimiter is told.
_QUOTED = re.compile(r'"[^"]*"')
_EXCEL_HINT = re.compile(r'\A"?sep=([\t;,])"?$', re.MULTILINE)


def read_rows(path: Path) -> Iterator[Row]:
    """Each row that is not empty, as its first line's number and its cells, stripped and in NFC.

    Tabs, semicolons or commas separate the cells. Empty cells at the end of a row are dropped,
    and so are empty columns. A header, if there is one, is a row like any other.
    """
    text = read_normalized(path)
    hint = _EXCEL_HINT.match(text)
    text = text[hint.end() :] if hint else text
    delimiter = hint[1] if hint else _delimiter(text)
    try:
        rows = list(_rows(path, text, delimiter, csv.QUOTE_MINIMAL))
    except InputError:
        if delimiter != "\t":
            raise
        # Programs other than spreadsheets write tab-separated text without quoting it.
        rows = list(_rows(path, text, delimiter, csv.QUOTE_NONE))
    used = {place for _, cells in rows for place, cell in enumerate(cells) if cell}
    return ((line, [cell for at, cell in enumerate(cells) if at in used]) for line, cells in rows)


def _delimiter(text: str) -> str:
    """The delimiter that the most lines have outside quotes."""
    lines = [
        _QUOTED.sub("q", line).strip() for line in text.lstrip().split("\n", _SAMPLE)[:_SAMPLE]
    ]
    return max(_DELIMITERS, key=lambda mark: sum(mark in line for line in lines))


def _rows(path: Path, text: str, delimiter: str, quoting: Literal[0, 3]) -> Iterator[Row]:
    # The csv module takes a space after a closing quote for a fault.
    text = re.sub(f'" +(?={delimiter}|$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = f"this row cannot be split into cells ({error}). Is a quote left open?"
        raise InputError(path, line, cause) from error
