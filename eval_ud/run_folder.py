"""Writes a run to a folder: whole or not at all, and never over anything else."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from eval_ud.errors import EvalUDError, InputError
from eval_ud.files import read_text, write_text
from eval_ud.report.spreadsheet import to_csv
from eval_ud.result import SENTENCE_COLUMNS, Result

RESULT = "result.json"
_CLOCK_GRAIN = 2  # Seconds, on the coarsest file systems.


def check_free(folder: Path, signature: str) -> None:
    """Refuse a folder that holds files with our names, unless they are this very run's."""
    folder = folder.expanduser()
    if blocker := next((p for p in (folder, *folder.parents) if p.is_file()), None):
        raise EvalUDError(f"{blocker} is a file, so the run cannot go there. Choose another --out.")
    if not (taken := [folder / name for name in _FILES if (folder / name).exists()]):
        return
    try:
        same = json.loads(read_text(folder / RESULT))["signature"] == signature
    except (InputError, ValueError, LookupError, TypeError):
        same = False
    if not same:
        raise EvalUDError(f"{taken[0]} is not from this run and stays. Choose another --out.")
    finished = (folder / RESULT).stat().st_mtime + _CLOCK_GRAIN
    if edited := [path for path in taken if path.stat().st_mtime > finished]:
        raise EvalUDError(f"{edited[0]} was changed after its run and stays. Choose another --out.")


def save(result: Result, folder: Path) -> None:
    folder = folder.expanduser()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=folder if folder.is_dir() else folder.parent) as stage:
        (draft := Path(stage, "run")).mkdir()
        for name, content in _FILES.items():
            write_text(draft / name, content(result))
        check_free(folder, result["signature"])
        if not folder.exists():
            draft.rename(folder)
            return
        for name in _FILES:
            (draft / name).replace(folder / name)


def _replies(side: str, result: Result) -> str:
    """The answers of one version, in the form that `score` reads."""
    lines = []
    for row in result.rows:
        if "asked" in (own := row.get(side, {})):
            record = {"sent_id": row["sent_id"], "text": own["asked"], "reply": own["reply"]}
            if own["reply"] is None:
                record |= {"reply": own["answer"], "extracted": True}
            lines.append(json.dumps(record | {"outcome": own["outcome"]}, ensure_ascii=False))
    return "".join(f"{line}\n" for line in lines)


# `result.json` comes last: a folder that has it is complete.
_FILES: dict[str, Callable[[Result], str]] = {
    "sentences.csv": lambda result: "\ufeff" + to_csv(SENTENCE_COLUMNS, result.sentence_table()),
    "old.jsonl": partial(_replies, "old"),
    "new.jsonl": partial(_replies, "new"),
    RESULT: lambda result: json.dumps(result.summary, ensure_ascii=False, indent=1) + "\n",
}
