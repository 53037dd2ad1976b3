"""Infers the rule at a node from its categories, because the labels in files are unreliable.

Every node states its own category, so each step is judged alone.
"""

from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from eval_ud.ccg.categories import (
    BACKWARD,
    FORWARD,
    PUNCTUATION,
    Atom,
    Category,
    Functor,
    functors,
    has_base,
    is_connective,
    is_coordinator,
    matches,
    raised_from,
    strip_features,
)
from eval_ud.ccg.derivation import Node

MAX_DEGREE = 4


class Rule(StrEnum):
    APPLICATION = "application"
    COMPOSITION = "composition"
    COORDINATION = "coordination"  # conj X ⇒ X\X
    PUNCTUATION = "punctuation"
    TYPE_RAISING = "type raising"
    TYPE_CHANGE = "type change"
    BINARY_TYPE_CHANGE = "binary type change"
    FLAT = "flat"
    NONE = "no rule"
    # lightblue's own rules.
    WRAP = "wrap"  # X ⇒ Sbar
    DISCOURSE = "discourse"  # Sbar Sbar ⇒ Sbar
    PARENTHESES = "parentheses"  # LPAREN X RPAREN ⇒ X
    CONJUNCTION = "conjunction"  # X CONJ X ⇒ X
    SUBSTITUTION = "substitution"  # (X/Y)\Z Y\Z ⇒ X\Z


class Step(NamedTuple):
    """How a node follows from its children."""

    rule: Rule
    # The position of the child that acts on the other: the functor, conjunction or punctuation.
    functor: int | None = None
    degree: int = 0  # The arguments that composition passes on, or that substitution shares.
    crossed: bool = False  # Composition passed on a slash that differs from the functor's.
    clash: bool = False  # The rule fits only once the features are removed.

    @property
    def error(self) -> str | None:
        """`feature clash`, `no rule`, or None for a valid step."""
        return "feature clash" if self.clash else "no rule" if self.rule is Rule.NONE else None


def step(node: Node) -> Step:
    """The first rule that gives the node's category from its children's."""
    if node.flat:
        return Step(Rule.FLAT)
    children = [child.category for child in node.children]
    # Other grammars lack substitution, and in them it would only excuse damage.
    return infer(node.category, *children, substitution=(node.label or "").startswith(">Sx"))


@lru_cache(maxsize=2**16)
def infer(parent: Category, *children: Category, substitution: bool = False) -> Step:
    """The first rule that gives `parent` from `children`."""
    if len(children) == 1:
        return Step(_unary(parent, *children))
    if len(children) > 2:
        return Step(_wide(parent, children))
    left, right = children
    if found := _binary(parent, left, right, substitution):
        return found
    bare = strip_features(parent), strip_features(left), strip_features(right)
    if found := _binary(*bare, substitution):
        return found._replace(clash=True)
    if is_connective(left) or has_base(right, *PUNCTUATION):
        return Step(Rule.BINARY_TYPE_CHANGE)
    return Step(Rule.NONE)


def _combinations(left: Category, right: Category) -> Iterator[tuple[Step, Category]]:
    """Each way in which two neighbours combine, with its result, in order of preference."""
    for degree in range(MAX_DEGREE + 1):
        for side, slash, functor, other in ((0, FORWARD, left, right), (1, BACKWARD, right, left)):
            if not (isinstance(functor, Functor) and functor.slash == slash):
                continue
            rest, peeled = _peel(other, degree)
            if len(peeled) == degree and matches(functor.argument, rest):
                # A modifier passes on the features of what it modifies.
                result = rest if functor.result == functor.argument else functor.result
                rule = Rule.COMPOSITION if degree else Rule.APPLICATION
                crossed = any(each.slash != slash for each in peeled)
                yield Step(rule, side, degree, crossed), _put_back(result, peeled)
    if is_coordinator(left):
        yield Step(Rule.COORDINATION, 0), Functor(right, BACKWARD, right)
    if has_base(left, *PUNCTUATION):
        yield Step(Rule.PUNCTUATION, 0), right
    if has_base(right, *PUNCTUATION):
        yield Step(Rule.PUNCTUATION, 1), left
    if has_base(left, "Sbar") and has_base(right, "Sbar"):
        yield Step(Rule.DISCOURSE), Atom("Sbar")


def _binary(parent: Category, left: Category, right: Category, substitution: bool) -> Step | None:
    ways = [*_combinations(left, right), *(_substitutions(left, right) if substitution else ())]
    return next((found for found, result in ways if matches(result, parent)), None)


def _substitutions(left: Category, right: Category) -> Iterator[tuple[Step, Category]]:
    for degree in (1, 2):
        (functor, shared), (rest, others) = _peel(left, degree), _peel(right, degree)
        if (
            len(shared) == len(others) == degree
            and all(each.slash == BACKWARD for each in shared)
            and isinstance(functor, Functor)
            and functor.slash == FORWARD
            and matches(_put_back(functor.argument, shared), _put_back(rest, others))
        ):
            yield Step(Rule.SUBSTITUTION, 0, degree), _put_back(functor.result, shared)


def _unary(parent: Category, child: Category) -> Rule:
    if has_base(parent, "Sbar"):
        return Rule.WRAP
    raised = raised_from(parent)
    return Rule.TYPE_RAISING if raised and matches(raised, child) else Rule.TYPE_CHANGE


def _wide(parent: Category, children: tuple[Category, ...]) -> Rule:
    if len(children) == 3:
        first, middle, last = children
        if has_base(first, "LPAREN") and has_base(last, "RPAREN") and matches(middle, parent):
            return Rule.PARENTHESES
        if has_base(middle, "CONJ") and matches(first, parent) and matches(last, parent):
            return Rule.CONJUNCTION
    return Rule.FLAT


def _peel(category: Category, count: int) -> tuple[Category, list[Functor]]:
    """What is left without up to `count` outer arguments, and the functors that took them."""
    peeled = list(islice(functors(category), count))
    return peeled[-1].result if peeled else category, peeled


def _put_back(result: Category, peeled: list[Functor]) -> Category:
    for each in reversed(peeled):
        result = Functor(result, each.slash, each.argument)
    return result
