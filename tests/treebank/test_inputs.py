"""The forms in which treebanks arrive: each reads the same, is reported, or is an error."""

import gzip
import unicodedata

import pytest

import eval_ud
from eval_ud.errors import EvalUDError, InputError
from eval_ud.treebank import read
from tests.helpers import block, plain, treebank, write

FIRST = block(
    "1 Sie sie PRON _ Case=Nom|Number=Sing 2 nsubj",
    "2 läuft laufen VERB _ _ 0 root",
    "3-4 im",
    "3 in in ADP _ _ 5 case",
    "4 dem der DET _ Gender=Masc,Neut 5 det",
    "5 Föhn Föhn NOUN _ _ 2 obl _ SpaceAfter=No",
    "6 . . PUNCT _ _ 2 punct",
    sent_id="a",
    text="Sie läuft im Föhn.",
)
CLEAN = FIRST + block("1 Ja ja INTJ _ _ 0 root", sent_id="b", text="Ja")


def content(version):
    """All that was read, but for places."""
    return [
        (each.id, each.text, each.tokens, [word._replace(line=0) for word in each.words])
        for each in version.sentences
    ]


def kinds(version):
    return [(finding.kind, finding.line) for finding in version.findings]


def plus(text):
    """As CoNLL-U Plus, with a column of its own in front."""
    lines = [f"*\t{line}" if line[:1].isdigit() else line for line in text.split("\n")]
    columns = "MY:MARK ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
    return f"# global.columns = {columns}\n" + "\n".join(lines)


