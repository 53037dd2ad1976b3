from html import unescape

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import eval_ud
from eval_ud.report.markdown import escape
from tests.helpers import NEW, OLD

GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@given(st.text("a1 \\`*_~[]()<>&|#!-+=.:@$;\n", min_size=1).filter(str.strip))
def test_any_text_is_rendered_as_itself(text):
    html = GITHUB.render(escape(text))
    assert html.count("<") == 2
    assert unescape(html).replace("\u2060", "") == f"<p>{' '.join(text.split())}</p>\n"


def test_nobody_is_mentioned_and_nothing_is_linked():
    assert not any(each in escape("@kim #12 http://a.b") for each in ("@k", "#1", "://"))


def test_the_comment_is_short_and_says_the_verdict_first(cli, tmp_path):
    eval_ud.compare(OLD, NEW, checks="none", out=tmp_path)
    text = cli("report", tmp_path, "--format", "markdown")[1]
    assert text.startswith("### The new version is better annotated.\n")
    assert GITHUB.render(text).count("<table>") == 2
    assert len(text) < 5000
