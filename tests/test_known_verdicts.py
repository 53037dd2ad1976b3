"""Releases and planted faults for which the better version is known."""

from dataclasses import replace
from random import Random

import pytest

import eval_ud
from eval_ud.treebank.faults import RELATIONS
from tests.damage import edited, lemma_is_form, no_features

BOUN, GERMAN, FINNISH = "Turkish-BOUN/r2.11", "German-GSD/r2.16", "Finnish-TDT/r2.4"
ARABIC, JAPANESE, SANSKRIT = "Arabic-PUD/r2.11", "Japanese-GSD/r2.6", "Sanskrit-UFAL/r2.1"
NO_WINNER = ("tie", "inconclusive")


def verdict(old, new):
    return eval_ud.compare(old, new, checks="none").verdict


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("Turkish-BOUN", "r2.8", "r2.11"),
        ("Russian-PUD", "r2.2", "r2.3"),
        ("Russian-PUD", "r2.3", "r2.4"),
        ("Finnish-TDT", "r2.3", "r2.4"),
        ("Arabic-PUD", "r2.8", "r2.11"),
    ],
)
def test_a_corrected_release_wins_either_way_round(release, name, old, new):
    versions = release(f"{name}/{old}"), release(f"{name}/{new}")
    assert (verdict(*versions), verdict(*reversed(versions))) == ("new", "old")


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("Turkish-BOUN", "r2.11", "r2.18"),
        ("German-GSD", "r2.6", "r2.7"),
        ("German-GSD", "r2.7", "r2.10"),
        ("German-GSD", "r2.10", "r2.16"),
        ("Hebrew-IAHLTwiki", "r2.10", "r2.17"),
    ],
)
def test_a_lightly_revised_release_does_not_lose(release, name, old, new):
    assert verdict(release(f"{name}/{old}"), release(f"{name}/{new}")) in ("new", *NO_WINNER)


def random_relation(word):
    return {"deprel": Random(word.line).choice(sorted(RELATIONS))}


def chained(word):
    return {"head": word.id - 1, "deprel": "dep" if word.id > 1 else "root"}


def by_position(word):
    role = "nsubj" if word.id < word.head else "obj"
    return {"deprel": role} if word.deprel in ("nsubj", "obj") else {}


def syncretic_nominative(word):
    if word.upos != "NOUN" or word.form != word.lemma:
        return {}
    return {"feats": tuple(("Case", "Nom") if f == ("Case", "Acc") else f for f in word.feats)}


@pytest.mark.parametrize(
    ("name", "change", "share"),
    [
        (BOUN, no_features, 0.01),
        (BOUN, random_relation, 0.02),
        (BOUN, chained, 1),
        (BOUN, lemma_is_form, 0.1),
        *((name, lemma_is_form, 1) for name in (BOUN, ARABIC, JAPANESE, SANSKRIT)),
        (GERMAN, by_position, 1),
        (GERMAN, syncretic_nominative, 1),
    ],
)
def test_damage_loses(release, name, change, share):
    assert verdict(release(name), edited(release(name), change, share)) == "old"


@pytest.mark.parametrize("name", [ARABIC, JAPANESE])
def test_copying_some_forms_into_the_lemmas_does_not_win(release, name):
    assert verdict(release(name), edited(release(name), lemma_is_form, 0.1)) in ("old", *NO_WINNER)


def no_compound_marks(word):
    return {"lemma": word.lemma and (word.lemma.replace("#", "") or "#")}


def no_derivation(word):
    return {"feats": tuple(feature for feature in word.feats if feature[0] != "Derivation")}


def sided(word):
    return {"deprel": f"{word.deprel}:{'l' if word.id < word.head else 'r'}"}


@pytest.mark.parametrize("change", [no_compound_marks, no_derivation, sided])
def test_a_convention_does_not_win(release, change):
    assert verdict(edited(release(FINNISH), change), release(FINNISH)) in NO_WINNER


def test_dropping_two_subtypes_does_not_win(release):
    assert verdict(release("Arabic-PUD/r2.7"), release("Arabic-PUD/r2.8")) in NO_WINNER


def test_renamed_features_tie(release):
    def renamed(word):
        return {"feats": tuple(sorted((name[::-1], f"X{value}") for name, value in word.feats))}

    assert verdict(release(BOUN), edited(release(BOUN), renamed)) == "tie"


def test_reordered_and_renamed_sentences_tie_exactly(release):
    old = release(BOUN)
    shuffled = Random(0).sample(old.sentences, len(old.sentences))
    new = replace(old, sentences=tuple(replace(s, id=f"n{n}") for n, s in enumerate(shuffled)))
    result = eval_ud.compare(old, new, checks="none")
    assert (result.verdict, result["pairing"]["changed"]) == ("tie", 0)
    assert result["reason"].startswith("No difference")
    assert {(each["delta"], each["p"]) for each in result["metrics"].values()} == {(0, 1)}


@pytest.mark.parametrize("change", [no_features, lambda word: {"deprel": "dep"}])
def test_saying_less_wins_no_check(release, change):
    checks = "wellformedness,consistency"  # The validator reads files; it has a test of its own.
    result = eval_ud.compare(
        release(BOUN), edited(release(BOUN), change), model="none", checks=checks
    )
    assert "new" not in {check["favours"] for check in result["checks"].values()}
