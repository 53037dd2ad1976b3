"""The built-in model: what it learns, what it may not see, and how well it does."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eval_ud.keys import distinct, join
from eval_ud.models.builtin import Builtin
from eval_ud.models.builtin.backoff import Backoff
from eval_ud.scoring.control import version_counts
from eval_ud.scoring.measures import MEASURES, TextScorer
from eval_ud.treebank import Layers, read
from tests.helpers import NEW, block, treebank


def written(sentences):
    feats = [word.feats for sentence in sentences for word in sentence.words]
    return Builtin(list(map(Layers().show, sentences))).regenerate(feats).forms


def nouns(tmp_path, *pairs):
    blocks = (block(f"1 {form} {lemma} NOUN _ Number=Plur") for lemma, form in pairs)
    return treebank(tmp_path / "a.conllu", *blocks).sentences


def test_a_suffix_carries_over_with_its_vowel_harmony(tmp_path):
    seen = [(stem, f"{stem}ler") for stem in ("ev", "el", "bez", "et")]
    seen += [(stem, f"{stem}lar") for stem in ("at", "kaz", "dal", "taş")]
    forms = written(nouns(tmp_path, *seen, ("ses", "x"), ("baş", "y")))
    assert forms[-2:] == [["sesler"], ["başlar"]]


def test_a_sentence_learns_from_neither_itself_nor_its_copies(tmp_path):
    regular = [(stem, f"{stem}s") for stem in ("cat", "dog", "hen")]
    assert written(nouns(tmp_path, *regular, *[("child", "children")] * 3))[-1] == ["childs"]


@pytest.mark.parametrize("place", range(0, 160, 16))
def test_a_sentences_own_forms_never_change_what_is_written_for_it(place):
    sentences = list(read(NEW).sentences)
    before, own = written(sentences)[place], sentences[place]
    words = tuple(word._replace(form=word.form[::-1]) for word in own.words)
    tokens = tuple(token._replace(form=token.form[::-1]) for token in own.tokens)
    sentences[place] = replace(own, words=words, tokens=tokens)
    assert written(sentences)[place] == before


def test_the_order_of_sentences_changes_nothing():
    sentences = read(NEW).sentences
    assert written(sentences[::-1])[::-1] == written(sentences)


def test_joining_keys_in_another_order_gives_another_key():
    a, b, c = np.indices((12, 12, 12)).reshape(3, -1) - 1
    assert len(set(join(a, join(b, c)).tolist())) == 12**3


@settings(max_examples=60)
@given(st.lists(st.tuples(*[st.integers(0, 3)] * 4), min_size=1, max_size=40))
def test_estimates_equal_those_of_a_model_trained_without_the_group(rows):
    coarse, fine, outcomes, groups = np.array(rows).T
    contexts = [coarse, join(coarse, fine)]
    estimate = Backoff.of(contexts, outcomes, groups).given(contexts, groups)
    found = 2 ** -estimate.bits(outcomes, -2.0)
    commonest = list(zip(*distinct(estimate.chains[0][0].commonest(2)), strict=True))
    for number, (*context, outcome, group) in enumerate(rows):
        probability = 1 / 4
        for depth in (1, 2):
            seen = Counter(r[2] for r in rows if r[3] != group and [*r[:depth]] == context[:depth])
            if seen:
                probability = (seen[outcome] + len(seen) * probability) / (seen.total() + len(seen))
            if depth == 1:
                top = sorted(seen, key=lambda each, seen=seen: (-seen[each], each))[:2]
                assert [each for row, each in commonest if row == number] == sorted(top)
        assert found[number] == pytest.approx(probability)


@pytest.mark.parametrize(
    ("name", "floor"),
    [
        ("Turkish-BOUN/r2.11", 87),
        ("Finnish-TDT/r2.4", 89.9),
        ("German-GSD/r2.16", 93.3),
        ("Russian-PUD/r2.4", 93.7),
        ("Hebrew-IAHLTwiki/r2.17", 93.0),
        ("Arabic-PUD/r2.11", 80.3),
    ],
)
def test_it_beats_plain_analogy(release, name, floor):
    counts = version_counts(release(name).sentences, Layers(), TextScorer(["a"]))
    assert MEASURES["token"].merit(counts["token"]) >= floor
