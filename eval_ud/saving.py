"""Writes files where a user asks for them, and never over other content unless forced.

`force` is None where the command has no `--force`.
"""

from collections.abc import Mapping
from pathlib import Path

from eval_ud.errors import EvalUDError
from eval_ud.files import encoded, write_file


def check_free(path: Path, force: bool | None = None, content: str | bytes = b"") -> None:
    """Refuse a place that cannot be written, or that holds anything but this `content`."""
    if blocker := next((parent for parent in path.parents if parent.is_file()), None):
        raise EvalUDError(f"{path} cannot be written: {blocker} is a file. Choose another --out.")
    if path.exists() and not path.is_file():
        raise EvalUDError(f"{path} is not a regular file. Choose another --out.")
    if path.exists() and not force and path.read_bytes() not in (b"", encoded(content)):
        remedy = "Remove it" if force is None else "Add --force"
        raise EvalUDError(f"{path} exists and stays as it is. {remedy} or choose another --out.")


def save(files: Mapping[Path, str | bytes], force: bool | None = None) -> None:
    """Write the files in order, making their folders. If one is refused, none is written."""
    for path, content in files.items():
        check_free(path, force, content)
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, content)
