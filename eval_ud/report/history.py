"""Consecutive comparisons in one table and one plot."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from os.path import commonprefix

from eval_ud.report.blocks import AXIS, Block, Bullets, Table, interval
from eval_ud.report.markup import Html, block, table, tag
from eval_ud.report.overview import in_notebook
from eval_ud.report.page import page
from eval_ud.report.plots import course_plot, interval_plot, reach, text_plot
from eval_ud.report.summary import Summary

_OWN_PAIRS = "Each step is scored on its own paired sentences, so its line may not meet the next."


def blocks(summary: Summary) -> Iterator[Block]:
    yield _table(summary, _steps(summary), text_plot)
    yield _reasons(summary)


def for_notebook(summary: Summary) -> str:
    return in_notebook(*_drawn(summary, _steps(summary)))


def history_page(summary: Summary) -> str:
    """A page that links to the report of each step."""
    links = [
        tag("a", name, href=f"{step['run']}/report.html")
        for name, step in zip(_steps(summary), summary["steps"], strict=True)
    ]
    names = summary["versions"]
    title = f"A history of {len(names)} versions"
    extent = tag("p", f"From {names[0]} to {names[-1]}.")
    header = tag("header", tag("h1", title), extent, class_="verdict")
    cards = (tag("div", part, class_="card") for part in _drawn(summary, links))
    return page(title, {"History": [header, *cards]})


def _drawn(summary: Summary, steps: Sequence[str]) -> Iterator[Html]:
    if any(tokens := _tokens(summary)):
        plot = tag("div", course_plot(_labels(summary), tokens), class_="scroll")
        remark = tag("p", _OWN_PAIRS, class_="aside")
        yield tag("div", tag("h3", "Tokens right, of every 100"), plot, remark)
    yield table(_table(summary, steps, interval_plot))
    yield block(_reasons(summary))


def _table(
    summary: Summary, names: Sequence[str], plot: Callable[[str, Summary, float], str]
) -> Table:
    tokens = _tokens(summary)
    extent = reach("token", known) if (known := [each for each in tokens if each]) else 0
    rows = []
    for name, step, token in zip(names, summary["steps"], tokens, strict=True):
        figures: list[str | None] = [None] * 5
        if token:
            figures = [f"{token['old']:.2f}", f"{token['new']:.2f}", f"{token['delta']:+.2f}"]
            figures += [plot("token", token, extent), interval(token["ci"])]
        outcomes = step["verdict"], step["validity"]
        rows.append([name, *outcomes, *figures, step["pairing"]["changed"]])
    columns = ("Step", "Verdict", "Validity", "Old", "New", "Change", AXIS, "99% interval")
    return Table("Each version against the one before: tokens right", (*columns, "Changed"), rows)


def _reasons(summary: Summary) -> Bullets:
    steps = zip(_steps(summary), summary["steps"], strict=True)
    return Bullets("Why", [f"{name}: {step['reason']}" for name, step in steps])


def _tokens(summary: Summary) -> list[Summary | None]:
    return [step["metrics"].get("token") for step in summary["steps"]]


def _steps(summary: Summary) -> list[str]:
    return [f"{old} → {new}" for old, new in pairwise(_labels(summary))]


def _labels(summary: Summary) -> list[str]:
    """The versions' names without the folder or repository that they share."""
    names = [name.rstrip("/") for name in summary["versions"]]
    shared = re.match(r"(.*[/\\@])?", commonprefix(names))
    return [name[shared.end() if shared else 0 :] for name in names]
