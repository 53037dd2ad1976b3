"""Blocks as GitHub's Markdown, in which no text can form markup, a link or a mention."""

import re
from collections.abc import Iterable, Iterator

from eval_ud.report import summary as parts
from eval_ud.report.blocks import Block, Bullets, Paragraph, Table, cell, harmless
from eval_ud.report.summary import Summary

# With these limits a comment stays under GitHub's 65,536 characters.
_LONGEST, _MOST_ITEMS, _MOST_BYTES = 400, 12, 60_000
_SHOWN = 5  # Of the worst patterns, the best patterns and the worst words.

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "|": "&#124;"})
_MARKUP = re.compile(r"[\\`*~\[\]$#]|(?<![^\W_])_|_(?![^\W_])|^[-+=](?=[-+= ]|$)")
_NUMBERING = re.compile(r"^(\d+)([.)])(?= |$)")
# GitHub finds mentions, references, addresses, emoji and commits in the rendered text, where
# escapes are gone. An invisible word joiner after their first part stops it.
_LINKED = re.compile(
    r"[@#]|:(?=//|(?:100|1234|(?!\d+:)[\w+-]+):)|www(?=\.)|\bgh(?=-\d)"
    r"|\b[\da-f](?=[\da-f]{6,39}\b)",
    re.IGNORECASE,
)


def comment(summary: Summary) -> str:
    """A comparison, short enough for a comment on a pull request."""
    gate = [parts.gate(summary)] if "gate" in summary else []
    main = [
        Paragraph(summary["reason"]),
        *gate,
        *(parts.measures(*each) for each in parts.measured(summary)),
        *parts.validity(summary),
        *parts.changes(summary, _SHOWN),
    ]
    signature = _one_line(summary["signature"])  # Indented, it is code, which nothing can end.
    return (
        f"### {parts.VERDICTS[summary['verdict']]}\n\n{_render(main, _MOST_BYTES * 3 // 4)}\n"
        "<details><summary>Pairing, notes and settings</summary>\n\n"
        f"{_render(parts.closing(summary), _MOST_BYTES // 4)}\n"
        f"Signature:\n\n    {signature}\n\n</details>\n"
    )


def _render(blocks: Iterable[Block], room: int) -> str:
    """The blocks, or as many of their lines as fit in so many bytes."""
    text = "\n\n".join("\n".join(_lines(block)) for block in blocks) + "\n"
    if len(data := text.encode(errors="backslashreplace")) <= room:
        return text
    return data[: data.rfind(b"\n", 0, room) + 1].decode() + "\nThe rest is in the full report.\n"


def escape(text: str) -> str:
    """The text on one line, as Markdown that shows just that text."""
    text = _MARKUP.sub(r"\\\g<0>", _LINKED.sub("\\g<0>\u2060", _one_line(text)))
    return _NUMBERING.sub(r"\1\\\2", text).translate(_ENTITIES)


def _one_line(text: str) -> str:
    text = " ".join(harmless(text).split())
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"


def _lines(block: Block) -> Iterator[str]:
    if isinstance(block, Paragraph):
        yield escape(block.text)
        return
    if block.title:
        yield f"**{escape(block.title)}**"
    if isinstance(block, Table):
        yield ""
        yield _row(map(escape, block.columns))
        yield _row("--:" if numeric else "---" for numeric in block.numeric())
        yield from (_row(escape(cell(value)) for value in row) for row in block.rows)
    elif block.items:
        yield ""
        yield from (f"- {escape(item)}" for item in _first(block))


def _first(bullets: Bullets) -> list[str]:
    more = len(bullets.items) - _MOST_ITEMS
    return [*bullets.items[:_MOST_ITEMS], *([f"And {more:,} more."] if more > 0 else [])]


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
