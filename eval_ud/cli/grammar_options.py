"""What the `grammar` commands share: options, tables and the care for existing files."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from eval_ud.errors import EvalUDError
from eval_ud.report.blocks import Block, Bullets, Table


class Layout(StrEnum):
    LINES = "lines"
    RUNNING = "running"
    TOKENS = "tokens"


RuleFiles = Annotated[
    list[str],
    typer.Option(
        "--rules", metavar="FILE", help="A rule file, or a treebank to learn from. Repeat to merge."
    ),
]
Language = Annotated[
    str | None, typer.Option(metavar="CODE", help="The language, if the file names do not give it.")
]
ParserFile = Annotated[
    Path | None, typer.Option("--parser", metavar="FILE", help="A UDPipe model, for raw text.")
]
TextLayout = Annotated[
    Layout,
    typer.Option("--text", help="Raw text has a sentence a line, runs on, or is tokenized lines."),
]
Out = Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]


def check_free(path: Path, force: bool, content: bytes | None = None) -> None:
    """Refuse a place that cannot be written, or that holds anything but this `content`."""
    if not path.parent.is_dir():
        raise EvalUDError(f"{path} cannot be written: there is no folder {path.parent}.")
    if path.exists() and not path.is_file():
        raise EvalUDError(f"{path} is not a regular file. Choose another --out.")
    if path.exists() and not force and path.read_bytes() not in (b"", content):
        raise EvalUDError(f"{path} exists and stays as it is. Add --force or choose another --out.")


def save(path: Path, text: str, force: bool) -> None:
    from eval_ud.files import write_text

    check_free(path, force, text.encode(errors="backslashreplace"))
    write_text(path, text)


def table(title: str, rows: Sequence[Mapping[str, Any]]) -> list[Block]:
    """Flat objects with equal keys as a table; nothing if there are none."""
    if not rows:
        return []
    columns = [key.replace("_", " ") for key in rows[0]]
    return [Table(title, columns, [list(row.values()) for row in rows])]


def bullets(title: str, items: Sequence[str]) -> list[Block]:
    return [Bullets(title, items)] if items else []
