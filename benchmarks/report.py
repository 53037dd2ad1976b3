"""The size of the report on English-EWT, and how long Chromium takes to show all of it."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import sync_playwright
from timing import DATA, row, table

import eval_ud

with TemporaryDirectory() as folder:
    eval_ud.compare(*(DATA / "ud" / "English-EWT" / tag for tag in ("r2.2", "r2.16")), out=folder)
    report = Path(folder, "report.html")
    with sync_playwright() as driver:
        offline = ["--host-resolver-rules=MAP * ~NOTFOUND"]
        page = driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=offline
        ).new_page()
        start = perf_counter()
        page.goto(report.as_uri())
        page.wait_for_selector("body[data-ready]")
        table("Size", "Ready after")
        row(f"{report.stat().st_size / 1e6:.1f} MB", f"{perf_counter() - start:.1f} s")