SAME = {
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "extra blank lines": "\n" + CLEAN.replace("\n\n", "\n\n\n"),
    "blank lines with spaces and tabs": CLEAN.replace("\n\n", "\n \t\t\n"),
    "no final newline": CLEAN.rstrip(),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "comments": "# newdoc\n#\n# just words\n# text_en = She runs\n" + CLEAN,
    "old id comment": CLEAN.replace("sent_id = ", "sent_id "),
    "features reordered": CLEAN.replace("Case=Nom|Number=Sing", "Number=Sing|Case=Nom"),
    "values reordered": CLEAN.replace("Masc,Neut", "Neut,Masc"),
    "odd misc": CLEAN.replace("SpaceAfter=No", "bare|Gloss=a=b,c|SpaceAfter=No"),
    "empty nodes": CLEAN.replace("3-4", "2.1\tx" + "\t_" * 8 + "\n3-4"),
    "plus": plus(CLEAN),
    "files with a bom each, joined": FIRST + "\ufeff" + CLEAN.removeprefix(FIRST),
    "comments padded by a spreadsheet": CLEAN.replace("= a\n", "= a" + "\t" * 9 + "\n"),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_reads_like_the_clean_file(tmp_path, text):
    found = treebank(tmp_path / "saved.conllu", text)
    assert content(found) == content(treebank(tmp_path / "clean.conllu", CLEAN))
    assert kinds(found) == []


def test_a_folder_an_archive_and_a_list_of_files_are_one_version(tmp_path):
    folder = tmp_path / "a b@c ツ"
    parts = [write(folder / "1.conllu", FIRST), folder / "2.conllu.gz"]
    parts[1].write_bytes(gzip.compress(CLEAN.removeprefix(FIRST).encode()))
    write(folder / "not-to-release" / "copy.conllu", CLEAN)
    write(folder / "README.md", "Not a treebank.")
    expected = content(treebank(tmp_path / "clean.conllu", CLEAN))
    assert content(read(folder)) == content(read(parts)) == expected


def test_words_tokens_and_spacing(tmp_path):
    sentence = treebank(tmp_path / "a.conllu", CLEAN).sentences[0]
    assert [word.form for word in sentence.words] == ["Sie", "läuft", "in", "dem", "Föhn", "."]
    assert [token.form for token in sentence.tokens] == ["Sie", "läuft", "im", "Föhn", "."]
    assert [token.space_after for token in sentence.tokens] == [True, True, True, False, True]


ERRORS = {
    "space for a tab": (CLEAN.replace("Sie\tsie", "Sie sie"), 3, "expected 10 .* found 9"),
    "two spaces for a tab": (CLEAN.replace("Sie\tsie", "Sie  sie"), 3, "found 9"),
    "stray tab": (CLEAN.replace("nsubj", "nsubj\t"), 3, "found 11"),
    "newline as a token": (CLEAN.replace("\tläuft\t", "\t\n\t"), 4, "found 2"),
    "cut mid-line": (CLEAN[: CLEAN.index("laufen")], 4, "found 3"),
    "id skipped": (CLEAN.replace("6\t.", "7\t."), 9, "expected the word id 6"),
    "blank line missing": (CLEAN.replace("\n\n#", "\n#"), 12, "blank line"),
    "range overlaps": (CLEAN.replace("4\tdem", "4-5\tx" + "\t_" * 8 + "\n4\tdem"), 7, "overlaps"),
    "range too long": (CLEAN.replace("3-4", "3-9"), 5, "has 6 words"),
    "range made a date": (CLEAN.replace("3-4", "04-Mar"), 5, "04-Mar"),
    "prose": ("Dear reader,\n", 1, "found 1"),
    "conll 2003": ("EU NNP B-NP B-ORG\n", 1, "found 1"),
    "conll 2009": ("\t".join("1" * 14), 1, "found 14"),
    "plus without form": ("# global.columns = ID UPOS\n1\tX\n", 1, "ID and FORM"),
    "long line": (CLEAN.replace("Föhn\t", "x" * 200_000 + "\t"), 8, "100,000 characters"),
    "long sentence": (plain("a " * 10_001), 10_002, "10,000 words"),
}


@pytest.mark.parametrize(("text", "line", "cause"), ERRORS.values(), ids=ERRORS)
def test_a_fault_that_needs_a_guess_names_file_line_and_cause(tmp_path, text, line, cause):
    with pytest.raises(InputError, match=rf"bad\.conllu:{line}: .*{cause}"):
        treebank(tmp_path / "bad.conllu", text)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.conllu", CLEAN.encode("utf-16"), ":1: the file is not UTF-8"),
        ("a.conllu", CLEAN.encode("cp1252"), ":2: the file is not UTF-8"),
        ("a.conllu", b"", "no sentence"),
        ("a.conllu", b"# only a comment\n", "no sentence"),
        ("a.conllu.gz", gzip.compress(CLEAN.encode())[:-20], "broken gzip"),
        ("a.conllu.gz", CLEAN.encode(), "broken gzip"),
    ],
    ids=["utf-16", "cp1252", "empty", "comment", "cut archive", "no archive"],
)
def test_unreadable_files(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read(tmp_path / name)


def test_an_archive_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("eval_ud.files.MAX_BYTES", 2**20)
    (tmp_path / "a.conllu.gz").write_bytes(gzip.compress(b"\n" * 2**22))
    with pytest.raises(InputError, match="more than 1 MiB"):
        read(tmp_path / "a.conllu.gz")


def test_a_missing_path_and_an_empty_folder(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read(tmp_path / "absent@v1")
    with pytest.raises(InputError, match="no treebank file"):
        read(tmp_path)


REPORTED = {
    "misplaced-comment": (CLEAN.replace("3-4", "# why\n3-4"), 5),
    "no-words": (CLEAN + "# the end\n", 15),
    "repeated-feature": (CLEAN.replace("Case=Nom", "Case=Nom|Case=Acc"), 3),
    "unknown-tag": (CLEAN.replace("PRON", "CONJ"), 3),
    "unknown-relation": (CLEAN.replace("nsubj", "dobj"), 3),
    "cycle": (CLEAN.replace("2\tobl", "4\tobl"), 8),
    "several-roots": (CLEAN.replace("2\tobl", "0\tobl"), 1),
    "invalid-head": (CLEAN.replace("2\tobl", "9\tobl"), 8),
    "text-mismatch": (CLEAN.replace("= Ja", "= Nein"), 11),
    "no-text": (CLEAN.replace("# text = Ja\n", ""), 11),
    "duplicate-id": (CLEAN.replace("sent_id = b", "sent_id = a"), 11),
}


@pytest.mark.parametrize("kind", REPORTED)
def test_a_fault_that_leaves_the_words_certain_is_reported(tmp_path, kind):
    text, line = REPORTED[kind]
    found = treebank(tmp_path / "a.conllu", text)
    assert kinds(found) == [(kind, line)]
    assert [len(sentence.words) for sentence in found.sentences] == [6, 1]


def test_conll_x_gets_its_text_from_the_tokens_and_keeps_positional_features(tmp_path):
    rows = "1 Hunde Hund N NN pl|nom 2 SB 2 SB", "2 bellen bellen V VV _ 0 ROOT 0 ROOT"
    found = treebank(tmp_path / "a.conll", block(*rows))
    [sentence] = found.sentences
    assert (sentence.name, sentence.text) == ("a.conll:1", "Hunde bellen")
    assert sentence.words[0].feats == (("pl", ""), ("nom", ""))
    assert {"no-text", "unknown-tag"} <= {kind for kind, _ in kinds(found)}


def test_content_that_looks_like_syntax_is_data(tmp_path):
    rows = (
        "1 12~500 12~500 NUM",
        "2 # # SYM",
        "3 = = SYM",
        "4 _ _ SYM",
        "5 x #NAME? X _ N[psor]=B,A",
    )
    text = block(*rows, text="12 500 # = _ x").replace("~", " ")
    [sentence] = treebank(tmp_path / "a.conllu", text).sentences
    assert sentence.text == "12 500 # = _ x"
    assert [word.lemma for word in sentence.words] == ["12 500", "#", "=", "_", "#NAME?"]
    assert sentence.words[4].feats == (("N[psor]", "A,B"),)


def test_a_missing_lemma_is_a_gap_unless_the_word_is_a_goeswith_part(tmp_path):
    rows = "1 any anyone X _ _ 0 root", "2 one _ X _ _ 1 goeswith", "3 else _ X _ _ 1 dep"
    found = treebank(tmp_path / "a.conllu", block(*rows))
    assert [word.lemma for word in found.sentences[0].words] == ["anyone", None, None]
    assert found.coverage["lemma"] == 0.5
    notes = eval_ud.compare(found, found, checks="none").notes
    assert any("lemma on 50%" in note for note in notes)


def test_skip_errors_leaves_the_sentence_out_of_both_versions(tmp_path):
    good = write(tmp_path / "good.conllu", CLEAN)
    bad = write(tmp_path / "bad.conllu", CLEAN.replace("Sie\tsie", "Sie sie"))
    result = eval_ud.compare(good, bad, checks="none", skip_errors=True)
    counts = [result["pairing"][key] for key in ("paired", "only_old", "only_new", "skipped")]
    assert counts == [1, 0, 0, 1]
    assert any("bad.conllu:3" in note for note in result.notes)


def masked(relation):
    return block("1 _ _ NOUN _ _ 2 " + relation, "2 _ _ VERB _ _ 0 root", sent_id="m", text="_ _")


def test_masked_words_stop_regeneration_but_not_the_diff(tmp_path, cli):
    versions = [write(tmp_path / f"{each}.conllu", masked(each)) for each in ("obj", "nsubj")]
    status, out, err = cli("compare", *versions)
    assert status == 2
    assert "Merge the text in" in err
    assert "1 in syntax" in out
    assert cli("compare", *versions, "--model", "none")[0] == 0
    with pytest.raises(EvalUDError, match="masked"):
        eval_ud.prompts(versions[0])


def test_a_few_masked_sentences_are_left_out_of_regeneration(tmp_path):
    version = treebank(tmp_path / "a.conllu", CLEAN, masked("obj"))
    result = eval_ud.compare(version, version, checks="none")
    assert (result["pairing"]["paired"], result["metrics"]["token"]["n"]) == (3, 2)
    assert any("masked" in note for note in result.notes)


def test_every_case_of_the_official_validator_gives_a_result_or_a_clear_error(data, monkeypatch):
    monkeypatch.setattr("eval_ud.parallel.cores", lambda: 1)
    cases = sorted((data / "ud" / "validator-cases").rglob("*.conllu"))
    assert len(cases) == 96
    refused = set()
    for case in cases:
        try:
            result = eval_ud.compare(case, case)
        except EvalUDError:
            refused.add(f"{case.parent.name}/{case.stem}")
        else:
            assert result["gate"]["passed"], case
    assert {name for name in refused if name.startswith("valid/")} == {"valid/empty-file"}


def test_a_folders_files_are_told_by_their_endings(tmp_path):
    for name in ("a.conllu", "b.CONLLU.txt", "c.conllu.bak", "LICENSE.txt"):
        write(tmp_path / name, block(f"1 {name}"))
    assert [each.text for each in read(tmp_path).sentences] == ["a.conllu", "b.CONLLU.txt"]
