"""Mends the arguments that the shell or Typer would leave unusable."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from eval_ud.files import bounded

_OPTION = re.compile(r"(--[\w-]+=)?(.*)", re.DOTALL)


@contextmanager
def prepared(arguments: Sequence[str]) -> Iterator[list[str]]:
    """The arguments with `~` expanded, and with a temporary file for each pipe that is an input."""
    with ExitStack() as stack:
        mended: list[str] = []
        for argument in _with_ray_address(arguments):
            option, value = _OPTION.findall(argument)[0]
            value = str(Path(value).expanduser()) if re.match(r"~([/\\]|$)", value) else value
            is_output = option == "--out=" or mended[-1:] == ["--out"]
            if not is_output and _is_pipe(value):
                value = stack.enter_context(_copied(Path(value)))
            mended.append(option + value)
        yield mended


def _is_pipe(argument: str) -> bool:
    try:
        return Path(argument).is_fifo()
    except OSError:  # A sequent, say, can be too long for a file name.
        return False


@contextmanager
def _copied(pipe: Path) -> Iterator[str]:
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="pipe-") as folder:
        with pipe.open("rb") as stream:
            (copy := Path(folder, pipe.name)).write_bytes(bounded(stream, pipe))
        yield str(copy)


def _with_ray_address(arguments: Sequence[str]) -> list[str]:
    """Typer has no option with an optional value, so a bare `--ray` gets one here."""
    return [
        "--ray=local" if this == "--ray" and not _is_address(following) else this
        for this, following in zip(arguments, [*arguments[1:], ""], strict=False)
    ]


def _is_address(argument: str) -> bool:
    return argument in ("auto", "local") or argument.rpartition(":")[2].isdigit()
