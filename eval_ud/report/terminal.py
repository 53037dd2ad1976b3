"""Prints blocks on a terminal."""

import re
from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from eval_ud.report.blocks import Block, Bullets, Paragraph, Table, cell

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_NUMERIC = re.compile(r"[-+–<\d.,% ]*( to [-+\d.]+)?")
_STYLES = {"plain": "", "headline": "bold", "aside": "dim"}
_FAVOURS = {"new": "green", "old": "red"}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with 1, which means a failed gate.


def harmless(text: str) -> str:
    """The text with the characters that command a terminal written as escapes."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def show(blocks: Iterable[Block]) -> None:
    console = _Console(highlight=False)
    if not console.is_terminal:
        console.width = 10_000  # A file or a pipe has no edge to wrap at.
    for number, block in enumerate(blocks):
        if number:
            console.print()
        if isinstance(block, Paragraph):
            console.print(Text(harmless(block.text), _STYLES[block.role]))
            continue
        if block.title:
            console.print(Text(harmless(block.title), "bold"))
        if isinstance(block, Bullets):
            for item in block.items:
                console.print(Text(f"• {harmless(item)}"))
        else:
            console.print(_table(block))


def _table(table: Table) -> RichTable:
    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="dim")
    rows = [[harmless(cell(value)) for value in row] for row in table.rows]
    for place, name in enumerate(table.columns):
        numeric = all(_NUMERIC.fullmatch(row[place]) for row in rows)
        drawn.add_column(
            Text(harmless(name)), justify="right" if numeric else "left", overflow="fold"
        )
    for row in rows:
        drawn.add_row(
            *(
                Text(text, _FAVOURS.get(text, "") if name == "Favours" else "")
                for name, text in zip(table.columns, row, strict=True)
            )
        )
    return drawn
