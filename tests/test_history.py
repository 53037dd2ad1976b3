import json

import eval_ud
from tests.helpers import NEW, OLD


def test_each_version_is_compared_with_the_one_before(cli, tmp_path):
    status, out, _ = cli("history", OLD, NEW, NEW, OLD, "--checks", "none", "--out", tmp_path)
    steps = json.loads((tmp_path / "history.json").read_text("utf-8"))["steps"]
    assert [step["verdict"] for step in steps] == ["new", "tie", "old"]
    assert [eval_ud.load(tmp_path / step["run"]).verdict for step in steps] == ["new", "tie", "old"]
    assert (status, "old → new" in out, out.count("●")) == (0, True, 3)
    assert 'href="2-3/report.html"' in (tmp_path / "history.html").read_text("utf-8")


def test_the_gate_names_the_step_that_got_worse(cli):
    status, out, _ = cli("history", OLD, NEW, OLD, "--checks", "none", "--fail-on-regression")
    assert (status, f"{OLD}: The verdict favours the old version." in out) == (1, True)


def test_the_table_has_a_row_for_each_step():
    table = eval_ud.history(OLD, NEW, OLD, checks="none").table
    assert table.token[0] == -table.token[1] > 0


def test_one_version_is_no_history(cli):
    assert cli("history", OLD)[0] == 2
