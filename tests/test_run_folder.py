"""A run is stored whole, over nothing else, and opens again."""

import csv
import json
import os
from pathlib import Path

import pytest

import eval_ud
from eval_ud import run_folder
from eval_ud.errors import EvalUDError
from eval_ud.files import write_file
from tests.helpers import NEW, OLD, plain, write

EXAMPLE = Path(__file__).parent.parent / "outputs" / "example"


@pytest.fixture
def run(tmp_path):
    eval_ud.compare(OLD, NEW, checks="none", out=tmp_path / "run")
    return tmp_path / "run"


def test_a_stored_run_gives_the_same_report_and_scores(run, cli):
    assert cli("report", run)[1] == (run / "report.html").read_text("utf-8")
    stored, rescored = eval_ud.load(run), eval_ud.score(run / "old.jsonl", run / "new.jsonl")
    assert rescored["metrics"]["token"] == stored["metrics"]["token"]


def test_a_run_in_format_1_opens_whole():
    result = eval_ud.load(EXAMPLE)
    assert (result["format"], result.verdict, len(result.sentences)) == (1, "new", 162)
    assert len(result.words) == result["changes"]["words"]["changed"]
    assert "istasyona" in result.to_markdown()


def test_only_the_same_untouched_run_is_written_again(run):
    eval_ud.compare(OLD, NEW, checks="none", out=run)
    before = (run / "result.json").read_bytes()
    with pytest.raises(EvalUDError, match="not from this run"):
        eval_ud.compare(NEW, OLD, checks="none", out=run)
    later = (run / "result.json").stat().st_mtime + 60
    os.utime(run / "sentences.csv", (later, later))
    with pytest.raises(EvalUDError, match="changed after its run"):
        eval_ud.compare(OLD, NEW, checks="none", out=run)
    assert (run / "result.json").read_bytes() == before


def test_a_users_files_stay(tmp_path):
    notes, report = (
        write(tmp_path / "a/notes.txt", "mine"),
        write(tmp_path / "b/report.html", "mine"),
    )
    eval_ud.compare(OLD, NEW, checks="none", out=notes.parent)
    with pytest.raises(EvalUDError, match=r"report\.html"):
        eval_ud.compare(OLD, NEW, checks="none", out=report.parent)
    assert notes.read_text() == report.read_text() == "mine"


def test_a_run_that_is_stopped_while_writing_leaves_nothing(tmp_path, monkeypatch):
    def stop_at_the_report(path, content):
        if path.name == "report.html":
            raise KeyboardInterrupt
        write_file(path, content)

    monkeypatch.setattr(run_folder, "write_file", stop_at_the_report)
    with pytest.raises(KeyboardInterrupt):
        eval_ud.compare(OLD, NEW, checks="none", out=tmp_path / "run")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{\n?", "result.json:2: is not JSON"),
        ("[]", "not as"),
        (json.dumps({"format": 9}), "Upgrade"),
    ],
)
def test_a_broken_or_later_result_is_explained(cli, tmp_path, content, cause):
    status, _, error = cli("report", write(tmp_path / "result.json", content))
    assert (status, cause in error) == (2, True)


def test_no_cell_is_a_formula(tmp_path):
    file = write(tmp_path / "a.conllu", plain('=SUM(A1) ;=1 "x"', "@id"), plain("+1", "-2"))
    eval_ud.compare(file, file, checks="none", out=tmp_path / "run")
    with (tmp_path / "run" / "sentences.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    assert (rows[0]["sent_id"], rows[0]["old_text"]) == ("'@id", '\'=SUM(A1) ;=1 "x"')
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())
