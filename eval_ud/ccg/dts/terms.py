"""Terms of Dependent Type Semantics, and their printed form."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, Union

Term = Union[
    "Variable", "Constant", "Binder", "Function", "Application", "Pair", "Projection", "Unspecified"
]

_SHOWN = 120  # Characters of a term in a message.


class UncheckableError(Exception):
    """A term that we can neither pass nor fail. The message says why."""


@dataclass(frozen=True, slots=True, eq=False)
class Variable:
    """Each binder has its own object, so variables that share a name never capture each other."""

    name: str


@dataclass(frozen=True, slots=True)
class Constant:
    name: str


@dataclass(frozen=True, slots=True)
class Binder:
    """A Π type (`→`) or a Σ type (`✕`)."""

    sign: Literal["→", "✕"]
    variable: Variable
    domain: Term
    body: Term


@dataclass(frozen=True, slots=True)
class Function:
    variable: Variable
    body: Term


@dataclass(frozen=True, slots=True)
class Application:
    function: Term
    argument: Term


@dataclass(frozen=True, slots=True)
class Pair:
    first: Term
    second: Term


@dataclass(frozen=True, slots=True)
class Projection:
    first: bool
    pair: Term


@dataclass(frozen=True, slots=True)
class Unspecified:
    """`@A`: some term of type A, such as the antecedent of a pronoun."""

    type: Term


TYPE, KIND, ENTITY, TOP, BOTTOM, UNIT = map(Constant, ("type", "kind", "entity", "T", "⊥", "()"))


def show(term: Term) -> str:
    """The term as lightblue prints it, cut short if it is long."""
    text = ""
    for piece in _pieces(term):
        if len(text := text + piece) > _SHOWN:
            return text[:_SHOWN] + "…"
    return text


def _pieces(term: Term) -> Iterator[str]:
    # Lazily, because a reduced term shares its parts and can be far longer than its source.
    for part in _parts(term):
        if isinstance(part, str):
            yield part
        else:
            yield from _pieces(part)


def _parts(term: Term) -> list[str | Term]:
    match term:
        case Variable(name) | Constant(name):
            return [name]
        case Binder(sign, Variable(""), domain, _):
            return ["¬", domain] if sign == "→" else ["(", domain, ")"]
        case Binder(sign, variable, domain, body):
            return ["(", variable, ":", domain, ")→ " if sign == "→" else ")✕", body]
        case Function(variable, body):
            return ["λ", variable, ".", body]
        case Pair(first, second):
            return ["(", first, ",", second, ")"]
        case Projection(first, pair):
            return ["π1(" if first else "π2(", pair, ")"]
        case Unspecified(type_):
            return ["@", type_]
    arguments: list[str | Term] = []
    head: Term = term
    while isinstance(head, Application):
        arguments += [",", head.argument]
        head = head.function
    return [head, "(", *arguments[1:], ")"]
