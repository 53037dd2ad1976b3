"""What the benchmarks share: the data, and timing a whole process."""

import compileall
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import psutil

import eval_ud

DATA = Path(os.environ["EVAL_UD_DATA"]).resolve()
PROGRAMS = Path(sys.executable).parent

# As pip does for an installed package, such as the validator.
compileall.compile_dir(Path(eval_ud.__file__).parent, quiet=1)


class Cost(NamedTuple):
    seconds: float
    largest: int  # The peak of its largest process, in bytes.
    together: int  # That of all its processes, with a shared page counted once.

    def memory(self):
        return f"{self.largest / 1e9:.2f} / {self.together / 1e9:.2f} GB"


def run(program, *arguments, repeats=1, statuses=(0,), memory=False):
    """The median cost of a command in an empty folder, with an empty cache.

    Memory is watched on request. That takes a little from the command's speed.
    """
    costs = []
    for _ in range(repeats):
        with TemporaryDirectory() as folder, Path(folder, "log").open("w+") as log:
            start, peaks = perf_counter(), (0, 0)
            process = psutil.Popen(
                [PROGRAMS / program, *map(str, arguments)],
                cwd=folder,
                env=os.environ | {"EVAL_UD_CACHE": folder},
                stdout=subprocess.DEVNULL,
                stderr=log,
            )
            while memory and process.poll() is None:
                peaks = tuple(map(max, peaks, _memory(process)))
                psutil.wait_procs([process], timeout=0.25)
            if process.wait() not in statuses:
                sys.exit(Path(log.name).read_text())
            costs.append(Cost(perf_counter() - start, *peaks))
    return sorted(costs)[repeats // 2]


def validator(language, *folders, repeats=1):
    """The cost of `udvalidate` on the folders' files, which are unpacked beforehand."""
    from eval_ud.files import read_text

    with TemporaryDirectory() as unpacked:
        sources = [file for folder in folders for file in sorted(folder.glob("*.conllu*"))]
        files = [Path(unpacked, f"{number}.conllu") for number in range(len(sources))]
        for source, file in zip(sources, files, strict=True):
            file.write_text(read_text(source), encoding="utf-8")
        return run("udvalidate", "--lang", language, *files, repeats=repeats, statuses=(0, 1))


def table(*columns):
    print("\n|", " | ".join(columns), "|\n|---|" + "--:|" * (len(columns) - 1), flush=True)


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def _memory(process):
    try:
        uses = [each.memory_full_info() for each in [process, *process.children(True)]]
    except psutil.Error:  # One of them has just ended.
        return 0, 0
    return max(use.rss for use in uses), sum(use.pss for use in uses)
