r"""The ABC Treebank: one tree on each line, with Lambek's order under the backslash.

(TOP (Sm (PPs#role=c (NP 猫) (<NP\PPs> が)) (<PPs\Sm> 寝る)) (ID 1_x;JP))
"""

import re
from collections.abc import Iterator
from functools import lru_cache, partial

from eval_ud.ccg.categories import Category, CategoryError, parse
from eval_ud.ccg.formats.building import Builder, Entry, TreeError, build, unexpected

SIGN = re.compile(r"^[ \t]*\(TOP ", re.MULTILINE)

# A word may be a space other than ASCII's.
_PART = re.compile(r"\(([^ \t()]++)[ \t]*+(?:([^ \t()]++)[ \t]*+\))?|(\))|([^ \t].{0,40})")
_ID = re.compile(r"\(ID ([^;()]*+)[^()]*+\)")
_ATOM = re.compile(r"([A-Z]++)-?([^<>/\\]*+)")


def entries(file: str, text: str, first_parse: bool) -> Iterator[Entry]:
    """The file's sentences."""
    for number, line in enumerate(text.split("\n"), 1):
        if line := line.strip():
            sent_id = None
            if named := _ID.match(line, max(line.rfind("(ID "), 0)):
                sent_id, line = named[1].strip(), line[: named.start()] + line[named.end() :]
            yield build(sent_id or None, file, number, partial(_fill, line))


def _fill(line: str, builder: Builder) -> None:
    if not line.startswith("(TOP "):
        raise unexpected(line, "`(TOP `, with each tree on one line")
    if not line.endswith(")"):
        raise TreeError("the line does not end with `)`. Is it cut off?")
    for label, word, close, other in _PART.findall(line, len("(TOP "), len(line) - 1):
        if close:
            builder.close()
        elif word:
            builder.leaf(_label(label)[0], word, empty=word.startswith(("*", "__")))
        elif label:
            builder.open(*_label(label))
        else:
            raise unexpected(other, "`(category …)`")


@lru_cache(maxsize=2**12)
def _label(label: str) -> tuple[Category, str | None, bool]:
    """The category, the rule's name, and whether the node is flat."""
    written, *parts = label.split("#")
    rule = next((part.removeprefix("deriv=") for part in parts if part.startswith("deriv=")), None)
    usual = _ATOM.sub(r"\1[\2]", written).replace("<", "(").replace(">", ")")
    try:
        return parse(usual, lambek=True), rule, rule == "conj"
    except CategoryError as error:
        raise CategoryError(written, error.args[1]) from error
