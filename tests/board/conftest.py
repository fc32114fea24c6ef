import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser import CHROMIUM, LAPTOP, board_in_this_process, chromium
from tests.conftest import need

expect.set_options(timeout=30_000)


def is_error(line):
    """Chromium also logs each refusal, each question, and a program that has gone."""
    is_expected = re.match(r"Failed to load resource: (net::|.* status of (403|409|413|422|428))", line.text)
    return line.type == "error" and not is_expected


@pytest.fixture(scope="module")
def browser():
    need(CHROMIUM, "Chromium")
    with chromium() as started:
        yield started


@pytest.fixture
def window(browser):
    """Opens a link in a new window. No window may meet a script error, or fetch from elsewhere."""
    faults = []

    def opened(link, **options):
        page = browser.new_context(**{"viewport": LAPTOP, "locale": "en"} | options).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: is_error(line) and faults.append(line.text))
        page.on("response", lambda response: response.status == 500 and faults.append(response.text()))
        page.on("request", lambda request: urlsplit(request.url).hostname == "127.0.0.1" or faults.append(request.url))
        page.goto(link)
        page.wait_for_selector("main")  # the link is answered with a page that goes on by itself
        page.wait_for_load_state()
        return page

    yield opened
    for context in browser.contexts:
        context.close()
    assert not faults


@pytest.fixture
def link():
    with board_in_this_process() as served:
        yield served


@pytest.fixture
def page(game, link, window):
    return window(link)
