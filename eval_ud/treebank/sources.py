"""Finds the files of a version and reads them as one treebank."""

import hashlib
import logging
import re
from os import PathLike
from pathlib import Path

from eval_ud.ccg import formats
from eval_ud.ccg.sources import files_in, may_hold_trees, without_archives
from eval_ud.errors import InputError
from eval_ud.files import read_normalized
from eval_ud.memory import rare_collections
from eval_ud.plurals import counted
from eval_ud.treebank.ccg_file import CcgFile, without_copied_lemmas
from eval_ud.treebank.conllu_file import ConlluFile
from eval_ud.treebank.faults import annotation_faults, repeats
from eval_ud.treebank.git import checkout
from eval_ud.treebank.sentence import NO_PARSE, Finding, Sentence, Treebank

# A file, a folder, either of them in git, several of them, or a treebank that has been read.
Version = str | PathLike[str] | list[str | PathLike[str]] | Treebank

_SUFFIXES = (".conllu", ".conllup", ".conll", ".conllx")
_WORD_LINE = re.compile(r"^\d+\t|^# global.columns", re.MULTILINE)
_UD_FILE_NAME = re.compile(r"([a-z]{2,3})(_[a-z0-9]+)?-s?ud-")

_log = logging.getLogger(__name__)


@rare_collections()
def read(version: Version, *, skip_errors: bool = False, first_parse: bool = False) -> Treebank:
    """Read a version. A sentence that would need a guess raises `InputError`, or is skipped.

    `first_parse` takes the first of a CCG sentence's parses, even where the file marks another.
    """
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
        text = read_normalized(path)
        digest.update(text.encode())
        file = _open(shown, path, text, first_parse)
        before = len(sentences)
        for sentence in file.sentences(skip_errors):
            sentences.append(sentence)
            findings += () if sentence.derivation else annotation_faults(sentence)
        unparsed = any(finding.kind == NO_PARSE for finding in file.findings)
        if len(sentences) == before and not (file.skipped or unparsed):
            if not skip_errors:
                raise InputError(shown, None, "holds no sentence.")
            skipped.append(Finding("skipped", shown, 1, None, None, "the file holds no sentence."))
        findings += file.findings
        skipped += file.skipped
    if not sentences:
        raise InputError(name, None, "holds no sentence that can be read.")
    if skipped:
        first = f"{skipped[0].file!r}, line {skipped[0].line}"
        _log.warning(
            "Skipped %s, first in %s.", counted(len(skipped), "unreadable sentence"), first
        )
    if all(sentence.derivation for sentence in sentences):
        sentences = without_copied_lemmas(sentences)
    else:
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


def _open(shown: str, path: Path, text: str, first_parse: bool) -> ConlluFile | CcgFile:
    """The reader that the content calls for. The name decides only who reports an unknown one."""
    if not _WORD_LINE.search(text):
        if formats.detect(text):
            return CcgFile(shown, text, first_parse)
        if text.strip() and not _is_conllu_file(path.name):
            cause = f"is neither CoNLL-U nor in a CCG format ({', '.join(formats.FORMATS)})."
            raise InputError(shown, None, cause)
    return ConlluFile(shown, text)


def _locate(place: str) -> dict[str, Path]:
    """The files of a place, by the names under which to show them."""
    path = Path(place).expanduser()
    if path.exists():
        return {str(file): file for file in _files(path)}
    if not (copy := checkout(place, _is_treebank_file, _is_conllu_file)):
        raise InputError(place, None, "no such file or folder.")
    return {place if file == copy else f"{place}/{file.name}": file for file in _files(copy)}


def _files(place: Path) -> list[Path]:
    if not place.is_dir():
        return [place]
    # Subfolders are left alone: UD repositories keep copies under not-to-release/.
    files = [p for p in sorted(place.iterdir()) if _is_conllu_file(p.name) and not p.is_dir()]
    if not (files := without_archives(files) or files_in(place)):
        cause = "holds no treebank file (*.conllu, *.conllu.gz, or one in a CCG format)."
        raise InputError(place, None, cause)
    return files


def _is_treebank_file(name: str) -> bool:
    return _is_conllu_file(name) or may_hold_trees(name)


def _is_conllu_file(name: str) -> bool:
    bare = name.lower().removesuffix(".gz").removesuffix(".txt")  # Notepad adds the second.
    return bare.endswith(_SUFFIXES) and not name.startswith(".")
