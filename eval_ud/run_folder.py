"""Writes a run to a folder, whole or not at all and never over anything else, and reads it back."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from eval_ud.errors import EvalUDError, InputError
from eval_ud.files import read_text, write_file, writing
from eval_ud.report.page import report_page
from eval_ud.report.rows import Row, pack, unpack
from eval_ud.report.spreadsheet import to_csv
from eval_ud.report.summary import comparison
from eval_ud.result import FORMAT, SENTENCE_COLUMNS, Result

RESULT, REPORT, ROWS = "result.json", "report.html", "sentences.json.gz"
# The file that holds the signature comes last: a folder that has it is complete.
_FILES = ("sentences.csv", "old.jsonl", "new.jsonl", ROWS, REPORT, RESULT)
_CLOCK_GRAIN = 2  # Seconds, on the coarsest file systems.

_to_json = json.JSONEncoder(ensure_ascii=False).encode


def check_free(folder: Path, signature: str, names: Sequence[str] = _FILES) -> None:
    """Refuse a folder that holds files with these names, unless they are this very run's."""
    folder = folder.expanduser()
    if blocker := next((p for p in (folder, *folder.parents) if p.is_file()), None):
        raise EvalUDError(f"{blocker} is a file, so the run cannot go there. Choose another --out.")
    if not (taken := [folder / name for name in names if (folder / name).exists()]):
        return
    try:
        same = json.loads(read_text(folder / names[-1]))["signature"] == signature
    except (InputError, ValueError, LookupError, TypeError, RecursionError):
        same = False
    if not same:
        raise EvalUDError(f"{taken[0]} is not from this run and stays. Choose another --out.")
    finished = (folder / names[-1]).stat().st_mtime + _CLOCK_GRAIN
    if edited := [path for path in taken if path.stat().st_mtime > finished]:
        raise EvalUDError(f"{edited[0]} was changed after its run and stays. Choose another --out.")


def save(result: Result, folder: Path) -> None:
    packed = pack(result.rows)
    contents = (
        "\ufeff" + to_csv(SENTENCE_COLUMNS, result.sentence_table()),
        "".join(_replies(result.rows, "old")),
        "".join(_replies(result.rows, "new")),
        packed,
        report_page(result.summary, result.rows, packed),
        readable_json(result.summary) + "\n",
    )
    publish(folder, result["signature"], dict(zip(_FILES, contents, strict=True)))


def publish(folder: Path, signature: str, files: Mapping[str, str | bytes]) -> None:
    """Put the files into a folder that `check_free` accepts. The last holds the signature."""
    folder = folder.expanduser()
    folder.parent.mkdir(parents=True, exist_ok=True)
    beside = folder if folder.is_dir() else folder.parent
    with writing(folder), TemporaryDirectory(prefix=".", dir=beside) as stage:
        (draft := Path(stage, "run")).mkdir()
        for name, content in files.items():
            write_file(draft / name, content)
        check_free(folder, signature, list(files))
        if not folder.exists():
            draft.rename(folder)
            return
        for name in files:
            (draft / name).replace(folder / name)


def load(run: str | PathLike[str], *, sentences: bool = True) -> Result:
    """Read a run's folder, or its `result.json`.

    The result has no sentences if they are not wanted, or not stored beside `result.json`.
    """
    path = Path(run).expanduser()
    if path.is_dir() and not (path := path / RESULT).exists():
        raise InputError(run, None, f"holds no {RESULT}. Name the folder that `compare` wrote.")
    with _stored(path):
        summary = json.loads(read_text(path))
        if summary["format"] > FORMAT:
            cause = f"has format {summary['format']}, and this version of eval-ud reads {FORMAT}."
            raise InputError(path, None, f"{cause} Upgrade eval-ud.")
        list(comparison(summary))  # Fails here, and not in the middle of a report.
    if not sentences or not (stored := path.with_name(ROWS)).exists():
        return Result(summary, [])
    with _stored(stored):
        return Result(summary, unpack(read_text(stored)))


def readable_json(value: Any, margin: str = "\n") -> str:
    """JSON with a line for each key, and for each object in a list.

    It is several times quicker than `indent`, which turns off the encoder that is written in C.
    """
    inner = f"{margin} "
    if value and isinstance(value, Mapping):
        items = (f"{_to_json(str(k))}: {readable_json(v, inner)}" for k, v in value.items())
        return f"{{{inner}{f',{inner}'.join(items)}{margin}}}"
    if value and isinstance(value, list) and isinstance(value[0], dict | str):
        return f"[{inner}{f',{inner}'.join(map(_to_json, value))}{margin}]"
    return _to_json(value)


@contextmanager
def _stored(path: Path) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        raise InputError(path, error.lineno, f"is not JSON: {error.msg}.") from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        cause = f"is not as `compare` wrote it ({type(error).__name__}: {error})."
        raise InputError(path, None, cause) from error


def _replies(rows: Sequence[Row], side: str) -> Iterator[str]:
    """The lines of one version's answers, in the form that `score` reads."""
    for row in rows:
        if "asked" in (own := row.get(side, {})):
            record = {"sent_id": row["sent_id"], "text": own["asked"], "reply": own["reply"]}
            if own["reply"] is None:
                record |= {"reply": own["answer"], "extracted": True}
            record["outcome"] = own["outcome"]
            yield f"{_to_json(record)}\n"
