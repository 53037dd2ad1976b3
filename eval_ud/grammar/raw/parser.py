"""Parses text with a UDPipe model."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import cast

from eval_ud.errors import InputError, needs_extra
from eval_ud.files import read_text
from eval_ud.grammar.raw.writing import to_conllu
from eval_ud.progress import progress
from eval_ud.treebank import Sentence, Word, read
from eval_ud.treebank.conllu_file import ConlluFile

# How a text is laid out, and UDPipe's name for that.
LAYOUTS = {"lines": "tokenizer=presegmented", "running": "tokenize", "tokens": "horizontal"}
# The longest sentences in UD have a third of this.
MAX_SENTENCE = 20_000

Passage = tuple[int, str]  # A line's number and the text that starts there.

# Control characters end UDPipe's strings or its lines, and it cannot take lone surrogates.
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f\ud800-\udfff]+")
_WORD_LINE = re.compile(r"^\d+(?:-\d+)?\t[^\t\n]+\t[^\t\n]*\t", re.MULTILINE)


def udpipe() -> ModuleType:
    """The `ufal.udpipe` module."""
    with needs_extra("parser", "Parsing raw text"):
        import ufal.udpipe
    return cast(ModuleType, ufal.udpipe)


class Parser:
    """A model file, loaded."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self._udpipe, self._path = udpipe(), Path(path).expanduser()
        if not self._path.is_file():
            raise InputError(path, None, "no such file. Make one with `eval-ud grammar train`.")
        self._model = self._udpipe.Model.load(str(self._path))
        if self._model is None:
            raise InputError(path, None, "is not a UDPipe 1 model, or is damaged.")

    def parse(self, file: str, passages: Sequence[Passage], layout: str) -> list[Sentence]:
        """The sentences of the passages, each placed at its passage's line.

        Unless the layout is `running`, a passage gives one sentence, which may have no words.
        """
        texts = [
            (n, unicodedata.normalize("NFC", _BLANKS.sub(" ", t).strip())) for n, t in passages
        ]
        for line, text in texts:
            if layout != "running" and len(text) > MAX_SENTENCE:
                cause = f"a sentence of over {MAX_SENTENCE:,} characters. Is this running text?"
                raise InputError(file, line, cause)
        sentences = []
        with progress(f"Parsing {Path(file).name}", len(texts)) as advance:
            for line, text in texts:
                try:
                    found = self._process(text, LAYOUTS[layout])
                except _UnreadableError as error:
                    raise InputError(file, line, f"cannot be parsed: {error}") from error
                empty = Sentence(None, text, (), (), file, line)
                sentences += [placed(each, file, line) for each in found or [empty]]
                advance(1)
        return sentences

    def annotate(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Tag and parse sentences anew. The model sees their words and none of their annotation."""
        parsed = []
        with progress("Parsing", len(sentences)) as advance:
            for sentence in sentences:
                bare = replace(sentence, words=tuple(Word(w.id, w.form) for w in sentence.words))
                try:
                    (found,) = self._process(to_conllu(bare), "conllu")
                except _UnreadableError as error:
                    cause = f"cannot be parsed: {error}"
                    raise InputError(sentence.file, sentence.line, cause) from error
                pairs = zip(found.words, sentence.words, strict=True)
                words = tuple(guess._replace(line=word.line) for guess, word in pairs)
                parsed.append(replace(sentence, words=words))
                advance(1)
        return parsed

    def _process(self, text: str, reader: str) -> list[Sentence]:
        pipeline, error = self._udpipe.Pipeline, self._udpipe.ProcessingError()
        steps = pipeline(self._model, reader, pipeline.DEFAULT, pipeline.DEFAULT, "conllu")
        output = steps.process(text, error)
        if error.occurred():
            raise _UnreadableError(f"UDPipe says, with {self._path}: {error.message}")
        try:
            return list(ConlluFile("", output).sentences())
        except InputError as fault:
            raise _UnreadableError(fault.cause) from fault


def placed(sentence: Sentence, file: str, line: int) -> Sentence:
    """The sentence, named after and with all its words on one line of a text."""
    words = tuple(word._replace(line=line) for word in sentence.words)
    return replace(sentence, id=None, words=words, file=file, line=line)


class _UnreadableError(Exception):
    """UDPipe refused a text, or made of it what is no sentence."""


def read_input(
    place: str, parser: Parser | None, layout: str = "lines", *, keep_trees: bool = True
) -> tuple[Sequence[Sentence], str | None]:
    """The sentences of a treebank or of a text file, told apart by content, and their language."""
    path = Path(place).expanduser()
    if path.is_file() and ".conll" not in path.name.lower():
        text = read_text(path)
        if not text.strip():
            raise InputError(place, None, "is empty.")
        if not _WORD_LINE.search(text):
            if parser is None:
                raise InputError(place, None, "is not CoNLL-U. For raw text, give --parser.")
            return parser.parse(place, list(_passages(text, layout)), layout), None
    treebank = read(place)
    if not (keep_trees and treebank.coverage["deps"]):
        if parser is None:
            raise InputError(place, None, "has no dependency trees. To parse it, give --parser.")
        return parser.annotate(treebank.sentences), treebank.language
    return treebank.sentences, treebank.language


def _passages(text: str, layout: str) -> Iterator[Passage]:
    """The lines that are not blank; in running text, the paragraphs."""
    for filled, group in groupby(enumerate(text.split("\n"), 1), lambda row: bool(row[1].strip())):
        lines = list(group)
        if filled and layout == "running":
            yield lines[0][0], " ".join(line for _, line in lines)
        elif filled:
            yield from lines
