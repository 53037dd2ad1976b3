r"""Categories, and the one notation in which they are printed: `(S[dcl]\NP)/NP`.

The result comes first under both slashes. Features are bare (`S[dcl]`), named
(`NP[case=ga,fin=f]`) or in slots (`S[v:1][term|attr]`), with `|` between alternatives.
Categories are tuples, so they are immutable, hashable and cheap to compare.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

FORWARD, BACKWARD = "/", "\\"
PUNCTUATION = frozenset({",", ".", ";", ":", "LRB", "RRB", "LQU", "RQU", "PUNCT", "PERIOD"})

# Three or four times the largest categories that treebanks and parsers give.
MAX_ATOMS = 128
MAX_LENGTH = 4000

# (key, alternatives) in key order. Bare features and the first slot have the key "", and later
# slots their number from "2".
Features = tuple[tuple[str, frozenset[str]], ...]


class Atom(NamedTuple):
    """A basic category."""

    base: str
    features: Features = ()

    def values(self, key: str = "") -> frozenset[str]:
        """The alternatives under a key; none if it is unspecified."""
        return dict(self.features).get(key, frozenset())

    def __str__(self) -> str:
        written = {key: "|".join(sorted(values)) for key, values in self.features}
        slots = max((int(key) for key in written if key.isdecimal()), default=1)
        named = [f"{key}={written[key]}" for key in written if key and not key.isdecimal()]
        brackets = [",".join(filter(None, [written.get(""), *named]))]
        brackets += [written.get(str(slot), "") for slot in range(2, slots + 1)]
        return self.base + "".join(f"[{each}]" for each in brackets) * bool(written)


class Var(NamedTuple):
    """A variable over categories: `T` and a number."""

    name: str

    def __str__(self) -> str:
        return self.name


class Functor(NamedTuple):
    r"""Takes `argument` on its right (`/`) or left (`\`) and gives `result`."""

    result: "Category"
    slash: str
    argument: "Category"

    def __str__(self) -> str:
        parts = self.result, self.argument
        return self.slash.join(f"({p})" if isinstance(p, Functor) else str(p) for p in parts)


Category = Atom | Var | Functor


class CategoryError(ValueError):
    """Text that is no category. The message quotes it and says why."""

    def __init__(self, written: str, reason: str) -> None:
        super().__init__(written, reason)

    def __str__(self) -> str:
        written, reason = self.args
        return f"`{written[:60]}{'…' * (len(written) > 60)}` is not a category: {reason}."


_TOKEN = re.compile(r"([\w+*$-]+|[,.;:])((?:\[[^\[\]\s]*\])*)|\S")
_VARIABLE = re.compile(r"T\d+")
_UNSPECIFIED = re.compile(r"X\d*|nb|")


@lru_cache(maxsize=2**14)
def parse(written: str, *, lambek: bool = False) -> Category:
    r"""Read a category, or raise `CategoryError`. Unbracketed slashes associate left.

    Feature variables (`[X]`) and `[nb]` are dropped. With `lambek`, `A\B` takes A and gives B.
    """
    if len(written) > MAX_LENGTH or written.count(FORWARD) + written.count(BACKWARD) >= MAX_ATOMS:
        raise CategoryError(written, f"it has over {MAX_ATOMS} atoms or {MAX_LENGTH} characters")
    outer: list[tuple[Category | None, str]] = []
    built: Category | None = None
    slash = ""
    for token in _TOKEN.finditer(written):
        wants_operand = built is None or bool(slash)
        if token[0] == "(" and wants_operand:
            outer.append((built, slash))
            built, slash = None, ""
            continue
        if token[0] in (FORWARD, BACKWARD) and not wants_operand:
            slash = token[0]
            continue
        if token[1] and wants_operand:
            operand: Category = _atom(token[1], token[2])
        elif token[0] == ")" and outer and built and not slash:
            operand, (built, slash) = built, outer.pop()
        else:
            raise CategoryError(written, f"`{token[0][:20]}` is out of place")
        if built and lambek and slash == BACKWARD:
            built, operand = operand, built
        built, slash = Functor(built, slash, operand) if built else operand, ""
    if built is None or slash or outer:
        raise CategoryError(written, "it is unfinished")
    return built


def _atom(base: str, brackets: str) -> Atom | Var:
    if _VARIABLE.fullmatch(base):
        return Var(base)
    features: dict[str, frozenset[str]] = {}
    for slot, bracket in enumerate(brackets[1:-1].split("]["), 1):
        for item in bracket.split(","):
            name, _, choices = item.rpartition("=")
            if name and not name.isidentifier():
                raise CategoryError(base + brackets, f"`{name[:20]}` cannot name a feature")
            key = name or (str(slot) if slot > 1 else "")
            if values := {each for each in choices.split("|") if not _UNSPECIFIED.fullmatch(each)}:
                features[key] = features.get(key, frozenset()) | values
    return Atom(base, tuple(sorted(features.items())))


@lru_cache(maxsize=2**14)
def write(category: Category) -> str:
    """The canonical notation, which `parse` reads back. It is `str`, remembered."""
    return str(category)


def matches(one: Category, other: Category) -> bool:
    """Whether two categories could be the same. Nothing is bound, so this is not transitive."""
    if one == other or isinstance(one, Var) or isinstance(other, Var):
        return True
    if isinstance(one, Functor) and isinstance(other, Functor):
        return (
            one.slash == other.slash
            and matches(one.result, other.result)
            and matches(one.argument, other.argument)
        )
    if isinstance(one, Atom) and isinstance(other, Atom) and one.base == other.base:
        theirs = dict(other.features)
        return all(values & theirs.get(key, values) for key, values in one.features)
    return False


def map_atoms(category: Category, change: Callable[[Atom], Category]) -> Category:
    """The category with each atom changed."""
    if isinstance(category, Functor):
        result, slash, argument = category
        return Functor(map_atoms(result, change), slash, map_atoms(argument, change))
    return change(category) if isinstance(category, Atom) else category


@lru_cache(maxsize=2**14)
def strip_features(category: Category) -> Category:
    """The category without features."""
    return map_atoms(category, lambda atom: Atom(atom.base))


def atoms(category: Category) -> Iterator[Atom | Var]:
    """The atoms and variables, in written order."""
    if isinstance(category, Functor):
        yield from atoms(category.result)
        yield from atoms(category.argument)
    else:
        yield category


@lru_cache(maxsize=2**14)
def size(category: Category) -> int:
    """The number of atoms and variables."""
    return size(category.result) + size(category.argument) if isinstance(category, Functor) else 1


def spine(category: Category) -> Iterator[Category]:
    """The category, its result, that result's result, and so on."""
    yield category
    while isinstance(category, Functor):
        yield (category := category.result)


def functors(category: Category) -> Iterator[Functor]:
    """The spine without its top: one functor for each argument, from the outermost."""
    while isinstance(category, Functor):
        yield category
        category = category.result


def top(category: Category) -> Category:
    """The atom that ends the spine."""
    while isinstance(category, Functor):
        category = category.result
    return category


def has_base(category: Category, *bases: str) -> bool:
    """Whether the category is an atom with one of these bases."""
    return isinstance(category, Atom) and category.base in bases


def has_variable(category: Category) -> bool:
    return any(isinstance(atom, Var) for atom in atoms(category))


def is_connective(category: Category) -> bool:
    """Whether it is a conjunction or a punctuation mark, neither of which takes arguments."""
    return has_base(category, "conj", *PUNCTUATION)


def is_coordinator(category: Category) -> bool:
    """Whether it can stand between two conjuncts."""
    return has_base(category, "conj", ",", ";")


def is_modifier(category: Category) -> bool:
    return isinstance(category, Functor) and category.result == category.argument


def raised_from(category: Category) -> Category | None:
    r"""X, if the category is `T/(T\X)` or `T\(T/X)`."""
    match category:
        case Functor(result, slash, Functor(inner, other_slash, raised)):
            return raised if slash != other_slash and matches(result, inner) else None
    return None
