"""The options that the `grammar` commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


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
