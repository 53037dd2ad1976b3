import gzip
import sys
from collections import Counter
from contextlib import suppress
from functools import cache
from unicodedata import normalize

import pytest

from eval_ud.checks import ud_validator
from eval_ud.checks.protocol import NotApplicableError, Versions
from eval_ud.errors import InputError, MissingExtraError
from eval_ud.options import Options
from eval_ud.treebank import pair, read
from tests.helpers import block, plain, treebank, write

udtools = pytest.importorskip("udtools")

NAME = "tr_x-ud-test.conllu"
OPTIONS = Options()
TAGS = "r2.11", "r2.18"


@pytest.fixture(autouse=True, scope="module")
def rules_loaded_once():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(udtools.data, "Data", cache(udtools.data.Data))
        yield


def sentence(n, upos="ADV", feats="_", deprel="advmod", verb="Polarity=Pos"):
    rows = f"1 çok{n} çok {upos} _ {feats} 2 {deprel}", f"2 güldü gül VERB _ {verb} 0 root"
    return block(*rows, sent_id=f"s{n}", text=f"çok{n} güldü")


def version(folder, count=10, name=NAME, **annotation):
    return treebank(folder / name, *(sentence(n, **annotation) for n in range(count)))


def judge(old, new, options=OPTIONS):
    examined = (ud_validator.examine(each, options) for each in (old, new))
    return ud_validator.compare(Versions(old, new, pair(old, new)), *examined, options)


def places(examination):
    return [(each.kind, each.line, each.sent_id, each.word) for each in examination.findings]


def test_an_error_has_its_test_id_file_line_sentence_and_word(tmp_path):
    write(tmp_path / "tr_x-ud-dev.conllu", sentence(0))
    path = write(tmp_path / NAME, sentence(1), sentence(2, upos="NOUN"))
    found = ud_validator.examine(read(tmp_path), OPTIONS)
    assert places(found) == [("rel-upos-advmod", 8, "s2", 1)]
    assert found.findings[0].file == str(path)
    assert (found.value, found.summary) == (1, "1 error in 1 of 3 sentences")
    assert (found.details["level"], found.notes) == (5, [])


def plus(text):
    rows = (line.split("\t") for line in text.split("\n")[1:])
    lines = ["\t".join([*row[::-1], "x"] if len(row) > 1 else row) for row in rows]
    columns = "# global.columns = MISC DEPS DEPREL HEAD FEATS XPOS UPOS LEMMA FORM ID X:Y"
    return "\n".join([columns, *lines])


