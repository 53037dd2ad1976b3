"""What every command owes to the files that it is given, and to those that it writes."""

import csv
import gzip
import json
import os
import shutil
import subprocess
from pathlib import Path
from threading import Thread

import pytest

from eval_ud import SAMPLE
from eval_ud.errors import InputError
from eval_ud.treebank import read
from tests.helpers import COMMAND, NEW, OLD, block, plain, write

TEST = "tr_sample-ud-test.conllu"
UNASKED = "--model", "openai/any", "--base-url", "http://127.0.0.1:9/v1"
# Each command that writes one file, with an input at the end.
WRITERS = {
    "rules": ("grammar", "rules", TEST),
    "noise": ("grammar", "noise", TEST),
    "export": ("batch", "export", *UNASKED, OLD / TEST, TEST),
    "project": ("ccg", "project", "en.auto", "it.txt", "en-it.txt"),
    "report": ("report", "result.json"),
}
writers = pytest.mark.parametrize("command", WRITERS.values(), ids=WRITERS)


@pytest.fixture(autouse=True)
def inputs(private_folders):
    shutil.copytree(SAMPLE / "projection", ".", dirs_exist_ok=True)
    shutil.copy(NEW / TEST, ".")
    shutil.copy(Path(__file__).parents[2] / "outputs" / "example" / "result.json", ".")


def piped(name, text):
    os.mkfifo(name)
    Thread(target=Path(name).write_text, args=(text, "utf-8"), daemon=True).start()
    return name


@writers
def test_other_content_stays_unless_forced(cli, command):
    mine = write(Path("mine"), "notes")
    assert (cli(*command, "--out", mine)[0], mine.read_bytes()) == (2, b"notes")
    assert cli(*command, "--out", mine, "--force")[0] == 0
    assert mine.read_bytes() != b"notes"


@writers
def test_an_input_stays_even_if_forced(cli, command):
    before = Path(command[-1]).read_bytes()
    status, _, complaint = cli(*command, "--out", f"./{command[-1]}", "--force")
    assert (status, Path(command[-1]).read_bytes()) == (2, before)
    assert "is an input" in complaint


@writers
def test_a_link_a_gz_name_and_a_tilde_get_the_same_content(cli, command, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("link").symlink_to("target")
    for out in ("plain", "link", "packed.gz", "~/new folder/out"):
        assert cli(*command, f"--out={out}")[0] == 0
    expected = Path("plain").read_bytes()
    assert Path("link").is_symlink()
    assert Path("target").read_bytes() == expected != b""
    assert gzip.decompress(Path("packed.gz").read_bytes()) == expected
    assert (tmp_path / "new folder" / "out").read_bytes() == expected


@writers
def test_a_pipe_is_no_place_for_output(cli, command):
    os.mkfifo("pipe")
    assert "not a regular file" in cli(*command, "--out", "pipe")[2]


def test_a_failed_write_names_the_file_and_not_its_draft(cli):
    Path("link").symlink_to("no folder/target")
    assert cli(*WRITERS["rules"], "--out", "link")[2].startswith("Error: link: ")


def test_the_validator_sees_a_treebank_that_comes_through_a_pipe(cli):
    pytest.importorskip("udtools")
    loop = block("1 Dogs dog NOUN _ _ 1 nsubj", "2 bark bark VERB _ _ 0 root", text="Dogs bark")
    _, printed, _ = cli("check", piped("pipe", loop), "--checks", "ud-validator", "--json")
    [finding] = json.loads(printed)["checks"]["ud-validator"]["findings"]
    assert finding["kind"] == "head-self-loop"


def test_an_option_may_name_a_pipe(cli):
    prompt = piped("pipe", "{# Task: Token #}Inflect it.")
    _, printed, _ = cli("prompts", write(Path("a.conllu"), plain("a b")), f"--prompt={prompt}")
    assert printed.count("Inflect it.") == 2


def test_the_library_refuses_a_pipe():
    os.mkfifo("pipe")
    with pytest.raises(InputError, match="is a pipe"):
        read("pipe")


@pytest.mark.parametrize(
    ("folder", "name", "content", "cause"),
    [
        (NEW, "tr_sample-ud-train.conllu", b"", "holds no sentence"),
        (SAMPLE / "ccg" / "new", "more.auto", b"\n", "holds no sentence"),
        (SAMPLE / "ccg" / "new", "more.txt", "(<L N _ _ a N>)".encode("utf-16"), "not UTF-8"),
    ],
)
def test_no_file_of_a_folder_is_passed_over(folder, name, content, cause):
    shutil.copytree(folder, "copy")
    Path("copy", name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read("copy")


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_spreadsheets_quotes_are_not_part_of_the_words(quoting):
    rows = '1 " " PUNCT', "2 Yes yes INTJ _ Number=Plur,Sing", "3 , , PUNCT", '4 "" "" PUNCT'
    clean = write(Path("clean.conllu"), block(*rows, sent_id="a", text='" Yes , ""') * 2)
    cells = [[*line.split("\t"), *[""] * 9][:10] for line in clean.read_text().splitlines()]
    with Path("saved.conllu").open("w", newline="") as saved:
        csv.writer(saved, "excel-tab", quoting=quoting).writerows(cells)
    [expected, found] = (
        [(each.id, each.text, each.words) for each in read(name).sentences]
        for name in ("clean.conllu", "saved.conllu")
    )
    assert found == expected


@pytest.mark.parametrize("command", [("prompts",), ("grammar", "rules", "--out", "rules")])
def test_skipped_sentences_are_counted(command):
    write(Path("a.conllu"), plain("a b"), plain("c d").replace("\tX", " X"))
    done = subprocess.run(
        [*COMMAND, *command, "a.conllu", "--skip-errors"], capture_output=True, check=True
    )
    assert done.stderr == b"Skipped 1 unreadable sentence, first in 'a.conllu', line 6.\n"


def test_a_dry_history_counts_the_requests_of_all_its_steps(cli):
    def requests(*command):
        return json.loads(cli(*command, *UNASKED, "--dry-run", "--json")[1])["requests"]

    assert requests("history", OLD, OLD, NEW) == requests("compare", OLD, NEW) > 0


def test_a_comma_is_not_dropped_from_a_sequent(cli):
    assert "PUNCT" in cli("ccg", "prove", r"NP, ,, S\NP => S")[2]
