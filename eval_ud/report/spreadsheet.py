"""CSV in which text stays text when a spreadsheet opens it."""

from collections.abc import Iterable, Sequence

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def to_csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Text is always quoted, so that no locale's separator can start a cell inside it."""
    # The csv module copies text letter by letter, which takes several times as long.
    lines = [",".join(columns), *(",".join(map(_cell, row)) for row in rows), ""]
    return "\n".join(lines)


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return str(value)
    text = "" if value is None else str(value).replace('"', '""')
    return f'"\'{text}"' if text.startswith(_FORMULA_STARTS) else f'"{text}"'
