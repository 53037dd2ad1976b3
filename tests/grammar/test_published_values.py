"""Values from L'AMBRE's own program and from an independent implementation of the method."""

from dataclasses import replace
from functools import cache

import pytest

from eval_ud.grammar import Census, Scoring, Thresholds, extract, format_rules, read_rules
from eval_ud.treebank import read

NAMES = {"de": "German", "ru": "Russian"}
PUBLISHED = ("agreement_rules.txt", "argstruct_rules_case_verbform.txt")


def close(value):
    return pytest.approx(value, abs=1e-6)


@pytest.fixture(scope="module")
def gsd(data):
    @cache
    def split(code, name):
        path = data / f"ud/{NAMES[code]}-GSD/r2.16/{code}_gsd-ud-{name}.conllu"
        return read(path).sentences

    return split


@pytest.fixture(scope="module")
def learned(gsd):
    return cache(lambda code: extract(Census.of(gsd(code, "dev")), code))


@pytest.fixture(scope="module")
def published(data):
    return [data / "wellformedness/published-rules" / name for name in PUBLISHED]


@pytest.mark.parametrize(
    ("code", "sizes", "candidates"), [("de", (12, 1), 45), ("ru", (28, 0), 79)]
)
def test_extraction_writes_the_originals_file(data, learned, code, sizes, candidates):
    expected = data / f"wellformedness/published-rules/expected/{code}_gsd-ud-dev.rules.txt"
    assert format_rules(learned(code).rules).encode() == expected.read_bytes()
    assert learned(code).rules.sizes == sizes
    assert len(learned(code).candidates) == candidates


@pytest.mark.parametrize(
    ("code", "rule", "divergence", "sizes", "compat"),
    [
        ("de", "case:obj-PRON-VERB:dependent", 1.3171, (12, 1), 0.982240),
        ("ru", "case:obj-NOUN-VERB:dependent", 1.1426, (28, 3), 0.976852),
    ],
)
def test_case_rules_from_a_hundred_observations(gsd, code, rule, divergence, sizes, compat):
    found = extract(Census.of(gsd(code, "dev")), code, Thresholds(min_count=100))
    assert {each.unit.name: each.divergence for each in found.government}[rule] == divergence
    assert found.rules.sizes == sizes
    assert Scoring(Census.of(gsd(code, "test")), found.rules).tally().compat == close(compat)


@pytest.mark.parametrize(
    ("code", "counts", "scores", "unscored"),
    [
        ("de", (9267, 8324, 122), (0.982240, 0.976897), 110),
        ("ru", (7586, 5900, 112), (0.978289, 0.975581), 28),
    ],
)
def test_corpus_scores(gsd, learned, code, counts, scores, unscored):
    sentences = gsd(code, "test")
    scoring = Scoring(Census.of(sentences), learned(code).rules)
    tally = scoring.tally()
    assert (tally.total.applicable, tally.total.checked, tally.total.violations) == counts
    assert len(scoring.violations(sentences)) == counts[2]
    assert (tally.compat, tally.score) == close(scores)
    assert [scoring.tally([n]).score for n in range(len(sentences))].count(None) == unscored


@pytest.mark.parametrize(
    ("code", "name", "scores"),
    [("de", "test-s2", (0.928571, 0.857143)), ("ru", "test-s5", (0.5, 0))],
)
def test_one_sentence(gsd, learned, code, name, scores):
    census = Census.of(each for each in gsd(code, "test") if each.id == name)
    tally = Scoring(census, learned(code).rules).tally()
    assert (tally.compat, tally.score) == close(scores)


@pytest.mark.parametrize("code", NAMES)
def test_without_features_there_is_no_score(gsd, learned, code):
    bare = (
        replace(s, words=tuple(w._replace(feats=()) for w in s.words)) for s in gsd(code, "test")
    )
    tally = Scoring(Census.of(bare), learned(code).rules).tally()
    assert (tally.compat, tally.score) == (1, None)


def test_all_published_rules_are_read(published):
    codes = ["cs", "de", "el", "en", "es", "et", "fi", "fr", "hi", "it", "ru", "tr"]
    sizes = [read_rules(published, code).sizes for code in codes]
    assert [sum(column) for column in zip(*sizes, strict=True)] == [251, 240]


@pytest.mark.parametrize(("code", "sizes"), [("de", (30, 23)), ("ru", (25, 35))])
def test_published_rules_are_sud_and_few_apply_to_ud(gsd, published, code, sizes):
    rules = read_rules(published, code)
    assert rules.sizes == sizes
    (warning,) = Scoring(Census.of(gsd(code, "test")), rules).warnings(code)
    assert f"for SUD but the input is UD: only 8 of {sum(sizes)} rules apply" in warning
