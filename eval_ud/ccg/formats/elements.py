"""XML as elements that know their lines. No entity is ever declared, fetched or expanded."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.parsers import expat

from eval_ud.ccg.derivation import MAX_DEPTH
from eval_ud.ccg.formats.building import TreeError
from eval_ud.errors import InputError


class Element(NamedTuple):
    """An element, without its text."""

    tag: str
    attributes: dict[str, str]
    line: int
    children: "list[Element]"

    def need(self, attribute: str) -> str:
        """An attribute without which the tree is broken."""
        if attribute not in self.attributes:
            raise TreeError(f"<{self.tag}> lacks the attribute `{attribute}`.")
        return self.attributes[attribute]

    def all(self, tag: str) -> "list[Element]":
        """The children with this tag."""
        return [child for child in self.children if child.tag == tag]


def elements(file: str, text: str, tag: str) -> Iterator[Element]:
    """The outermost elements with this tag, as they are read. Broken XML raises `InputError`."""
    parser = expat.ParserCreate()
    path: list[Element] = []
    complete: list[Element] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        if path or name == tag:
            element = Element(name, attributes, parser.CurrentLineNumber, [])
            # What lies past the limit is dropped: the builder refuses the tree before it.
            if 0 < len(path) <= MAX_DEPTH + 1:
                path[-1].children.append(element)
            path.append(element)

    def end(name: str) -> None:
        if path:
            element = path.pop()
            if not path:
                complete.append(element)

    def refuse(*declaration: object) -> None:
        cause = "XML entity declarations are not read. Replace the entities by their text."
        raise InputError(file, parser.CurrentLineNumber, cause)

    def refuse_dtd() -> int:
        # With a DTD that it has not read, expat would drop unknown entities from the words.
        cause = "an external DTD is not read. Remove the DOCTYPE line."
        raise InputError(file, parser.CurrentLineNumber, cause)

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.EntityDeclHandler = refuse
    parser.NotStandaloneHandler = refuse_dtd
    piece = 2**20
    try:
        for offset in range(0, len(text), piece):
            parser.Parse(text[offset : offset + piece], offset + piece >= len(text))
            yield from complete
            complete.clear()
    except expat.ExpatError as error:
        cause = f"broken XML: {expat.ErrorString(error.code)}."
        raise InputError(file, error.lineno, cause) from error
