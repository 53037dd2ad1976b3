r"""CCGbank's AUTO format: a line `ID=name`, then the tree on one line.

(<T S[dcl] 1 2> (<L NP NNP NNP Kim NP>) (<L S[dcl]\NP VBZ VBZ naps S[dcl]\NP>) )
"""

import re
from collections.abc import Iterator
from functools import partial

from eval_ud.ccg.categories import BACKWARD, Category, Functor, parse
from eval_ud.ccg.derivation import Derivation
from eval_ud.ccg.formats.building import Builder, Entry, TreeError, build, present, unexpected

SIGN = re.compile(r"^[ \t]*\(<[TL] ", re.MULTILINE)

# Categories hold parentheses and words may be anything, so only spaces tell the fields apart.
# EasyCCG writes: category, word, lemma, POS, entity, chunk, category.
_PART = re.compile(
    r"\(<T +(?P<node>[^ ]+) +(?:[^ >]+ +)?\d+ +(?P<count>\d{1,4}) *>"
    r"|\(<L +(?P<leaf>[^ ]+)(?P<fields>(?: +[^ ]+){3}|(?: +[^ ]+){5}) +[^ >]+> *\)"
    r"|(?P<close>\))|(?P<other>\S.{0,40})"
)
# What parsers write where they know no tag.
_NO_TAG = ("POS", "XX")


def entries(file: str, text: str, first_parse: bool) -> Iterator[Entry]:
    """The file's sentences. An id without a tree is a sentence with no parse."""
    waiting: Derivation | None = None
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith("ID="):
            if waiting:
                yield waiting
            waiting = Derivation(line.split()[0][3:].rstrip(",") or None, file, number, None)
        elif line and not line.startswith("#"):
            yield build(waiting.id if waiting else None, file, number, partial(_fill, line))
            waiting = None
    if waiting:
        yield waiting


def _fill(line: str, builder: Builder) -> None:
    counts = []
    for part in _PART.finditer(line):
        if part["node"]:
            builder.open(_category(part["node"]))
            counts.append(int(part["count"]))
        elif part["leaf"]:
            _leaf(builder, _category(part["leaf"]), [*filter(None, part["fields"].split(" "))])
        elif part["close"]:
            node = builder.close()
            if (count := counts.pop()) != len(node.children):
                found = len(node.children)
                raise TreeError(f"the node {node.category} states {count} children, has {found}.")
        else:
            raise unexpected(part[0], "`(<T cat head children>` or `(<L cat POS POS word cat>)`")


def _leaf(builder: Builder, category: Category, fields: list[str]) -> None:
    if len(fields) == 5:
        builder.leaf(category, fields[0], present(fields[1]), present(fields[2]))
        return
    pos, _, form = fields
    # POS is also the Penn tag of the possessive ending.
    untagged = pos in _NO_TAG and form.lower() not in ("'s", "'", "’s", "’")
    builder.leaf(category, form, pos=None if untagged else present(pos))


def _category(written: str) -> Category:
    r"""CCGbank writes `X[conj]` for a conjunction with its second conjunct, which is `X\X`."""
    category = parse(written.removesuffix("[conj]"))
    return Functor(category, BACKWARD, category) if written.endswith("[conj]") else category
