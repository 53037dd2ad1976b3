"""Turns the slashes of transferred categories to suit the translation's word order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from eval_ud.ccg.categories import (
    BACKWARD,
    FORWARD,
    Category,
    Functor,
    functors,
    is_modifier,
    spine,
    top,
)
from eval_ud.ccg.projection.analysis import Analysis, Change, shape
from eval_ud.ccg.projection.chart import Candidates, Span
from eval_ud.ccg.projection.outcome import Budget

_Places = dict[Category, set[Span]]  # Where each shape is provided.
_Wanted = dict[Category, dict[Category, None]]  # For each shape, its wanted forms, in order.


def reorder(
    source: Analysis, candidates: Candidates, changes: Sequence[Change], budget: Budget, gaps: bool
) -> tuple[Candidates, list[Change]]:
    r"""The variants of the candidates and type changes that face their arguments and are wanted.

    Without `gaps`, as published, this loses the words of a phrase that only composition builds:
    in `something to eat`, the wanted `(S\NP)/NP` is on the spine of no candidate.
    """
    seats = {old: top(old) if gaps else shape(old) for old, _ in changes}
    places = _providers(candidates, [Change(seats[old], new) for old, new in changes])

    def flipped(category: Category, span: Span) -> Iterator[Category]:
        for variant in _flip(category, span, places, source):
            budget.spend()
            yield variant

    lexical = [
        (span, variant, cost)
        for span, costs in candidates.items()
        for category, cost in costs.items()
        for variant in flipped(category, span)
    ]
    turned = [
        Change(old, variant)
        for old, new in changes
        for span in sorted(places.get(seats[old], ()))
        for variant in flipped(new, span)
    ]
    takers = [*(category for _, category, _ in lexical), *(change.new for change in turned)]
    arguments = [functor.argument for category in takers for functor in functors(category)]
    wanted: _Wanted = defaultdict(dict)
    for category in (source.root, *(change.old for change in changes), *arguments):
        for each in spine(category) if gaps else [category]:
            wanted[shape(each)][each] = None

    kept: dict[Span, dict[Category, int]] = defaultdict(dict)
    for span, category, cost in lexical:
        for variant in _fit(category, wanted):
            budget.spend()
            kept[span][variant] = min(cost, kept[span].get(variant, cost))
    return kept, [Change(old, each) for old, new in turned for each in _fit(new, wanted)]


def _providers(candidates: Candidates, changes: Sequence[Change]) -> _Places:
    """A type change sits wherever its `old` is provided, and there provides its `new`."""
    places: _Places = defaultdict(set)
    for span, categories in candidates.items():
        for category in categories:
            for each in spine(shape(category)):
                places[each].add(span)
    growing = True
    while growing:
        growing = False
        for old, new in changes:
            for each in spine(shape(new)):
                if more := places[shape(old)] - places[each]:
                    places[each] |= more
                    growing = True
    return places


def _flip(category: Category, span: Span, places: _Places, source: Analysis) -> Iterator[Category]:
    """Point each slash at a provider of its argument, as far in as arguments have providers."""
    if not isinstance(category, Functor) or not (found := places.get(shape(category.argument))):
        yield category
        return
    slashes = [FORWARD] * (max(found) > span) + [BACKWARD] * (min(found) < span)
    modifies = is_modifier(source.actual(category))
    for slash in slashes:
        for result in _flip(category.result, span, places, source):
            argument = _with_slashes(category.argument, result) if modifies else category.argument
            yield Functor(result, slash, argument)


def _with_slashes(category: Category, model: Category) -> Category:
    if isinstance(category, Functor) and isinstance(model, Functor):
        result = _with_slashes(category.result, model.result)
        return Functor(result, model.slash, _with_slashes(category.argument, model.argument))
    return category


def _fit(category: Category, wanted: _Wanted) -> Iterator[Category]:
    """The variants in which a wanted category replaces the part of the spine that has its shape."""
    yield from wanted.get(shape(category), ())
    if isinstance(category, Functor):
        for result in _fit(category.result, wanted):
            yield Functor(result, category.slash, category.argument)
