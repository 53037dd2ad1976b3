"""Reads CCG files, telling their format by their content.

A format is a module with `SIGN` and `entries`, and a line in `FORMATS`.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Protocol

from eval_ud.ccg.derivation import Derivation
from eval_ud.ccg.formats import abc, auto, candc, curly, jigg, lightblue, prolog
from eval_ud.ccg.formats.building import Entry
from eval_ud.errors import InputError
from eval_ud.files import read_text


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
    for entry in FORMATS[name].entries(file, text, first_parse):
        yield replace(entry, format=name) if isinstance(entry, Derivation) else entry


def files_in(folder: Path) -> list[Path]:
    """The CCG files directly in a folder, in name order.

    A file that is named like one of them is listed whatever it holds, so that damage to it is
    reported instead of passed over.
    """
    known: list[Path] = []
    unknown: dict[Path, InputError | None] = {}
    for path in without_archives(sorted(folder.iterdir())):
        if may_hold_trees(path.name) and path.is_file():
            try:
                if detect(text := read_text(path)):
                    known.append(path)
                elif text.strip():
                    unknown[path] = None
            except InputError as error:
                unknown[path] = error
    if not known and (failure := next(filter(None, unknown.values()), None)):
        raise failure
    kinds = set(map(_suffix, known)) - {"", ".txt"}
    return sorted([*known, *(path for path in unknown if _suffix(path) in kinds)])


def without_archives(files: list[Path]) -> list[Path]:
    """The files, less any `.gz` that unpacking left beside its content."""
    listed = set(files)
    return [path for path in files if path.suffix != ".gz" or path.with_suffix("") not in listed]


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read(
    place: str | PathLike[str], *, first_parse: bool = False, skip_errors: bool = False
) -> list[Derivation]:
    """The sentences of a file, or of the CCG files directly in a folder.

    A broken tree raises `InputError`, or is left out on request.
    """
    found: list[Derivation] = []
    for path in files_in(Path(place)) if Path(place).is_dir() else [Path(place)]:
        text = unicodedata.normalize("NFC", read_text(path))
        for entry in entries(str(path), text, first_parse=first_parse):
            if isinstance(entry, Derivation):
                found.append(entry)
            elif not skip_errors:
                raise InputError(entry.file, entry.line, entry.cause)
    if not found:
        raise InputError(place, None, "holds no CCG derivation that can be read.")
    return found
