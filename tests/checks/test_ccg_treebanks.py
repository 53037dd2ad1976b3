"""Known figures of public CCG treebanks."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from eval_ud.ccg import formats
from eval_ud.ccg.derivation import nodes, subtrees
from eval_ud.ccg.rules import Rule, step
from eval_ud.checks import alignment, derivation, lexicon, voice
from eval_ud.checks.protocol import Versions
from eval_ud.options import Options
from eval_ud.treebank import pair, read
from tests.ccg.damage import flip_slashes


@pytest.fixture(scope="module")
def bank(data):
    return cache(lambda name: read(data / "ccg" / name))


def judge(check, old, new, **options):
    settings = Options(**options)
    examined = (check.examine(each, settings) for each in (old, new))
    return check.compare(Versions(old, new, pair(old, new)), *examined, settings)


def shapes(sentences):
    return [[each.category for each in subtrees(s.derivation.tree)] for s in sentences]


@pytest.mark.parametrize(
    ("name", "trees", "leaves", "errors", "crossed"),
    [
        ("abc", 2062, 23485, 6, 0),
        ("ccgweb/gold", 200, 1350, 0, 30),
        ("ccgweb/annotator-j", 119, 811, 0, 18),
        ("ccgweb/annotator-k", 198, 1335, 0, 32),
        ("ccgweb/annotator-l", 169, 1154, 0, 41),
        ("fracas-auto", 619, 5113, 0, 16),
        ("fracas-candc", 619, 5113, 0, 16),
        ("fracas-langpro/candc-ccgbank", 864, 6289, 0, 31),
        ("fracas-langpro/candc-rebank", 864, 6289, 0, 29),
        ("fracas-langpro/easyccg-ccgbank", 877, 6384, 0, 67),
        ("fracas-langpro/easyccg-rebank", 875, 6377, 0, 21),
        ("jsem-jigg/gold", 153, 1873, 0, 70),
        ("jsem-curly/gold", 153, 1873, 0, 70),
        ("jsem-jigg/first-best", 153, 1873, 0, 46),
        ("jsem-curly/first-best", 153, 1873, 0, 46),
        ("lightblue", 2, 11, 0, 0),
    ],
)
def test_derivations(bank, name, trees, leaves, errors, crossed):
    found = derivation.examine(bank(name), Options())
    counts = [found.details[key] for key in ("trees", "leaves", "trees_with_a_crossed_step")]
    assert (counts, found.value) == ([trees, leaves, crossed], errors)
    binary_changes = [
        sentence.id
        for sentence in bank(name).sentences
        for node in nodes(sentence.derivation.tree)
        if step(node).rule is Rule.BINARY_TYPE_CHANGE
    ]
    assert binary_changes == (["664"] if name.endswith("candc-ccgbank") else [])


def test_abc(bank):
    phrases = [node for each in bank("abc").sentences for node in nodes(each.derivation.tree)]
    rules = Counter(step(node).rule for node in phrases)
    assert sum(len(node.children) == 2 for node in phrases) == 21298
    assert (rules[Rule.FLAT], rules[Rule.TYPE_CHANGE]) == (46, 7667)
    assert sum(step(node).degree == 4 for node in phrases) == 3
    found = derivation.examine(bank("abc"), Options())
    assert found.details["empty_leaves"] == 1035
    assert {finding.kind for finding in found.findings} == {"no-rule"}
    assert [finding.sent_id for finding in found.findings] == [
        *(f"{number}_misc_JSeM_beta_150530" for number in (1140, 1150, 1528, 1531)),
        *(f"{number}_misc_description" for number in (2, 5)),
    ]


@pytest.mark.parametrize(("first_parse", "same"), [(False, "gold"), (True, "first-best")])
def test_n_best_lists(data, bank, first_parse, same):
    chosen = read(data / "ccg/jsem-jigg/nbest", first_parse=first_parse)
    names = {path.name for path in chosen.files.values()}
    expected = [s for s in bank(f"jsem-jigg/{same}").sentences if s.file.endswith(tuple(names))]
    assert len(chosen.sentences) == 12
    assert shapes(chosen.sentences) == shapes(expected)


def test_fragments_are_no_parse(data):
    parsed = Counter()
    for path in (data / "ccg/jsem-jigg/nbest").glob("*.xml"):
        text = path.read_text("utf-8").replace("gold_tree", "marked")
        for number in range(5):
            chosen = text.replace("<sentence ", f'<sentence gold_tree="{number}" ')
            parsed.update(bool(entry.tree) for entry in formats.entries(path.name, chosen))
    assert parsed == {True: 48, False: 12}


def test_a_reversed_slash_makes_every_tree_invalid(bank):
    flipped = flip_slashes(bank("ccgweb/gold"), lambda number: number == 0)
    assert derivation.examine(flipped, Options()).details["valid"] == 0


@pytest.mark.parametrize("share", [0.1, 1])
def test_reversed_slashes_lose(bank, share):
    gold, random = bank("ccgweb/gold"), Random(0)
    flipped = flip_slashes(gold, lambda _: random.random() < share)
    assert judge(derivation, gold, flipped).favours == "old"


@pytest.mark.parametrize(("old", "new"), [("jigg", "jigg"), ("curly", "curly"), ("curly", "jigg")])
def test_jsem_against_abc(bank, old, new):
    versions = bank(f"jsem-{old}/first-best"), bank(f"jsem-{new}/gold")
    found = judge(alignment, *versions, reference=bank("abc"))
    sides = found.old, found.new
    assert [side.value for side in sides] == pytest.approx([51.80, 56.70], abs=0.005)
    assert [side.details["precision"] for side in sides] == pytest.approx([53.08, 58.24], abs=0.005)
    assert [side.details["aligned_and_passing"] for side in sides] == [78, 105]
    assert [side.details["overall"] for side in sides] == [52, 70]
    assert [found.details[key] for key in ("n", "higher_in_new", "higher_in_old")] == [150, 54, 1]
    assert found.favours == "new"


@pytest.mark.parametrize(
    ("name", "reference", "noun_as_np", "score", "unpaired"),
    [
        ("jsem-jigg/first-best", "abc", True, 70.16, 3),
        ("jsem-jigg/gold", "abc", True, 75.18, 3),
        ("ccgweb/annotator-j", "ccgweb/gold", False, 82.76, 0),
        ("ccgweb/annotator-k", "ccgweb/gold", False, 92.64, 0),
        ("ccgweb/annotator-l", "ccgweb/gold", False, 86.36, 0),
    ],
)
def test_alignment_scores(bank, name, reference, noun_as_np, score, unpaired):
    found = alignment.examine(bank(name), Options(reference=bank(reference), noun_as_np=noun_as_np))
    assert found.value == pytest.approx(score, abs=0.005)
    assert found.details["unpaired"] == unpaired


def test_overall_uses_the_type_check_where_there_are_terms(bank):
    details = alignment.examine(bank("lightblue"), Options(reference=bank("lightblue"))).details
    assert (details["score"], details["overall"]) == (100, 50)
    assert details["passing_by"] == "type check"


@pytest.mark.parametrize("check", [derivation, alignment, voice, lexicon])
def test_the_same_trees_in_two_formats_tie(bank, check):
    reference = bank("fracas-langpro/candc-ccgbank")
    found = judge(check, bank("fracas-auto"), bank("fracas-candc"), reference=reference)
    assert found.favours in ("tie", None)
    assert (found.old.value, found.old.details) == (found.new.value, found.new.details)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("ccgweb/gold", [841, 81, 55, 124]),
        ("jsem-jigg/gold", [232, 15, 172, 176]),
        ("fracas-auto", [571, 41, 470, 488]),
    ],
)
def test_lexicons(bank, name, expected):
    bare, _ = lexicon.examine(bank(name), Options()).details["lexicon"]
    assert [bare[key] for key in ("pairs", "categories", "covered", "held_out")] == expected


@pytest.mark.parametrize(
    ("name", "flagged", "total"),
    [("jsem-jigg/gold", 4, 4), ("jsem-jigg/first-best", 4, 4), ("abc", 0, 53)],
)
def test_voice(bank, name, flagged, total):
    assert voice.examine(bank(name), Options()).details == {"flagged": flagged, "total": total}
