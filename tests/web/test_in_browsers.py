"""Both built forms, used as a banker would."""

import json
import os
import re
import signal
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from openpyxl.drawing.image import Image
from PIL import Image as Picture
from playwright.sync_api import Error, expect

from bistand_sheet import Game
from tests import pdfs
from tests.browser import CHROMIUM, click
from tests.conftest import ROOT, posix_only
from tests.sheets import FILE, editing
from tests.web.stored import stored_records
from tests.web.visitor import (
    PATIENCE_MS,
    WINDOW,
    asks_before_closing,
    download,
    go_to,
    is_at,
    open_workbook,
    payouts,
    play,
    reload,
    save,
    shows,
    visit,
    with_the_game,
)
from web.build import ONE_FILE

pytestmark = pytest.mark.slow


def with_profile(browser):
    """Another Chromium, which keeps its storage on disk."""
    options = {"executable_path": CHROMIUM, "args": ["--disable-gpu", "--disable-quic"]}
    return browser.browser_type.launch_persistent_context(Path("profile").absolute(), **options, **WINDOW)


@pytest.mark.parametrize("form", ["one_file", "site"])
def test_a_whole_game_with_one_card_played_in_the_terminal(context, form, request, built, cli):
    address, fetched = request.getfixturevalue(form), []
    context.set_offline(form == "one_file")
    context.on("request", lambda asked: asked.url.startswith(("data:", "blob:")) or fetched.append(asked))
    page = visit(context, address)
    expect(page.locator("#strip .one-file")).to_have_count(1 if form == "site" else 0)
    if form == "site":
        assert 5_000_000 < sum(asked.sizes()["responseBodySize"] for asked in fetched) <= 10_000_000
        assert download(page, page.locator("#strip .one-file")).read_bytes() == (built / ONE_FILE).read_bytes()

    for seat, name in enumerate(["Trine", "<b>Åse</b>"]):
        page.locator(f"[name=player-{seat}]").fill(name)
    page.locator("[name=starter][value='0']").check()
    page.locator("[name=lucky]").fill("7")
    click(page, "Start the game")
    for name, country in {"Trine": "Mali", "<b>Åse</b>": "Haiti"}.items():
        shows(page.locator("main"), f"{name}, click")
        click(page, country)
    play(page, "Somalia", "Health", "Trine")
    play(page, "Brasil", "Health", "<b>Åse</b>")
    reload(page)
    shows(page.locator("#strip"), "5 moves are in no saved workbook.")

    workbook = save(page)
    expect(page.locator("#unsaved-moves")).to_be_empty(timeout=PATIENCE_MS)
    cli(["play", "India", "utdanning", "Trine", "-f", str(workbook)])
    open_workbook(page, workbook)
    shows(page.locator("#answer"), "India")

    go_to(page, "/end")
    click(page, "Finish the game now")
    page.locator("#question [value=yes]").click()
    shows(page.locator("#strip"), "The game is over. Save the workbook to keep it.")
    shows(page.locator("#aid"), "at random")  # the table's report
    state = Game.open(save(page)).state()
    expect(page.locator("#reminder")).to_be_hidden(timeout=PATIENCE_MS)
    assert [entry.country for entry in state.log if entry.country] == ["Somalia", "Brasil", "India"]
    shows(page.locator(".diploma"), state.winners[0])
    assert "Diplom tildeles <b>Åse</b>" in pdfs.text(download(page, page.locator("a[href^='/print/result/']")))

    page.locator("a[hreflang=nb]").click()
    shows(page.locator("#strip"), "Lagre regnearket")
    shows(visit(context, address, "elsewhere").locator("#splash"), "Spill her")
    assert [asked.url for asked in fetched if not asked.url.startswith(address)] == []


@posix_only
def test_an_answered_move_survives_a_killed_browser(browser, one_file, game):
    doomed = with_profile(browser)
    try:
        page = with_the_game(doomed, one_file)
        processes = doomed.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        play(page, "Somalia", "Nutrition", "Trine")
        for process in processes:
            with suppress(ProcessLookupError):
                os.kill(process["id"], signal.SIGKILL)
    finally:
        with suppress(Error):
            doomed.close()
    with with_profile(browser) as again:
        assert payouts(save(visit(again, one_file))) == [5]


def test_other_tabs_wait_or_take_over_and_the_big_screen_follows(context, one_file, game):
    first = with_the_game(context, one_file)
    with context.expect_page() as opened:
        first.get_by_role("link", name="Big screen").click(button="middle")
    big_screen = opened.value
    is_at(big_screen, "big-screen")
    second, third = visit(context, one_file, "elsewhere"), visit(context, one_file, "elsewhere")
    shows(second.locator("#splash"), "The game is open in another tab")
    play(first, "Somalia", "Nutrition", "Trine")
    shows(big_screen.locator("#answer"), "Trine gets 5")

    click(third, "Play here instead")
    is_at(third, "playing")
    is_at(first, "elsewhere")
    is_at(second, "elsewhere")
    first.close()
    play(third, "Somalia", "Nutrition", "Petter")
    shows(big_screen.locator("#answer"), "Petter gets 3")
    click(third, "FBI the boardgame")
    is_at(second, "playing")
    shows(second.locator("#answer"), "Petter gets 3")
    shows(big_screen.locator("#board h1"), "FBI")


