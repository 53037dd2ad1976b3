"""Extraction and scoring, on cases small enough to work out on paper."""

import math

import pytest

from eval_ud.errors import EvalUDError
from eval_ud.grammar import Census, Pattern, Rules, Scoring, Thresholds, Unit, extract
from tests.helpers import block, treebank

DET, OBJ = Pattern("det", "DET", "NOUN"), Pattern("obj", "NOUN", "VERB")


def edge(pattern, dependent, head, *more):
    deprel, low, high = pattern
    return block(f"1 a a {low} _ {dependent} 2 {deprel}", f"2 b b {high} _ {head} 0 root", *more)


@pytest.fixture
def census(tmp_path):
    return lambda *blocks: Census.of(treebank(tmp_path / "t.conllu", *blocks).sentences)


def names(evidence):
    return [each.unit.name for each in evidence]


@pytest.mark.parametrize(
    ("agreeing", "other", "found"), [(6, 0, 1), (5, 0, 0), (9, 1, 0), (10, 1, 1)]
)
def test_a_candidate_must_exceed_both_thresholds(census, agreeing, other, found):
    blocks = [edge(DET, "Case=Nom", "Case=Nom")] * agreeing + [
        edge(DET, "Case=Nom", "Case=Acc")
    ] * other
    assert len(extract(census(*blocks)).candidates) == found


def test_learning_needs_equal_sets_but_scoring_only_an_overlap(census):
    overlapping = census(*[edge(DET, "Case=Nom,Acc", "Case=Acc")] * 9)
    assert not extract(overlapping).candidates
    assert Scoring(overlapping, Rules((Unit(DET, "Case"),))).tally().score == 1


def test_ties_go_by_first_pattern_then_name_and_the_crossing_rule_is_kept(census):
    feats = "A=1|B=1|C=1"
    found = extract(census(*[edge(OBJ, feats, feats), edge(DET, feats, feats)] * 6))
    # Four of six equal candidates cover 0.67, and five cover 0.83.
    expected = [f"agreement:{pattern}:{name}" for pattern in (OBJ, DET) for name in "ABC"]
    assert names(found.agreement) == expected[:5]


def test_a_constant_feature_agrees_by_chance(census):
    blocks = [edge(DET, f"Case={c}|Foreign=Yes", f"Case={c}|Foreign=Yes") for c in "AAAB" * 2]
    chance = {each.unit.feature: each.chance for each in extract(census(*blocks)).candidates}
    assert chance == {"Case": 0.75**2 + 0.25**2, "Foreign": 1}


def test_a_side_is_constrained_by_its_divergence_from_all_words(census):
    hyphenated = Pattern("obj-x", "NOUN", "VERB")
    empty_node = "2.1 c c NOUN _ Case=Acc"
    blocks = [edge(DET, "_", "Case=Nom")] * 20
    blocks += [edge(hyphenated, f"Case={c}", "_", empty_node) for c in ["Dat"] * 2 + ["Acc"] * 8]
    (found,) = extract(census(*blocks), None, Thresholds(min_count=10)).government
    assert found.unit == Unit(hyphenated, "Case", "dependent", ("Dat", "Acc"))
    assert found.divergence == round(math.log(3), 4)
    stricter = Thresholds(min_count=10, min_share=0.21)
    assert extract(census(*blocks), None, stricter).government[0].unit.allowed == ("Acc",)
    assert not extract(census(*blocks), None, Thresholds(min_count=11)).government


def test_a_corpus_pools_counts_and_a_missing_feature_is_not_checked(census):
    rules = Rules((Unit(DET, "Case"), Unit(OBJ, "VerbForm", "head", ("Fin,Inf", "Part"))))
    blocks = [edge(DET, f, "Case=Nom") for f in ("Case=Nom", "Case=Nom", "Case=Acc", "_")]
    blocks += [edge(OBJ, "_", f"VerbForm={form}") for form in ("Inf", "Conv")]
    tally = Scoring(census(*blocks), rules).tally()
    assert tally.total == (6, 5, 3)
    assert tally.score == pytest.approx((2 / 3 + 1 / 2) / 2)
    assert tally.compat == pytest.approx((3 / 4 + 1 / 2) / 2)
    assert [row["score"] for row in tally.kind_rows()] == [2 / 3, None, 1 / 2]


def test_a_constrained_head_is_the_word_at_fault(tmp_path):
    sentences = treebank(tmp_path / "t", edge(OBJ, "_", "VerbForm=Conv")).sentences
    rules = Rules((Unit(OBJ, "VerbForm", "head", ("Fin", "Inf")),))
    (violation,) = Scoring(Census.of(sentences), rules).violations(sentences)
    assert (violation.finding().word, violation.finding().message) == (
        2,
        "“b” has VerbForm=Conv, but as head of the obj “a” (word 1) "
        "it should have VerbForm=Fin or Inf.",
    )


def test_a_shared_side_allows_the_values_of_both_versions():
    old = Rules((Unit(OBJ, "Case", "dependent", ("Acc",)), Unit(OBJ, "Case", "head", ("Nom",))))
    new = Rules((Unit(DET, "Case"), Unit(OBJ, "Case", "dependent", ("Gen", "Acc"))))
    assert old.shared_with(new).units == (Unit(OBJ, "Case", "dependent", ("Acc", "Gen")),)


def test_ud_rules_on_sud_input_are_warned_of(census):
    sud = census(edge(("comp:obj@x", "NOUN", "VERB"), "_", "_"), edge(DET, "_", "_"))
    (warning,) = Scoring(sud, Rules((Unit(DET, "Case"), Unit(OBJ, "Case")))).warnings()
    assert "for UD but the input is SUD: only 1 of 2 rules apply" in warning


@pytest.mark.parametrize("wrong", [{"agreement": 90}, {"min_count": -1}, {"coverage": math.nan}])
def test_a_threshold_out_of_range_is_refused(wrong):
    with pytest.raises(EvalUDError, match="must be"):
        Thresholds(**wrong)
