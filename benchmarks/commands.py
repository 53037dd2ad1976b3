"""Every command and the Python API, on the bundled sample and on the largest data at hand."""

import shlex
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import DATA, row, run, table, validator

from eval_ud import SAMPLE

EWT, CCG = DATA / "ud" / "English-EWT", DATA / "ccg"
SERVER = "--model openai/any --base-url http://127.0.0.1:1/v1"  # Never called.
SMALL = {
    "old": SAMPLE / "old",
    "new": SAMPLE / "new",
    "trees": SAMPLE / "ccg" / "new",
    "sequent": r"NP, (S\NP)/NP, NP => S",
}
LARGE = {
    "old": EWT / "r2.2",
    "new": EWT / "r2.16",
    "trees": CCG / "abc",
    "sequent": r"NP, (S\NP)/NP, NP" + r", (NP\NP)/NP, NP" * 20 + " => S",
}
# Later commands read what earlier ones wrote.
COMMANDS = {
    "--help": "",
    "compare --checks none": "{old} {new} --out {to}/run",
    "compare --dry-run": f"{{old}} {{new}} {SERVER}",
    "history --checks none": "{old} {new} {old}",
    "check": "{new}",
    "score": "{to}/run/old.jsonl {to}/run/new.jsonl",
    "report": "{to}/run",
    "report --format markdown": "{to}/run",
    "prompts": "{new}",
    "ablate": "{new}",
    "batch export": f"{{old}} {{new}} {SERVER} --out batch.jsonl",
    "grammar rules": "{new} --out {to}/rules.txt",
    "grammar score": "{new} --rules {to}/rules.txt",
    "grammar noise": "{new} --out noisy.conllu",
    "ccg prove": "{sequent}",
    "ccg link predict": "{trees}",
    "ccg link train --epochs 1": "{trees} --out {to}/linker",
    "ccg link evaluate": "{to}/linker {trees}",
}
CALLS = {
    "read": "new",
    "compare": "old, new, checks='none'",
    "check": "new",
    "ablate": "new",
}


def command(name, inputs, folder):
    words = [word.format(**inputs, to=folder) for word in shlex.split(COMMANDS[name])]
    return run("eval-ud", *name.split(), *words).seconds


def call(name, inputs):
    code = f"import eval_ud, sys; old, new = sys.argv[1:]; eval_ud.{name}({CALLS[name]})"
    return run("python", "-c", code, inputs["old"], inputs["new"]).seconds


def ccg_checks(copies, folder):
    """All checks on copies of ABC, each with other words."""
    for copy in range(copies):
        for file in (CCG / "abc").glob("*.psd"):
            text = (
                file.read_text("utf-8")
                .replace(" は)", f" は{copy})")
                .replace(" 。)", f" 。{copy})")
            )
            Path(folder, f"{copy}-{file.name}").write_text(text, "utf-8")
    return run("eval-ud", "check", folder, "--reference", folder).seconds


table("Command", "Sample, s", "Large, s")
with TemporaryDirectory() as small, TemporaryDirectory() as large:
    for name in COMMANDS:
        row(
            f"`{name}`",
            *(f"{command(name, *each):.2f}" for each in ((SMALL, small), (LARGE, large))),
        )
for name in CALLS:
    row(f"`eval_ud.{name}()`", *(f"{call(name, each):.2f}" for each in (SMALL, LARGE)))

table("`udvalidate` on BOUN r2.11", "`check` on ABC", "On 10 × ABC")
times = [validator("tr", DATA / "ud" / "Turkish-BOUN" / "r2.11", repeats=3).seconds]
for copies in (1, 10):
    with TemporaryDirectory() as folder:
        times.append(ccg_checks(copies, folder))
row(*(f"{each:.1f} s" for each in times))
