"""The page without install beside a compiled Pyodide and the local board, in Chromium. docs/speed.md has the figures.

Each start is in a new browser and timed by its clock, and each figure is a median. Pyodide as it comes compiles its
standard library at every start, so the one that we compare with is given ours, which is compiled. A missed target is
exit status 1.

Run it from the top, with the `test` extra, Node and Chromium installed: python -m benchmarks.web_page
"""

import gzip
import os
import platform
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, BrowserContext

from benchmarks.board_clicks import click_to_payout, clicks
from benchmarks.speed import make_game
from tests.browser import LAPTOP, chromium
from tests.web.visitor import PATIENCE_MS, at_rest, go_to, open_workbook, served, shows, visit
from web import build

ROUNDS = 5
START_TARGET, CLICK_TARGET, PDF_TARGET, MEGABYTES = 2.5, 4, 0.5, 30
FIRST_WORDS = "performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000"
BARE = """<body>Starting<script type="module">
  import { loadPyodide } from "./pyodide.mjs";
  (await loadPyodide()).runPython("1");
  document.body.dataset.stage = "playing";
</script>"""
# By the browser's clock: from the start of the navigation until the frame after the stage has been reached.
STOPWATCH = """new MutationObserver(() => {
  if (document.body?.dataset.stage !== "playing") return;
  requestAnimationFrame(() => setTimeout(() => (window.seconds ??= performance.now() / 1000)));
}).observe(document, { subtree: true, attributeFilter: ["data-stage"] })"""


def make_bare_page(folder: Path) -> None:
    """Pyodide as npm has it, but with our compiled standard library."""
    build.fetch(folder)
    shutil.copytree(folder / "node_modules/pyodide", folder / "compiled")
    (folder / "compiled/index.html").write_text(BARE, "utf-8")
    index = (folder / "web/index.html").read_text("utf-8")
    [part] = re.findall(r'data-name="python_stdlib.zip"[^>]*data-file="(.*?)"', index)
    (folder / "compiled/python_stdlib.zip").write_bytes(gzip.decompress((folder / "web" / part).read_bytes()))


def new_profile(browser: Browser) -> BrowserContext:
    context = browser.new_context(viewport=LAPTOP, locale="en")
    context.add_init_script(STOPWATCH)
    return context


class Start(NamedTuple):
    first_words: float
    first_screen: float


def start(address: str, workbook: Path | None = None) -> Start:
    """Seconds, in a new browser. With a workbook, of a second visit that finds that game stored."""
    with chromium() as browser, new_profile(browser) as context:
        if workbook:
            with visit(context, address) as first:
                open_workbook(first, workbook)
                shows(first.locator("#play"), "Trine")
        page = context.new_page()
        page.goto(address, wait_until="commit")
        first_screen = page.wait_for_function("window.seconds", polling=200, timeout=PATIENCE_MS).json_value()
        return Start(page.evaluate(FIRST_WORDS), first_screen)


def page_clicks(address: str, workbook: Path) -> list[float]:
    with chromium() as browser:
        page = visit(new_profile(browser), address)
        open_workbook(page, workbook)
        return clicks(page, pause_seconds=8)  # the page writes the workbook after 5


def last_pdf(address: str, workbook: Path, *parts: str) -> float:
    """Seconds from the click to the download, for the last of these printouts in a new page."""
    with chromium() as browser:
        page = visit(new_profile(browser), address)
        open_workbook(page, workbook)
        go_to(page, "/print")
        for part in parts:
            at_rest(page)
            with page.expect_download():
                began = time.perf_counter()
                page.locator(f"main a[href^='/print/{part}/']").click()
            seconds = time.perf_counter() - began
        return seconds


def report(what: str, figure: float, baseline: float, target: float) -> bool:
    """Prints its row, and returns whether the target is met."""
    ratio = figure / baseline
    print(f"| {what} | {figure:.3f} | {baseline:.3f} | {ratio:.2f} | {target}{' MISSED' if ratio > target else ''} |")
    return ratio <= target


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary, served(temporary) as host:
        folder = Path(temporary)
        build.build(folder / "web")
        make_bare_page(folder)
        workbook = make_game(folder / "game", 100) / "behovsindeks.xlsx"
        megabytes = (folder / "web" / build.ONE_FILE).stat().st_size / 1e6
        one_file = (folder / "web" / build.ONE_FILE).as_uri()
        visits = {
            "compiled": (f"{host}/compiled/", None),
            "from a host": (f"{host}/web/", None),
            "from the file": (one_file, None),
            "from the file, with a stored game": (one_file, workbook),
        }
        rounds = [{name: start(*how) for name, how in visits.items()} for _ in range(ROUNDS)]
        # The same printout both times, and not one that this Typst has made before.
        pdfs = [
            (last_pdf(one_file, workbook, "teacher"), last_pdf(one_file, workbook, "money", "teacher"))
            for _ in range(ROUNDS)
        ]
        in_the_page, local = median(page_clicks(one_file, workbook)), median(click_to_payout(workbook.parent))
    starts = {name: median(times[name].first_screen for times in rounds) for name in visits}
    first_words = median(times["from the file"].first_words for times in rounds)
    compiled = starts.pop("compiled")
    first_pdf, later_pdf = map(median, zip(*pdfs, strict=True))
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    print(f"The file has something to read after {first_words:.2f} s.\n")
    print("| case | seconds, or MB | compared with | ratio | target |\n|---|---|---|---|---|")
    met = [
        report(f"the first screen {name}, to a compiled Pyodide", seconds, compiled, START_TARGET)
        for name, seconds in starts.items()
    ]
    met.append(report("a click at 100 entries, to one on the board", in_the_page, local, CLICK_TARGET))
    met.append(report("a later PDF, to the first", later_pdf, first_pdf, PDF_TARGET))
    met.append(report("the file's size, to its limit", megabytes, MEGABYTES, 1))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
