"""The page without install beside a bare Pyodide and the local board, in Chromium. docs/speed.md has the figures.

Each start is in a new browser and timed by its clock, and each figure is a median. A bare Pyodide compiles its standard
library at every start, so one that is given our compiled library is timed too.

Run it from the top, with the `test` extra, Node and Chromium installed: python -m benchmarks.web_page
"""

import gzip
import os
import platform
import re
import shutil
import tempfile
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, BrowserContext

from benchmarks.board_clicks import click_to_payout, clicks
from benchmarks.speed import make_game
from tests.browser import LAPTOP, chromium
from tests.web.visitor import PATIENCE_MS, open_workbook, served, shows, visit
from web import build

ROUNDS, START_TARGET, CLICK_TARGET = 5, 3, 4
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


def make_bare_pages(folder: Path) -> None:
    """Pyodide as npm has it, which compiles its standard library at each start, and with ours, which is compiled."""
    build.fetch(folder)
    for name in ("bare", "compiled"):
        shutil.copytree(folder / "node_modules/pyodide", folder / name)
        (folder / name / "index.html").write_text(BARE, "utf-8")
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


def report(what: str, seconds: float, baselines: list[float], target: int) -> None:
    ratios = [seconds / baseline for baseline in baselines]
    missed = " MISSED" if ratios[0] > target else ""
    print(f"| {what} | {seconds:.3f} | {' | '.join(f'{ratio:.1f}' for ratio in ratios)} | {target}{missed} |")


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary, served(temporary) as host:
        folder = Path(temporary)
        build.build(folder / "web")
        make_bare_pages(folder)
        workbook = make_game(folder / "game", 100) / "behovsindeks.xlsx"
        one_file = (folder / "web" / build.ONE_FILE).as_uri()
        visits = {
            "bare": (f"{host}/bare/", None),
            "compiled": (f"{host}/compiled/", None),
            "From a host": (f"{host}/web/", None),
            "From the file": (one_file, None),
            "From the file, with a stored game": (one_file, workbook),
        }
        rounds = [{name: start(*how) for name, how in visits.items()} for _ in range(ROUNDS)]
        in_the_page, local = median(page_clicks(one_file, workbook)), median(click_to_payout(workbook.parent))
    starts = {name: median(times[name].first_screen for times in rounds) for name in visits}
    first_words = median(times["From the file"].first_words for times in rounds)
    bare, compiled = starts.pop("bare"), starts.pop("compiled")
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    print(f"The file has something to read after {first_words:.2f} s.")
    print(f"A bare Pyodide starts in {bare:.2f} s, and in {compiled:.2f} s with its library compiled.\n")
    print("| the first screen | seconds | to a bare Pyodide | to a compiled one | target |\n|---|---|---|---|---|")
    for name, seconds in starts.items():
        report(name, seconds, [bare, compiled], START_TARGET)
    print("\n| a click | seconds | to the local board | target |\n|---|---|---|---|")
    report("At 100 entries", in_the_page, [local], CLICK_TARGET)


if __name__ == "__main__":
    main()
