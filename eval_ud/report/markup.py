"""Builds HTML in which all text is escaped, unless it was built here."""

from collections.abc import Iterable
from html import escape

from eval_ud.report.blocks import (
    AXIS,
    OUTCOME_COLUMNS,
    Block,
    Bullets,
    Paragraph,
    Table,
    cell,
    harmless,
)


class Html(str):
    """Text that is markup already."""

    __slots__ = ()


def tag(name: str, /, *children: str | Iterable[str], **attributes: object) -> Html:
    """An element. In an attribute's name `_` stands for `-`, and a last one is dropped."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Html(f"<{name}{written}>{join(*children)}</{name}>")


def join(*children: str | Iterable[str]) -> Html:
    flat = (each for child in children for each in ([child] if isinstance(child, str) else child))
    return Html("".join(each if type(each) is Html else escape(harmless(each)) for each in flat))


def block(shown: Block) -> Html:
    if isinstance(shown, Paragraph):
        return tag("p", tag("strong", shown.text) if shown.role == "headline" else shown.text)
    if isinstance(shown, Bullets):
        return join(tag("h3", shown.title), tag("ul", (tag("li", item) for item in shown.items)))
    return table(shown)


def table(shown: Table) -> Html:
    """A cell may be `Html`."""
    classes = [
        "middle" if name == AXIS else "number" if numeric else None
        for name, numeric in zip(shown.columns, shown.numeric(), strict=True)
    ]

    def content(column: str, value: object) -> str:
        if column in OUTCOME_COLUMNS and value:
            return tag("span", cell(value), class_=f"pill {value}")
        return value if isinstance(value, Html) else cell(value)

    columns = list(zip(shown.columns, classes, strict=True))
    head = tag("tr", (tag("th", name, scope="col", class_=kind) for name, kind in columns))
    rows = (
        tag(
            "tr",
            (
                tag("td", content(name, value), class_=kind)
                for (name, kind), value in zip(columns, row, strict=True)
            ),
        )
        for row in shown.rows
    )
    drawn = tag("table", tag("thead", head), tag("tbody", rows))
    return join(tag("h3", shown.title), tag("div", drawn, class_="scroll"))
