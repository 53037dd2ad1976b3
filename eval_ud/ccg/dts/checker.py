"""The typing rules of Dependent Type Semantics (Bekki and Mineshima 2017)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from eval_ud.ccg.dts.reduction import Reducer
from eval_ud.ccg.dts.syntax import declarations, parse
from eval_ud.ccg.dts.terms import (
    BOTTOM,
    ENTITY,
    KIND,
    TOP,
    TYPE,
    UNIT,
    Application,
    Binder,
    Constant,
    Function,
    Pair,
    Projection,
    Term,
    UncheckableError,
    Unspecified,
    Variable,
    show,
)

# Older versions of lightblue use this type without declaring it.
PREDECLARED = "evt:type"

_BUILT_IN = {TYPE: KIND, ENTITY: TYPE, TOP: TYPE, BOTTOM: TYPE, UNIT: TOP}


@dataclass(frozen=True, slots=True)
class TypeCheck:
    """What became of one term."""

    status: Literal["passed", "failed", "unchecked"]
    reason: str  # Empty if it passed. A failure names the subterm.
    underspecified: int  # The `@` terms. Each is taken on trust: we search for no proof.


def check(term: str, signature: str, *, predeclared: str = PREDECLARED) -> TypeCheck:
    """Whether a printed term has type `type`. It raises nothing, whatever the text.

    The signature is `name:type, name:type…`, on one line or several, each perhaps in `[]`.
    """
    underspecified = term.count("@")
    try:
        _Checker(f"{predeclared}\n{signature}").check(parse(term), TYPE)
    except _IllTypedError as error:
        return TypeCheck("failed", str(error), underspecified)
    except UncheckableError as error:
        return TypeCheck("unchecked", str(error), underspecified)
    except RecursionError:
        return TypeCheck("unchecked", "a type grows too deep as it is reduced", underspecified)
    return TypeCheck("passed", "", underspecified)


class _IllTypedError(Exception):
    pass


class _Checker(Reducer):
    """Every type that it holds or returns is in normal form."""

    def __init__(self, signature: str) -> None:
        super().__init__()
        self.printed = declarations(signature)
        self.known: dict[Variable | Constant, list[Term]] = {
            constant: [type_] for constant, type_ in _BUILT_IN.items()
        }

    def check(self, term: Term, wanted: Term) -> None:
        match term, wanted:
            case Function(variable, body), Binder("→") as pi:
                self.known[variable] = [pi.domain]
                self.check(body, self.body_at(pi, variable))
            case Pair(first, second), Binder("✕") as sigma:
                self.check(first, sigma.domain)
                self.check(second, self.body_at(sigma, first))
            case Function() | Pair(), _:
                raise _IllTypedError(f"`{show(term)}` cannot have type `{show(wanted)}`")
            case _:
                self.choose(term, self.infer(term), [wanted])

    def choose(self, term: Term, types: list[Term], wanted: list[Term]) -> Term:
        """The first of the `wanted` types that is among the term's `types`."""
        for candidate in wanted:
            if any(self.same(type_, candidate) for type_ in types):
                return candidate
        expected = " or ".join(f"`{show(type_)}`" for type_ in wanted)
        raise _IllTypedError(f"`{show(term)}` has type `{show(types[0])}`, not {expected}")

    def infer(self, term: Term) -> list[Term]:
        """The term's types: at least one, and more where a name is declared more than once."""
        self.step()
        match term:
            case Variable() | Constant():
                return self.look_up(term)
            case Binder(sign, variable, domain, body):
                self.choose(domain, self.infer(domain), [TYPE, KIND])
                self.known[variable] = [self.reduce(domain, {})]
                sorts: list[Term] = [TYPE, KIND] if sign == "→" else [TYPE]
                return [self.choose(body, self.infer(body), sorts)]
            case Application(function, _):
                return _successes(lambda type_: self.apply(term, type_), self.infer(function))
            case Projection(_, pair):
                return _successes(lambda type_: self.project(term, type_), self.infer(pair))
            case Unspecified(type_):
                self.check(type_, TYPE)
                return [self.reduce(type_, {})]
        raise _IllTypedError(f"`{show(term)}` stands where nothing gives it a type")

    def look_up(self, name: Variable | Constant) -> list[Term]:
        if name not in self.known:
            if name == KIND:
                raise _IllTypedError("`kind` has no type")
            if name.name not in self.printed:
                raise _IllTypedError(f"unknown constant `{show(name)}`")
            try:
                types = [parse(printed) for printed in self.printed[name.name]]
            except UncheckableError as error:
                raise UncheckableError(f"in the type of `{show(name)}`, {error}") from error
            self.known[name] = [self.reduce(type_, {}) for type_ in types]
        return self.known[name]

    def apply(self, term: Application, type_: Term) -> Term:
        if not (isinstance(type_, Binder) and type_.sign == "→"):
            found = f"`{show(term.function)}` has type `{show(type_)}`"
            raise _IllTypedError(f"in `{show(term)}`, {found} and takes no argument")
        self.check(term.argument, type_.domain)
        return self.body_at(type_, term.argument)

    def project(self, term: Projection, type_: Term) -> Term:
        if not (isinstance(type_, Binder) and type_.sign == "✕"):
            found = f"`{show(term.pair)}` has type `{show(type_)}`"
            raise _IllTypedError(f"in `{show(term)}`, {found} and is not a pair")
        return type_.domain if term.first else self.body_at(type_, Projection(True, term.pair))


def _successes(rule: Callable[[Term], Term], types: Iterable[Term]) -> list[Term]:
    """What the rule gives for the types that it accepts. If it accepts none, its first failure."""
    results, failures = [], []
    for type_ in types:
        try:
            results.append(rule(type_))
        except _IllTypedError as failure:
            failures.append(failure)
    if not results:
        raise failures[0]
    return results
