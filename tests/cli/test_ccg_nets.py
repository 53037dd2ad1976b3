import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from eval_ud.cli.ccg import app
from eval_ud.errors import EvalUDError
from tests.helpers import block, plain, write

TREES = r"""
ccg(1, fa(n, t(n/n, 'old', []), ba(n, t(n, 'men', []), t(n\n, 'here', [])))).
ccg(2, ba(s, t(np, 'Kim', []), t(s\np, 'naps', []))).
ccg(3, bxc(s/np, t(s/np, 'Take', []), t(s\s, 'now', []))).
"""
TAGGED = block("1 Kim _ X _ _ _ _ _ CCG=NP", r"2 naps _ X _ _ _ _ _ CCG=S\NP", sent_id="a") + block(
    "1 Kim _ X _ _ _ _ _ CCG=NP", "2 hops _ X _ _ _ _ _ CCG=S/NP", sent_id="b"
)


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) if "--json" in arguments else result.stdout


def test_prove_lists_the_readings():
    printed = run("prove", r"N/N, N, N\N ⊢ N")
    assert "Provable in L: 2 readings." in printed
    assert "1>2 3>0 5>4" in printed
    assert "1>4 3>2 5>0" in printed


@pytest.mark.parametrize(
    ("sequent", "reason"),
    [
        (r"NP (S\NP)/NP => S", "leaving 1 NP+"),
        (r"S\NP NP |- S", "every linkage has crossing links"),
        ("NP/N (N/N)/(N/N) N => NP", "an antecedent is empty"),
    ],
)
def test_prove_says_why_not(sequent, reason):
    assert reason in run("prove", sequent)
    assert run("prove", sequent, "--json")["provable"] is False


def test_prove_takes_loose_words_and_options():
    words = ["(N/N)/(N/N)", "N/N", "N", "=>", "N"]
    found = run("prove", *words, "--empty-antecedents", "--limit", 1, "--json")
    assert (found["calculus"], found["readings"], found["planar_linkages"]) == ("L*", 2, 14)
    assert len(found["linkages"]) == 1


def test_prove_says_where_it_gave_up():
    found = run("prove", "A/A " * 400 + "A => A", "--json")
    assert (found["status"], found["provable"], found["readings"]) == ("undecided", None, None)


def test_predict_without_weights_needs_no_torch(tmp_path):
    script = (
        "import sys; sys.modules['torch'] = None; from eval_ud.cli.ccg import app;"
        "app(['link', 'predict', sys.argv[1], '--json'])"
    )
    file = write(tmp_path / "a.conllu", TAGGED)
    done = subprocess.run([sys.executable, "-c", script, file], capture_output=True, check=True)
    first, second = json.loads(done.stdout)["sentences"]
    assert (first["linkage"], first["readings"]) == ("1>0 3>2", 1)
    assert first["words"][1] == {"form": "naps", "category": r"S\NP", "atoms": ["NP+", "S-"]}
    assert (second["status"], second["linkage"]) == ("unprovable", "")


def test_train_evaluate_and_predict(tmp_path):
    pytest.importorskip("torch")
    # What is seen only once counts as unknown.
    trees, out = write(tmp_path / "a.pl", TREES * 2), tmp_path / "new/linker"
    trained = run("link", "train", trees, "--out", out, "--no-edges", "--epochs", 40)
    assert "4 sentences (left out: 2 crossed)" in trained
    assert json.loads((out / "linker.json").read_text())["enhancements"]["edges"] is False
    found = run("link", "evaluate", out, trees, "--json")
    assert [found[key] for key in ("link", "sentence", "coverage", "k")] == [100, 100, 100, 1]
    assert found["baselines"]["shortest_valid"]["coverage"] == 100
    assert "shortest valid" in run("link", "evaluate", out, trees, "-k", 8)
    assert "likeliest valid reading of 4 of 6" in run("link", "predict", out, trees)

    before = (out / "weights.safetensors").read_bytes()
    with pytest.raises(EvalUDError, match="--force"):
        run("link", "train", trees, "--out", out)
    assert (out / "weights.safetensors").read_bytes() == before
    run("link", "train", trees, "--out", out, "--force", "--epochs", 0)
    assert (out / "weights.safetensors").read_bytes() != before


def test_categories_alone_train_only_without_gold_links(tmp_path):
    pytest.importorskip("torch")
    command = "link", "train", write(tmp_path / "a.conllu", TAGGED), "--out", tmp_path / "linker"
    with pytest.raises(EvalUDError, match="--losses l1,l2,l3"):
        run(*command)
    assert run(*command, "--losses", "l1,l2,l3", "--epochs", 1, "--json")["sentences"] == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["predict", "a.conllu"], "no CCG derivations"),
        (["train", "a.pl", "--out", "x", "--losses", "l4"], "--losses takes"),
        (["train", "a.pl", "--out", "x", "--epochs", "-1"], "--epochs"),
        (["evaluate", "nowhere", "a.pl"], "holds no linker|extra"),
    ],
)
def test_mistakes_are_named(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "a.conllu", plain("Cats nap"))
    write(tmp_path / "a.pl", TREES)
    with pytest.raises(EvalUDError, match=message):
        run("link", *arguments)
