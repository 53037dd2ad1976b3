import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

import eval_ud
from eval_ud.cli.grammar import app


@pytest.fixture(scope="session")
def sample():
    return Path(eval_ud.__file__).with_name("sample")


@pytest.fixture(scope="session")
def grammar():
    """Runs a `grammar` command and returns what it printed, parsed if it is JSON."""

    def run(*arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in arguments else result.stdout

    return run


@pytest.fixture(scope="session")
def model(grammar, sample, tmp_path_factory):
    """A tiny robust UDPipe model, trained on the sample."""
    pytest.importorskip("ufal.udpipe")
    path = tmp_path_factory.mktemp("model") / "tiny.udpipe"
    small = (
        "--tokenizer-options",
        "dimension=16;batch_size=5",
        "--parser-options",
        "hidden_layer=20",
    )
    grammar("train", sample / "new", "--out", path, "--robust", "--epochs", 3, *small)
    return path


@pytest.fixture(scope="session")
def sample_rules(grammar, sample, tmp_path_factory):
    path = tmp_path_factory.mktemp("rules") / "tr.rules"
    grammar("rules", sample / "new", "--out", path, "--min-count", 20, "--divergence", 0.5)
    return path
