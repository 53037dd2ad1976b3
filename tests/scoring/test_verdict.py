import pytest

from eval_ud.scoring.statistics import Difference
from eval_ud.scoring.verdict import decide

LEMMATIZED = 0.5, 0.5


def moved(delta, favours, start=50):
    return Difference(start, start + delta, delta, (delta - 1, delta + 1), 0.001, favours, 100)


def measures(**changed):
    still = {"token": moved(0, "tie"), "copy": moved(0, "tie", 30)}
    return still | {"bits": moved(0, "tie"), "fit": moved(0, "tie")} | changed


@pytest.mark.parametrize(
    ("changed", "verdict"),
    [
        ({}, "tie"),
        ({"token": moved(2, "new")}, "new"),
        ({"token": moved(2, "new"), "bits": moved(1, "old")}, "new"),
        ({"token": moved(2, "new"), "copy": moved(3, "new"), "bits": moved(1, "old")}, "old"),
        ({"token": moved(1, "inconclusive"), "bits": moved(-1, "new")}, "new"),
        ({"token": moved(1, "inconclusive")}, "inconclusive"),
        ({"token": moved(2, "new"), "fit": moved(-1, "old")}, "mixed"),
    ],
)
def test_the_built_in_models_votes(changed, verdict):
    assert decide(measures(**changed), LEMMATIZED).outcome == verdict


def test_a_version_without_lemmas_loses_whatever_it_scores():
    assert decide(measures(token=moved(20, "new")), (0.5, 1.0)).outcome == "old"


@pytest.mark.parametrize(("copy", "verdict"), [(30, "new"), (60, "tie")])
def test_a_language_model_votes_only_if_it_beats_copying(copy, verdict):
    own = {"token": moved(5, "new"), "copy": moved(0, "tie", copy)}
    ballot = decide(measures(), LEMMATIZED, ("hf/x", own))
    assert ballot.outcome == verdict
    assert any("has no vote" in note for note in ballot.notes) == (verdict == "tie")
