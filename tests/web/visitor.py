"""Using the page without install in Chromium, in English."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from playwright.sync_api import expect

from bistand_sheet import Game
from tests.browser import LAPTOP, click, player, rating
from tests.sheets import FILE

PATIENCE_MS = 180_000  # Python starts in every window, and the machine may be busy
WINDOW = {"viewport": LAPTOP, "locale": "en"}


@contextmanager
def served(folder):
    """The address of a plain static host."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *words):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def shows(locator, text):
    expect(locator).to_contain_text(text, use_inner_text=True, timeout=PATIENCE_MS)


def is_at(page, stage):
    expect(page.locator("body")).to_have_attribute("data-stage", stage, timeout=PATIENCE_MS)


def visit(context, address, stage="playing"):
    page = context.new_page()
    page.set_default_timeout(PATIENCE_MS)
    page.goto(address)
    is_at(page, stage)
    return page


def reload(page):
    page.reload()
    is_at(page, "playing")


def asks_before_closing(page):
    return page.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))")


def with_the_game(context, address):
    page = visit(context, address)
    open_workbook(page, FILE)
    shows(page.locator("#play"), "Trine")
    return page


def payouts(path):
    return [entry.certificates for entry in Game.open(path).state().log]


def go_to(page, path):
    page.locator(f"#board a[href='{path}']").first.click()
    expect(page.locator("#board")).to_have_attribute("data-page", path[1:], timeout=PATIENCE_MS)


def play(page, country, category, name):
    rating(page, country, category).click()
    player(page, name).click()
    shows(page.locator("#answer"), f"{name} gets")
    shows(page.locator("#answer"), country)


def at_rest(page):
    page.wait_for_selector("#strip:not([data-busy])")


def download(page, control):
    """The file that a click gives."""
    at_rest(page)
    with page.expect_download() as coming:
        control.click()
    path = Path("downloads", coming.value.suggested_filename).absolute()
    coming.value.save_as(path)
    return path


def save(page):
    return download(page, page.get_by_role("button", name="Save the workbook"))


def open_workbook(page, path):
    at_rest(page)
    with page.expect_file_chooser() as chooser:
        click(page, "Open a workbook")
    chooser.value.set_files(path)
