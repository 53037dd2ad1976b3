import tomllib
from importlib.resources import files
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eval_ud.prompting.wording import (
    describe_features,
    describe_pos,
    describe_relation,
    language_name,
)

TABLES = tomllib.loads(files("eval_ud.templates").joinpath("wording.toml").read_text("utf-8"))

# The inventories of UD v2.
TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
RELATIONS = """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det
    discourse dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan
    parataxis punct reparandum root vocative xcomp"""
FEATURES = """Abbr Animacy Aspect Case Clusivity Definite Degree Deixis DeixisRef Evident ExtPos
    Foreign Gender Mood NounClass NumType Number Person Polarity Polite Poss PronType Reflex Tense
    Typo VerbForm Voice"""


def describe(name, value):
    (phrase,) = describe_features(((name, value),))
    return phrase


@pytest.mark.parametrize(
    ("upos", "expected"),
    [("NOUN", "a noun"), ("ADJ", "an adjective"), ("Ncms", "a word tagged Ncms")],
)
def test_a_part_of_speech_comes_with_its_article(upos, expected):
    assert describe_pos(upos) == expected


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("Case", "Dat", "dative case"),
        ("Case", "Acc,Nom", "accusative or nominative case"),
        ("Number[psor]", "Plur", "plural possessor"),
        ("Person[erg]", "1", "first person ergative argument"),
        ("Number[odd]", "Plur", "plural [odd]"),
        ("Number[psor", "Plur", "Number[psor=Plur"),
        ("Case", "Odd", "Case=Odd"),
        ("Case", "Acc,Odd", "Case=Acc,Odd"),
        ("Case", "pattern", "Case=pattern"),
        ("Odd[psor]", "Yes", "Odd[psor]=Yes"),
        ("A3sg", "", "tagged A3sg"),
    ],
)
def test_a_feature_is_worded_or_printed_as_it_is(name, value, expected):
    assert describe(name, value) == expected


def test_features_keep_their_order():
    assert describe_features((("Case", "Dat"), ("Number", "Sing"))) == ["dative case", "singular"]
    assert describe_features(()) == []


@pytest.mark.parametrize(
    ("deprel", "expected"),
    [
        ("nsubj", "the subject"),
        ("nsubj:pass", "the passive subject"),
        ("nsubj:odd", "the subject (nsubj:odd)"),
        ("SBJ", "a dependent (SBJ)"),
    ],
)
def test_a_relation_keeps_its_subtype(deprel, expected):
    assert describe_relation(deprel) == expected


@pytest.mark.parametrize(
    ("code", "expected"), [("tr", "Turkish"), ("grc", "Ancient Greek"), ("Turkish", None)]
)
def test_a_language_is_named_by_its_code(code, expected):
    assert language_name(code) == expected


def test_the_universal_inventories_have_wording():
    assert set(TABLES["pos"]) == set(TAGS.split())
    assert {name for name in TABLES["relations"] if ":" not in name} == set(RELATIONS.split())
    assert set(TABLES["features"]) >= set(FEATURES.split())


def test_no_two_entries_read_alike():
    phrases = [
        describe(name + layer, ",".join(values))
        for name, table in TABLES["features"].items()
        for size in (1, 2)
        for values in combinations(sorted(table.keys() - {"pattern"}), size)
        for layer in ("", "[possessor]", *(f"[{layer}]" for layer in TABLES["layers"]))
    ]
    phrases += [describe(phrase, "") for phrase in phrases]
    for wordings in (phrases, TABLES["pos"].values(), TABLES["relations"].values()):
        assert len(set(wordings)) == len(wordings)


@given(st.text().map("Z{}".format), st.text())
def test_nothing_unknown_is_dropped(name, value):
    assert name in describe_pos(name)
    assert name in describe_relation(f"obl:{name}")
    assert name in describe("Case", name)
    assert name in describe(f"Number[{name}]", "Sing")
    assert name in describe(name, value)
    assert value in describe(name, value)


@pytest.mark.parametrize("name", ["Turkish-BOUN/r2.11", "Hebrew-IAHLTwiki/r2.17"])
def test_real_treebanks_are_worded_throughout(release, name):
    treebank = release(name)
    words = [word for sentence in treebank.sentences for word in sentence.words]
    assert language_name(treebank.language) == name.partition("-")[0]
    assert not {p for word in words for p in describe_features(word.feats) if "=" in p}
    assert not {word.deprel for word in words if "(" in describe_relation(word.deprel)}
