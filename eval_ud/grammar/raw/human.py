"""Reads a table of human scores: `system`, `score` and optionally `group`."""

import math
from pathlib import Path

from eval_ud.errors import InputError
from eval_ud.tables import Row, read_rows

_COLUMNS = ("system", "score", "group")


def read_human_scores(path: Path) -> dict[str, dict[str, float]]:
    """For each group, each system's score. Without that column, the one group is named ""."""
    columns, rows = _header(path, list(read_rows(path)))
    groups: dict[str, dict[str, float]] = {}
    for line, cells in rows:
        if len(cells) > len(columns):
            cause = (
                f"expected {len(columns)} cells, found {len(cells)}. "
                "Name every column in a header, and quote a number that has a decimal comma."
            )
            raise InputError(path, line, cause)
        named = dict(zip(columns, cells, strict=False))
        system, score, group = (named.get(column, "") for column in _COLUMNS)
        scores = groups.setdefault(group, {})
        if not system or system in scores:
            cause = f"a second score for {system}." if system else "the system's name is empty."
            raise InputError(path, line, cause)
        scores[system] = _number(path, line, score)
    if not groups:
        raise InputError(path, None, "holds no score.")
    return groups


def _header(path: Path, rows: list[Row]) -> tuple[list[str], list[Row]]:
    """The columns' names and the rows below them. Two columns need no header."""
    for place, (line, cells) in enumerate(rows):
        names = [cell.lower() for cell in cells]
        if {"system", "score"} <= set(names):
            if repeated := [name for name in _COLUMNS if names.count(name) > 1]:
                raise InputError(path, line, f"two columns are named {repeated[0]}.")
            return names, rows[place + 1 :]
    return list(_COLUMNS[:2]), rows


def _number(path: Path, line: int, cell: str) -> float:
    try:
        number = float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        cause = (
            f"expected a score such as 0.25, found {cell[:40]!r}. "
            "A header must name the columns system and score."
        )
        raise InputError(path, line, cause)
    return number
