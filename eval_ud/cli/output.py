"""What commands print, where they write and how they end. Users' text stays text."""

import json
import re
import secrets
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import typer

from eval_ud.report.blocks import Block, Paragraph

# JSON escapes the other control characters by itself.
_RAW_CONTROL = re.compile("[\x7f-\x9f]")


def fresh_folder(prefix: str = "") -> Path:
    """A name under `outputs/` that no other run has."""
    return Path("outputs", f"{prefix}{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}")


@contextmanager
def gated(failed: bool) -> Iterator[None]:
    """Exit with 1 after the block has printed, even if its reader closed the pipe."""
    try:
        yield
        sys.stdout.flush()
    finally:
        if failed:
            raise typer.Exit(1)


def print_blocks(blocks: Iterable[Block]) -> None:
    from eval_ud.report.terminal import show

    show(blocks)


def print_text(text: str) -> None:
    print_blocks([Paragraph(text)])


def print_raw(text: str) -> None:
    """Print a document as it is, unless a terminal would take some of it for commands."""
    from eval_ud.report.terminal import harmless

    sys.stdout.write(harmless(text) if sys.stdout.isatty() else text)


def print_json(data: object) -> None:
    text = json.dumps(data, ensure_ascii=False, indent=1)
    print(_RAW_CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text))
