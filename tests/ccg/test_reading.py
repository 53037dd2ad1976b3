import gzip
import subprocess

import pytest

from eval_ud.errors import InputError
from eval_ud.treebank import read
from tests.helpers import block, plain, write

TREE = "(<T NP 0 2> (<L NP[nb]/N DT DT A NP[nb]/N>) (<L N NN NN cat N>) )\n"


def test_a_derivation_becomes_an_ordinary_sentence(tmp_path):
    treebank = read(write(tmp_path / "a.auto", "ID=one\n", TREE, "ID=two\n"))
    (sentence,) = treebank.sentences
    assert (sentence.id, sentence.text, sentence.line) == ("one", "A cat", 2)
    assert [(word.upos, word.category) for word in sentence.words] == [("DT", "NP/N"), ("NN", "N")]
    assert treebank.is_ccg
    assert treebank.coverage == {"pos": 1, "ccg": 1}
    assert list(treebank.findings) == treebank.unparsed
    assert [finding.sent_id for finding in treebank.unparsed] == ["two"]


def test_categories_in_misc_stay_as_written(tmp_path):
    treebank = read(write(tmp_path / "a.conllu", block("1 A a DET _ _ _ _ _ CCG=NP[nb]/N")))
    assert treebank.sentences[0].words[0].category == "NP[nb]/N"
    assert not treebank.is_ccg
    assert treebank.coverage["ccg"] == 1


@pytest.mark.parametrize(("lemma", "expected"), [("cats", None), ("cat", "cat")])
def test_lower_cased_forms_are_no_lemmas(lemma, expected, tmp_path):
    treebank = read(write(tmp_path / "a", f"ccg(1, t(n, 'Cats', [lemma:{lemma}]))."))
    assert treebank.sentences[0].words[0].lemma == expected


def test_a_folder_passes_over_what_is_no_treebank(tmp_path):
    for name in ("a.auto", "README", "convert.py", "sub/b.auto"):
        write(tmp_path / name, TREE)
    write(tmp_path / "notes.txt", "Some words.")
    (tmp_path / "model.bin").write_bytes(b"\xff\xfe")
    for name in ("a.auto.gz", "b.auto.gz"):
        (tmp_path / name).write_bytes(gzip.compress(TREE.encode()))
    assert [path.name for path in read(tmp_path).files.values()] == ["a.auto", "b.auto.gz"]


@pytest.mark.parametrize(("content", "cause"), [(b"words", "neither CoNLL-U"), (b"\xff", "UTF-8")])
def test_a_damaged_file_among_its_like_is_not_passed_over(content, cause, tmp_path):
    write(tmp_path / "a.auto", TREE)
    (tmp_path / "b.auto").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read(tmp_path)


def test_content_decides_the_format(tmp_path):
    assert read(write(tmp_path / "a.conllu", TREE)).is_ccg
    assert not read(write(tmp_path / "a.auto", plain("A cat"))).is_ccg
    with pytest.raises(InputError, match="Jigg XML, Prolog, AUTO"):
        read(write(tmp_path / "a.txt", "A cat"))


def test_skipping_a_broken_tree(tmp_path):
    path = write(tmp_path / "a.auto", "ID=bad\n", TREE[:-3], "\n", TREE)
    with pytest.raises(InputError, match=r"a\.auto:2: "):
        read(path)
    treebank = read(path, skip_errors=True)
    assert len(treebank.sentences) == 1
    assert [(each.sent_id, each.line) for each in treebank.skipped] == [("bad", 2)]


def test_a_version_in_git(tmp_path):
    path = write(tmp_path / "a.auto", TREE)
    git = ["git", "-C", tmp_path, "-c", "user.name=a", "-c", "user.email=a@example.org"]
    for command in (["init"], ["add", "."], ["commit", "-m", "a"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    write(path, TREE.replace("cat", "dog"))
    for place in (tmp_path, path):
        assert read(f"{place}@HEAD").sentences[0].text == "A cat"
