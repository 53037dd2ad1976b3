"""The text that the lightblue parser prints: a node on each line, indented by its depth.

WRAP Sbar[decl] (x0:entity)✕(雨(x0)) [0.90]
  LEX 雨 N λx0.雨(x0) (CN) [1.00]
Sig. 雨:(x0:entity)→ type
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

from eval_ud.ccg.categories import Atom, Category, map_atoms, parse
from eval_ud.ccg.derivation import Derivation
from eval_ud.ccg.formats.building import Builder, Entry, TreeError, build, unexpected

SIGN = re.compile(r"^(?:WRAP |Sig\.)", re.MULTILINE)

_HEADER = re.compile(r"-*+\[(?:Sentence (\d+) of|Parse tree (\d+) of|(Signature for))|-{3,}+\[")
_SCORE = re.compile(r" \[-?\d+(?:\.\d+)?(?:e-?\d+)?\]$")
_NODE = re.compile(r"( *+)(?:(LEX|EC) ([^ ]++)|([^ ]++)) ([^ ]++) (.+)")
_SOURCE = re.compile(r" \([^ ]*\)$")
# Sharing indices, and sets that were cut short.
_UNSPECIFIED = re.compile(r"<\d+>|(?<=\[)[^\[\]]*\|\+(?:<\d+>)?(?=\])")


@dataclass(slots=True)
class _Printed:
    """The lines of one sentence's first parse."""

    id: str | None
    line: int
    nodes: list[tuple[int, str]] = field(default_factory=list)
    declarations: list[str] = field(default_factory=list)
    ended: bool = False


def entries(file: str, text: str, first_parse: bool) -> Iterator[Entry]:
    """The first parse of each sentence, with its term and signature."""
    for printed in _sentences(text):
        if not printed.nodes:
            yield Derivation(printed.id, file, printed.line, None)
            continue
        line, root = printed.nodes[0]
        entry = build(printed.id, file, line, partial(_fill, printed))
        if isinstance(entry, Derivation):
            _, leaf, *_, term = _fields(root)
            signature = ", ".join(filter(None, printed.declarations))
            entry = replace(
                entry, term=_SOURCE.sub("", term) if leaf else term, signature=signature
            )
        yield entry


def _sentences(text: str) -> list[_Printed]:
    found: list[_Printed] = []
    section, alternative = "tree", False
    for number, line in enumerate(map(str.rstrip, text.split("\n")), 1):
        if header := _HEADER.match(line):
            if header[1]:
                found.append(_Printed(header[1], number))
            if header[1] or header[2]:
                alternative = header[2] not in (None, "1")
            section = "tree" if header[1] or header[2] else "signature" if header[3] else "other"
        elif alternative or not line or line.startswith("PF ="):
            continue
        elif section == "signature" and found:
            found[-1].declarations.append(_unwrap(line))
            section = "other"
        elif section != "tree":
            continue
        elif line.startswith("Sig.") and found:
            found[-1].declarations.append(_unwrap(line.removeprefix("Sig.")))
            found[-1].ended = True
        elif found and found[-1].nodes and not found[-1].ended and line[0] == " ":
            found[-1].nodes.append((number, line))
        elif _SCORE.search(line):
            if not found or found[-1].nodes:
                found.append(_Printed(None, number))
            found[-1].nodes.append((number, line))
    return found


def _unwrap(declarations: str) -> str:
    """Older versions print the signature as a list."""
    bare = declarations.strip()
    return bare[1:-1].strip() if bare.startswith("[") and bare.endswith("]") else bare


def _fill(printed: _Printed, builder: Builder) -> None:
    for builder.line, line in printed.nodes:
        indent, leaf, word, rule, category, _ = _fields(line)
        if len(indent) % 2 or len(indent) > 2 * builder.depth:
            raise TreeError("the indent is not two spaces more than that of a node above.")
        while 2 * builder.depth > len(indent):
            builder.close()
        if leaf:
            builder.leaf(_category(category), word, empty=leaf == "EC")
        else:
            builder.open(_category(category), rule)
    if not printed.ended:
        raise TreeError("no `Sig.` line ends the tree. Is it cut off?")
    while builder.depth:
        builder.close()


def _fields(line: str) -> tuple[str, ...]:
    """The indent, LEX or EC, the word, the rule, the category and the term; empty where absent."""
    score = _SCORE.search(line)
    if not (score and (node := _NODE.fullmatch(line, 0, score.start()))):
        raise unexpected(line, "a rule, a category, a term and a [score]")
    return node.groups("")


@lru_cache(maxsize=2**12)
def _category(written: str) -> Category:
    def two_slots(atom: Atom) -> Atom:
        return Atom(atom.base, tuple(slot for slot in atom.features if slot[0] in ("", "2")))

    return map_atoms(parse(_UNSPECIFIED.sub("", written)), two_slots)
