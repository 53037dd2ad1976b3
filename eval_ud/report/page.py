"""`report.html`: one file that loads nothing, and runs no script but its own."""

import json
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from importlib.resources import files

from eval_ud.report import summary as parts
from eval_ud.report.markup import Html, block, tag
from eval_ud.report.overview import verdict
from eval_ud.report.rows import Row, pack
from eval_ud.report.summary import VERDICTS, Summary

# The browser holds this many sentences: one and a half times English-EWT.
BROWSED = 25_000

_SCRIPTS = ("widgets", "drawings", "sentence", "browser", "changes", "checks", "report")


def report_page(summary: Summary, rows: Sequence[Row], packed: bytes | None = None) -> str:
    """`packed` is `pack(rows)`, if the caller has it at hand."""
    shown = _browsed(rows)
    packed = packed if packed and len(shown) == len(rows) else pack(shown)
    capped = (
        f"These are {len(shown):,} of the {len(rows):,} sentences: changed ones before the "
        "others, and the worst first. sentences.csv has them all."
    )
    checks = [tag("div", block(each), class_="card") for each in parts.validity(summary)]
    if "gate" in summary and not summary["gate"]["passed"]:
        checks.append(tag("div", block(parts.gate(summary)), class_="card failed"))
    settings = tag("p", tag("code", summary["signature"]), class_="aside")
    sections = {"Verdict": [verdict(summary)]}
    if summary.get("changes"):
        sections["Changes"] = []
    if checks:
        sections["Checks"] = checks
    sections["Sentences"] = [tag("p", capped, class_="aside")] if len(shown) < len(rows) else []
    sections["Notes"] = [tag("div", map(block, parts.closing(summary)), settings, class_="card")]
    data = (
        tag("noscript", "The changes, findings and sentences need JavaScript."),
        tag("script", _embedded(summary), type="application/json", id="summary"),
        tag("script", Html(b64encode(packed).decode()), type="application/gzip", id="rows"),
    )
    return page(VERDICTS[summary["verdict"]], sections, data, _SCRIPTS)


def page(
    title: str,
    sections: Mapping[str, Iterable[Html]],
    data: Iterable[Html] = (),
    scripts: Sequence[str] = ("widgets",),
) -> str:
    """A whole document. The first section brings its own heading."""
    style = _asset("report.css")
    script = Html("\n".join(_asset(f"{name}.js") for name in scripts))
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    head = Html(
        f'<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{policy}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<link rel="icon" href="data:,">'
    )
    links = (tag("a", name, href=f"#{name.lower()}") for name in sections)
    theme = tag("button", "Dark", id="theme", type="button", aria_pressed="false")
    main = (
        tag("section", tag("h2", name) if place else "", content, id=name.lower())
        for place, (name, content) in enumerate(sections.items())
    )
    document = tag(
        "html",
        tag("head", head, tag("title", f"eval-ud: {title}"), tag("style", style)),
        tag(
            "body",
            tag("nav", tag("div", tag("b", "eval-ud"), links, theme)),
            tag("main", main),
            data,
            tag("script", script, type="module"),
        ),
        lang="en",
    )
    return f"<!doctype html>\n{document}\n"


def _browsed(rows: Sequence[Row]) -> Sequence[Row]:
    if len(rows) <= BROWSED:
        return rows

    def priority(place: int) -> tuple[bool, float, float]:
        row = rows[place]
        return not row.get("change"), row.get("tokens", 0), row.get("bits", 0)

    return [rows[place] for place in sorted(sorted(range(len(rows)), key=priority)[:BROWSED])]


def _embedded(summary: Summary) -> Html:
    """JSON that cannot end the element that it is in."""
    return Html(json.dumps(summary, ensure_ascii=False).replace("<", "\\u003c"))


def _asset(name: str) -> Html:
    return Html((files("eval_ud.report") / "assets" / name).read_text(encoding="utf-8"))


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
