import os
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from eval_ud.cli import main
from eval_ud.treebank import read
from tests.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    """Keep every test out of the user's cache, keys and working folder."""
    monkeypatch.setenv("EVAL_UD_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    monkeypatch.chdir(tmp_path_factory.mktemp("cwd"))


@pytest.fixture(scope="session")
def data():
    """The folder of real releases, replies and CCG samples."""
    if not os.environ.get("EVAL_UD_DATA"):
        pytest.skip("EVAL_UD_DATA is not set")
    return Path(os.environ["EVAL_UD_DATA"]).resolve()


@pytest.fixture(scope="session")
def release(data):
    """Reads a release, such as `release("Turkish-BOUN/r2.11")`, once."""
    return cache(lambda name: read(data / "ud" / name))


@pytest.fixture
def server():
    with Server() as running:
        yield running
        running.shutdown()


@pytest.fixture
def cli(capsys):
    """Runs a command in this process, and gives its status, stdout and stderr."""

    def run(*arguments):
        capsys.readouterr()
        return main(list(map(str, arguments))), *capsys.readouterr()

    return run
