"""Patterns, judged words, breakdowns and the inventory."""

import pytest

import eval_ud
from tests.changes.slips import damage
from tests.helpers import NEW, OLD, block, plain, write

BARK = "2 bark bark VERB _ _ 0 root"


def compare(tmp_path, old, new, **options):
    files = write(tmp_path / "old.conllu", old), write(tmp_path / "new.conllu", new)
    return eval_ud.compare(*files, checks="none", **options)


@pytest.fixture(scope="module")
def demo():
    return eval_ud.compare(OLD, NEW, checks="none")


@pytest.mark.parametrize(
    ("row", "layer", "pattern"),
    [
        ("1 Dogs dog NOUN _ Case=Nom|Number=Plur 2 nsubj", "feats:Case", "NOUN gained Case=Nom"),
        ("1 Dogs dog NOUN _ _ 2 nsubj", "feats:Number", "NOUN lost Number=Plur"),
        ("1 Dogs dog PROPN _ Number=Plur 2 nsubj", "pos", "NOUN became PROPN"),
        ("1 Dogs Dogs NOUN _ Number=Plur 2 nsubj", "lemma", "NOUN lemma now copies the form"),
        ("1 Dogs dog NOUN _ Number=Plur 2 obj", "relation", "nsubj became obj"),
        ("1 Dogs dog NOUN _ Number=Plur 0 nsubj", "head", "nsubj reattached from VERB to no head"),
    ],
)
def test_a_change_is_named_and_placed(tmp_path, row, layer, pattern):
    old = block("1 Dogs dog NOUN _ Number=Plur 2 nsubj", BARK, sent_id="a")
    [found] = compare(tmp_path, old, block(row, BARK, sent_id="a"))["changes"]["patterns"]
    assert (found["layer"], found["pattern"], found["count"]) == (layer, pattern, 1)
    [example] = found["examples"]
    assert (example["file"], example["line"]) == (str(tmp_path / "new.conllu"), 2)


def test_a_head_that_only_got_another_number_is_no_change(tmp_path):
    text = {"text": "Hotdogs bark loudly"}
    old = block("1 Hotdogs x NOUN _ _ 2 nsubj", BARK, "3 loudly x ADV _ _ 2 advmod", **text)
    rows = "1 Hot x ADJ _ _ 2 amod _ SpaceAfter=No", "2 dogs x NOUN _ _ 3 nsubj"
    new = block(*rows, "3 bark bark VERB _ _ 0 root", "4 loudly x ADV _ _ 3 advmod", **text)
    assert list(compare(tmp_path, old, new).patterns.pattern) == ["NOUN split into ADJ + NOUN"]


def test_the_slips_planted_in_the_sample_are_among_its_worst_words(demo):
    # The fourth, "elini", is spelled alike with either possessor.
    assert {"istasyona", "aramadı", "çatısını"} <= set(demo.words.form[:12])
    merits = list(demo.patterns.won - demo.patterns.lost)
    assert merits == sorted(merits)
    assert merits[0] < 0 < merits[-1]


def test_the_samples_inventory_is_as_its_readme_says(demo):
    listed = {
        kind: {each["sent_id"] for each in found["first"]}
        for kind, found in demo["changes"]["sentences"].items()
    }
    assert listed == {
        "added": {"pazar-20", "mektup-20", "ada-20"},
        "removed": {"haber-21", "okul-21"},
        "moved": {"ada-17", "ada-18", "ada-19"},
        "duplicated_old": {"okul-21"},
        "duplicated_new": set(),
    }


def test_splits_and_documents_share_out_the_pairs(demo):
    assert demo.splits.query("measure == 'token'").n.sum() == demo.documents.n.sum() == 157


def test_a_text_in_two_splits_is_overlap(tmp_path):
    for split, other in (("train", "c d"), ("test", "e f")):
        write(tmp_path / f"x-{split}.conllu", plain("a b", split), plain(other))
    overlap = eval_ud.compare(tmp_path, tmp_path, checks="none")["changes"]["overlap"]
    assert [(each["splits"], each["count"]) for each in overlap] == [(["test", "train"], 1)] * 2


def test_twenty_slips_move_no_score_but_are_judged_one_by_one(release):
    clean = release("Turkish-BOUN/r2.11")
    damaged, places = damage(clean, ("feature", "no features", "lemma", "relation"), 5)
    result = eval_ud.compare(clean, damaged, checks="none")
    assert result.verdict in ("tie", "inconclusive")
    assert "20 words" in result["reason"]
    assert set(zip(result.words.file, result.words.line, strict=True)) == set(places)
    assert result["changes"]["words"]["worse"] >= 16
