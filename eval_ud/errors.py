"""Failures that a user can mend. The command line prints them without a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike


class EvalUDError(Exception):
    """An expected failure. The message says what was found and what to do."""


class InputError(EvalUDError):
    """A fault at a known place in a user's file."""

    def __init__(self, file: str | PathLike[str], line: int | None, cause: str) -> None:
        super().__init__(file, line, cause)
        self.file, self.line, self.cause = str(file), line, cause

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.cause}"


class MissingExtraError(EvalUDError):
    """An optional library is not installed."""


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Answer a failed import inside the block with the command that installs `extra`."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{purpose} needs the `{extra}` extra ({error}). "
            f'In the eval-ud folder, run: pip install ".[{extra}]"'
        ) from error
