"""`validity`, new and inherited findings, and `--fail-on-regression`."""

import json
import sys

import pytest

import eval_ud
from tests.helpers import NEW, OLD, block, write

pytest.importorskip("udtools")


def sentence(name, relation="nsubj", noun="Dogs"):
    rows = f"1 {noun} dog NOUN _ Number=Plur 2 {relation}", "2 bark bark VERB _ _ 0 root"
    return block(*rows, sent_id=name, text=f"{noun} bark")


GOOD, BAD = sentence("a"), sentence("a", "punct")
OTHER_GOOD, OTHER_BAD = sentence("b", noun="Foxes"), sentence("b", "punct", "Foxes")


@pytest.fixture
def gate(cli, tmp_path):
    def run(old, new, *flags):
        files = [
            write(tmp_path / side / "en_x-ud-test.conllu", text)
            for side, text in (("old", old), ("new", new))
        ]
        return cli("compare", *files, "--fail-on-regression", *flags)

    return run


@pytest.mark.parametrize(
    ("old", "new", "status", "counts"),
    [
        pytest.param(GOOD, GOOD, 0, (0, 0, 0), id="unchanged"),
        pytest.param(BAD + OTHER_GOOD, OTHER_GOOD + BAD, 0, (0, 0, 1), id="inherited, moved"),
        pytest.param(BAD, BAD.replace("id = a", "id = z"), 0, (0, 0, 1), id="inherited, renamed"),
        pytest.param(BAD, GOOD, 0, (0, 1, 0), id="fixed"),
        pytest.param(GOOD + OTHER_BAD, GOOD, 0, (0, 0, 0), id="removed"),
        pytest.param(GOOD, BAD, 1, (1, 0, 0), id="gained"),
        pytest.param(GOOD, GOOD + OTHER_BAD, 1, (1, 0, 0), id="in an added sentence"),
        pytest.param(BAD + OTHER_GOOD, GOOD + OTHER_BAD, 1, (1, 1, 0), id="one for another"),
    ],
)
def test_only_a_new_error_fails(gate, old, new, status, counts):
    found = gate(old, new, "--json")
    assert found[0] == status
    assert tuple(json.loads(found[1])["checks"]["ud-validator"]["counts"].values()) == counts


def test_the_new_error_is_named(gate):
    out = gate(OTHER_GOOD + GOOD, OTHER_GOOD + BAD)[1]
    assert "en_x-ud-test.conllu:8 (sentence a): rel-upos-punct" in out


def test_a_worse_verdict_fails_only_on_request(cli):
    assert cli("compare", OLD, NEW, "--checks", "none", "--fail-on-regression")[0] == 0
    assert cli("compare", NEW, OLD, "--checks", "none", "--fail-on-regression")[0] == 1
    assert cli("compare", NEW, OLD, "--checks", "none")[0] == 0


def test_a_missing_validator_is_answered_with_the_command_that_installs_it(gate, monkeypatch):
    for name in [name for name in sys.modules if name.startswith("udtools")] + ["udtools"]:
        monkeypatch.setitem(sys.modules, name, None)
    result = json.loads(gate(GOOD, BAD, "--json", "--checks", "ud-validator")[1])
    assert (result["checks"]["ud-validator"]["status"], result["validity"]) == (
        "not-installed",
        None,
    )
    assert 'pip install ".[validator]"' in result["checks"]["ud-validator"]["reason"]


def test_check_lists_the_findings_of_one_version(cli, tmp_path):
    file = write(tmp_path / "en_x-ud-test.conllu", BAD)
    checks = json.loads(cli("check", file, "--json")[1])["checks"]
    [finding] = checks["ud-validator"]["findings"]
    assert [finding[key] for key in ("file", "line", "sent_id", "word")] == [str(file), 3, "a", 1]
    assert f"{file}:3: " in cli("check", file)[1]


def test_validator_repairs_win_on_validity(release):
    versions = release("Turkish-BOUN/r2.11"), release("Turkish-BOUN/r2.18")
    assert eval_ud.compare(*versions, model="none").validity == "new"


@pytest.mark.parametrize("inherited", [False, True])
def test_skipping_errors_does_not_hide_a_newly_broken_sentence(gate, inherited):
    broken = GOOD + OTHER_GOOD.replace("\t", " ", 1)
    status, out, _ = gate(broken if inherited else GOOD + OTHER_GOOD, broken, "--skip-errors")
    assert (status, "New reading error" in out) == (int(not inherited), not inherited)


def test_a_gate_without_the_validator_says_so(gate):
    assert "did not look for new errors" in gate(GOOD, BAD, "--checks", "none")[1]
    assert "did not look for new errors" not in gate(GOOD, GOOD)[1]


def test_losing_the_trees_fails_and_gaining_them_passes(gate):
    bare = block("1 Dogs dog NOUN _ Number=Plur", "2 bark bark VERB", sent_id="a", text="Dogs bark")
    status, printed, _ = gate(GOOD, bare)
    assert status == 1
    assert "ud-validator ran on the old version, but not on the new" in printed
    assert gate(bare, GOOD)[0] == 0


def test_a_newly_unreadable_sentence_is_told_from_its_namesake(tmp_path):
    broken = OTHER_GOOD.replace("\tNOUN", " NOUN")
    for side, dev in (("old", OTHER_GOOD), ("new", broken)):
        write(tmp_path / side / "dev.conllu", GOOD, dev)
        write(tmp_path / side / "test.conllu", GOOD, broken)
    result = eval_ud.compare(tmp_path / "old", tmp_path / "new", skip_errors=True, checks="none")
    [reason] = result["gate"]["reasons"]
    assert "dev.conllu" in reason
