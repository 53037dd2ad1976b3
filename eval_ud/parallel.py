"""Runs independent pieces of work on several cores."""

import gc
import multiprocessing
import os
import signal
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from eval_ud.errors import EvalUDError
from eval_ud.progress import progress

T = TypeVar("T")


def cores() -> int:
    """How many processes can work at once."""
    if sys.platform != "linux" or multiprocessing.current_process().daemon:
        return 1
    return min(len(os.sched_getaffinity(0)), 8)


def run_all(
    description: str, tasks: Sequence[Callable[[], T]], meanwhile: Callable[[], object] = object
) -> list[T]:
    """The results of the tasks, in order, with a progress bar.

    Tasks run in forked processes, which share the treebanks in memory. Where forking is not safe,
    sending them a treebank would cost more than it saves, so they run here, one by one.
    `meanwhile` may be called here once all have started, to do early what will be needed later.
    """
    results: dict[int, T] = {}
    with progress(description, len(tasks)) as advance:
        forked = cores() > 1 and len(tasks) > 1
        done = _forked(tasks, meanwhile) if forked else enumerate(task() for task in tasks)
        for place, result in done:
            results[place] = result
            advance(1)
    return [results[place] for place in range(len(tasks))]


def run_together(
    description: str, *groups: Sequence[Callable[[], Any]], meanwhile: Callable[[], object]
) -> list[list[Any]]:
    """As `run_all`, for several groups of tasks that share the cores: each group's results."""
    results = iter(run_all(description, [task for group in groups for task in group], meanwhile))
    return [[next(results) for _ in group] for group in groups]


def _forked(
    tasks: Sequence[Callable[[], T]], meanwhile: Callable[[], object]
) -> Iterator[tuple[int, T]]:
    context = multiprocessing.get_context("fork")
    waiting = list(enumerate(tasks))
    running: dict[Any, tuple[int, Any]] = {}
    try:
        while waiting or running:
            while waiting and len(running) < cores():
                place, task = waiting.pop(0)
                receiver, sender = context.Pipe(duplex=False)
                process = context.Process(target=_work, args=(task, receiver, sender), daemon=True)
                with sender, _fork_warning_ignored():
                    process.start()
                running[receiver] = place, process
                if not waiting:
                    meanwhile()
            for ready in wait(list(running)):
                result = _receive(ready)
                place, process = running.pop(ready)
                process.join()
                yield place, result
    finally:
        for _, process in running.values():
            process.kill()
            process.join()


def _work(task: Callable[[], object], receiver: Connection, sender: Connection) -> None:
    receiver.close()  # Or this process would wait for ever on a parent that was killed.
    gc.freeze()  # A collection would write to all the parent's objects, and so copy them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C.
    try:
        sender.send(task())
    except (EvalUDError, OSError) as error:
        sender.send(error)
    except Exception:  # A bug. Its traceback would not survive pickling, so it goes as text.
        sender.send(RuntimeError(f"A worker failed.\n{traceback.format_exc()}"))


def _receive(receiver: Any) -> Any:
    try:
        with receiver:
            result = receiver.recv()
    except EOFError:
        raise EvalUDError("A worker process died. Is the machine out of memory?") from None
    if isinstance(result, Exception):
        raise result
    return result


@contextmanager
def _fork_warning_ignored() -> Iterator[None]:
    # Python warns of forking beside threads. The workers touch nothing that those threads lock.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        yield
