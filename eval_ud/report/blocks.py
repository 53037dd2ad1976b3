"""The parts of a printed report, whatever it is printed as. Their text is never markup."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

AXIS = "← old better · new better →"  # The title of a column of plots.
OUTCOME_COLUMNS = ("Favours", "Verdict", "Validity")  # Their cells are set off by colour.

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_NUMERIC = re.compile(r"[-+–<\d.,% ]*( to [-+\d.]+)?")


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    role: Literal["plain", "headline", "aside"] = "plain"


@dataclass(frozen=True, slots=True)
class Bullets:
    title: str
    items: Sequence[str]


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]

    def numeric(self) -> list[bool]:
        """For each column, whether it holds figures alone, which are set flush right."""
        places = range(len(self.columns))
        return [all(_NUMERIC.fullmatch(cell(row[at])) for row in self.rows) for at in places]


Block = Paragraph | Bullets | Table


def table(title: str, rows: Sequence[Mapping[str, Any]]) -> list[Block]:
    """Flat objects with equal keys as a table; nothing if there are none."""
    if not rows:
        return []
    columns = [key.replace("_", " ") for key in rows[0]]
    return [Table(title, columns, [list(row.values()) for row in rows])]


def bullets(title: str, items: Sequence[str]) -> list[Block]:
    return [Bullets(title, items)] if items else []


def harmless(text: str) -> str:
    """The text with the characters that command a terminal, or reorder a line, as escapes."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def cell(value: object) -> str:
    """A value as a table shows it."""
    if value is None:
        return "–"
    if isinstance(value, float):
        return f"{value:.4f}" if abs(value) <= 1 else f"{value:,.2f}"
    return f"{value:,}" if type(value) is int else str(value)


def interval(ci: Sequence[float]) -> str:
    return f"{ci[0]:+.2f} to {ci[1]:+.2f}"


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"
