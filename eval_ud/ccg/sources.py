"""Finds the CCG files of a folder, and reads their derivations."""

import re
from os import PathLike
from pathlib import Path

from eval_ud.ccg.derivation import Derivation
from eval_ud.ccg.formats import detect, entries
from eval_ud.errors import InputError
from eval_ud.files import read_normalized, read_text

# Documents and scripts may quote a tree, so their content is not asked.
_NOT_TREES = re.compile(
    r"^(\.|(readme|licen[cs]e|notice|copying|changelog|changes|contributing|makefile)(?![a-z]))"
    r"|(\.(md|rst|html?|tex|pdf|py|sh|hs|js|ipynb|jsonl?|ya?ml|toml|[ct]sv|xsl|css"
    r"|png|jpe?g|svg|zip|tgz|tar|bak|orig)|~)$"
)


def may_hold_trees(name: str) -> bool:
    """Whether a file of this name is worth a look when its folder is read."""
    return not _NOT_TREES.search(name.lower().removesuffix(".gz"))


def files_in(folder: Path) -> list[Path]:
    """The CCG files directly in a folder, in name order.

    A file that is named like one of them is listed whatever it holds, so that damage to it is
    reported instead of passed over.
    """
    known: list[Path] = []
    unknown: dict[Path, InputError | None] = {}
    for path in without_archives(sorted(folder.iterdir())):
        if may_hold_trees(path.name) and (path.is_file() or not path.exists()):
            try:
                if detect(read_text(path)):
                    known.append(path)
                else:
                    unknown[path] = None
            except InputError as error:
                unknown[path] = error
    if not known and (failure := next(filter(None, unknown.values()), None)):
        raise failure
    kinds = set(map(_suffix, known)) - {"", ".txt"}
    # Notes are named .txt too, but one that cannot be read may as well hold trees.
    damaged = (
        path
        for path, error in unknown.items()
        if _suffix(path) in kinds or (error and _suffix(path) == ".txt")
    )
    return sorted([*known, *damaged])


def without_archives(files: list[Path]) -> list[Path]:
    """The files, less any `.gz` that unpacking left beside its content."""
    listed = set(files)
    return [path for path in files if path.suffix != ".gz" or path.with_suffix("") not in listed]


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read(place: str | PathLike[str]) -> list[Derivation]:
    """The sentences of a file or a folder, with or without a parse. A broken tree raises."""
    found: list[Derivation] = []
    for path in files_in(Path(place)) if Path(place).is_dir() else [Path(place)]:
        for entry in entries(str(path), read_normalized(path)):
            if not isinstance(entry, Derivation):
                raise InputError(entry.file, entry.line, entry.cause)
            found.append(entry)
    if not found:
        raise InputError(place, None, "holds no CCG derivation that can be read.")
    return found
