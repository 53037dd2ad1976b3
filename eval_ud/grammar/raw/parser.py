"""Parses text with a UDPipe model."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import cast

from eval_ud.errors import InputError, needs_extra
from eval_ud.grammar.raw.writing import to_conllu
from eval_ud.progress import mapped
from eval_ud.treebank import Sentence, Word
from eval_ud.treebank.conllu_file import ConlluFile

# How a text is laid out, and UDPipe's name for that.
LAYOUTS = {"lines": "tokenizer=presegmented", "running": "tokenize", "tokens": "horizontal"}
# The longest sentences in UD have a third of this.
MAX_SENTENCE = 20_000

Passage = tuple[int, str]  # A line's number and the text that starts there.

# Control characters end UDPipe's strings or its lines, and it cannot take lone surrogates.
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f\ud800-\udfff]+")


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

        def parse(passage: Passage) -> list[Sentence]:
            line, text = passage
            found = self._process(text, LAYOUTS[layout], file, line)
            empty = Sentence(None, text, (), (), file, line)
            return [placed(each, file, line) for each in found or [empty]]

        parsed = mapped(f"Parsing {Path(file).name}", parse, texts)
        return [sentence for sentences in parsed for sentence in sentences]

    def annotate(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Tag and parse sentences anew. The model sees their words and none of their annotation."""
        return mapped("Parsing", self._annotate, sentences)

    def _annotate(self, sentence: Sentence) -> Sentence:
        bare = replace(sentence, words=tuple(Word(w.id, w.form) for w in sentence.words))
        (found,) = self._process(to_conllu(bare), "conllu", sentence.file, sentence.line)
        pairs = zip(found.words, sentence.words, strict=True)
        return replace(sentence, words=tuple(guess._replace(line=w.line) for guess, w in pairs))

    def _process(self, text: str, reader: str, file: str, line: int) -> list[Sentence]:
        """What UDPipe makes of a text, which comes from this place."""
        pipeline, error = self._udpipe.Pipeline, self._udpipe.ProcessingError()
        steps = pipeline(self._model, reader, pipeline.DEFAULT, pipeline.DEFAULT, "conllu")
        output = steps.process(text, error)
        if error.occurred():
            cause = f"cannot be parsed: UDPipe says, with {self._path}: {error.message}"
            raise InputError(file, line, cause)
        try:
            return list(ConlluFile("", output).sentences())
        except InputError as fault:
            raise InputError(file, line, f"cannot be parsed: {fault.cause}") from fault


def placed(sentence: Sentence, file: str, line: int) -> Sentence:
    """The sentence, named after and with all its words on one line of a text."""
    words = tuple(word._replace(line=line) for word in sentence.words)
    return replace(sentence, id=None, words=words, file=file, line=line)
