r"""The braces of Japanese CCGbank: one tree on each line, without ids.

{< S {NP[case=nc] 猫/猫/名詞-一般/_} {S\NP[case=nc] だ/だ/助動詞/基本形}}
"""

import re
from collections.abc import Iterator
from functools import lru_cache, partial

from eval_ud.ccg.categories import Category, parse
from eval_ud.ccg.formats.building import Builder, Entry, build, present, unexpected

# A quote or another bracket after the brace would be JSON.
SIGN = re.compile(r"\A\s*+\{(?!\s*[\"}])")

_CATEGORY = r"(?:[^ {}]|\{I\d+\})++"
_PART = re.compile(
    rf"\{{(?P<rule>[^ {{}}]++) ++(?P<node>{_CATEGORY}) ++(?=\{{[^/])"
    rf"|\{{(?P<leaf>{_CATEGORY}) ++(?P<words>[^ ]{{3,400}}?)"
    r"/(?P<pos>[^ /]*+)/(?P<inflection>[^ /}]*+)\}"
    r"|(?P<close>\})|\S.{0,40}"
)
# Japanese CCGbank marks arguments for its semantics: `(S\NP{I1})_I1(I2,_)`.
_MARKS = re.compile(r"\{I\d+\}|_(?![^\[]*\]).*")


def entries(file: str, text: str, first_parse: bool) -> Iterator[Entry]:
    """The file's sentences."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield build(None, file, number, partial(_fill, line))


def _fill(line: str, builder: Builder) -> None:
    for part in _PART.finditer(line):
        if part["node"]:
            builder.open(_category(part["node"]), part["rule"], flat=part["rule"] == "SSEQ")
        elif part["leaf"] and "/" in part["words"]:
            # A word such as `1/2` has as many slashes as its lemma.
            pieces = part["words"].split("/")
            half = len(pieces) - 1 if pieces[-1] in ("_", "*") else len(pieces) // 2
            form, lemma = "/".join(pieces[:half]), present("/".join(pieces[half:]))
            tags = present(part["pos"]), present(part["inflection"])
            builder.leaf(_category(part["leaf"]), form, lemma, *tags)
        elif part["close"]:
            builder.close()
        else:
            raise unexpected(part[0], "`{rule cat …}` or `{cat word/lemma/POS/inflection}`")


@lru_cache(maxsize=2**12)
def _category(written: str) -> Category:
    return parse(_MARKS.sub("", written))
