"""The package as users get it: outside the checkout, and without the extras."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
SOURCES = "pyproject.toml", "README.md", "LICENSE", "eval_ud", "prompts"


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_the_demos_run_from_a_wheel_and_from_a_git_url(tmp_path):
    source, programs = tmp_path / "source", tmp_path / "venv" / "bin"
    source.mkdir()
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    git = "git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for step in (["init"], ["add", "."], ["commit", "-m", "All"]):
        run(*git, *step)
    run(sys.executable, "-m", "build", "--outdir", tmp_path, source)
    run(sys.executable, "-m", "venv", programs.parent)

    for origin in (next(tmp_path.glob("*.whl")), f"git+{source.as_uri()}"):
        run(programs / "pip", "install", "--no-compile", origin)
        assert "torch" not in run(programs / "pip", "freeze")
        result = json.loads(run(programs / "eval-ud", "demo", "--json"))
        assert (result["verdict"], result["checks"]["ud-validator"]["status"]) == (
            "new",
            "not-installed",
        )
        assert json.loads(run(programs / "eval-ud", "demo", "--ccg", "--json"))["validity"] == "new"
        local = subprocess.run(
            [programs / "eval-ud", "demo", "--model", "hf/x"], capture_output=True
        )
        assert (local.returncode, b'".[local]"' in local.stderr) == (2, True)
        run(programs / "pip", "uninstall", "--yes", "eval-ud")
