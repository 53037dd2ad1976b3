"""Writes files where a user asks for them, and never over other content unless forced."""

from collections.abc import Mapping
from pathlib import Path

from eval_ud.errors import EvalUDError
from eval_ud.files import stored, write_file


class Saver:
    """Not even `force` replaces one of the command's `inputs`."""

    def __init__(self, force: bool = False, *inputs: str | Path | None) -> None:
        self._force = force
        self._inputs = [Path(each) for each in inputs if each and Path(each).exists()]

    def check(self, path: Path, content: str | bytes = b"") -> None:
        """Refuse a place that cannot be written, or that holds anything but this `content`."""
        if blocker := next((parent for parent in path.parents if parent.is_file()), None):
            raise EvalUDError(f"{path} cannot be written: {blocker} is a file.")
        if not path.exists():
            return
        if not path.is_file():
            raise EvalUDError(f"{path} is not a regular file. Choose another --out.")
        if any(map(path.samefile, self._inputs)):
            raise EvalUDError(f"{path} is an input of this command. Choose another --out.")
        if not self._force and path.read_bytes() not in (b"", stored(path, content)):
            raise EvalUDError(
                f"{path} exists and stays as it is. Add --force or choose another --out."
            )

    def save(self, files: Mapping[Path, str | bytes]) -> None:
        """Write the files in order, making their folders. If one is refused, none is written."""
        for path, content in files.items():
            self.check(path, content)
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_file(path, content)
