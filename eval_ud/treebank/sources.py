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
from eval_ud.treebank.git import checkout
from eval_ud.treebank.sentence import Finding, Sentence, Treebank

# A file, a folder, either of them in git, several of them, or a treebank that has been read.
Version = str | PathLike[str] | list[str | PathLike[str]] | Treebank

_SUFFIXES = (".conllu", ".conllup", ".conll", ".conllx")
_UD_FILE_NAME = re.compile(r"([a-z]{2,3})(_[a-z0-9]+)?-s?ud-")


def read(version: Version, *, skip_errors: bool = False) -> Treebank:
    """Read a version. A sentence that would need a guess raises `InputError`, or is skipped."""
    if isinstance(version, Treebank):
        return version
    places = version if isinstance(version, list) else [version]
    name = ", ".join(map(str, places))
    files = {shown: path for place in places for shown, path in _locate(str(place)).items()}
    sentences: list[Sentence] = []
    findings: list[Finding] = []
    skipped: list[Finding] = []
    digest = hashlib.sha256()
    for shown, path in files.items():
        text = unicodedata.normalize("NFC", read_text(path))
        digest.update(text.encode())
        file = ConlluFile(shown, text)
        for sentence in file.sentences(skip_errors):
            sentences.append(sentence)
            findings += annotation_faults(sentence)
        findings += file.findings
        skipped += file.skipped
    if not sentences:
        raise InputError(name, None, "holds no sentence that can be read.")
    findings += repeats(sentences)
    codes = {match[1] for path in files.values() if (match := _UD_FILE_NAME.match(path.name))}
    return Treebank(
        name=name,
        files=files,
        sentences=tuple(sentences),
        findings=tuple(findings),
        skipped=tuple(skipped),
        language=codes.pop() if len(codes) == 1 else None,
        digest=digest.hexdigest(),
    )


def _locate(place: str) -> dict[str, Path]:
    """The files of a place, by the names under which to show them."""
    path = Path(place).expanduser()
    if path.exists():
        return {str(file): file for file in _files(path)}
    if not (copy := checkout(place, _is_treebank_file)):
        raise InputError(place, None, "no such file or folder.")
    return {place if file == copy else f"{place}/{file.name}": file for file in _files(copy)}


def _files(place: Path) -> list[Path]:
    if not place.is_dir():
        return [place]
    # Subfolders are left alone: UD repositories keep copies under not-to-release/.
    files = [p for p in sorted(place.iterdir()) if _is_treebank_file(p.name) and p.is_file()]
    if not files:
        raise InputError(place, None, "holds no treebank file (*.conllu or *.conllu.gz).")
    # Unpacking often leaves the archive beside its content.
    return [path for path in files if path.suffix != ".gz" or path.with_suffix("") not in files]


def _is_treebank_file(name: str) -> bool:
    return name.lower().removesuffix(".gz").endswith(_SUFFIXES) and not name.startswith(".")