def test_a_full_storage_is_said_with_the_answer_and_a_cleared_one_is_filled_again(context, site, game):
    page = visit(context, site)
    tools, origin = context.new_cdp_session(page), {"origin": f"http://{urlsplit(site).netloc}"}
    tools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    open_workbook(page, FILE)
    play(page, "Somalia", "Nutrition", "Trine")
    assert "storage is full" in page.inner_text("#strip")
    assert asks_before_closing(page)
    other = visit(context, site, "elsewhere")
    click(other, "Play here instead")
    shows(other.locator("#splash"), "has moves that the browser could not store")
    other.close()
    assert payouts(save(page)) == [5]

    tools.send("Storage.overrideQuotaForOrigin", origin)
    play(page, "Brasil", "Infrastructure", "Petter")
    assert "storage is full" not in page.inner_text("#strip")
    tools.send("Storage.clearDataForOrigin", origin | {"storageTypes": "indexeddb"})
    play(page, "India", "Health", "Trine")
    reload(page)
    assert payouts(save(page)) == [5, 3, 1]


def test_a_browser_that_refuses_storage_says_so_and_still_plays(browser, site, game):
    Path("profile/Default").mkdir(parents=True)
    no_site_data = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    Path("profile/Default/Preferences").write_text(json.dumps(no_site_data), "utf-8")
    with with_profile(browser) as strict:
        page = visit(strict, site)
        shows(page.locator("#strip"), "This browser will not remember the game.")
        open_workbook(page, FILE)
        play(page, "Somalia", "Nutrition", "Trine")
        assert payouts(save(page)) == [5]


def test_bad_files_are_refused_and_a_picture_can_be_had_back(context, site, game):
    Picture.new("RGB", (4, 4)).save("logo.png")
    with editing() as book:
        book.create_sheet("Mitt").add_image(Image("logo.png"))
    page = with_the_game(context, site)
    play(page, "Somalia", "Nutrition", "Trine")
    with Path("film.xlsx").open("wb") as film:
        film.truncate(300 * 2**20)
    Path("halv.xlsx").write_bytes(FILE.read_bytes()[:5000])
    for name, reason in {"film.xlsx": "over the limit", "halv.xlsx": "halv.xlsx", "logo.png": "not an xlsx"}.items():
        open_workbook(page, name)
        shows(page.locator("#refusal[open]"), re.compile(f"{reason}.*Nothing was changed"))
        page.keyboard.press("Escape")
    assert payouts(save(page)) == [5]

    shows(page.locator("#notices"), "If anything is missing")
    go_to(page, "/setup")
    go_to(page, "/earlier")
    assert download(page, page.locator("[id^=kept-] a[download]")).read_bytes() == FILE.read_bytes()


def test_each_printout_has_the_words_that_the_terminal_prints(context, site, cli):
    FILE.write_bytes((ROOT / "examples" / "finished_game.xlsx").read_bytes())
    page = visit(context, site)
    open_workbook(page, FILE)
    go_to(page, "/print")
    for part in ("all", "money", "teacher", "account", "result"):
        cli(["print", *([] if part == "all" else [part]), "--out", "terminal.pdf"])
        ours = download(page, page.locator(f"main a[href^='/print/{part}/']"))
        assert words_by_page(ours) == words_by_page("terminal.pdf"), part
    expect(page.locator("#refusal")).to_be_hidden()
    assert len(page.workers) == 2  # Python, and the Typst that made all five


def words_by_page(pdf):
    """Only the board names the workbook at the foot of a page."""
    return [page.replace(FILE.name, "").split() for page in pdfs.pages(pdf)]


# The names and the shape of the database are written out here, as they must never change.
STORE_THEM = """(records) => new Promise((done) => {
  const opening = indexedDB.open("bistand-sheet", 1);
  opening.onupgradeneeded = () => {
    const files = opening.result.createObjectStore("files", { keyPath: ["game", "name"] });
    for (const record of records) files.put({ ...record, data: Uint8Array.fromHex(record.data) });
  };
  opening.onsuccess = () => done(opening.result.close());
})"""


def test_what_the_first_page_has_stored_opens_with_fbi_beside_the_main_game(context, site, cli):
    blank = context.new_page()
    blank.goto(f"{site}licences.txt")
    blank.evaluate(STORE_THEM, [record | {"data": record["data"].hex()} for record in stored_records()])
    page = visit(context, site)
    assert payouts(save(page)) == [5, 3]

    click(page, "FBI the boardgame")
    page.locator("[data-stage=playing] label.player", has_text="Rikke").click()
    page.locator("[name=points][value='3']").click()
    shows(page.locator("#strip"), "3 moves")
    assert cli(["fbi", "score", "--json", "-f", str(save(page))]).data["players"]["Rikke"]["step"] == 7
    go_to(page, "/print")
    assert "FBI" in pdfs.text(download(page, page.locator("main a[href$='.pdf']")))
    click(page, "Licences")
    shows(page.locator("#licences"), "Mozilla Public License")


def test_there_is_something_to_read_before_python_has_come(context, site):
    context.route("**/parts/*", lambda route: None)  # never answered
    page = visit(context, site, "starting")
    shows(page.locator("#splash"), "The game is starting.")
    expect(page.get_by_role("progressbar")).to_be_visible()


def test_a_part_that_never_comes_is_said_also_in_a_tab_that_first_had_to_wait(context, site):
    first = visit(context, site)
    context.route("**/parts/*", lambda route: route.fulfill(status=404))
    with context.expect_event("response", lambda answer: answer.status == 404):
        second = visit(context, site, "elsewhere")
    first.close()
    shows(second.locator("#splash"), re.compile("The game could not start.*404", re.DOTALL))


LACKS = {
    "WebAssembly": "delete window.WebAssembly",
    "DecompressionStream": "delete window.DecompressionStream",
    "subgrid": "CSS.supports = (feature) => !feature.includes('subgrid')",
}


@pytest.mark.parametrize("lack", LACKS)
def test_an_old_browser_is_told_so(browser, site, lack):
    with browser.new_context(locale="nn-NO") as old:
        old.add_init_script(LACKS[lack])
        shows(visit(old, site, "too-old").locator("#splash"), "for gammel")
