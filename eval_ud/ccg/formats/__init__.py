"""Reads CCG files, telling their format by their content.

A format is a module with `SIGN` and `entries`, and a line in `FORMATS`.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Protocol

from eval_ud.ccg.derivation import Derivation
from eval_ud.ccg.formats import abc, auto, candc, curly, jigg, lightblue, prolog
from eval_ud.ccg.formats.building import Entry
from eval_ud.errors import InputError


class Format(Protocol):
    SIGN: re.Pattern[str]  # What the text of such a file holds.

    def entries(self, file: str, text: str, first_parse: bool) -> Iterator[Entry]: ...


# In the order in which they are tried.
FORMATS: dict[str, Format] = {
    "C&C XML": candc,
    "Jigg XML": jigg,
    "Prolog": prolog,
    "AUTO": auto,
    "ABC": abc,
    "lightblue": lightblue,
    "curly braces": curly,
}


def detect(text: str) -> str | None:
    """The name of the text's format; None if it has none of `FORMATS`."""
    return next((name for name, each in FORMATS.items() if each.SIGN.search(text)), None)


def entries(file: str, text: str, *, first_parse: bool = False) -> Iterator[Entry]:
    """Each sentence of a file's text, readable or not.

    `first_parse` takes the first of several parses, even where the file marks another.
    """
    if not (name := detect(text)):
        raise InputError(file, None, f"is in none of the CCG formats: {', '.join(FORMATS)}.")
    for entry in FORMATS[name].entries(file, text, first_parse):
        yield replace(entry, format=name) if isinstance(entry, Derivation) else entry
