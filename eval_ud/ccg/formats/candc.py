"""The XML of the C&C parser. It has no ids, and leaves out the sentences that it failed on.

<candc><ccg><rule type="lex" cat="NP"><lf word="Cats" lemma="cat" cat="N"/></rule></ccg></candc>
"""

import re
from collections.abc import Iterator
from functools import partial

from eval_ud.ccg.categories import parse
from eval_ud.ccg.derivation import Derivation
from eval_ud.ccg.formats.building import Builder, Entry, build, present, stem, unexpected
from eval_ud.ccg.formats.elements import Element, elements

SIGN = re.compile(r"\A\s*+(?=<)(?s:.*?)<candc[\s/>]")


def entries(file: str, text: str, first_parse: bool) -> Iterator[Entry]:
    """The file's sentences, named by the file's stem and their position from 1."""
    for position, ccg in enumerate(elements(file, text, "ccg"), 1):
        sent_id = f"{stem(file)}.{position}"
        if ccg.children:
            yield build(sent_id, file, ccg.line, partial(_fill, ccg))
        else:
            yield Derivation(sent_id, file, ccg.line, None)


def _fill(parent: Element, builder: Builder) -> None:
    for element in parent.children:
        builder.line, get = element.line, element.attributes.get
        if element.tag == "lf":
            category, form = parse(element.need("cat")), element.need("word")
            builder.leaf(category, form, present(get("lemma")), present(get("pos")))
        elif element.tag == "rule":
            builder.open(parse(element.need("cat")), get("type"))
            _fill(element, builder)
            builder.close()
        else:
            raise unexpected(f"<{element.tag}>", "<rule> or <lf>")
