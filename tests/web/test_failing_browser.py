"""When the browser or the network fails, the page says what happened, and the workbook can still be saved."""

import pytest
from playwright.sync_api import expect

from tests import pdfs
from tests.browser import click
from tests.sheets import FILE
from tests.web.visitor import (
    asks_before_closing,
    at_rest,
    download,
    go_to,
    open_workbook,
    payouts,
    play,
    reload,
    save,
    shows,
    visit,
    with_the_game,
)

pytestmark = pytest.mark.slow

# The next requests to the storage get the fates in sessionStorage, which outlives a reload.
FAILING_STORAGE = """
const open = indexedDB.open.bind(indexedDB);
indexedDB.open = (...values) => {
  const [fate, ...rest] = sessionStorage.fates?.split(" ") ?? [];
  sessionStorage.fates = rest.join(" ");
  if (fate === "fails") throw new DOMException("Lost", "UnknownError");
  return fate === "silent" ? {} : open(...values);
}"""
UPGRADE = """new Promise((done) => {
  const opening = indexedDB.open("bistand-sheet", 2);
  opening.onsuccess = () => done(opening.result.close());
})"""


def next_requests(page, *fates):
    page.evaluate("(fates) => (sessionStorage.fates = fates)", " ".join(fates))


def test_a_storage_that_is_silent_or_fails_loses_no_stored_move(context, site, game):
    context.add_init_script(FAILING_STORAGE)
    page = with_the_game(context, site)
    next_requests(page, *["silent"] * 50)
    play(page, "Somalia", "Nutrition", "Trine")
    assert "will not remember" in page.inner_text("#strip")
    assert payouts(save(page)) == [5]
    next_requests(page)
    play(page, "Brasil", "Infrastructure", "Petter")
    expect(page.locator("#strip")).not_to_contain_text("will not remember", use_inner_text=True, timeout=60_000)

    page.add_init_script("sessionStorage.fates = sessionStorage.atStart")  # no write of the old page can use them up
    page.evaluate("sessionStorage.atStart = 'fails silent'")
    reload(page)
    shows(page.locator("#strip"), "could not be read")
    open_workbook(page, FILE)
    play(page, "India", "Health", "Trine")
    assert payouts(save(page)) == [1]

    page.evaluate("sessionStorage.atStart = 'fails'")
    reload(page)
    assert payouts(save(page)) == [5, 3]


def test_a_storage_of_a_newer_page_is_said(context, site):
    blank = context.new_page()
    blank.goto(f"{site}licences.txt")
    blank.evaluate(UPGRADE)
    shows(visit(context, site).locator("#strip"), "get its newest version")


@pytest.mark.parametrize("is_granted", [True, False])
def test_unsaved_moves_are_asked_about_unless_the_browser_will_keep_them(context, site, game, is_granted):
    context.add_init_script(f"if (navigator.storage) navigator.storage.persist = async () => {str(is_granted).lower()}")
    page = with_the_game(context, site)
    play(page, "Somalia", "Nutrition", "Trine")
    shows(page.locator("#strip"), "1 move")
    assert asks_before_closing(page) != is_granted
    save(page)
    at_rest(page)
    assert not asks_before_closing(page)


def test_a_tab_that_does_not_answer_is_said(context, site):
    frozen = context.new_page()
    frozen.goto(f"{site}licences.txt")
    frozen.evaluate("new Promise((held) => navigator.locks.request('bistand-sheet/bistand', () => new Promise(held)))")
    page = visit(context, site, "elsewhere")
    click(page, "Play here instead")
    shows(page.locator("#splash"), "does not answer")


def test_printing_with_a_part_that_is_gone_or_slow_and_letters_that_the_font_lacks(context, site, game):
    for name in ("Արամ", "李明", "Ægir Łukasz Дарья"):
        game.player(name)
    page = with_the_game(context, site)
    go_to(page, "/print")
    result = page.locator("main a[href^='/print/all/']")
    failures = {
        result: lambda route: route.fulfill(status=404),
        page.locator("#show-licences"): lambda route: route.abort(),
    }
    for control, failure in failures.items():
        page.route("**/parts/*", failure)
        control.click()
        shows(page.locator("#refusal[open]"), "save the workbook, and reload")
        page.keyboard.press("Escape")
        at_rest(page)

    slow = []
    page.route("**/parts/*", lambda route: slow.append(route))
    result.click()
    shows(page.locator("#strip"), "Making the PDF")
    with page.expect_download() as saved:
        click(page, "Save the workbook")
    assert saved.value.suggested_filename.endswith(".xlsx")
    with page.expect_download():
        for route in slow:
            route.continue_()
    expect(page.locator("#refusal[open] #refusal-text")).to_have_text("Արամ 李明")
    page.keyboard.press("Escape")

    game.player("Ronny")
    open_workbook(page, FILE)
    shows(page.locator("#play"), "Ronny")
    go_to(page, "/print")
    assert "Ronny" in pdfs.text(download(page, result))
