import pytest
from hypothesis import given
from hypothesis import strategies as st

import eval_ud
from eval_ud.errors import EvalUDError
from eval_ud.treebank import Pair, Sentence, Token, Treebank, Word, pair
from tests.helpers import block, plain, treebank, write

CAT, DOG, RAIN = "the cat sleeps on the mat", "a dog barks at every postman", "it rained all week"


def paired(tmp_path, old, new):
    """For (id, text) lists: the pairs as places in them, then the removed and the added."""
    versions = [
        treebank(tmp_path / f"{name}.conllu", *(plain(text, sent_id) for sent_id, text in side))
        for name, side in (("old", old), ("new", new))
    ]
    place = {each: at for version in versions for at, each in enumerate(version.sentences)}.get
    found = pair(*versions)
    pairs = sorted(tuple(map(place, each)) for each in found.pairs)
    return pairs, list(map(place, found.only_old)), list(map(place, found.only_new))


CASES = {
    "renamed": ([("1", CAT), ("2", DOG)], [("y", DOG), ("x", CAT)], [(0, 1), (1, 0)], [], []),
    "shifted": ([("1", CAT), ("2", DOG)], [("1", DOG), ("2", RAIN)], [(1, 0)], [0], [1]),
    "no ids": ([(None, CAT), (None, DOG)], [(None, DOG)], [(1, 0)], [0], []),
    "one id": ([("1", CAT), ("1", DOG)], [("1", DOG), ("1", CAT)], [(0, 1), (1, 0)], [], []),
    "one text": ([("1", CAT), ("2", CAT)], [("2", CAT), ("3", CAT)], [(0, 1), (1, 0)], [], []),
    "edited": ([("1", CAT)], [("1", "the cat slept on a mat")], [(0, 0)], [], []),
    "edited and renamed": ([("1", DOG)], [("x", DOG + "s .")], [(0, 0)], [], []),
    "doubtful": ([("1", DOG + " a"), ("2", DOG + " b")], [("x", DOG + " c")], [], [0, 1], [0]),
    "merged": ([("1", DOG), ("2", "yes")], [("1", DOG + " yes")], [(0, 0)], [1], []),
}


@pytest.mark.parametrize("case", CASES)
def test_pairs(tmp_path, case):
    old, new, *expected = CASES[case]
    assert list(paired(tmp_path, old, new)) == expected


def test_moves_between_splits_are_counted(tmp_path):
    write(tmp_path / "old" / "x-train.conllu", plain(CAT), plain(DOG))
    write(tmp_path / "new" / "y-train.conllu", plain(CAT))
    write(tmp_path / "new" / "y-test.conllu", plain(DOG))
    pairing = eval_ud.compare(tmp_path / "old", tmp_path / "new", checks="none")["pairing"]
    assert (pairing["paired"], pairing["moved"], pairing["changed"]) == (2, 1, 0)


def test_a_head_that_only_got_another_number_is_no_change(tmp_path):
    rest = "x x X _ _ 0 root", "y y X _ _ {} obj"
    old = block("1 ab ab X _ _ 2 dep", f"2 {rest[0]}", f"3 {rest[1].format(2)}")
    new = block("1 a a X _ _ 3 dep", "2 b b X _ _ 3 dep", f"3 {rest[0]}", f"4 {rest[1].format(3)}")
    both = Pair(*treebank(tmp_path / "a.conllu", old, new).sentences)
    assert [[token.form for token in span.new] for span in both.changed_spans()] == [["a", "b"]]
    assert [(old.id, new.id) for old, new in both.aligned_words()] == [(2, 3), (3, 4)]


def test_few_pairs_get_a_warning_and_none_an_error(tmp_path):
    old = treebank(tmp_path / "old.conllu", plain(CAT), plain(DOG), plain(RAIN))
    few = treebank(tmp_path / "few.conllu", plain(CAT), plain("x y"), plain("z w"))
    assert any("Only 33%" in note for note in eval_ud.compare(old, few, checks="none").notes)
    with pytest.raises(EvalUDError, match="no sentence in common"):
        eval_ud.compare(old, treebank(tmp_path / "none.conllu", plain("x y")))


def test_identical_versions_and_changed_trees_are_described_as_such(tmp_path):
    old, new = (
        treebank(tmp_path / f"{r}.conllu", block(f"1 a a X _ _ 2 {r}", "2 b b X _ _ 0 root"))
        for r in ("obj", "obl")
    )
    same = eval_ud.compare(old, old, checks="none")
    assert same.verdict == "tie"
    assert same["reason"].startswith("No difference")
    trees = eval_ud.compare(old, new, checks="none")
    assert "differs on 1 word" in trees["reason"]
    assert any("only `fit` and the checks" in note for note in trees.notes)


@st.composite
def versions(draw):
    sentences = []
    texts = st.lists(st.text("abc", min_size=1, max_size=4), min_size=1, max_size=5)
    for forms in draw(st.lists(texts, max_size=8)):
        words = tuple(Word(at + 1, form) for at, form in enumerate(forms))
        tokens = tuple(Token(form, at, at + 1) for at, form in enumerate(forms))
        sent_id = draw(st.sampled_from([None, "1", "2", "3"]))
        sentences.append(Sentence(sent_id, " ".join(forms), words, tokens, "file", 1))
    return Treebank("version", {}, tuple(sentences), (), (), None, "")


@given(versions(), versions())
def test_every_sentence_and_token_is_accounted_for_once(old, new):
    found = pair(old, new)
    listed = [*(each for both in found.pairs for each in both), *found.only_old, *found.only_new]
    assert sorted(map(id, listed)) == sorted(map(id, old.sentences + new.sentences))
    for both in found.pairs:
        for side in (0, 1):
            assert sum((span[side] for span in both.spans()), ()) == both[side].tokens
