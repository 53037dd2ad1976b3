"""Prints blocks on a terminal."""

from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from eval_ud.report.blocks import OUTCOME_COLUMNS, Block, Bullets, Paragraph, Table, cell
from eval_ud.report.blocks import harmless as harmless

_STYLES = {"plain": "", "headline": "bold", "aside": "dim"}
_FAVOURS = {"new": "green", "old": "red"}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with 1, which means a failed gate.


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
    for name, numeric in zip(table.columns, table.numeric(), strict=True):
        drawn.add_column(
            Text(harmless(name)), justify="right" if numeric else "left", overflow="fold"
        )
    for row in rows:
        drawn.add_row(
            *(
                Text(text, _FAVOURS.get(text, "") if name in OUTCOME_COLUMNS else "")
                for name, text in zip(table.columns, row, strict=True)
            )
        )
    return drawn
