"""Plain English for CCG categories, from `categories.toml`."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from eval_ud.ccg.categories import (
    FORWARD,
    Atom,
    Category,
    CategoryError,
    Functor,
    Var,
    parse,
    raised_from,
)


@lru_cache(maxsize=2**12)
def describe_category(written: str) -> str:
    """A noun phrase ("a noun") or a predicate ("modifies a following noun").

    Text that is no category, and atoms and features that have no wording, stay as they are.
    """
    try:
        return _describe(parse(written))
    except CategoryError:
        return written


def _describe(category: Category) -> str:
    if isinstance(category, Var):
        return str(_wording()["variable"])
    if isinstance(category, Atom):
        noun = _noun(category)
        return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
    result, slash, argument = category
    if result == argument:
        side = "following" if slash == FORWARD else "preceding"
        if isinstance(argument, Functor):
            return f"modifies a {side} phrase {_nested(argument).removeprefix('a phrase ')}"
        return f"modifies a {side} {_noun(argument) if isinstance(argument, Atom) else 'phrase'}"
    if raised := raised_from(category):
        # Two raised categories that differ must not read alike.
        side = "right" if slash == FORWARD else "left"
        return (
            f"{_nested(raised)}, type-raised to give {_nested(result)} with what is on its {side}"
        )
    arguments = []
    while isinstance(category, Functor):
        side = "right" if category.slash == FORWARD else "left"
        arguments.append(f"{_nested(category.argument)} on its {side}")
        category = category.result
    return f"takes {', then '.join(arguments)}, and gives {_describe(category)}"


def _nested(category: Category) -> str:
    described = _describe(category)
    if not isinstance(category, Functor):
        return described
    return f"a phrase ({'that ' * described.startswith(('takes', 'modifies'))}{described})"


def _noun(atom: Atom) -> str:
    wording = _wording()
    noun, special = wording["atoms"].get(atom.base, atom.base), wording["case_marked"]
    if atom.base == special["base"] and atom.values() & set(special["features"]):
        noun = special["noun"]

    def adjective(key: str, value: str) -> str:
        as_written = f"{key}={value}" if key.isidentifier() else value
        known = wording["features"]
        return str(known.get(f"{atom.base} {value}") or known.get(value, as_written))

    adjectives = (
        " or ".join(adjective(key, value) for value in sorted(values))
        for key, values in atom.features
    )
    return " ".join([*adjectives, noun])


@cache
def _wording() -> dict[str, Any]:
    return tomllib.loads(files("eval_ud.templates").joinpath("categories.toml").read_text("utf-8"))
