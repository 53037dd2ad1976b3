"""Finds the files of a version and reads them as one treebank."""

import hashlib
import re
import unicodedata
from os import PathLike
from pathlib import Path

from eval_ud.errors import InputError
from eval_ud.files import read_text
from eval_ud.treebank.conllu_file import ConlluFile
from eval_ud.treebank.faults import annotation_faults, repeats
from eval_ud.treebank.sentence import Finding, Sentence, Treebank

# A file, a folder, several of them, or a treebank that has been read.
Version = str | PathLike[str] | list[str | PathLike[str]] | Treebank

_SUFFIXES = (".conllu", ".conllup", ".conll", ".conllx")
_UD_FILE_NAME = re.compile(r"([a-z]{2,3})(_[a-z0-9]+)?-s?ud-")


def read(version: Version, *, skip_errors: bool = False) -> Treebank:
    """Read a version. A sentence that would need a guess raises `InputError`, or is skipped."""
    if isinstance(version, Treebank):
        return version
    places = version if isinstance(version, list) else [version]
    name = ", ".join(map(str, places))
    files = [file for place in places for file in _files(Path(place).expanduser())]
    sentences: list[Sentence] = []
    findings: list[Finding] = []
    skipped: list[Finding] = []
    digest = hashlib.sha256()
    for path in files:
        text = unicodedata.normalize("NFC", read_text(path))
        digest.update(text.encode())
        file = ConlluFile(str(path), text)
        for sentence in file.sentences(skip_errors):
            sentences.append(sentence)
            findings += annotation_faults(sentence)
        findings += file.findings
        skipped += file.skipped
    if not sentences:
        raise InputError(name, None, "holds no sentence that can be read.")
    findings += repeats(sentences)
    codes = {match[1] for file in files if (match := _UD_FILE_NAME.match(file.name))}
    return Treebank(
        name=name,
        files=tuple(files),
        sentences=tuple(sentences),
        findings=tuple(findings),
        skipped=tuple(skipped),
        language=codes.pop() if len(codes) == 1 else None,
        digest=digest.hexdigest(),
    )


def _files(place: Path) -> list[Path]:
    if not place.exists():
        raise InputError(place, None, "no such file or folder.")
    if not place.is_dir():
        return [place]
    # Subfolders are left alone: UD repositories keep copies under not-to-release/.
    files = [
        path
        for path in sorted(place.iterdir())
        if path.name.lower().removesuffix(".gz").endswith(_SUFFIXES)
        and not path.name.startswith(".")
        and path.is_file()
    ]
    if not files:
        raise InputError(place, None, "holds no treebank file (*.conllu or *.conllu.gz).")
    # Unpacking often leaves the archive beside its content.
    return [path for path in files if path.suffix != ".gz" or path.with_suffix("") not in files]
