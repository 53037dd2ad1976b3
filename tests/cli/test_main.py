"""What holds for every command."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import COMMAND, NEW, OLD, block, write


def test_the_demo_says_the_verdict_first_and_writes_a_run(cli):
    status, out, err = cli("demo")
    assert (status, err) == (0, "")
    assert out.startswith("The new version is better annotated.")
    [run] = Path("outputs").iterdir()
    written = {file.name for file in run.iterdir()}
    assert written >= {"result.json", "sentences.csv", "report.html", "old.jsonl", "new.jsonl"}


def test_json_output_is_the_stored_result(cli):
    printed = json.loads(cli("compare", OLD, NEW, "--json", "--checks", "none", "--out", "run")[1])
    assert printed == json.loads(Path("run/result.json").read_text("utf-8"))
    assert printed["metrics"]["token"].keys() == {"old", "new", "delta", "ci", "p", "favours", "n"}
    assert [printed[key] for key in ("format", "validity", "control", "checks")] == [
        1,
        None,
        None,
        {},
    ]


def test_help_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "--help"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip().split(".")[0] for line in done.stderr.split("\n")}
    heavy = {"jinja2", "numpy", "openai", "pandas", "ray", "sacrebleu", "scipy", "torch"}
    assert "typer" in imported
    assert not imported & (heavy | {"transformers", "udtools", "ufal"})


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--model", "gpt-4"], "openai/NAME"),
        (["--model", "openai/gpt-4"], "OPENAI_API_KEY"),
        (["--model", "openai/x", "--base-url", "localhost"], "--base-url must"),
        (["--model", "openai/x", "--prompt", "choice"], "only hf/"),
        (["--checks", "validator"], "ud-validator"),
        (["--sample-from", "some"], "changed or all"),
        (["--sample", "many"], "--sample"),
        (["--dry-run", "--price", "$1"], "--price"),
        (["--genres", "absent.tsv"], "absent.tsv: no such file"),
    ],
)
def test_a_mistake_is_explained_with_status_2(cli, flags, message):
    status, out, err = cli("compare", OLD, NEW, "--checks", "none", *flags)
    assert (status, out) == (2, "")
    assert message in err
    assert "Traceback" not in err


def test_text_cannot_command_the_terminal(cli, tmp_path):
    tag = "[bold]\x1b]0;x\x07\x9b"
    good = write(tmp_path / "a.conllu", block(f"1 a a {tag} _ _ 0 root", text="a"))
    printed = cli("check", good, "--checks", "none")[1] + cli("check", tmp_path / tag)[2]
    assert printed.count(r"[bold]\x1b]0;x\x07\x9b") == 2


@pytest.mark.parametrize("utf_8_mode", ["0", "1"])
def test_any_script_and_path_works_in_the_c_locale(tmp_path, utf_8_mode):
    folder = shutil.copytree(NEW, tmp_path / "ağaç @ 木")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": utf_8_mode, "PYTHONCOERCECLOCALE": "0"}
    command = [*COMMAND, "compare", OLD, folder, "--json", "--out", folder / "çıktı"]
    done = subprocess.run(command, env=ascii_only, capture_output=True, check=True)
    assert json.loads(done.stdout)["verdict"] == "new"
    assert "ğ" in (folder / "çıktı" / "sentences.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["prompts", NEW], 0),
        (["check", NEW, "--checks", "consistency"], 0),
        (["compare", NEW, OLD, "--checks", "none", "--fail-on-regression"], 1),
    ],
)
def test_a_closed_pipe_changes_no_status_and_makes_no_noise(arguments, status):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *arguments], **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", status)
