import pytest

from eval_ud.ccg.categories import parse
from eval_ud.ccg.derivation import Leaf, Node
from eval_ud.ccg.indexing import UnindexableError, index, numbered


def leaf(category, form="w"):
    return Leaf(parse(category), form)


def node(category, *children):
    return Node(parse(category), children)


def shown(indexing):
    """The items and the root, with indices renamed 1, 2, 3… in order of appearance."""
    names = {}
    items = [
        item._replace(indices=[names.setdefault(i, len(names) + 1) for i in item.indices])
        for item in (*indexing.items, indexing.root)
    ]
    return " ".join(str(numbered(item)) for item in items)


SONS = node("NP", node("N", leaf("N/N", "three"), leaf("N", "sons")))
HAD = node("S[dcl]", leaf("NP", "He"), node(r"S[dcl]\NP", leaf(r"(S[dcl]\NP)/NP", "had"), SONS))


def test_a_type_change_is_an_item_left_of_its_child():
    indexing = index(HAD)
    assert shown(indexing) == r"1 (2\1)/3 3/4 4/5 5 2"
    assert [bool(item.leaf) for item in indexing.items] == [True, True, False, True, True]
    assert indexing.items[2].category == parse("NP/N")


def test_raising_and_composition_give_the_same_indices_as_application():
    raised = node(r"S/(S\NP)", leaf("NP"))
    tree = node("S[dcl]", node("S[dcl]/NP", raised, leaf(r"(S[dcl]\NP)/NP")), SONS)
    assert shown(index(tree)) == shown(index(HAD))


def test_a_modifier_has_two_sets_of_indices_and_asks_for_less_than_it_gets():
    indexing = index(node(r"S[b]\NP", leaf(r"S[b]\NP"), leaf(r"(S\NP)\(S\NP)")))
    assert shown(indexing) == r"1\2 (3\4)\(1\2) 3\4"
    actual, asked = indexing.featured()
    inner, outer = indexing.items[0].indices[0], indexing.root.indices[0]
    assert (actual[inner], asked[inner]) == (parse("S[b]"), parse("S"))
    assert actual[outer] == asked[outer] == parse("S[b]")


def test_crossed_composition_is_noted():
    indexing = index(node("A/C", leaf("B/C"), leaf(r"A\B")))
    assert (indexing.crossed, shown(indexing)) == (True, r"1/2 3\1 3/2")


def test_absorbed_punctuation_is_dropped_or_kept_as_a_modifier():
    tree = node("S", leaf("S"), leaf("."))
    assert (shown(index(tree)), index(tree).dropped) == ("1 1", 1)
    kept = index(tree, keep_all=True)
    assert (shown(kept), kept.items[1].category) == (r"1 2\1 2", parse(r"S\S"))


def test_a_change_of_features_is_an_item_only_on_request():
    tree = node("S[em]", leaf("S[dcl]"))
    assert (shown(index(tree)), shown(index(tree, keep_all=True))) == ("1 1", "1/2 2 1")


@pytest.mark.parametrize(
    ("conjunction", "categories"),
    [
        (leaf("conj"), [r"(NP\NP)/NP", "NP"]),
        (node("conj", leaf(","), leaf("conj")), [r"((NP\NP)/NP)/conj", "conj", "NP"]),
    ],
)
def test_a_conjunction_becomes_a_functor(conjunction, categories):
    items = index(node(r"NP\NP", conjunction, leaf("NP"))).items
    assert [str(item.category) for item in items] == categories


def test_a_binary_type_change_retypes_the_punctuation():
    items = index(node("S/S", leaf("NP"), leaf(","))).items
    assert (items[1].category, items[1].retyped) == (parse(r"(S/S)\NP"), True)


@pytest.mark.parametrize(
    ("tree", "faulty"),
    [
        (node("NP", leaf("NP"), leaf("NP"), leaf("NP")), False),
        (node("S", leaf(r"T1/(T1\NP)"), leaf(r"S\NP")), False),
        (node("S", leaf("NP"), leaf("S/NP")), True),
        (node("S", leaf("S/S[b]"), leaf("S[dcl]")), True),
        (node("S", leaf("S"), leaf("S"), node("S", leaf("NP"), leaf("NP"))), True),
    ],
)
def test_other_trees_are_refused(tree, faulty):
    with pytest.raises(UnindexableError) as raised:
        index(tree)
    assert raised.value.faulty == faulty
