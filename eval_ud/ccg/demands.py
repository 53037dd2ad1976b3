r"""How well a row of categories fits together, judged word by word and without a derivation.

A category unfolds into its pregroup type (Lambek 1999): `(S\NP)/NP` wants NP on its left, offers
S, and wants NP on its right. Offers and wants cancel on a stack. What does not cancel is counted
instead of refused, because type changes and empty words leave even a true sentence with some.
"""

from functools import lru_cache
from typing import TypeGuard

from eval_ud.ccg.categories import (
    BACKWARD,
    FORWARD,
    Category,
    CategoryError,
    Functor,
    has_base,
    is_connective,
    matches,
    parse,
    strip_features,
    write,
)

# An atom in writing, and its adjoint: 0 offers, 1 wants on the left and -1 on the right.
# It cancels with a following atom whose adjoint is one higher.
Part = tuple[str, int]
Stack = tuple[Part, ...]

_CLASH = 0.5  # Of a fault: the atoms agree, but not their features.
_DEPTH = 32  # What lies deeper on the stack is forgotten, so a step takes constant time.


@lru_cache(maxsize=2**16)
def advance(stack: Stack, written: str | None) -> tuple[Stack, float, float]:
    """The stack after one more word, the word's faults, and the faults if nothing followed."""
    parts, faults = list(stack), 0.0
    for position, part in enumerate(_parts(written)):
        if part[1] > 0:
            faults += _satisfy(parts, part)
            continue
        if not position:
            # This word does not look left, so the phrase before it is over.
            faults += _close(parts)
        parts.append(part)
    after = tuple(parts[-_DEPTH:])
    return after, faults, _close(parts) + abs(len(parts) - 1)


def _satisfy(parts: list[Part], want: Part) -> float:
    """Cancel a want with the largest finished phrase that ends here and fits it."""
    end, closed = len(parts), 0.0
    cut, faults = end, 1.0
    while end:
        if (fit := _fit(parts[end - 1], want)) is not None and closed + fit <= faults:
            cut, faults = end - 1, closed + fit
        if end < 2 or (fit := _fit(parts[end - 2], parts[end - 1])) is None:
            break
        end, closed = end - 2, closed + fit
    del parts[cut:]
    return faults


def _close(parts: list[Part]) -> float:
    faults = 0.0
    while len(parts) > 1 and (fit := _fit(parts[-2], parts[-1])) is not None:
        del parts[-2:]
        faults += fit
    return faults


@lru_cache(maxsize=2**14)
def _fit(left: Part, right: Part) -> float | None:
    """The faults in cancelling two neighbours; None if they do not cancel."""
    if left[1] + 1 != right[1]:
        return None
    offer, want = (parse(part[0]) for part in ((right, left) if left[1] % 2 else (left, right)))
    # Treebanks make a bare noun a noun phrase by a type change, which no leaf shows.
    if matches(offer, want) or (has_base(offer, "N") and has_base(want, "NP")):
        return 0
    return _CLASH if strip_features(offer) == strip_features(want) else None


@lru_cache(maxsize=2**14)
def _parts(written: str | None) -> Stack:
    try:
        category = parse(written or "")
    except CategoryError:
        return ()
    if is_connective(category):
        return ()
    return tuple(part for part in _unfold(category) if part[1] < 2)


def _unfold(category: Category) -> list[Part]:
    if not isinstance(category, Functor):
        return [(write(category), 0)]
    result, slash, argument = category
    if slash == FORWARD:
        return _unfold(result) + [(atom, n - 1) for atom, n in reversed(_unfold(argument))]
    # A verb has taken its left arguments by the time that its modifier comes.
    while _looks_left(argument) and _looks_left(result):
        argument, result = argument.result, result.result
    return [(atom, n + 1) for atom, n in reversed(_unfold(argument))] + _unfold(result)


def _looks_left(category: Category) -> TypeGuard[Functor]:
    return isinstance(category, Functor) and category.slash == BACKWARD
