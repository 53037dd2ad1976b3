"""Reads CCG files, telling their format by their content.

A format is a module with `SIGN` and `entries`, and a line in `FORMATS`.
"""

import re
import unicodedata
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Protocol

from eval_ud.ccg.derivation import Derivation
from eval_ud.ccg.formats import abc, auto, candc, curly, jigg, lightblue, prolog
from eval_ud.ccg.formats.building import Entry, Unreadable
from eval_ud.errors import InputError
from eval_ud.files import read_text

__all__ = ["FORMATS", "Unreadable", "detect", "entries", "may_hold_trees", "read"]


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

# Documents and scripts may quote a tree, so their content is not asked.
_NOT_TREES = re.compile(
    r"^(\.|(readme|licen[cs]e|notice|copying|changelog|changes|contributing|makefile)(?![a-z]))"
    r"|(\.(md|rst|html?|tex|pdf|py|sh|hs|js|ipynb|jsonl?|ya?ml|toml|[ct]sv|xsl|css"
    r"|png|jpe?g|svg|zip|tgz|tar|bak|orig)|~)$"
)


def detect(text: str) -> str | None:
    """The name of the text's format; None if it has none of `FORMATS`."""
    return next((name for name, each in FORMATS.items() if each.SIGN.search(text)), None)


def may_hold_trees(name: str) -> bool:
    """Whether a file of this name is worth a look when its folder is read."""
    return not _NOT_TREES.search(name.lower().removesuffix(".gz"))


def entries(file: str, text: str, *, first_parse: bool = False) -> Iterator[Entry]:
    """Each sentence of a file's text, readable or not.

    `first_parse` takes the first of several parses, even where the file marks another.
    """
    if not (name := detect(text)):
        raise InputError(file, None, f"is in none of the CCG formats: {', '.join(FORMATS)}.")
    return FORMATS[name].entries(file, text, first_parse)


def read(
    place: str | PathLike[str], *, first_parse: bool = False, skip_errors: bool = False
) -> list[Derivation]:
    """The sentences of a file, or of the CCG files directly in a folder, in name order.

    A broken tree raises `InputError`, or is left out on request.
    """
    found: list[Derivation] = []
    folder = Path(place).is_dir()
    for path in sorted(Path(place).iterdir()) if folder else [Path(place)]:
        if folder and not (path.is_file() and may_hold_trees(path.name)):
            continue
        text = unicodedata.normalize("NFC", read_text(path))
        if folder and not detect(text):
            continue
        for entry in entries(str(path), text, first_parse=first_parse):
            if isinstance(entry, Derivation):
                found.append(entry)
            elif not skip_errors:
                raise InputError(entry.file, entry.line, entry.cause)
    if not found:
        raise InputError(place, None, "holds no CCG derivation that can be read.")
    return found
