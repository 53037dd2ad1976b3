"""An ablation as a table: for the terminal, for data frames and CSV, and for LaTeX."""

from collections.abc import Iterator, Mapping
from typing import Any

from eval_ud.report.blocks import Block, Table, bullets, interval, p_value

Summary = Mapping[str, Any]

_LABELS = ("version", "model", "prompt", "dropped")
COLUMNS = (*_LABELS, "score", "worth", "ci_low", "ci_high", "p", "p_holm", "n")

_LATEX = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}"}
    | {"−": "$-$"}
)


def flat_rows(summary: Summary) -> list[list[Any]]:
    """The rows under `COLUMNS`. Those of the version `new - old` have that as their score."""
    gaps = [gap | {"version": "new - old", "score": gap["delta"]} for gap in summary["differences"]]
    rows = [
        row | dict(zip(("ci_low", "ci_high"), row["ci"] or (None, None), strict=True))
        for row in (*summary["rows"], *gaps)
    ]
    return [list(map(row.get, COLUMNS)) for row in rows]


def blocks(summary: Summary) -> Iterator[Block]:
    yield from _tables(summary)
    yield from bullets("Notes", summary["notes"])


def latex(summary: Summary) -> str:
    """A `tabular` for each table. They need the package booktabs."""
    return "\n".join(map(_tabular, _tables(summary)))


def _tabular(table: Table) -> str:
    header, *rows = (
        " & ".join(str(cell or "").translate(_LATEX) for cell in row) + r" \\"
        for row in (table.columns, *table.rows)
    )
    sides = "".join("r" if numeric else "l" for numeric in table.numeric())
    lines = [rf"\begin{{tabular}}{{{sides}}}", r"\toprule", header, r"\midrule", *rows]
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])


def _tables(summary: Summary) -> Iterator[Table]:
    yield _worths(summary)
    if gaps := summary["differences"]:
        labels = _varying(gaps)
        rows = [
            [
                *map(gap.get, labels),
                f"{gap['delta']:+.2f}",
                interval(gap["ci"]),
                p_value(gap["p"]),
                gap["favours"],
            ]
            for gap in gaps
        ]
        columns = [*map(str.capitalize, labels), "New − old", "99% interval", "p", "Favours"]
        yield Table("The two versions under each condition", columns, rows)


def _worths(summary: Summary) -> Table:
    labels, rows = _varying(summary["rows"]), []
    for row in summary["rows"]:
        test = [""] * 3
        if row["ci"]:
            test = [f"{row['worth']:+.2f}", interval(row["ci"]), p_value(row["p_holm"])]
        rows.append([*(row[label] for label in labels), f"{row['score']:.2f}", *test, row["n"]])
    figures = [summary["measure"], "Worth", "99% interval", "Holm p", "Sentences"]
    title = "What each part is worth: the points that are lost without it"
    return Table(title, [*map(str.capitalize, labels), *figures], rows)


def _varying(rows: list[Summary]) -> list[str]:
    """The labels that tell the rows apart."""
    return [name for name in _LABELS[:-1] if len({row.get(name) for row in rows}) > 1] + ["dropped"]
