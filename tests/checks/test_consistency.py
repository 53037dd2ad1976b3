import pytest

from eval_ud.checks import consistency
from eval_ud.checks.protocol import NotApplicableError, Versions
from eval_ud.options import Options
from eval_ud.treebank import pair
from tests.helpers import block, changed_words, treebank

STEMS = [f"{a}a{b}" for a in "bdfgkm" for b in "lnrt"]
REGULAR = [
    block(f"1 {stem}{suffix} {stem} NOUN _ {feats}")
    for stem in STEMS
    for suffix, feats in (("", "Number=Sing"), ("os", "Number=Plur"))
]


def suspects(tmp_path, *blocks):
    return consistency.examine(treebank(tmp_path / "a.conllu", *blocks), Options()).findings


def test_a_regular_treebank_has_no_suspects(tmp_path):
    assert suspects(tmp_path, *REGULAR) == []


@pytest.mark.parametrize(
    ("row", "fix"),
    [
        ("1 zanos zan NOUN _ Number=Sing", "Number=Sing → Number=Plur"),
        ("1 balos bol NOUN _ Number=Plur", 'lemma "bol" → "bal"'),
    ],
)
def test_a_form_that_contradicts_its_annotation_gets_a_fix(tmp_path, row, fix):
    [found] = suspects(tmp_path, block(row, sent_id="odd"), *REGULAR)
    assert (found.kind, found.sent_id, found.line, found.word) == ("unexpected-form", "odd", 2, 1)
    assert found.message.endswith(f"Proposed fix: {fix}.")


@pytest.mark.parametrize(
    "row",
    [
        pytest.param("1 mice mouse NOUN _ Number=Plur", id="irregular"),
        pytest.param("1 balos bal NOUN _ Number=Sing|Typo=Yes", id="marked-as-a-typo"),
    ],
)
def test_an_odd_form_alone_is_not_suspect(tmp_path, row):
    assert suspects(tmp_path, block(row), *REGULAR) == []


def test_the_minority_annotation_in_one_context_is_suspect(tmp_path):
    def phrase(name, tag, last="far"):
        return block("1 not not PART", f"2 so so {tag}", f"3 {last} {last} ADV", sent_id=name)

    usual = phrase("a", "ADV"), phrase("b", "ADV")
    [found] = suspects(tmp_path, phrase("odd", "SCONJ"), *usual, phrase("c", "INTJ", "near"))
    assert (found.kind, found.sent_id, found.word) == ("same-context", "odd", 2)
    assert "2 of its 3 occurrences, as in sentence a" in found.message
    assert found.message.endswith("Proposed fix: SCONJ → ADV.")


def test_it_takes_no_side(tmp_path):
    old = treebank(tmp_path / "a.conllu", *REGULAR, block("1 zanos zan NOUN _ Number=Sing"))
    new = treebank(tmp_path / "b.conllu", *REGULAR, block("1 zanos zan NOUN _ Number=Plur"))
    examined = [consistency.examine(each, Options()) for each in (old, new)]
    judgement = consistency.compare(Versions(old, new, pair(old, new)), *examined, Options())
    assert (judgement.old.value, judgement.new.value, judgement.favours) == (1, 0, None)


def test_it_needs_annotation(tmp_path):
    with pytest.raises(NotApplicableError):
        suspects(tmp_path, block("1 bare"))


@pytest.mark.parametrize(
    ("old", "new", "floor"),
    [("Turkish-BOUN/r2.8", "Turkish-BOUN/r2.11", 65), ("Russian-PUD/r2.3", "Russian-PUD/r2.4", 78)],
)
def test_maintainers_later_changed_most_of_the_top_suspects(release, old, new, floor):
    top = consistency.examine(release(old), Options()).findings[:100]
    changed = changed_words(release(old), release(new))
    assert sum((each.file, each.line) in changed for each in top) >= floor
