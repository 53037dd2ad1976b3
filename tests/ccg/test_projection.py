"""Projection of small trees written inline."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eval_ud.ccg import formats
from eval_ud.ccg.categories import parse
from eval_ud.ccg.derivation import Leaf, Node, leaves, nodes, subtrees
from eval_ud.ccg.projection import Failure, Lexicon, Pair, evaluate, project, training_files
from eval_ud.ccg.projection.analysis import analyse
from eval_ud.ccg.projection.dependencies import dependencies
from eval_ud.ccg.rules import step


def t(category, *below):
    """A leaf if a word is below the category, else a node."""
    if isinstance(below[0], str):
        return Leaf(parse(category), below[0])
    return Node(parse(category), below)


S, VP, TV, BARE, ADVERB = "S[dcl]", r"S[dcl]\NP", r"(S[dcl]\NP)/NP", r"S[b]\NP", r"(S\NP)\(S\NP)"
THREE_SONS = t("NP", t("N", t("N/N", "three"), t("N", "sons")))
SONS = t(S, t("NP", "He"), t(VP, t(TV, "had"), THREE_SONS))
VERY = t("N/N", t("(N/N)/(N/N)", "very"), t("N/N", "decorative"))
PLANT = t("NP", t("NP/N", "a"), t("N", VERY, t("N", "plant")))
DONT = t(rf"({BARE})/({BARE})", t(rf"({BARE})/({BARE})", "Do"), t(ADVERB, "n't"))
MESS_IT = t(rf"({BARE})/PR", t(rf"(({BARE})/PR)/NP", "mess"), t("NP", "it"))
MESS = t(BARE, DONT, t(BARE, MESS_IT, t("PR", "up")))
CAT = t(S, t("NP", t("NP/N", "The"), t("N", "cat")), t(VP, "sleeps"))
TO_EAT = t(r"(S[to]\NP)/NP", t(rf"(S[to]\NP)/({BARE})", "to"), t(rf"({BARE})/NP", "eat"))
FOOD = t("N", t("N", "things"), t(r"N\N", TO_EAT))
AND_B = t(r"NP\NP", t("conj", "and"), t("NP", "Bo"))
COUPLE = t(S, t(S, t("NP", t("NP", "Al"), AND_B), t(VP, "sing")), t(".", "."))


def pair(source, target, *alignments):
    links = [[tuple(map(int, link.split("-"))) for link in each.split()] for each in alignments]
    return Pair(source, tuple(target.split()), tuple(map(frozenset, links)))


def tags(outcome):
    return outcome if isinstance(outcome, Failure) else [str(x.category) for x in leaves(outcome)]


def projected(*arguments, plain=True):
    return tags(project([pair(*arguments)], plain=plain).outcomes[0])


@pytest.mark.parametrize("plain", [True, False])
@pytest.mark.parametrize(
    ("source", "target", "links", "expected"),
    [
        (SONS, "Aveva tre figli", "0-0 1-0 2-1 3-2", "S[dcl]/NP N/N N"),
        (PLANT, "una pianta molto decorativa", "0-0 1-2 2-3 3-1", r"NP/N N (N\N)/(N\N) N\N"),
        (MESS, "Versau es nicht", "0-2 1-2 2-0 3-1 4-0", rf"({BARE})/NP NP ({BARE})\({BARE})"),
        pytest.param(CAT, "Kot spit", "1-0 2-1", rf"N {VP}", id="lost-determiner"),
        pytest.param(CAT, "Dort le chat", "0-1 1-2 2-0", "S[dcl]/NP NP/N N", id="verb-first"),
        pytest.param(CAT, "Le cha ton dort", "0-0 1-1 1-2 2-3", rf"NP/N N N\N {VP}", id="1-to-n"),
        pytest.param(
            COUPLE,
            "Al e Bo cantano .",
            "0-0 1-1 2-2 3-3 4-4",
            rf"NP (NP\NP)/NP NP {VP} S[dcl]\S[dcl]",
            id="conjunction-and-punctuation",
        ),
    ],
)
def test_transfer(source, target, links, expected, plain):
    result = project([pair(source, target, links)], plain=plain)
    assert tags(result.outcomes[0]) == expected.split()
    assert not result.repaired


def test_the_type_change_applies_to_the_whole_phrase():
    (tree,) = project([pair(SONS, "Aveva tre figli", "0-0 1-0 2-1 3-2")]).trees
    (changed,) = (node for node in nodes(tree) if len(node.children) == 1)
    assert [leaf.form for leaf in leaves(changed)] == ["tre", "figli"]


def test_the_alignment_that_more_alternatives_share_wins():
    straight, swapped = "0-0 1-1 2-2", "0-1 1-0 2-2"
    assert projected(CAT, "a b c", straight, swapped, swapped)[:2] == ["N", r"NP\N"]
    assert projected(CAT, "a b c", straight, swapped, straight)[:2] == ["NP/N", "N"]


def test_a_phrase_with_a_gap_transfers_unless_plain():
    arguments = FOOD, "cose da mangiare", "0-0 1-1 2-2"
    assert projected(*arguments) is Failure.NO_PARSE
    assert projected(*arguments, plain=False) == tags(FOOD)


@pytest.mark.parametrize(
    ("source", "target", "links", "failure"),
    [
        (CAT, "a b c d", "0-0 1-1 2-2", Failure.UNALIGNED),
        (PLANT, "a b c", "0-0 2-0 1-1 3-2", Failure.MERGE),
        (SONS, "a b c", "1-0 2-1 3-2", Failure.NO_PARSE),
        (CAT, "", "", Failure.EMPTY),
        (CAT, "a " * 101, "0-0", Failure.TOO_LONG),
        (None, "a", "0-0", Failure.UNSUPPORTED),
        (t("S", t("NP", "a"), t("NP", "b")), "a b", "0-0 1-1", Failure.UNSUPPORTED),
        (t("NP", t("NP", "a"), t("NP", "b"), t("NP", "c")), "a", "0-0", Failure.UNSUPPORTED),
        (Leaf(parse("NP"), "*pro*", empty=True), "a", "", Failure.UNSUPPORTED),
    ],
)
def test_a_failure_has_its_reason(source, target, links, failure):
    assert projected(source, target, links) is failure


def test_an_ambiguous_sentence_fails_alone():
    long = t("N", "end")
    for _ in range(59):
        long = t("N", t("N/N", "very"), long)
    shuffle = random.Random(0).sample
    noise = tuple(frozenset(enumerate(shuffle(range(60), 60))) for _ in range(30))
    pairs = [Pair(long, ("x",) * 60, noise), pair(CAT, "a b c", "0-0 1-1 2-2")]
    outcomes = project(pairs, plain=True).outcomes
    assert list(map(tags, outcomes)) == [Failure.TOO_AMBIGUOUS, tags(CAT)]


@pytest.mark.parametrize(
    ("source", "target", "links", "expected"),
    [
        pytest.param(SONS, "Aveva tre figli", "1-0 2-1 3-2", "S[dcl]/NP N/N N", id="subject"),
        pytest.param(
            SONS, "Lui aveva i tre figli", "0-0 1-1 2-3 3-4", f"NP {TV} NP/N N/N N", id="article"
        ),
        pytest.param(
            CAT, "Il gatto non dorme", "0-0 1-1 2-3", f"NP/N N S/S {VP}", id="unknown-word"
        ),
        pytest.param(
            COUPLE,
            "Al e Bo cantano .",
            "1-1 3-3",
            rf"NP (NP\NP)/NP NP {VP} S[dcl]\S[dcl]",
            id="same-spelling",
        ),
    ],
)
def test_repair_places_unaligned_words(source, target, links, expected):
    result = project([pair(source, target, links)])
    assert (tags(result.outcomes[0]), result.repaired) == (expected.split(), {0})


def test_repair_uses_the_categories_of_other_sentences():
    postposed = pair(CAT, "kot ten spi", "0-1 1-0 2-2")
    unaligned = pair(CAT, "pies ten spi", "1-0 2-2")
    assert tags(project([unaligned]).outcomes[0]) == ["N", "S/S", VP]
    assert tags(project([postposed, unaligned]).outcomes[1]) == ["N", r"NP\N", VP]


def test_repair_refuses_to_guess_most_of_a_sentence():
    assert projected(CAT, "a b c d e", "1-0 2-1", plain=False) is Failure.UNALIGNED


def test_a_large_corpus_keeps_its_order():
    pairs = [pair(CAT, f"a b{n} c", "0-0 1-1 2-2" if n % 2 else "1-1 2-2") for n in range(1200)]
    result = project(pairs)
    assert [leaves(tree)[1].form for tree in result.trees] == [f"b{n}" for n in range(1200)]
    assert result.repaired == set(range(0, 1200, 2))


AWKWARD = ["it's", "\\", "a\\'", "''", "%", ",", ").", "ccg(", "[x]", "12 500", "猫", "İ"]
FEATURED = t("Sbar", t("NP[case=ga]", "a"), t(r"Sbar\NP[case=ga]", "b"))


@st.composite
def noisy_pairs(draw):
    source = draw(st.sampled_from([SONS, PLANT, MESS, CAT, FOOD, COUPLE, FEATURED]))
    size = len(leaves(source))
    target = draw(st.lists(st.sampled_from(AWKWARD), min_size=size - 1, max_size=size + 2))
    link = st.tuples(st.integers(0, size - 1), st.integers(0, len(target) - 1))
    order = enumerate(draw(st.permutations(range(len(target))))[:size])
    others = draw(st.lists(st.frozensets(link), max_size=2))
    return Pair(source, tuple(target), (frozenset(order), *others))


@settings(max_examples=150)
@given(st.lists(noisy_pairs(), min_size=1, max_size=4), st.booleans())
def test_every_tree_is_valid_and_reads_back(pairs, plain):
    result = project([*pairs, pair(CAT, "a b c", "0-0 1-1 2-2")], plain=plain)
    back = list(formats.entries("out", result.prolog()))
    assert [each.id for each in back] == [str(n + 1) for n in range(len(pairs) + 1)]
    for given_pair, tree, read in zip(pairs, result.trees, back, strict=False):
        assert (tree is None) == (read.tree is None)
        if tree:
            assert [x.category for x in subtrees(read.tree)] == [x.category for x in subtrees(tree)]
            assert [(x.form, x.lemma) for x in leaves(read.tree)] == [
                (form, form.lower()) for form in given_pair.target
            ]
            assert not any(step(node).error for node in nodes(read.tree))


@pytest.mark.parametrize(
    ("tree", "heads"),
    [
        (SONS, {0: 1, 2: 3, 3: 1}),
        (PLANT, {1: 2, 2: 3, 3: 0}),
        (FOOD, {1: 0, 2: 1}),
        (COUPLE, {0: 3, 1: 0, 2: 1, 4: 3}),
    ],
)
def test_functors_head_arguments_and_modifiers_depend(tree, heads):
    arcs = dependencies(analyse(tree)).arcs
    assert {word: arc.head for word, arc in arcs.items()} == heads


def test_failures_cost_recall_and_punctuation_is_not_scored():
    noun_first = t(S, t("NP", t("N", "The"), t(r"NP\N", "cat")), t(VP, "sleeps"))
    targets = [[leaf.form for leaf in leaves(tree)] for tree in (CAT, COUPLE, CAT)]
    found = evaluate(targets, [noun_first, None, CAT], [CAT, COUPLE, SONS])
    assert found.all["unlabelled"] == (1, 3, 7)
    assert found.all["unlabelled"].f1 == pytest.approx(2 / 10)
    assert found.covered["category"] == (1, 3, 3)
    assert found.left_out == 1


def test_training_files():
    assert training_files([SONS, CAT]) | {"lexicon.txt": ""} == {
        "supertags.txt": f"He\tNP\nhad\t{TV}\nthree\tN/N\nsons\tN\n\n"
        f"The\tNP/N\ncat\tN\nsleeps\t{VP}\n\n",
        "lexicon.txt": "",
        "unary-rules.txt": "N\tNP\t1\n",
        "seen-pairs.txt": f"NP\t{VP}\t2\n{TV}\tNP\t1\nN/N\tN\t1\nNP/N\tN\t1\n",
    }
    assert (
        training_files([CAT, CAT])["lexicon.txt"] == f"cat\tN\t2\nsleeps\t{VP}\t2\nthe\tNP/N\t2\n"
    )


def test_the_usual_category_is_the_commonest_whatever_the_case():
    trees = [t("N", "run"), t(VP, "Run"), None, t(VP, "run"), t("NP", "run")]
    assert Lexicon(trees).usual() == {"run": parse(VP)}
