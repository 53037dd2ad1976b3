"""The part of the HTML report that needs no script: the verdict, the measures and the checks."""

from collections.abc import Iterator

from eval_ud.report import summary as parts
from eval_ud.report.blocks import AXIS, Paragraph, Table
from eval_ud.report.markup import Html, block, join, table, tag
from eval_ud.report.plots import interval_plot, reach
from eval_ud.report.summary import VERDICTS, Summary

_IN_BITS = ("bits", "fit")  # The other measures share a scale from 0 to 100.
_LEGEND = (
    "A dot is the change and a line its 99% interval. The grey band is too small a change to "
    "matter. The measures from 0 to 100 share a scale; bits and fit each have their own."
)


def for_notebook(summary: Summary) -> str:
    headline = Paragraph(f"{VERDICTS[summary['verdict']]} {summary['reason']}", "headline")
    rest = [*parts.validity(summary), *parts.changes(summary), *parts.closing(summary)]
    return in_notebook(block(headline), *_measures(summary), *map(block, rest))


def in_notebook(*children: Html) -> str:
    """Wrapped so that a notebook does not take dollar signs for mathematics."""
    return str(tag("div", children, class_="tex2jax_ignore mathjax_ignore"))


def verdict(summary: Summary) -> Html:
    """The page's first screen."""
    names = (
        tag("div", tag("dt", side), tag("dd", version["name"]))
        for side, version in summary.get("versions", {}).items()
    )
    measures = list(_measures(summary))
    return join(
        tag(
            "header",
            tag("h1", VERDICTS[summary["verdict"]]),
            tag("p", summary["reason"], class_="reason"),
            tag("dl", names, class_="versions"),
            class_=f"verdict {summary['verdict'] or 'none'}",
        ),
        tag("div", _tiles(summary), class_="tiles"),
        tag("div", measures, tag("p", _LEGEND, class_="aside"), class_="card") if measures else "",
    )


def _measures(summary: Summary) -> Iterator[Html]:
    for title, metrics in parts.measured(summary):
        plain = parts.measures(title, metrics)
        points = [each for name, each in metrics.items() if name not in _IN_BITS]
        rows = []
        for (name, *figures, meaning), own in zip(plain.rows, metrics.values(), strict=True):
            extent = reach(str(name), [own] if name in _IN_BITS else points)
            label = join(tag("b", str(name)), " ", tag("small", str(meaning)))
            rows.append([label, *figures[:3], interval_plot(str(name), own, extent), *figures[3:]])
        yield table(Table(title, [*plain.columns[:4], AXIS, *plain.columns[4:-1]], rows))


def _tiles(summary: Summary) -> Iterator[Html]:
    pairing = summary["pairing"]
    unpaired = f"{pairing['only_new']:,} added · {pairing['only_old']:,} removed"
    changed = f"{pairing['changed']:,} changed · {unpaired}"
    yield _tile("Sentences paired", f"{pairing['paired']:,}", changed, "#sentences")
    if words := summary.get("changes", {}).get("words"):
        judged = f"{words['better']:,} likelier · {words['worse']:,} less likely"
        judged = judged if words["unjudged"] < words["changed"] else "None judged"
        yield _tile("Words edited", f"{words['changed']:,}", judged, "#changes")
    if counts := [check["counts"] for check in summary["checks"].values() if "counts" in check]:
        new, fixed = (sum(each[state] for each in counts) for state in ("new", "fixed"))
        outcome = summary["validity"]
        said = f"Favour {outcome}" if outcome in ("old", "new") else outcome.capitalize()
        yield _tile("Checks", said, f"Findings: {fixed:,} fixed · {new:,} new", "#checks", outcome)
    if gate := summary.get("gate"):
        said, outcome = ("Passed", "new") if gate["passed"] else ("Failed", "old")
        remark = "Nothing surely got worse" if gate["passed"] else "The reasons are under Checks"
        yield _tile("Regression gate", said, remark, None if gate["passed"] else "#checks", outcome)


def _tile(title: str, figure: str, remark: str, link: str | None, outcome: str = "") -> Html:
    content = tag("small", title), tag("b", figure, class_=outcome or None), tag("small", remark)
    return tag("a" if link else "div", content, href=link, class_="tile")
