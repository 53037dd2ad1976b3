"""CCG derivations and their proof nets as plain data, which the report compares and draws."""

from typing import Any

from eval_ud.ccg.categories import write
from eval_ud.ccg.derivation import Derivation, Leaf, Node, Tree, spans
from eval_ud.ccg.nets import from_derivation
from eval_ud.ccg.rules import Rule, Step, step
from eval_ud.report.rows import DERIVATION, Edit, Pattern
from eval_ud.treebank import Pair, Sentence

_SIGNS = {
    Rule.APPLICATION: "",
    Rule.COMPOSITION: "B",
    Rule.SUBSTITUTION: "S",
}


def drawings(sentence: Sentence, like: dict[str, Any] | None = None) -> dict[str, Any]:
    """The `tree` and `net` of a sentence that has a derivation. `like` is the other version's."""
    if not (derivation := sentence.derivation) or not derivation.tree:
        return {}
    tree = _outline(derivation.tree)
    if like and like.get("tree") == tree:
        return {"tree": like["tree"], "net": like["net"]}
    return {"tree": tree, "net": _net(derivation)}


def tree_edit(pair: Pair) -> Edit:
    """The edit of a pair whose derivations differ although the words' categories do not."""
    old, new = (_phrases(sentence) for sentence in pair)
    faulty = [any(step(node).error for node, _, _ in phrases) for phrases in (old, new)]
    if faulty[0] != faulty[1]:
        change = "lost its faulty step" if faulty[0] else "gained a faulty step"
    elif {phrase[1:] for phrase in old} != {phrase[1:] for phrase in new}:
        change = "rebracketed"
    else:
        change = "relabelled"
    pattern = Pattern(DERIVATION, f"Derivation {change} over the same categories")
    return Edit(0, 0, 0, 0, pair.new.line, 0, (pattern,))


def _phrases(sentence: Sentence) -> list[tuple[Node, int, int]]:
    tree = sentence.derivation and sentence.derivation.tree
    every = spans(tree) if tree else ()
    return [(each, start, stop) for each, start, stop in every if isinstance(each, Node)]


def _outline(tree: Tree) -> list[Any]:
    """A leaf is `[category, form]`, and a phrase `[category, children, rule, error]`."""
    if isinstance(tree, Leaf):
        return [write(tree.category), tree.form]
    taken = step(tree)
    return [write(tree.category), list(map(_outline, tree.children)), _sign(taken), taken.error]


def _sign(taken: Step) -> str:
    """The combinator as the literature writes it, such as `>B²`, or else the rule's name."""
    if (sign := _SIGNS.get(taken.rule)) is None:
        return taken.rule.value
    degree = {2: "²", 3: "³", 4: "⁴"}.get(taken.degree, "")
    return f"{'<' if taken.functor else '>'}{sign}{degree}{'×' * taken.crossed}"


def _net(derivation: Derivation) -> dict[str, Any]:
    net = from_derivation(derivation)
    words = [
        [row.form, row.category, [name + "−+"[positive] for name, positive in row.atoms]]
        for row in net.rows
    ]
    links = list(map(list, net.linkage))
    return {"status": net.status.value, "reason": net.reason, "words": words, "links": links}
