import pytest

from eval_ud.ccg.categories import parse
from eval_ud.ccg.derivation import Leaf, Node
from eval_ud.ccg.rules import Rule, Step, step


def node(written, label=None, flat=False):
    children, parent = written.split(" => ")
    leaves = tuple(Leaf(parse(each), "w") for each in children.split())
    return Node(parse(parent), leaves, label, flat=flat)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("NP/N N => NP", Step(Rule.APPLICATION, 0)),
        (r"NP S\NP => S", Step(Rule.APPLICATION, 1)),
        (r"T1/(T1\NP[ga]) S\NP => S", Step(Rule.APPLICATION, 0)),
        ("S/S S/NP => S/NP", Step(Rule.COMPOSITION, 0, 1)),
        (r"S/NP S\S => S/NP", Step(Rule.COMPOSITION, 1, 1, crossed=True)),
        (r"S\A\B\C\D S\S => S\A\B\C\D", Step(Rule.COMPOSITION, 1, 4)),
        (r"S\A\B\C\D\E S\S => S\A\B\C\D\E", Step(Rule.NONE)),
        (r"conj NP => NP\NP", Step(Rule.COORDINATION, 0)),
        (r", NP => NP\NP", Step(Rule.COORDINATION, 0)),
        (", NP => NP", Step(Rule.PUNCTUATION, 0)),
        ("S . => S", Step(Rule.PUNCTUATION, 1)),
        (r"NP => S/(S\NP)", Step(Rule.TYPE_RAISING)),
        (r"N => S/(S\NP)", Step(Rule.TYPE_CHANGE)),
        ("NP , => S/S", Step(Rule.BINARY_TYPE_CHANGE)),
        ("conj N => N", Step(Rule.BINARY_TYPE_CHANGE)),
        ("N conj => N", Step(Rule.NONE)),
        ("N N N => N", Step(Rule.FLAT)),
        (r"S\NP NP => S", Step(Rule.NONE)),
        ("NP/S[em] S[dcl] => NP", Step(Rule.APPLICATION, 0, clash=True)),
        # A modifier passes on the features of what it modifies.
        (r"S[dcl] S\S => S[q]", Step(Rule.APPLICATION, 1, clash=True)),
        ("S => Sbar[decl]", Step(Rule.WRAP)),
        ("Sbar Sbar => Sbar", Step(Rule.DISCOURSE)),
        ("LPAREN N RPAREN => N", Step(Rule.PARENTHESES)),
        ("N CONJ N => N", Step(Rule.CONJUNCTION)),
    ],
)
def test_the_rule_is_inferred_from_the_categories(written, expected):
    assert step(node(written, label="fa")) == expected


@pytest.mark.parametrize(
    ("written", "label", "degree"),
    [(r"S/N\NP N\NP => S\NP", ">Sx", 1), (r"S/N\NP\PP N\NP\PP => S\NP\PP", ">Sx2", 2)],
)
def test_substitution_is_lightblues_alone(written, label, degree):
    assert step(node(written, label)) == Step(Rule.SUBSTITUTION, 0, degree)
    assert step(node(written)).error == "no rule"


def test_a_flat_node_is_no_error():
    assert step(node("N N => N", flat=True)) == Step(Rule.FLAT)
