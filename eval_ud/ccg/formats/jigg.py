"""The XML of the Jigg parser: tokens, then one `ccg` of spans for each of the n best parses.

<sentence id="s0"><tokens><token id="t0" surf="猫" base="猫" pos="名詞"/></tokens>
<ccg root="p0"><span id="p0" terminal="t0" category="NP[case=nc]"/></ccg></sentence>
"""

import re
from collections.abc import Iterator
from functools import partial

from eval_ud.ccg.categories import parse
from eval_ud.ccg.derivation import Derivation
from eval_ud.ccg.formats.building import Builder, Entry, TreeError, Unreadable, build, present
from eval_ud.ccg.formats.elements import Element, elements

SIGN = re.compile(r"\A\s*+(?=<)(?s:.*?)<sentence[\s/>]")


def entries(file: str, text: str, first_parse: bool) -> Iterator[Entry]:
    """The parse that each sentence's `gold_tree` marks, or the first. Fragments are no parse."""
    for sentence in elements(file, text, "sentence"):
        sent_id, line = sentence.attributes.get("id"), sentence.line
        parses = {str(number): ccg for number, ccg in enumerate(sentence.all("ccg"))}
        chosen = "0" if first_parse else sentence.attributes.get("gold_tree", "0").strip()
        if parses and chosen not in parses:
            cause = f"gold_tree is `{chosen[:20]}`, but the parses are 0 to {len(parses) - 1}."
            yield Unreadable(sent_id, file, line, cause)
        elif not parses or len(parses[chosen].attributes.get("root", "").split()) > 1:
            yield Derivation(sent_id, file, line, None)
        else:
            yield build(sent_id, file, line, partial(_fill, sentence, parses[chosen]))


def _fill(sentence: Element, ccg: Element, builder: Builder) -> None:
    tokens = _by_id([token for each in sentence.all("tokens") for token in each.all("token")])
    spans = _by_id(ccg.all("span"))

    def visit(name: str) -> None:
        span = _take(spans, "span", name)
        builder.line = span.line
        category = parse(span.need("category"))
        if "terminal" in span.attributes:
            token = _take(tokens, "token", span.need("terminal"))
            get = token.attributes.get
            pos = "-".join(filter(None, (present(get(f"pos{n}")) for n in ("", 1, 2, 3))))
            lemma, inflection = present(get("base")), present(get("inflectionForm"))
            builder.leaf(category, token.need("surf"), lemma, pos or None, inflection)
            return
        rule = span.attributes.get("rule")
        builder.open(category, rule, flat=rule == "SSEQ")
        for child in span.need("child").split():
            builder.line = span.line
            visit(child)
        builder.close()

    builder.line = ccg.line
    visit(ccg.need("root").strip())
    if tokens:
        builder.line = ccg.line
        raise TreeError(f"the tree leaves out the token `{next(iter(tokens))[:40]}`.")


def _by_id(listed: list[Element]) -> dict[str, Element]:
    return {element.need("id"): element for element in listed}


def _take(unused: dict[str, Element], what: str, name: str) -> Element:
    """Using each element once rules out cycles, and shared subtrees that would multiply."""
    if name not in unused:
        raise TreeError(f"the {what} `{name[:40]}` is missing, or is used twice.")
    return unused.pop(name)
