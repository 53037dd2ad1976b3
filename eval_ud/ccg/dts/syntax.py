"""Reads the terms and signatures that lightblue prints."""

import re
from collections import defaultdict

from eval_ud.ccg.dts.terms import (
    BOTTOM,
    TOP,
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
)

# Each content word of a sentence adds about two levels.
MAX_NESTING = 250

_VARIABLE = r"[^\W\d_]\d*"
_SIGNS = "(),:@¬✕×→"
_TOKEN = re.compile(rf"λ{_VARIABLE}\.|\({_VARIABLE}:|[{_SIGNS}]|[^\s{_SIGNS}]+")
_OTHER_SYNTAX = re.compile(
    rf" \+ |=\[|::|λ{_VARIABLE}\+\."
    rf"|(?<![^\s.{_SIGNS}])(?:ι[12]|unpack|natrec|refl(?:entity)?|idpeel)(?![^\s{_SIGNS}])"
)


def parse(text: str) -> Term:
    """The term. Raises `UncheckableError` on other syntax, or on nesting past `MAX_NESTING`."""
    if other := _OTHER_SYNTAX.search(text):
        raise UncheckableError(f"the checker does not know the syntax `{other[0].strip()}`")
    parser = _Parser(text)
    term = parser.term({}, 0)
    parser.expect("")
    return term


def declarations(signature: str) -> dict[str, list[str]]:
    """The distinct types of each name, as printed. Each line is a list, perhaps in `[]`."""
    types: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for line in signature.split("\n"):
        depth = start = 0
        for mark in re.finditer(r"[()]|, |$", line):
            depth += (mark[0] == "(") - (mark[0] == ")")
            if not mark[0] or (mark[0] == ", " and depth <= 0):
                name, colon, printed = line[start : mark.start()].strip("[] \t").partition(":")
                if colon:
                    types[name.strip()][printed.strip()] = None
                depth, start = 0, mark.end()
    return {name: list(printed) for name, printed in types.items()}


class _Parser:
    def __init__(self, text: str) -> None:
        self.ahead = ["", *reversed(_TOKEN.findall(text))]  # The empty token is the end.

    def term(self, scope: dict[str, Variable], depth: int) -> Term:
        if (depth := depth + 1) > MAX_NESTING:
            raise UncheckableError(f"the term is nested more than {MAX_NESTING} deep")
        token = self.ahead[-1]
        if token in ("", ")", ",", ":", "✕", "×", "→"):
            raise self.unexpected("a term")
        self.ahead.pop()
        if token == "@":
            return Unspecified(self.term(scope, depth))
        if token == "¬":
            return Binder("→", Variable(""), self.term(scope, depth), BOTTOM)
        if token[0] == "λ" and token[-1] == ".":
            variable = Variable(token[1:-1])
            return Function(variable, self.term(scope | {variable.name: variable}, depth))
        if token[0] == "(" and token[-1] == ":":
            variable, domain = Variable(token[1:-1]), self.term(scope, depth)
            self.expect(")")
            if not (pi := self.accept("→")) and not self.accept("×"):
                self.expect("✕")
            body = self.term(scope | {variable.name: variable}, depth)
            return Binder("→" if pi else "✕", variable, domain, body)
        term: Term
        if token == "(":
            term = UNIT if self.accept(")") else _bracketed(self.listed(scope, depth))
        elif token in ("π1", "π2"):
            self.expect("(")
            term = Projection(token == "π1", self.term(scope, depth))
            self.expect(")")
        else:
            term = scope.get(token) or Constant(token)
        while self.accept("("):
            arguments = self.listed(scope, depth)
            depth += len(arguments)
            for argument in reversed(arguments):
                term = Application(term, argument)
        return term

    def listed(self, scope: dict[str, Variable], depth: int) -> list[Term]:
        """Terms between commas, up to a closing parenthesis. Each nests inside the one before."""
        terms = [self.term(scope, depth)]
        while self.accept(","):
            terms.append(self.term(scope, depth + len(terms)))
        self.expect(")")
        return terms

    def accept(self, token: str) -> bool:
        if found := self.ahead[-1] == token:
            self.ahead.pop()
        return found

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise self.unexpected(f"`{token}`" if token else "the end")

    def unexpected(self, wanted: str) -> UncheckableError:
        found = f"`{self.ahead[-1][:40]}`" if self.ahead[-1] else "the end"
        return UncheckableError(f"the term cannot be read: expected {wanted}, found {found}")


def _bracketed(terms: list[Term]) -> Term:
    if len(terms) > 2:
        raise UncheckableError(f"the term cannot be read: a pair has {len(terms)} parts")
    return Pair(*terms) if len(terms) == 2 else Binder("✕", Variable(""), terms[0], TOP)
