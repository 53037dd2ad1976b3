"""`report.html` in headless Chromium."""

import shutil

import pytest

import eval_ud
from tests.helpers import NEW, OLD, block, write
from tests.server import completion

MARKUP = "</script><img/src=x/onerror=alert(1)><b>{{7*7}}"


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        # It resolves no name, and so reaches nothing.
        yield driver.chromium.launch(
            executable_path=program, args=["--host-resolver-rules=MAP * ~NOTFOUND"]
        )


@pytest.fixture
def show(browser, tmp_path):
    """Opens the report of a comparison, which must load nothing and raise no error."""
    page, faults = browser.new_page(), []
    page.set_default_timeout(10_000)
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda r: r.url.startswith(("file:", "blob:")) or faults.append(r.url))

    def open_report(old, new, **options):
        eval_ud.compare(old, new, out=tmp_path / "run", **options)
        page.goto((tmp_path / "run" / "report.html").as_uri())
        page.wait_for_selector("body[data-ready]")
        return page

    yield open_report
    page.close()
    assert faults == []


def rows(page):
    return page.locator("#sentences tr.opens")


def test_the_verdict_comes_first_with_a_plot_for_each_measure(show):
    page = show(OLD, NEW)
    assert page.inner_text("h1") == "The new version is better annotated."
    assert page.locator("#verdict svg.interval").count() == 8
    for tab in page.get_by_role("tab").all():
        tab.click()
        assert tab.get_attribute("aria-selected") == "true"


def test_a_sentence_is_found_and_opened_by_keyboard(show):
    page = show(OLD, NEW, checks="none")
    page.keyboard.press("/")
    page.keyboard.type("ISTASYONA")
    assert rows(page).count() == 1
    assert rows(page).locator("mark.wrong").all_inner_texts()[-1] == "istasyonda"
    rows(page).locator(".opener").focus()
    page.keyboard.press("Enter")
    edited = page.locator("#sentences tr.edited", has_text="istasyona")
    assert [edited.locator(mark).inner_text() for mark in ("del", "ins")] == [
        "Case=Dat",
        "Case=Loc",
    ]


def test_a_column_sorts_both_ways(show):
    page = show(OLD, NEW, checks="none")
    for backwards in (False, True):
        page.locator("#sentences").locator("button.sort", has_text="Sentence").click()
        names = rows(page).locator("td.name bdi").all_inner_texts()
        assert names == sorted(names, reverse=backwards)
        assert names[0].startswith("tren" if backwards else "ada")


def test_dark_mode_follows_the_system_and_the_button(show):
    page = show(OLD, NEW, checks="none")

    def brightness():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return sum(map(int, colour[4:-1].split(","))) / 3

    light = brightness()
    page.click("#theme")
    pressed = brightness()
    page.emulate_media(color_scheme="dark")
    page.reload()
    assert light > 200 > 60 > pressed == brightness()


def test_right_to_left_text_runs_from_the_right(show, tmp_path):
    file = write(tmp_path / "he.conllu", block("1 TV TV X", "2 הבית בית NOUN", text="TV הבית"))
    assert rows(show(file, file, checks="none")).locator("dd").first.get_attribute("dir") == "rtl"


def test_markup_in_files_and_replies_stays_text(show, tmp_path, server):
    def version(name, tag):
        blocks = (block(f"1 {MARKUP}{n} {MARKUP} {tag}", sent_id=f"{MARKUP}{n}") for n in range(3))
        return write(tmp_path / f"<b>{name}.conllu", *blocks)

    server.respond = lambda _: completion(f"<think>{MARKUP}</think>{MARKUP}")
    page = show(version("old", "NOUN"), version("new", "<b>VERB"), **server.options)
    for opener in page.locator(".opener").all():
        opener.click()
    assert MARKUP in rows(page).first.inner_text()
    assert "<b>old.conllu" in page.inner_text("header.verdict")
    assert page.locator("img, main b:has-text('7'):not(.tile b), bdi b").count() == 0


def test_derivations_are_drawn_with_the_faulty_step_and_the_net(show):
    page = show(eval_ud.SAMPLE / "ccg" / "old", eval_ud.SAMPLE / "ccg" / "new")
    page.select_option("#sentences select", "A faulty step")
    rows(page).first.locator(".opener").click()
    below = page.locator("#sentences tr.below")
    titles = ["Derivation, old", "Derivation, new", "Proof net, old", "Proof net, new"]
    assert below.locator("h4").all_text_contents() == titles
    assert below.locator(".faulty").count() > 0
    assert below.locator("svg path").count() > 0