@pytest.mark.parametrize(
    ("suffix", "save"),
    [
        pytest.param(".gz", lambda text: gzip.compress(text.encode()), id="gzip"),
        pytest.param("", lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"), id="windows"),
        pytest.param("", lambda text: normalize("NFD", text).encode(), id="nfd"),
        pytest.param("", lambda text: text.rstrip().replace("\n\n", "\n \n").encode(), id="blanks"),
        pytest.param("p", lambda text: plus(text).encode(), id="plus"),
    ],
)
def test_the_way_a_file_was_saved_changes_nothing(tmp_path, suffix, save):
    path = tmp_path / (NAME + suffix)
    path.write_bytes(save("# a comment\n" + sentence(1) + sentence(2, upos="NOUN")))
    assert places(ud_validator.examine(read(path), OPTIONS)) == [("rel-upos-advmod", 9, "s2", 1)]


@pytest.mark.parametrize(
    ("name", "language", "level"),
    [
        ("a.conllu", None, 3),
        ("a.conllu", "tr", 5),
        (NAME, "Turkish", 5),
        (NAME, "xx", 3),
        (NAME, "ud", 3),
    ],
)
def test_a_languages_own_rules_apply_only_if_it_is_known(tmp_path, name, language, level):
    bank = version(tmp_path, 1, name, deprel="advmod:odd")
    found = ud_validator.examine(bank, Options(language=language))
    assert (found.details["level"], found.value) == (level, level == 5)
    assert bool(found.notes) == (level == 3)


def test_both_versions_are_judged_at_one_level(tmp_path):
    named = version(tmp_path, deprel="advmod:odd")
    unnamed = version(tmp_path, name="a.conllu", deprel="advmod:odd")
    for judgement in (judge(named, unnamed), judge(unnamed, named)):
        assert (judgement.old.value, judgement.new.value, judgement.favours) == (10, 10, "tie")


@pytest.mark.parametrize(("count", "p", "favours"), [(7, 2 / 128, None), (8, 2 / 256, True)])
def test_the_vote_is_a_sign_test_on_sentences(tmp_path, count, p, favours):
    bad, good = version(tmp_path / "a", count, upos="NOUN"), version(tmp_path / "b", count)
    assert judge(bad, good).details["p"] == pytest.approx(p)
    assert judge(bad, good).favours == ("new" if favours else "inconclusive")
    assert judge(good, bad).favours == ("old" if favours else "inconclusive")


@pytest.mark.parametrize(
    ("faulty", "evasive"),
    [
        ({"upos": "NOUN"}, {"upos": "NOUN", "deprel": "dep"}),
        ({"upos": "NOUN", "deprel": "discourse:odd"}, {"upos": "X", "deprel": "discourse"}),
        ({"feats": "Odd=Yes"}, {}),
        ({"verb": "Odd=Yes|Polarity=Pos"}, {}),
        ({"verb": "Odd=Yes"}, {"verb": "_"}),
    ],
)
def test_saying_less_is_no_fix(tmp_path, faulty, evasive):
    bad, vague = version(tmp_path / "a", **faulty), version(tmp_path / "b", **evasive)
    judgement = judge(bad, vague)
    assert (judgement.old.value, judgement.new.value) == (10, 0)
    assert judgement.favours == judge(vague, bad).favours == "tie"
    assert judgement.details["valid_by_saying_less"] == 10


def test_a_skipped_sentence_counts_in_neither_version(tmp_path):
    old = version(tmp_path / "a", 2, upos="NOUN")
    broken = sentence(1).replace("\tADV", " ADV")
    new = read(write(tmp_path / NAME, sentence(0, upos="NOUN"), broken), skip_errors=True)
    judgement = judge(old, new)
    assert judgement.old.summary == judgement.new.summary == "1 error in 1 of 1 sentences"


def test_a_crash_is_an_error_of_that_sentence_alone(tmp_path, monkeypatch):
    real = udtools.Validator.build_tree_udapi
    monkeypatch.setattr(
        udtools.Validator,
        "build_tree_udapi",
        lambda self, lines: 1 / 0 if "s0" in lines[0] else real(self, lines),
    )
    found = ud_validator.examine(version(tmp_path, 2, upos="NOUN"), OPTIONS)
    assert places(found) == [("validator-crash", 1, "s0", None), ("rel-upos-advmod", 8, "s1", 1)]


def test_it_needs_trees(tmp_path):
    with pytest.raises(NotApplicableError, match="no dependency trees"):
        ud_validator.examine(treebank(tmp_path / NAME, plain("a b")), OPTIONS)


def test_a_missing_validator_is_answered_with_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "udtools", None)
    with pytest.raises(MissingExtraError, match=r"\[validator\]"):
        ud_validator.examine(version(tmp_path), OPTIONS)


def test_it_finds_what_the_validator_finds_in_its_own_cases(data):
    # These tests are about how a file was saved, which the reader forgives.
    saving = {"empty-sentence", "missing-empty-line", "non-unix-newline", "pseudo-empty-line"}
    saving.add("unicode-normalization")
    compared = 0
    for path in sorted((data / "ud/validator-cases").glob("*/*.conllu")):
        with suppress(InputError, NotApplicableError):
            bank = read(path, skip_errors=True)
            ours = Counter(each.kind for each in ud_validator.examine(bank, OPTIONS).findings)
            state = udtools.Validator(lang="ud", level=3, output=None).validate_files([str(path)])
            theirs = Counter(each.testid for each in state.error_tracker if each.is_error())
            if not bank.skipped:
                assert {*(ours - theirs), *(theirs - ours)} <= saving, path
                compared += 1
    assert compared > 60


def test_the_validator_repairs_of_boun_win_and_vandalism_does_not(data, tmp_path):
    old, new = (read(data / f"ud/Turkish-BOUN/{tag}/tr_boun-ud-test.conllu") for tag in TAGS)
    before = ud_validator.examine(old, OPTIONS)

    def against(other):
        after = ud_validator.examine(other, OPTIONS)
        return ud_validator.compare(Versions(old, other, pair(old, other)), before, after, OPTIONS)

    repaired = against(new)
    assert (repaired.favours, repaired.new.value) == ("new", 0)
    [source] = old.files.values()
    for column, label in ((5, "_"), (7, "dep")):
        rows = [line.split("\t") for line in source.read_text(encoding="utf-8").split("\n")]
        for row in rows:
            if row[0].isdigit() and row[column] != "root":
                row[column] = label
        judgement = against(treebank(tmp_path / NAME, "\n".join(map("\t".join, rows))))
        assert judgement.details["valid_only_in_new"] == 0
