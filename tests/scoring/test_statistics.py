import numpy as np
import pytest
from scipy import stats

import eval_ud
from eval_ud.scoring.measures import MEASURES, TextScorer
from eval_ud.scoring.statistics import differences, sign_test
from tests.helpers import NEW, OLD


def compare(old, new, texts=None):
    """The difference in `char`, a mean of one share for each sentence."""
    sides = ({"char": np.stack([each, np.ones(len(each))], axis=1)} for each in (old, new))
    return differences(*sides, texts or list(map(str, range(len(old)))))["char"]


def test_many_sentences_get_the_paired_t_test():
    old, new = np.random.default_rng(0).random((2, 60))
    found, expected = compare(old, new), stats.ttest_rel(100 * new, 100 * old)
    assert found.p == pytest.approx(expected.pvalue)
    assert found.ci == pytest.approx(expected.confidence_interval(0.99))


def test_few_sentences_get_the_exact_sign_flip_test():
    old, new = np.random.default_rng(1).random((2, 9))
    expected = stats.permutation_test((new - old,), np.mean, permutation_type="samples")
    assert compare(old, new).p == pytest.approx(expected.pvalue)


@pytest.mark.parametrize(
    ("better", "gain", "favours"),
    [
        (0, 0.5, "tie"),
        (7, 0.5, "inconclusive"),  # p = 2 / 2**7
        (8, 0.5, "new"),
        (8, -0.5, "old"),
        (100, 0.001, "tie"),  # Sure, but under the margin.
    ],
)
def test_a_side_needs_a_sure_and_large_enough_gain(better, gain, favours):
    old = np.full(100, 0.5)
    assert compare(old, old + gain * (np.arange(100) < better)).favours == favours


def test_copies_of_one_sentence_are_one_piece_of_evidence():
    found = compare(np.zeros(50), np.ones(50), ["same"] * 50)
    assert (found.p, found.favours, found.n) == (1, "inconclusive", 50)


@pytest.mark.parametrize("name", ["token", "chrf", "bleu"])
def test_intervals_agree_with_the_bootstrap(name):
    rows = eval_ud.compare(OLD, NEW, checks="none").sentences.query("paired_by != ''").dropna()
    scorer = TextScorer(list(rows.new_text))
    old, new = (scorer(list(rows[f"{s}_text"]), list(rows[f"{s}_answer"])) for s in ("old", "new"))
    samples = np.random.default_rng(0).integers(len(rows), size=(1000, len(rows)))
    merit = MEASURES[name].merit
    spread = np.std([merit(new[name][each]) - merit(old[name][each]) for each in samples])
    low, high = differences(old, new, list(rows.new_text))[name].ci
    assert (high - low) / 2 == pytest.approx(2.576 * spread, rel=0.1)


@pytest.mark.parametrize(
    ("old", "new", "favours"), [(1, 12, "new"), (12, 1, "old"), (3, 9, "inconclusive")]
)
def test_the_sign_test_is_the_binomial_test(old, new, favours):
    assert sign_test(old, new) == (pytest.approx(stats.binomtest(old, old + new).pvalue), favours)
