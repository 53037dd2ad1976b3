"""Writes derivations as the Prolog terms of CCGweb, which `formats.prolog` reads."""

import re
from functools import lru_cache

from eval_ud.ccg.categories import Atom, Category, Functor
from eval_ud.ccg.derivation import Leaf, Node, Tree
from eval_ud.ccg.rules import Rule, step

OPERATORS = ":- op(601, xfx, (/)).\n:- op(601, xfx, (\\)).\n"

_BARE_BASE = re.compile(r"[A-Z]+|conj")
_BARE_FEATURE = re.compile(r"[a-z][A-Za-z0-9_]*")


@lru_cache(maxsize=2**12)
def writable(atom: Atom) -> Atom:
    """As much of an atom as the format holds: a base in capitals, and one unnamed feature."""
    base = atom.base if atom.base == "conj" else atom.base.upper()
    values = atom.values()
    kept = _BARE_BASE.fullmatch(base) and _BARE_FEATURE.fullmatch("|".join(values))
    return Atom(base, (("", values),) if kept else ())


def clause(number: int, tree: Tree) -> str:
    """The term `ccg(number, tree).`, a node to a line. The tree's atoms must be `writable`."""
    return f"ccg({number},{_term(tree, 1)}).\n"


def _term(tree: Tree, depth: int) -> str:
    start, category = "\n" + " " * depth, _category(tree.category)
    if isinstance(tree, Leaf):
        return f"{start}t({category}, {_quoted(tree.form)}, [lemma:{_quoted(tree.form.lower())}])"
    label = _label(tree)
    if label == "lx":
        category += ", " + _category(tree.children[0].category)
    children = ",".join([_term(child, depth + 1) for child in tree.children])
    return f"{start}{label}({category},{children})"


def _label(node: Node) -> str:
    rule, functor, degree, crossed, _ = step(node)
    if len(node.children) == 1:
        return "tr" if rule is Rule.TYPE_RAISING else "lx"
    return "g" * (degree > 1) + ("b" if functor else "f") + "x" * crossed + ("c" if degree else "a")


@lru_cache(maxsize=2**12)
def _category(category: Category) -> str:
    if isinstance(category, Functor):
        return category.slash.join(
            f"({_category(part)})" if isinstance(part, Functor) else _category(part)
            for part in (category.result, category.argument)
        )
    assert isinstance(category, Atom)
    if not _BARE_BASE.fullmatch(category.base):
        return _quoted(category.base)
    return ":".join([category.base.lower(), *category.values()])


def _quoted(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"
