import pickle
from dataclasses import replace

import pytest

from eval_ud.checks import wellformedness
from eval_ud.checks.protocol import NotApplicableError, Versions
from eval_ud.grammar import Census, Scoring, load_rules
from eval_ud.options import Options
from eval_ud.treebank import pair, read
from tests.helpers import block, plain, treebank, write

RULE = "xx\tpratapa-etal-2021\tagreement\tdet-DET-NOUN\tCase\n"


def judge(old, new, **options):
    options = Options(**options)
    # As if they came back from worker processes.
    examined = [pickle.loads(pickle.dumps(wellformedness.examine(v, options))) for v in (old, new)]
    return wellformedness.compare(Versions(old, new, pair(old, new)), *examined, options)


def figures(judgement, key):
    return pytest.approx([row[key] for row in judgement.details["versions"]], abs=1e-6)


def edited(version, edit):
    sentences = (replace(s, words=tuple(edit(s, w) for w in s.words)) for s in version.sentences)
    return replace(version, sentences=tuple(sentences))


def phrases(path, cases, deprel="det"):
    """A determiner in each of the cases, before a nominative noun."""
    blocks = (
        block(
            f"1 the the DET _ {'Case=' + case if case else '_'} 2 {deprel}",
            f"2 n{number} n NOUN _ Case=Nom 0 root",
            sent_id=f"s{number}",
            text=f"the n{number}",
        )
        for number, case in enumerate(cases)
    )
    return treebank(path, *blocks)


@pytest.fixture
def reference(tmp_path):
    return write(tmp_path / "rules.txt", RULE)


@pytest.fixture(scope="module")
def german(data):
    folder = data / "ud/German-GSD"
    return read(folder / "r2.16/de_gsd-ud-test.conllu"), folder / "r2.16/de_gsd-ud-dev.conllu"


def test_a_violation_is_a_finding_named_after_its_rule(tmp_path):
    found = wellformedness.examine(phrases(tmp_path / "a", ["Nom"] * 19 + ["Acc"]), Options())
    assert (found.value, found.summary) == (0.95, "1 of 20 checks failed")
    (finding,) = found.findings
    assert (finding.kind, finding.sent_id) == ("agreement:det-DET-NOUN:Case", "s19")
    assert (finding.line, finding.word) == (98, 1)
    assert finding.message == (
        "“the” has Case=Acc, but as det of “n19” (word 2) it should agree with its Case=Nom."
    )
    assert "consistency, not correctness" in found.notes[-1]


def test_mending_many_violations_wins_either_way_round(tmp_path):
    faulty = phrases(tmp_path / "a", ["Nom"] * 185 + ["Acc"] * 15)
    mended = phrases(tmp_path / "b", ["Nom"] * 200)
    forward, back = judge(faulty, mended), judge(mended, faulty)
    assert (forward.favours, back.favours) == ("new", "old")
    assert (forward.old.value, forward.new.value) == (0.925, 1)
    # The 2.5% and 97.5% quantiles of a binomial with n = 200 and p = 0.075 are 8 and 23.
    assert forward.details["ci"] == pytest.approx([8 / 200, 23 / 200], abs=0.0051)
    assert back.details["ci"] == pytest.approx(
        [-bound for bound in reversed(forward.details["ci"])]
    )


def test_one_mended_word_is_not_enough_and_no_change_is_a_tie(tmp_path):
    old = phrases(tmp_path / "a", ["Nom"] * 49 + ["Acc"])
    assert judge(old, phrases(tmp_path / "b", ["Nom"] * 50)).favours == "inconclusive"
    assert judge(old, replace(old, sentences=old.sentences[::-1])).favours == "tie"


def test_added_sentences_are_listed_but_not_scored(tmp_path, reference):
    old = phrases(tmp_path / "a", ["Nom"] * 9)
    result = judge(old, phrases(tmp_path / "b", ["Nom"] * 9 + ["Acc"]), reference=reference)
    assert (result.favours, result.new.value, len(result.new.findings)) == ("tie", 1, 1)


def test_a_rule_that_damage_removed_is_listed_with_both_counts(tmp_path):
    result = judge(
        phrases(tmp_path / "a", ["Nom"] * 20), phrases(tmp_path / "b", ["Nom", "Acc"] * 10)
    )
    (row,) = result.details["rules_in_one_version"]
    assert (row["found_in"], row["old_violations"], row["new_violations"]) == ("old", 0, 10)
    assert result.favours == "inconclusive"


def test_agreement_on_dep_decides_nothing(tmp_path):
    old = phrases(tmp_path / "a", ["Nom"] * 185 + ["Acc"] * 15, "dep")
    with pytest.raises(NotApplicableError):
        judge(old, phrases(tmp_path / "b", ["Nom"] * 200, "dep"))


def test_it_needs_trees_and_features(tmp_path):
    with pytest.raises(NotApplicableError, match="trees"):
        wellformedness.examine(treebank(tmp_path / "a", plain("no tree")), Options())
    bare = edited(phrases(tmp_path / "b", ["Nom"]), lambda _, word: word._replace(feats=()))
    with pytest.raises(NotApplicableError, match="features"):
        wellformedness.examine(bare, Options())


def test_the_only_version_with_checks_wins(tmp_path, reference):
    old = phrases(tmp_path / "a", ["Nom", "Acc"])
    for change in ({"feats": ()}, {"deprel": "dep"}):
        new = edited(old, lambda _, word, change=change: word._replace(**change))
        result = judge(old, new, reference=reference)
        assert (result.favours, result.old.value, result.new.value) == ("old", 0.5, None)
        assert judge(new, old, reference=reference).favours == "new"


def test_relabelling_everything_dep_does_not_win(german):
    intact, dev = german
    flat = edited(intact, lambda _, word: word._replace(deprel="dep"))
    assert judge(intact, flat).favours == "inconclusive"
    assert judge(intact, flat, reference=dev).favours == "old"


def test_deleting_the_violated_features_does_not_win(german):
    intact, dev = german
    violations = Scoring(Census.of(intact.sentences), load_rules([dev])).violations(
        intact.sentences
    )
    gone = {(each.sentence, each.dependent.id, each.unit.feature) for each in violations}

    def prune(sentence, word):
        return word._replace(
            feats=tuple(f for f in word.feats if (sentence, word.id, f[0]) not in gone)
        )

    result = judge(intact, edited(intact, prune), reference=dev)
    assert figures(result, "score") == [0.976897, 1]
    assert figures(result, "checked") == [8324, 8187]
    assert figures(result, "guarded") == [0.976897, 0.975258]
    assert result.favours == "inconclusive"
    assert "higher well-formedness score but does not win" in result.notes[0]


def test_two_german_releases(data, german):
    result = judge(read(data / "ud/German-GSD/r2.6/de_gsd-ud-test.conllu"), german[0])
    assert result.details["rules"] == "13 agreement and 4 argument-structure rules"
    assert figures(result, "checked") == [9174, 9433]
    assert figures(result, "score") == [0.975651, 0.974573]
    assert figures(result, "guarded") == [0.961083, 0.949401]
    assert result.favours == "inconclusive"


def test_learner_text_against_its_correction(data):
    folder = data / "wellformedness/ud-italian-valico"
    learner, corrected = (read(folder / f"it_{n}-ud-test.conllu") for n in ("valico", "thvalico"))
    result = judge(learner, corrected)
    assert result.details["rules"] == "8 agreement and 0 argument-structure rules"
    assert figures(result, "score") == [0.975085, 0.980229]
    assert result.favours == "inconclusive"
