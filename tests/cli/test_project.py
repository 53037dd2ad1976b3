import json
import shutil
import unicodedata
from pathlib import Path

import pytest

import eval_ud
from eval_ud.ccg import sources
from eval_ud.cli import main

SAMPLE = Path(eval_ud.__file__).parent / "sample" / "projection"


@pytest.fixture
def project(capsys):
    """Runs the command on a copy of the sample, and gives its status and what it printed."""
    shutil.copytree(SAMPLE, ".", dirs_exist_ok=True)

    def run(*options, target="it.txt", out="it.pl"):
        status = main(["ccg", "project", "en.auto", target, "en-it.txt", "--out", out, *options])
        return status, "".join(capsys.readouterr())

    return run


def text(name):
    return Path(name).read_text(encoding="utf-8")


def edit(name, change):
    Path(name).write_bytes(change(text(name)).encode())


def test_it_writes_a_treebank_that_says_what_it_is(project):
    status, printed = project()
    assert status == 0
    assert "Projected 6 of 6 sentences, 1 of them repaired." in printed
    assert "gold" not in printed
    assert text("it.pl").startswith("% projected 6 of 6 sentences")
    assert "% 3 repaired\nccg(3," in text("it.pl")


def test_a_failure_leaves_a_gap_and_is_counted(project):
    summary = json.loads(project("--plain", "--json")[1])
    assert (summary["projected"], summary["failures"]) == (5, {"unaligned": 1})
    assert summary["evaluation"] is None
    assert [each.id for each in sources.read("it.pl") if not each.tree] == ["3"]


def test_gold_trees_come_from_the_option_or_the_target(project):
    summary = json.loads(project("--plain", "--json", "--gold", "it.auto")[1])
    assert summary == json.loads(project("--plain", "--json", target="it.auto")[1])
    # Sentence 3 fails, and in sentence 2 "Abbiamo" and "comprato" swap roles.
    score = summary["evaluation"]["all"]["unlabelled"]
    assert (score["correct"], score["projected"], score["gold"]) == (16, 18, 22)
    assert [row["gold"] for row in summary["lexicon"]] == [0, 2, 0, 1, 0]
    assert "0.8000" in project("--plain", target="it.auto")[1]


def test_gold_trees_with_other_words_are_left_out_with_a_note(project):
    edit("it.auto", lambda trees: trees.replace("gatto", "micio"))
    assert json.loads(project("--gold", "it.auto", "--json")[1])["notes"][0].endswith(": 1.")


def test_gold_trees_of_other_sentences_give_no_scores(project):
    assert json.loads(project("--gold", "en.auto", "--json")[1])["evaluation"] is None


def test_export(project):
    assert project("--export", "train/it")[0] == 0
    assert text("train/it/unary-rules.txt") == "N\tNP\t2\n"
    assert text("train/it/supertags.txt").startswith("Il\tNP/N\ngatto\tN\n")


def test_nothing_is_written_if_one_file_would_be_lost(project):
    Path("lexicon.txt").write_text("mine")
    status, printed = project("--export", ".")
    assert (status, text("lexicon.txt"), Path("it.pl").exists()) == (2, "mine", False)
    assert "--force" in printed
    assert project("--export", ".", "--force")[0] == 0
    assert text("lexicon.txt") != "mine"


SAVED = {
    "bom-crlf": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "no-final-newline": str.rstrip,
    "blank-lines-at-the-end": lambda text: text + "\n \n",
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "padded": lambda text: text.replace(" ", "  ").replace("\n", " \t\n"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
}


@pytest.mark.parametrize(
    ("name", "change"),
    [
        *(
            pytest.param(name, change, id=f"{name}-{how}")
            for name in ("it.txt", "en-it.txt")
            for how, change in SAVED.items()
        ),
        ("it.txt", lambda text: "".join(f"The source ||| {x}\n" for x in text.splitlines())),
        (
            "en-it.txt",
            lambda text: text.replace("\t0-0 1-0 2-2 3-4 4-3 5-5", "").replace(" ", "\t"),
        ),
    ],
)
def test_files_as_users_save_them(project, name, change):
    edit("it.txt", lambda text: text.replace("qui", "lì"))
    project(out="clean.pl")
    edit(name, change)
    assert project()[0] == 0
    assert text("it.pl") == text("clean.pl")


def test_an_empty_line_is_a_sentence_without_links_or_words(project):
    edit("en-it.txt", lambda text: text.replace("0-0 1-1 2-2 3-3\n", "\n"))
    edit("it.txt", lambda text: text.replace("Luca ha un cane nero .", ""))
    assert json.loads(project("--json")[1])["failures"] == {"unaligned": 1, "no translation": 1}


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("en-it.txt", "2-3", "2:3", "en-it.txt:3: expected source-target links"),
        ("en-it.txt", "2-3", "2-" + "9" * 5000, "en-it.txt:3: expected source-target links"),
        ("en-it.txt", "2-3", "2-5", "en-it.txt:3: the link 2-5 is out of range: the translation"),
        ("en-it.txt", "2-3", "4-3", "en-it.txt:3: the link 4-3 is out of range: the source"),
        ("en-it.txt", "2-3", "2-3\t" * 100, "en-it.txt:3: has 101 alternative alignments"),
        ("en-it.txt", "2-3 ", "2-3\n", "en-it.txt:7: has 7 lines, but the source has 6"),
        ("it.txt", "Nevica .\n", "", "it.txt:5: has 5 lines, but the source has 6"),
        ("it.auto", "ID=6", "ID=6\nID=7", "it.auto:13: has 7 sentences, but the source has 6"),
        ("en.auto", "cat N>", "cat", "en.auto:2: expected"),
    ],
    ids=range(9),
)
def test_bad_input_names_file_line_and_cause(project, name, old, new, message):
    edit(name, lambda text: text.replace(old, new))
    status, printed = project("--gold", "it.auto")
    assert (status, Path("it.pl").exists()) == (2, False)
    assert message in printed


def test_the_export_does_not_replace_the_treebank(project):
    status, printed = project("--export", "files", out="files/lexicon.txt")
    assert (status, Path("files").exists()) == (2, False)
    assert "--export writes" in printed


def test_a_column_of_ids_is_not_taken_for_words(project):
    Path("ids.txt").write_text(
        "".join(f"7\t{line}\n" for line in text("it.txt").splitlines()), "utf-8"
    )
    status, printed = project(target="ids.txt")
    assert status == 2
    assert "ids.txt:1: has both tabs and spaces" in printed
