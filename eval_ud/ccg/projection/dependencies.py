"""Word-to-word dependencies from indexed categories.

A functor heads its arguments, so determiners, prepositions and auxiliaries are heads. A modifier
depends on what it modifies.
"""

from graphlib import TopologicalSorter
from typing import NamedTuple

from eval_ud.ccg.categories import Category, Functor, functors, is_modifier, top
from eval_ud.ccg.projection.analysis import Analysis


class Dependency(NamedTuple):
    head: int  # Zero-based.
    label: Functor  # The printed category that takes the argument, or that modifies.


class Dependencies(NamedTuple):
    arcs: dict[int, Dependency]  # By dependent. A word without a head is absent.
    changed: dict[int, Category]  # For the head of a phrase that changes type, its first type.


def dependencies(analysis: Analysis) -> Dependencies:
    # Words and type changes go by the index of their top, which no two of them share.
    categories = [*analysis.categories, *(change.new for change in analysis.changes)]
    takers = {top(category): category for category in categories}
    words = {top(category): word for word, category in enumerate(analysis.categories)}
    olds = {top(new): old for old, new in analysis.changes}
    needs = {name: [top(f.argument) for f in functors(each)] for name, each in takers.items()}
    for name, old in olds.items():
        needs[name].append(top(old))

    found = Dependencies({}, {})
    heads: dict[Category, int] = {}
    for name in TopologicalSorter(needs).static_order():
        current = heads.get(top(olds[name])) if name in olds else words.get(name)
        if current is None:
            continue
        if name in olds:
            found.changed.setdefault(current, analysis.printed(olds[name]))
        labels = functors(analysis.printed(takers[name]))
        for functor, label in zip(functors(takers[name]), labels, strict=True):
            if (other := heads.get(top(functor.argument))) is None:
                continue
            if is_modifier(label):
                current, other = other, current
            found.arcs[other] = Dependency(current, label)
        heads[name] = current
    return found
