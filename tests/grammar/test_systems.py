import pytest

from eval_ud.errors import EvalUDError, InputError
from eval_ud.grammar.raw.human import read_human_scores
from eval_ud.grammar.raw.systems import system_names
from tests.helpers import block, write

RULE = "agreement:det-DET-NOUN:Case"


@pytest.fixture
def systems(grammar, tmp_path):
    """Runs on systems a to d, which get 1, 2, 3 and 4 of four determiners right."""

    def phrase(case):
        return block(f"1 a a DET _ Case={case} 2 det", "2 b b NOUN _ Case=Nom 0 root")

    files = [
        write(tmp_path / f"{name}.conllu", phrase("Nom") * right, phrase("Acc") * (4 - right))
        for right, name in enumerate("abcd", 1)
    ]
    rules = write(tmp_path / "rules", "# lang:de\ndet-DET-NOUN\tCase\n")
    return lambda human, *more: grammar(
        "systems", *files, "--rules", rules, "--human", write(tmp_path / "human.csv", human), *more
    )


def test_systems_are_ranked_and_correlated(systems):
    human = "system,score\na,1\nb,2\nc,6\ne,9\n"
    report = systems(human, "--json")
    ranking = [(row["system"], row["score"]) for row in report["systems"]]
    assert ranking == [("d", 1), ("c", 0.75), ("b", 0.5), ("a", 0.25)]
    assert report["by_rule"][RULE]["c"] == {"rate": 0.75, "checked": 4}
    (group,) = report["groups"]
    # Centred, the columns are (-1, 0, 1) and (-2, -1, 3).
    assert (group["n"], group["pearson"], group["spearman"]) == pytest.approx((3, 5 / 28**0.5, 1))
    assert group["mean_rates"] == {RULE: 0.5}
    assert (group["unmatched"], report["without_human_score"]) == (["e"], ["d"])
    assert all(part in systems(human) for part in ("0.9449", "0.7500 (4)", "e has no file"))


def test_a_small_or_constant_group_has_no_correlation(systems):
    rows = [
        "group,system,score",
        "x,a,1",
        "x,b,2",
        "y,a,1",
        "y,b,1",
        "y,c,1",
        "z,a,3",
        "z,b,2",
        "z,d,0",
    ]
    groups = systems("\n".join(rows), "--json")["groups"]
    assert [(g["group"], g["n"]) for g in groups] == [("x", 2), ("y", 3), ("z", 3)]
    assert [g["pearson"] for g in groups] == [None, None, pytest.approx(-1)]


def test_equal_file_names_are_told_apart_by_their_folders():
    places = ["wmt18/a.txt", "wmt19/a.conllu.gz", "wmt19/b.en-de"]
    assert system_names(places) == ["wmt18/a", "wmt19/a", "b.en-de"]
    with pytest.raises(EvalUDError, match="Two systems"):
        system_names(["x/a.txt", "x/a.conllu"])


@pytest.mark.parametrize(
    "text",
    [
        "a,-0.5\nb,2\n",
        "\ufeffSystem;Score\r\na;−0,5\r\n;\r\nb;2,0\r\n",
        'Ratings\n\nscore,note,system\n"-0,5",,a\n2e0,fine,b\n',
    ],
)
def test_human_scores_as_people_save_them(tmp_path, text):
    assert read_human_scores(write(tmp_path / "h.csv", text)) == {"": {"a": -0.5, "b": 2}}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("b,0,5", "decimal comma"),
        ("b,nan", "expected a score"),
        ("b", "expected a score"),
        ("a,2", "second score for a"),
        (",2", "name is empty"),
    ],
)
def test_a_doubtful_row_is_refused(tmp_path, row, cause):
    with pytest.raises(InputError, match=f"h.csv:2: .*{cause}"):
        read_human_scores(write(tmp_path / "h.csv", f"a,1\n{row}\n"))
