"""The command line. It parses arguments, calls the library and prints."""

import gc
import io
import os
import sys
import traceback
from collections.abc import Sequence
from typing import Annotated

import typer

from eval_ud import __version__
from eval_ud.cli import ablate, batch, ccg, compare, grammar, prompts, report
from eval_ud.cli.arguments import prepared
from eval_ud.errors import EvalUDError
from eval_ud.memory import rare_collections

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,  # They would print local variables, and so keys.
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (
    compare.demo,
    compare.compare,
    compare.check,
    compare.score,
    ablate.ablate,
    prompts.prompts,
    report.report,
    report.history,
):
    app.command()(command)
for name, group in (("batch", batch), ("grammar", grammar), ("ccg", ccg)):
    app.add_typer(group.app, name=name)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"eval-ud {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Tells which of two versions of a treebank is better annotated, how surely, and where."""


@rare_collections()
def program() -> None:
    """The `eval-ud` program."""
    status = main()
    gc.freeze()  # Or Python would search all that is left for cycles before it exits.
    sys.exit(status)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. The status is 0 when done, 1 for a failed gate and 2 for an error."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with prepared(sys.argv[1:] if arguments is None else arguments) as mended:
            return _run(mended)
    except EvalUDError as error:
        _complain(f"Error: {error}")
    except OSError as error:
        _complain(f"Error: {error.filename or 'cannot go on'}: {error.strerror or error}.")
    except Exception:  # A bug keeps its traceback, but must not look like a failed gate.
        traceback.print_exc()
    return 2


def _run(arguments: list[str]) -> int:
    """The command's status. A reader that closes the pipe early, as `head` does, is no error."""
    status = 0
    try:
        app(arguments, "eval-ud")
    except BrokenPipeError:
        pass
    except SystemExit as done:
        status = 0 if isinstance(done.__context__, BrokenPipeError) else int(done.code or 0)
    try:
        sys.stdout.flush()
    except BrokenPipeError:  # Python would meet it again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if status == 130:
        _complain("Interrupted. A model's replies so far are stored: the same command resumes.")
    return status


def _complain(message: str) -> None:
    from eval_ud.report.terminal import harmless

    print(harmless(message), file=sys.stderr)
