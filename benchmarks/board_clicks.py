"""How soon the board answers, in real Chromium. speed.py sets it beside the baseline."""

import time
from pathlib import Path

from playwright.sync_api import Page

from tests.browser import LAPTOP, board, chromium, player, rating, tab

COUNTRIES = ("Angola", "Brasil", "Haiti", "India", "Mali")
PAUSE_SECONDS = 5  # until the last card is written, also in the longest game
# By the browser's clock: from the click until the frame with the new answer has been painted.
STOPWATCH = """() => {
  window.seconds = new Promise((stop) => document.addEventListener("click", (click) => {
    new MutationObserver((_, observer) => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => stop((performance.now() - click.timeStamp) / 1000)));
    }).observe(document.querySelector("#answer"), { childList: true });
  }, { once: true }));
}"""


def click_to_payout(folder: Path, on_the_map: bool = False) -> list[float]:
    """Seconds from the click on a player to the payout on the screen, for some cards of the game in `folder`."""
    with board(folder) as program, chromium() as browser:
        page = browser.new_page(viewport=LAPTOP, locale="en")
        page.goto(program.url)
        if on_the_map:
            tab(page, "Map")
        return clicks(page, PAUSE_SECONDS, on_the_map)


def clicks(page: Page, pause_seconds: float, on_the_map: bool = False) -> list[float]:
    seconds = []
    for country in COUNTRIES:
        if on_the_map:
            page.locator(f"#place-{country}").click()
        rating(page, country, "Health").click()
        page.evaluate(STOPWATCH)
        time.sleep(pause_seconds)
        player(page, "Trine").click()
        seconds.append(page.evaluate("window.seconds"))
        # A refused card would be quick, and prove nothing.
        answer = page.locator("#answer").inner_text()
        assert "Trine gets" in answer and country in answer, answer
    return seconds
