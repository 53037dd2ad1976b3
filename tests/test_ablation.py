import csv
import io

import pytest

import eval_ud
from eval_ud.ablation import holm
from eval_ud.errors import EvalUDError
from tests.helpers import NEW, OLD, write


def test_holm_steps_down_and_never_decreases():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.6, 0.7]) == [1, 1]


def test_features_are_worth_far_more_than_pos_in_turkish(release):
    version = release("Turkish-BOUN/r2.11")
    table = eval_ud.ablate(version, drop=["pos", "feats", "Case", "Typo"]).table
    worth = table.set_index("dropped").worth
    assert worth["feats"] >= 5 * worth["pos"] > 0
    assert list(table.dropped) == ["nothing", "feats", "Case", "pos", "Typo"]


def test_a_row_is_the_comparison_with_that_part_hidden():
    table = eval_ud.ablate(NEW, features=True).table.set_index("dropped")
    assert set(table.index) == {"nothing", "pos", "feats", *eval_ud.read(NEW).feature_names()}
    for dropped, hidden in {"feats": {"layers": "lemma,pos"}, "Case": {"ignore": "Case"}}.items():
        score = eval_ud.compare(NEW, NEW, checks="none", **hidden)["metrics"]["token"]["new"]
        row = table.loc[dropped]
        assert (row.score, row.worth) == pytest.approx((score, table.score["nothing"] - score))
        assert 0 < row.ci_low < row.worth < row.ci_high
        assert row.p < row.p_holm < 0.01


def test_a_grid_of_versions_models_and_prompts_shares_one_sample(server):
    found = eval_ud.ablate(
        OLD,
        NEW,
        models=["builtin", "openai/test"],
        prompts=["sentence", "table"],
        drop=["lemma"],
        base_url=server.url,
        sample=8,
    )
    table = found.table
    table = table.query("version != 'new - old'")
    assert len(table) == 2 * 3 * 2
    assert set(table[table.model == "openai/test"].n) == {8}
    # The server copies the lemmas of the `sentence` prompt, and makes nothing of the table.
    worth = table[table.dropped == "lemma"].groupby("prompt").worth.min()
    assert (worth["sentence"] > 20, worth["table"]) == (True, 0)
    assert found.summary["differences"][0]["favours"] == "new"


def test_csv_and_latex_keep_a_feature_name_as_text(tmp_path, cli):
    text = (NEW / "tr_sample-ud-dev.conllu").read_text("utf-8").replace("Case=", "+C_&%=")
    command = "ablate", write(tmp_path / "a.conllu", text), "--drop", "+C_&%", "--format"
    rows = list(csv.DictReader(io.StringIO(cli(*command, "csv")[1])))
    assert [row["dropped"] for row in rows] == ["nothing", "'+C_&%"]
    assert float(rows[1]["worth"]) > 0
    assert "\n+C\\_\\&\\% & " in cli(*command, "latex")[1]


def test_only_what_is_shown_can_be_dropped():
    with pytest.raises(EvalUDError, match=r"Cannot drop 'deps'.*lemma, pos"):
        eval_ud.ablate(NEW, drop=["deps"])


def test_a_prompt_without_a_language_model_is_refused(cli):
    status, _, error = cli("ablate", NEW, "--prompt", "table")
    assert (status, "--model" in error) == (2, True)


def test_every_format_has_the_difference_between_two_versions():
    ablation = eval_ud.ablate(OLD, NEW, drop=["Case"])
    scores = ablation.table.set_index(["version", "dropped"]).score
    assert scores["new - old", "Case"] == scores["new", "Case"] - scores["old", "Case"]
    assert ablation.to_latex().count("toprule") == 2
