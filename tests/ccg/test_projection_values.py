"""Projection on the 100 parallel CCGweb sentences, against figures measured independently."""

import re
from functools import cache
from pathlib import Path

import pytest

import eval_ud
from eval_ud.ccg import sources
from eval_ud.ccg.derivation import leaves, nodes
from eval_ud.ccg.projection import TRAITS, Failure, Lexicon, Pair, evaluate, project, read_corpus
from eval_ud.ccg.rules import step

SPLITS = "dev", "test"
GOLD_WORDS = {"de": 543, "it": 534, "nl": 542}
# Sentences and unlabelled F of Evang's program, with 4-best alignments.
ORIGINAL = {"de": (50, 0.545), "it": (49, 0.451), "nl": (63, 0.626)}


def corpus(data, split, language, kind="4best"):
    folder = data / "projection"
    trees = (folder / f"{split}.{each}.gold.parse.tags" for each in ("en", language))
    return read_corpus(*trees, folder / "align" / f"{split}.en-{language}.{kind}")


@cache
def run(data, language, kind="4best", plain=True, splits=SPLITS):
    corpora = [corpus(data, split, language, kind) for split in splits]
    pairs = [pair for each in corpora for pair in each.pairs]
    gold = [tree for each in corpora for tree in each.gold]
    result = project(pairs, plain=plain)
    return result, evaluate([pair.target for pair in pairs], result.trees, gold)


@pytest.mark.parametrize(
    ("kind", "language", "projected", "unaligned", "scores"),
    [
        ("best", "de", 39, 48, [0.398, 0.407, 0.463, 0.971]),
        ("best", "it", 36, 54, [0.348, 0.342, 0.398, 0.907]),
        ("best", "nl", 52, 40, [0.530, 0.532, 0.604, 0.975]),
        ("4best", "de", 56, 23, [0.516, 0.501, 0.605, 0.918]),
        ("4best", "it", 56, 27, [0.437, 0.407, 0.530, 0.814]),
        ("4best", "nl", 68, 17, [0.603, 0.574, 0.685, 0.888]),
    ],
)
def test_the_plain_method(data, kind, language, projected, unaligned, scores):
    result, found = run(data, language, kind)
    assert result.projected == pytest.approx(projected, abs=1)
    assert result.failures[Failure.UNALIGNED] == unaligned
    assert found.all["category"].gold == GOLD_WORDS[language]
    measured = [*found.all.values(), found.covered["unlabelled"]]
    assert [score.f1 for score in measured] == pytest.approx(scores, abs=0.02)


@pytest.mark.parametrize("plain", [True, False])
@pytest.mark.parametrize("language", ORIGINAL)
def test_both_methods_beat_the_original_with_valid_trees(data, language, plain):
    result, found = run(data, language, plain=plain)
    sentences, f1 = ORIGINAL[language]
    assert result.projected >= sentences + 4
    assert found.all["unlabelled"].f1 > f1
    Path("out.pl").write_text(result.prolog(), encoding="utf-8")
    back = [each.tree for each in sources.read("out.pl") if each.tree]
    assert len(back) == result.projected
    assert not any(step(node).error for tree in back for node in nodes(tree))


@pytest.mark.parametrize("language", ORIGINAL)
def test_repair_gains_on_every_measure_on_test(data, language):
    plain, default = (run(data, language, plain=p, splits=("test",))[1] for p in (True, False))
    for measure, score in default.all.items():
        assert score.f1 > plain.all[measure].f1 + 0.05


@pytest.mark.parametrize(
    ("language", "gold", "projected"),
    [
        ("de", [19, 0, 0, 0, 0], [7, 1, 0, 0, 0]),
        ("it", [5, 14, 2, 5, 6], [1, 6, 0, 0, 3]),
        ("nl", [23, 0, 0, 0, 0], [15, 0, 0, 0, 0]),
    ],
)
def test_the_induced_lexicon(data, language, gold, projected):
    trees = [tree for split in SPLITS for tree in corpus(data, split, language).gold]
    assert list(map(Lexicon(trees).count, TRAITS)) == gold
    assert list(map(Lexicon(run(data, language)[0].trees).count, TRAITS)) == projected


def test_english_has_none_of_the_traits(data):
    trees = [pair.source for split in SPLITS for pair in corpus(data, split, "de").pairs]
    assert list(map(Lexicon(trees).count, TRAITS)) == [0] * 5


def test_a_sentence_projected_onto_itself_keeps_its_dependencies(data):
    trees = [each.tree for each in sources.read(data / "ccg" / "fracas-auto")]
    targets = [tuple(leaf.form for leaf in leaves(tree)) for tree in trees]
    pairs = [
        Pair(tree, target, (frozenset((n, n) for n in range(len(target))),))
        for tree, target in zip(trees, targets, strict=True)
    ]
    result = project(pairs)
    assert (result.projected, result.repaired) == (619, set())
    assert evaluate(targets, result.trees, trees).all["unlabelled"].f1 == 1


@pytest.mark.parametrize("plain", [True, False])
def test_projected_trees_as_a_reference_prefer_gold_to_damage(data, plain):
    reference, damaged = Path("projected.pl"), Path("damaged.pl")
    reference.write_text(run(data, "de", plain=plain)[0].prolog(), encoding="utf-8")
    gold = data / "ccg" / "ccgweb" / "gold" / "deu.dev.parse.tags"
    # Throughout, so that the derivations stay valid and only a reference can tell.
    text = re.sub(r"(?<![\w'])n(?![\w'])", "pp", gold.read_text(encoding="utf-8"))
    damaged.write_text(text, encoding="utf-8")
    options = {"reference": reference, "checks": "alignment", "model": "none"}
    assert eval_ud.compare(damaged, gold, **options).validity == "new"
    assert eval_ud.compare(gold, damaged, **options).validity == "old"
