r"""The proof net of a sentence that has categories but no tree.

A tree would say what the goal is, and where CCG steps outside the calculus. Without one, we try
the usual steps: punctuation is absorbed, a conjunction or comma joins two X as `(X\X)/X`, and bare
nouns become noun phrases. The count check then leaves one goal for each choice, or none.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from math import prod
from typing import NamedTuple

from eval_ud.ccg.categories import (
    BACKWARD,
    FORWARD,
    Atom,
    Category,
    Functor,
    atoms,
    functors,
    has_base,
    has_variable,
    is_connective,
    is_coordinator,
    spine,
    strip_features,
    top,
)
from eval_ud.ccg.nets.forest import UndecidedError
from eval_ud.ccg.nets.frames import Frame, Sequent
from eval_ud.ccg.nets.net import INSERTED, Net, Status
from eval_ud.ccg.nets.prover import prove

MAX_CHOICES = 5_000  # Put to the count check.
MAX_SEQUENTS = 40  # Put to the prover.

_N, _NP = Atom("N"), Atom("NP")


class _Word(NamedTuple):
    form: str
    category: Category | None  # None if it is dropped.
    adjusted: str | None = None


def from_categories(
    forms: Sequence[str], categories: Sequence[Category], *, empty_antecedents: bool = False
) -> Net:
    """The sentence's net. If it is `provable`, the linkage is the shortest valid one."""
    categories = [strip_features(category) for category in categories]
    if any(map(has_variable, categories)):
        return Net(Status.OUTSIDE, "a category variable")
    plain = [_options(*word, categories) for word in zip(forms, categories, strict=True)]
    variants = [plain, *_with_noun_phrases(plain, categories)]
    found = sorted((each for slots in variants for each in _balanced(slots)), key=_oddness)
    for words, goal in found[:MAX_SEQUENTS]:
        shown = tuple(word.form for word in words if word.category)
        frame = Frame(Sequent(tuple(word.category for word in words if word.category), goal))
        adjusted = frozenset(word.adjusted for word in words if word.adjusted)
        try:
            if linkage := prove(frame, empty_antecedents=empty_antecedents).shortest():
                return Net(Status.PROVABLE, "", shown, frame, linkage, adjusted)
        except UndecidedError as error:
            return Net(Status.UNDECIDED, str(error), shown, frame, (), adjusted)
    if len(found) > MAX_SEQUENTS or prod(map(len, plain)) > MAX_CHOICES:
        return Net(Status.UNDECIDED, "too many ways to read the conjunctions and commas")
    if found:
        return Net(Status.UNPROVABLE, f"the categories add up to {found[0][1]}, but not in order")
    return Net(Status.UNPROVABLE, "the categories add up to no goal")


def _options(form: str, category: Category, sentence: Sequence[Category]) -> list[_Word]:
    """What a word may be in the sequent, the likeliest first."""
    if not is_connective(category) or any(
        isinstance(other, Functor) and category in {*atoms(other)} for other in sentence
    ):
        return [_Word(form, category)]
    options = [] if has_base(category, "conj") else [_Word(form, None, "dropped")]
    if is_coordinator(category):
        conjuncts = dict.fromkeys(part for other in (*sentence, _NP) for part in spine(other))
        options += [
            _Word(form, Functor(Functor(each, BACKWARD, each), FORWARD, each), "retyped")
            for each in conjuncts
            if not is_connective(each)
        ]
    return options


def _with_noun_phrases(
    slots: list[list[_Word]], categories: Sequence[Category]
) -> Iterator[list[list[_Word]]]:
    """The sentence with `NP/N` before each nominal that no word asks for, if it has any."""
    changed, asked = [], False
    for slot, category in zip(slots, categories, strict=True):
        following = [each for each in functors(category) if each.slash == FORWARD]
        if top(category) == _N and following == [*functors(category)] and not asked:
            changed.append([_Word(INSERTED, Functor(_NP, FORWARD, _N), "inserted")])
        changed.append(slot)
        asked = bool(following) and top(following[0].argument) == _N
    if len(changed) > len(slots):
        yield changed


def _balanced(slots: list[list[_Word]]) -> Iterator[tuple[tuple[_Word, ...], Category]]:
    r"""The choices that add up to an atom, or to `X\Y` as an imperative does, with that goal."""
    every = tuple({word.category: None for slot in slots for word in slot if word.category})
    scale = Frame(Sequent(every, _N))
    balances: dict[Category | None, int] = {None: 0}
    balances.update(zip(every, (part.balance for part in scale.words), strict=True))
    names = {weight: Atom(name) for name, weight in scale.weights.items()}
    goals: dict[int, Category] = {
        x - y: Functor(names[x], BACKWARD, names[y]) for x in names for y in names if x != y
    }
    goals |= names
    for words in islice(product(*slots), MAX_CHOICES):
        if goal := goals.get(sum(balances[word.category] for word in words)):
            yield words, goal


def _oddness(choice: tuple[tuple[_Word, ...], Category]) -> tuple[bool, bool]:
    """Sentences come before phrases, and whole ones before those that lack an argument."""
    _, goal = choice
    return not str(top(goal)).startswith("S"), isinstance(goal, Functor)
