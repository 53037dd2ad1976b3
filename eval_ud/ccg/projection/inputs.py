"""Reads the three parallel inputs: derivations, translations and word alignments."""

import re
from collections.abc import Sized
from dataclasses import dataclass
from pathlib import Path

from eval_ud.ccg import formats
from eval_ud.ccg.derivation import Tree, words
from eval_ud.ccg.projection.outcome import Alignment, Pair
from eval_ud.ccg.sources import read
from eval_ud.errors import InputError
from eval_ud.files import read_normalized, read_text
from eval_ud.plurals import counted

# The paper uses up to 5.
MAX_ALTERNATIVES = 100

_LINK = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
# Aligners split at these alone, so a no-break space stays inside its word.
_TOKEN = re.compile(r"[^ \t]+")
_BITEXT_MARK = "|||"

_Line = tuple[int, str]


@dataclass(frozen=True, slots=True)
class Corpus:
    pairs: list[Pair]
    gold: list[Tree | None] | None  # The translations' own trees, if there are any.


def read_corpus(source: Path, target: Path, alignments: Path, gold: Path | None = None) -> Corpus:
    """Pair the files' sentences by position, or raise `InputError`.

    `target` holds a tokenized sentence a line, or derivations. These give the words, and are the
    gold trees unless `gold` names others.
    """
    sources = [each.tree for each in read(source)]
    trees = None
    if target.is_dir() or formats.detect(text := read_normalized(target)):
        trees = _trees(target, sources)
        targets = [_forms(tree) if tree else () for tree in trees]
    else:
        targets = _translations(target, text, sources)
    lines = _lines(alignments, read_text(alignments), sources)
    # A file that never has two links in one column has tabs between links, not alternatives.
    columns = any(len(cell.split()) > 1 for _, line in lines for cell in line.split("\t"))
    pairs = []
    for tree, forms, (number, line) in zip(sources, targets, lines, strict=True):
        sizes = len(words(tree)) if tree else 0, len(forms)
        cells = [cell for cell in (line.split("\t") if columns else [line]) if cell.strip()]
        if len(cells) > MAX_ALTERNATIVES:
            cause = f"has {len(cells):,} alternative alignments. The limit is {MAX_ALTERNATIVES}."
            raise InputError(alignments, number, cause)
        found = tuple(_alignment(alignments, number, cell, sizes) for cell in cells)
        pairs.append(Pair(tree, forms, found))
    return Corpus(pairs, _trees(gold, sources) if gold else trees)


def _trees(path: Path, sources: Sized) -> list[Tree | None]:
    found = read(path)
    if len(found) != len(sources):
        at_fault = found[min(len(sources), len(found) - 1)]
        raise InputError(at_fault.file, at_fault.line, _unequal(len(found), "sentence", sources))
    return [each.tree for each in found]


def _forms(tree: Tree) -> tuple[str, ...]:
    """XML can put a tab or a line break in a word, which the files that we write cannot."""
    return tuple([re.sub("[\t\n\r]", " ", leaf.form) for leaf in words(tree)])


def _translations(path: Path, text: str, sources: Sized) -> list[tuple[str, ...]]:
    lines = _lines(path, text, sources)
    for number, line in lines:
        if "\t" in line.strip() and " " in line.strip():
            cause = "has both tabs and spaces. Is there a column of ids? Keep only the words."
            raise InputError(path, number, cause)
    rows = [_TOKEN.findall(line.strip()) for _, line in lines]
    if all(_BITEXT_MARK in row for row in rows if row):  # The input of fast_align and its kin.
        rows = [row and row[row.index(_BITEXT_MARK) + 1 :] for row in rows]
    return list(map(tuple, rows))


def _lines(path: Path, text: str, sources: Sized) -> list[_Line]:
    """A line for each sentence. A blank one is a sentence's, unless the count says otherwise."""
    lines = list(enumerate(text.removesuffix("\n").split("\n"), 1)) if text else []
    filled = [line for line in lines if line[1].strip()]
    if len(filled) == len(sources):
        return filled
    while len(lines) > len(sources) and not lines[-1][1].strip():
        lines.pop()
    if len(lines) != len(sources):
        at_fault = min(len(sources) + 1, len(lines)) or None
        raise InputError(path, at_fault, _unequal(len(lines), "line", sources))
    return lines


def _unequal(count: int, unit: str, sources: Sized) -> str:
    return (
        f"has {counted(count, unit)}, but the source has {len(sources):,}. "
        "Sentences pair by position, so each file needs all of them, in one order."
    )


def _alignment(path: Path, line: int, cell: str, sizes: tuple[int, int]) -> Alignment:
    """A side of size 0 is a missing sentence, whose links cannot be checked."""
    links = []
    for written in cell.split():
        if not (match := _LINK.fullmatch(written)):
            cause = f"expected source-target links such as `0-0 1-2`, found `{written[:40]}`."
            raise InputError(path, line, cause)
        links.append(link := (int(match[1]), int(match[2])))
        for side, word, size in zip(("source", "translation"), link, sizes, strict=True):
            if 0 < size <= word:
                cause = (
                    f"the link {written} is out of range: the {side} has words 0 to {size - 1}. "
                    "Links are source-target and count from 0. Only plain spaces separate words."
                )
                raise InputError(path, line, cause)
    return frozenset(links)
