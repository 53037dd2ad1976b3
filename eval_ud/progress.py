"""Progress bars, drawn on stderr when it is a terminal or a notebook."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TextColumn,
    TimeRemainingColumn,
)

T = TypeVar("T")


@contextmanager
def progress(description: str, total: int) -> Iterator[Callable[[int], None]]:
    """Show a bar during the block, and yield a function that advances it by so many steps."""
    console = Console(stderr=True)
    with Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not (console.is_terminal or console.is_jupyter),
    ) as bars:
        task = bars.add_task(description, total=total)
        yield lambda steps: bars.advance(task, steps)


def mapped(description: str, function: Callable[..., T], *columns: Collection[Any]) -> list[T]:
    """As `map` over columns of one length, with a bar."""
    results = []
    with progress(description, len(columns[0])) as advance:
        for row in zip(*columns, strict=True):
            results.append(function(*row))
            advance(1)
    return results
