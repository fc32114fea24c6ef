"""A running board, and browsers to look at it with.

Playwright drives Chromium. It cannot drive Debian's Firefox or WebKit, so Selenium does.
"""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from selenium import webdriver

from bistand_sheet.board.server import Server
from tests.board.window import new_board
from tests.internals import autosave

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FIREFOX, GECKODRIVER = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
WEBKIT_DRIVER = shutil.which("WebKitWebDriver")
LAPTOP, TV = {"width": 1366, "height": 650}, {"width": 1920, "height": 1080}
PHONE = {"width": 360, "height": 640}
SIZES = {
    "phone": PHONE,
    "upright tablet": {"width": 768, "height": 1024},
    "tablet": {"width": 1024, "height": 700},
    "projector": TV,
    "laptop": LAPTOP,
}
FLAWS = Path(__file__).with_name("flaws.js").read_text("utf-8")
LONG_NAMES = ["Anne-Margrethe Wilhelmsen-Østbø Haugland", "W" * 40, *(f"Leger Uten Grenser {n}" for n in range(4))]


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


@contextmanager
def firefox(language="en", downloads=None):
    """A Selenium driver. `downloads` is the folder where it saves files."""
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    options.set_preference("intl.accept_languages", language)
    options.set_preference("security.fileuri.strict_origin_policy", True)  # as users have it. The driver turns it off
    if downloads:
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(downloads))
    with webdriver.Firefox(options, webdriver.FirefoxService(GECKODRIVER)) as driver:
        yield driver


@contextmanager
def webkit(downloads=None):
    """A Selenium driver of WebKitGTK, which needs a screen. `downloads` is the folder where it saves files."""
    xvfb = ["Xvfb", "-noreset", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            if downloads:
                environment |= {"HOME": str(downloads), "XDG_CONFIG_HOME": str(downloads)}
            service = webdriver.WebKitGTKService(WEBKIT_DRIVER, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


@contextmanager
def board(folder, port=0, *group):
    """The running program, with its link as `url`."""
    words = [sys.executable, "-m", "bistand_sheet", *group, "board", "--port", str(port), "--no-open", "--json"]
    with subprocess.Popen(words, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            process.url = json.loads(process.stdout.readline() or process.stderr.read())["url"]
            yield process
        finally:
            process.kill()


@contextmanager
def board_in_this_process():
    """Its link. This starts sooner, and sees what a test has patched."""
    app = new_board()
    with Server(app, 0) as server, autosave(app.game, app.notify):
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server.link
        finally:
            server.shutdown()


def rating(page, country, category):
    return page.locator(f"button[aria-label^='{country}, {category}']")


def player(page, name):
    return page.locator("#play").get_by_role("button", name=name)


def click(within, name):
    within.get_by_role("button", name=name, exact=True).or_(within.get_by_role("link", name=name, exact=True)).click()


def tab(page, name):
    click(page.locator("nav"), name)
    expect(page.locator("nav [aria-current]")).to_have_text(name)


def answer(page):
    return expect(page.locator("#answer"))


def play(page, country, category, name):
    rating(page, country, category).click()
    player(page, name).click()


def entry(page, number):
    """Its row in the log."""
    return page.locator("#log .row").filter(has=page.locator(f".nr:first-child:text-is('{number}')"))


def settle(page):
    """Wait until all that the page has sent is answered, or has led to a question."""
    page.wait_for_selector("#board:not([aria-busy=true]), dialog[open]")


def flaws(page):
    """What is cut, too small or too wide, by the size of window that shows it."""
    found = {}
    for name, size in SIZES.items():
        page.set_viewport_size(size)
        found[name] = page.evaluate(FLAWS)
    return {name: sentences for name, sentences in found.items() if sentences}


def serious(page):
    """What axe-core finds, by its rule."""
    violations = Axe().run(page).response["violations"]
    grave = [violation for violation in violations if violation["impact"] in ("serious", "critical")]
    return {violation["id"]: [node["html"] for node in violation["nodes"]] for violation in grave}
