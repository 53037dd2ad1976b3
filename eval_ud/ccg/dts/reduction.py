"""Reduces and compares terms, within a budget of steps."""

from collections.abc import Mapping

from eval_ud.ccg.dts.terms import (
    Application,
    Binder,
    Function,
    Pair,
    Projection,
    Term,
    UncheckableError,
    Unspecified,
    Variable,
)

# A signature may hold a term without a normal form. A long sentence needs about 10,000 steps.
MAX_STEPS = 200_000


class Reducer:
    """All the work on one sentence. Raises `UncheckableError` after `MAX_STEPS`."""

    def __init__(self) -> None:
        self.steps = 0

    def step(self) -> None:
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise UncheckableError(f"checking takes more than {MAX_STEPS:,} steps")

    def reduce(self, term: Term, values: Mapping[Variable, Term]) -> Term:
        """The normal form under β and projection, with variables replaced by normal `values`."""
        self.step()
        match term:
            case Variable():
                return values.get(term, term)
            case Binder(sign, variable, domain, body):
                fresh = Variable(variable.name)
                body = self.reduce(body, {**values, variable: fresh})
                return Binder(sign, fresh, self.reduce(domain, values), body)
            case Function(variable, body):
                fresh = Variable(variable.name)
                return Function(fresh, self.reduce(body, {**values, variable: fresh}))
            case Application(function, argument):
                function, argument = self.reduce(function, values), self.reduce(argument, values)
                if isinstance(function, Function):
                    return self.reduce(function.body, {function.variable: argument})
                return Application(function, argument)
            case Pair(first, second):
                return Pair(self.reduce(first, values), self.reduce(second, values))
            case Projection(is_first, pair):
                if isinstance(pair := self.reduce(pair, values), Pair):
                    return pair.first if is_first else pair.second
                return Projection(is_first, pair)
            case Unspecified(type_):
                return Unspecified(self.reduce(type_, values))
        return term

    def body_at(self, binder: Binder, argument: Term) -> Term:
        """The normal form of the binder's body with `argument` for its variable."""
        return self.reduce(binder.body, {binder.variable: self.reduce(argument, {})})

    def same(self, one: Term, other: Term) -> bool:
        """Whether two normal terms differ only in the names of bound variables."""
        self.step()
        match one, other:
            case Binder() as a, Binder() as b:
                return a.sign == b.sign and self.same(a.domain, b.domain) and self._bodies(a, b)
            case Function() as f, Function() as g:
                return self._bodies(f, g)
            case (Application(s, t), Application(u, v)) | (Pair(s, t), Pair(u, v)):
                return self.same(s, u) and self.same(t, v)
            case Projection() as p, Projection() as q:
                return p.first == q.first and self.same(p.pair, q.pair)
            case Unspecified(s), Unspecified(u):
                return self.same(s, u)
        return one == other

    def _bodies(self, one: Binder | Function, other: Binder | Function) -> bool:
        fresh = Variable(one.variable.name)
        return self.same(*(self.reduce(each.body, {each.variable: fresh}) for each in (one, other)))
