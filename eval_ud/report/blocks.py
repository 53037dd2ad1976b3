"""The parts of a printed report, whatever it is printed as. Their text is never markup."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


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


Block = Paragraph | Bullets | Table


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
