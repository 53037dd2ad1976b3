"""Reads M2, the format of grammatical error correction: tokenized sentences with their edits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from eval_ud.errors import InputError
from eval_ud.files import read_normalized, read_text
from eval_ud.grammar.raw.identification import GoldError, LearnerCorpus, error_types
from eval_ud.grammar.raw.parser import Parser
from eval_ud.treebank import Sentence, Token, Word

INFLECTION = r".*:FORM"

_EDIT = re.compile(r"A +(-?\d{1,6}) +(-?\d{1,6}) *\|\|\|([^|]+)\|\|\|.*\|\|\| *(\d{1,6})")


class Edit(NamedTuple):
    type: str
    start: int
    end: int  # Exclusive.


@dataclass(frozen=True, slots=True)
class Block:
    sentence: Sentence  # Its words have only their forms.
    edits: list[Edit]


def is_m2(path: Path) -> bool:
    return path.is_file() and (".m2" in path.suffixes or read_text(path).lstrip().startswith("S "))


def read_m2(path: Path, types: str = INFLECTION) -> list[Block]:
    """The sentences that have tokens, with the first annotator's edits of these types."""
    wanted, blocks = error_types(types), []
    block = None
    for number, raw in enumerate(read_normalized(path).split("\n"), 1):
        if not (line := raw.strip()):
            continue
        mark, *forms = line.split()
        if mark == "S":
            words = tuple(Word(place + 1, form, line=number) for place, form in enumerate(forms))
            tokens = tuple(Token(form, place, place + 1) for place, form in enumerate(forms))
            block = Block(Sentence(None, " ".join(forms), words, tokens, str(path), number), [])
            blocks.append(block)
        elif block and (fields := _EDIT.fullmatch(line)):
            edit, size = (
                Edit(fields[3].strip(), int(fields[1]), int(fields[2])),
                len(block.sentence.words),
            )
            if edit.type == "noop" or int(fields[4]):
                continue
            if not 0 <= edit.start <= edit.end <= size:
                cause = f"the edit {edit.start} {edit.end} lies outside the {size} tokens above."
                raise InputError(path, number, cause)
            if wanted.fullmatch(edit.type):
                block.edits.append(edit)
        else:
            cause = (
                "expected `S tokens` or, below it, "
                "`A start end|||type|||correction|||REQUIRED|||-NONE-|||annotator`."
            )
            raise InputError(path, number, cause)
    if not (blocks := [block for block in blocks if block.sentence.words]):
        raise InputError(path, None, "holds no sentence.")
    return blocks


def parsed_by(blocks: Sequence[Block], parser: Parser) -> LearnerCorpus:
    """The corpus as a parser analyses it, with each token as one word."""
    return with_trees(blocks, parser.annotate([block.sentence for block in blocks]))


def with_trees(blocks: Sequence[Block], sentences: Sequence[Sentence]) -> LearnerCorpus:
    """The corpus with these analyses, whose surface tokens must be its own."""
    errors = []
    for block, sentence in zip(blocks, sentences, strict=False):
        own = block.sentence
        if [token.form for token in sentence.tokens] != [token.form for token in own.tokens]:
            cause = f"this sentence's tokens are not those of {own.file}:{own.line}."
            raise InputError(sentence.file, sentence.line, cause)
        errors.append(
            [GoldError.over(e.type, sentence.tokens[e.start : e.end]) for e in block.edits]
        )
    if len(sentences) != len(blocks):
        cause = (
            f"has {len(sentences):,} sentences, but {blocks[0].sentence.file} has {len(blocks):,}."
        )
        raise InputError(sentences[0].file, None, cause)
    return LearnerCorpus(sentences, errors)
