"""The board as a banker uses it."""

import re
import time
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from bistand_sheet import Game
from tests.browser import LONG_NAMES, TV, answer, board, click, entry, play, player, rating, tab
from tests.conftest import DEFAULT_COUNTRIES
from tests.internals import translated
from tests.sheets import FILE, editing, open_in_excel, type_row, values

pytestmark = pytest.mark.slow
PAST_A_DOUBLE_CLICK_MS = 550


def agree(page, question):
    expect(page.get_by_role("dialog")).to_contain_text(question)
    click(page.get_by_role("dialog"), "Ja")


@pytest.mark.full_size
def test_an_evening_from_an_empty_folder_to_the_winner(link, window):
    page, åse = window(link, locale="nb-NO"), "<b>Åse</b>"
    for seat, name in enumerate(["Trine", åse, "Alf"], 1):
        page.get_by_label(f"Spiller {seat}").fill(name)
    page.get_by_label("begynner", exact=True).nth(1).check()
    page.get_by_label("Landene på brettet").fill("Somalia, Brasil\nPeru")
    page.get_by_label("Vi triller selv").check()
    page.get_by_label("Sertifikater i esken").fill("20")
    click(page, "Start spillet")
    agree(page, "Somalia · Brasil · Peru")

    page.get_by_label("Somalia, Ernæring").focus()
    page.keyboard.type("12\n" * 4 + "2\n" * 4)
    click(page, translated("Save, and roll the empty ones"))
    for name, country in {åse: "Brasil", "Alf": "Peru", "Trine": "Somalia"}.items():
        answer(page).to_contain_text(f"{name}, velg satsingsområde")
        click(page, country)
    answer(page).to_contain_text(f"{åse} begynner.")

    play(page, "Somalia", "Ernæring", åse)
    answer(page).to_contain_text(f"{åse} får 5 sertifikater")
    tab(page, "Lån")
    page.get_by_role("form", name="Trine").get_by_label("Dollar").fill("4 000")
    click(page.get_by_role("form", name="Trine"), "Lån")
    answer(page).to_contain_text("Trine får 4 000 dollar")
    play(page, "Somalia", "Ernæring", "Alf")
    answer(page).to_contain_text("Alf får 3 sertifikater")

    tab(page, "Logg")
    click(entry(page, 3), "Rett")
    page.get_by_role("form", name="Rett").get_by_label("Spiller").select_option("Trine")
    click(page, translated("Save the fix"))
    answer(page).to_contain_text(re.compile("Alf må levere tilbake 3 sertifikater.*Trine får 3", re.S))
    click(entry(page, 1), "Angre")
    answer(page).to_contain_text(f"{åse} må levere tilbake 5")
    page.wait_for_timeout(PAST_A_DOUBLE_CLICK_MS * 2)  # the button has changed under the finger
    click(entry(page, 1), "Hent tilbake")
    answer(page).to_contain_text(f"{åse} får 5")

    tab(page, "Actionkort")
    page.get_by_label("Land").select_option("Somalia")
    page.get_by_label("Helse").check()
    click(page, translated("Lower by it"))
    answer(page).to_contain_text("Somalia helse 12 → 11")
    tab(page, "Actionkort")
    page.get_by_role("radio", name="Alf").check()
    page.get_by_role("textbox", name="Sertifikater").fill("12")
    click(page, translated("Gets from the bank"))
    agree(page, re.compile(r"Trine skylder 4\s000, .* øker til 6\s000"))

    click(page, "Hvem er hjemme?")
    trine = page.get_by_role("group", name="Trine")
    click(trine, "Betal tilbake 6 000")
    answer(page).to_contain_text("Trine betaler 6 000 dollar")
    click(page.get_by_role("group", name="Alf"), "Er ute")
    agree(page, "Er Alf ute av spillet?")
    trine.get_by_role("textbox").fill("4")
    click(page, translated("Save the counts"))
    agree(page, "21 sertifikater til sammen")
    expect(trine.get_by_role("textbox")).to_have_value("")  # until then, the next button would send the count too
    click(trine, "Er hjemme")
    click(page.get_by_role("group", name=åse), "Er hjemme")
    agree(page, translated("End the game?"))
    expect(page.get_by_role("heading", name=f"{åse} vinner med 15 poeng.")).to_be_visible()

    diplomas = page.get_by_role("link", name=translated("Print the diplomas")).get_attribute("href")
    assert page.request.get(urljoin(link, diplomas)).body().startswith(b"%PDF")
    click(page, "Omkamp")
    agree(page, translated("Start a new game?"))
    answer(page).to_contain_text("velg satsingsområde")

    (played,) = Path().glob("behovsindeks-*.xlsx")
    actions = [cell.value for cell in values(played)["Logg"]["C"][1:] if cell.value]
    assert " ".join(actions) == "Bistand Lån Bistand Juster Tildel Nedbetaling Ute Opptelling Hjemme Hjemme"
    assert Game.open(played).state().winners == (åse,)
    assert (list(Game.open().state().players), Game.open().state().log) == (["Trine", åse, "Alf"], ())


@pytest.mark.parametrize(("pause_ms", "second"), [(0, 2), (250, 1), (700, 2)])
def test_a_double_click_counts_once(game, page, pause_ms, second):
    """`second` is 2 where the system takes the two clicks for a pair."""
    mouse = page.context.new_cdp_session(page)

    def double_click(button):
        # Each click carries its own time, as from a real mouse, however busy this machine is.
        box, start = button.bounding_box(), time.time()
        for count, pause in ((1, 0), (second, pause_ms / 1000)):
            time.sleep(pause)
            event = {"x": box["x"] + 20, "y": box["y"] + 20, "button": "left", "clickCount": count}
            for kind in ("mousePressed", "mouseReleased"):
                mouse.send("Input.dispatchMouseEvent", event | {"type": kind, "timestamp": start + pause})

    double_click(rating(page, "Somalia", "Nutrition"))
    double_click(player(page, "Trine"))
    answer(page).to_contain_text("Trine gets 5 certificates")
    expect(page.locator("#error")).to_have_count(0)
    double_click(page.get_by_role("button", name="Undo"))
    answer(page).to_contain_text("Trine must give back 5 certificates")
    page.wait_for_timeout(PAST_A_DOUBLE_CLICK_MS)
    assert [entry.undone for entry in game.state().log] == [True]


def test_a_second_card_before_the_first_answer_is_not_lost(game, page):
    held = []
    page.route("**/do/play?*", lambda route: held.append(route), times=1)
    play(page, "Somalia", "Nutrition", "Trine")
    play(page, "Somalia", "Nutrition", "Petter")
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    answer(page).to_contain_text("Petter gets 3 certificates")
    assert [entry.player for entry in game.state().log] == ["Trine", "Petter"]


def test_it_follows_another_window_the_terminal_and_a_saved_sheet(cli, game, link, page, window):
    tv = window(link.replace("/?", "/tv?"), viewport=TV)
    expect(tv.locator("#board").locator("a, button, input, select").locator("visible=true")).to_have_count(0)
    play(page, "Somalia", "Nutrition", "Trine")
    answer(tv).to_contain_text("Trine gets 5 certificates")

    tab(page, "Loans")
    amount = page.get_by_role("form", name="Trine").get_by_label("Dollars")
    amount.fill("30")
    cli("play Brasil helse Petter")
    answer(page).to_contain_text("Petter gets 1 certificate")
    expect(amount).to_have_value("30")
    expect(amount).to_be_focused()

    game.sync()
    with editing() as book:
        book["Logg"]["B2"] = "Petter"
        type_row(book, 4, country="Atlantis", category="Helse")
    expect(page.locator("#notices")).to_contain_text("Trine must give back 5 certificates")
    click(page, "OK")
    expect(page.locator("#notices")).not_to_contain_text("Trine")
    click(page, "1 problem")
    expect(page.locator(".alarm")).to_contain_text("Atlantis")


def test_a_window_that_is_behind_is_refused_and_refreshed(game, link, page, window):
    behind = window(link)
    behind.route("**/stamp", lambda route: None)
    behind.reload()
    play(page, "Somalia", "Nutrition", "Trine")
    answer(page).to_contain_text("Trine gets 5")
    play(behind, "Somalia", "Nutrition", "Trine")
    answer(behind).to_contain_text("nothing was done")
    expect(rating(behind, "Somalia", "Nutrition")).to_have_text("11")
    assert len(game.state().log) == 1


def test_it_says_when_changes_wait_for_excel(game, page):
    status = expect(page.get_by_role("status"))
    with open_in_excel():
        play(page, "Somalia", "Nutrition", "Trine")
        status.to_have_text("1 change waits for Excel", use_inner_text=True)
        assert values(FILE)["Logg"]["D2"].value is None
    status.to_have_text("", use_inner_text=True)
    assert values(FILE)["Logg"]["D2"].value == "Somalia"


def test_it_says_when_the_program_is_gone_and_goes_on_after_a_restart(game, folder, window):
    with board(folder) as first:
        page = window(first.url)
        play(page, "Somalia", "Nutrition", "Trine")
        answer(page).to_contain_text("Trine gets 5")
    expect(page.get_by_text("The board has lost the program.")).to_be_visible()
    with board(folder, urlsplit(first.url).port) as second:
        page.context.new_page().goto(second.url)
        expect(page.get_by_text("The board has lost the program.")).to_be_hidden()
        play(page, "Somalia", "Nutrition", "Petter")
        answer(page).to_contain_text("Petter gets 3")


def test_the_guards_stop_a_browser_too(game, link, page, window):
    expect(window(urljoin(link, "/")).locator("body")).to_have_text(re.compile(r"^\s*Open the board with the link"))
    tab(page, "Set-up")
    page.get_by_label("New country").fill("x" * 70_000)
    click(page.locator("#add-country"), "Add")
    expect(page.locator("#add-country #error")).to_contain_text("too much text")


def test_a_refusal_says_why_beside_its_field(game, page):
    player(page, "Trine").click()
    expect(page.locator("#error")).to_contain_text("First click the rating")
    game.adjust("India", "helse", 0)
    expect(rating(page, "India", "Health")).to_have_text("0")
    rating(page, "India", "Health").click()
    answer(page).to_contain_text("India health is 0, so the card cannot be played.")
    tab(page, "Loans")
    amount = page.get_by_role("form", name="Trine").get_by_label("Dollars")
    for typed, why in {"mye": "not a whole number", "99999": r"too much: Trine may borrow 20\s000"}.items():
        page.wait_for_timeout(PAST_A_DOUBLE_CLICK_MS)
        amount.fill(typed)
        click(page.get_by_role("form", name="Trine"), "Borrow")
        expect(amount).to_have_accessible_description(re.compile(why))
    tab(page, "The end")
    click(page, "Finish the game now")
    page.keyboard.press("Escape")
    assert len(game.state().log) == 1


def test_the_set_up_is_changed_as_it_is_typed(game, page):
    tab(page, "Set-up")
    page.get_by_role("group", name="Trine").get_by_label("Name").fill("Trine Lise")
    page.keyboard.press("Enter")
    seat = page.get_by_role("group", name="Trine Lise")
    seat.get_by_label("Focus country").select_option("Mali")
    seat.get_by_label("Start city").select_option("Tokyo")
    page.get_by_label("New player").fill("Alf")
    click(page.locator("#join"), "Add")
    page.get_by_role("group", name="Alf").get_by_label("starts").check()
    click(page, "Remove Petter")
    page.get_by_label("Bonus for the focus country").fill("4")
    page.get_by_label("Nepal", exact=True).fill("Bhutan")
    click(page, "Remove India")
    answer(page).to_contain_text("India is removed.")
    state = game.state()
    seats = {name: (seat.focus, seat.city) for name, seat in state.players.items()}
    assert (seats, state.starter) == ({"Trine Lise": ("Mali", "Tokyo"), "Alf": (None, None)}, "Alf")
    assert (state.rules.focus_bonus, {"Nepal", "India", "Bhutan"} & {*state.ratings}) == (4, {"Bhutan"})


def test_it_works_by_keyboard_and_by_touch_and_keeps_the_screen_awake(game, link, page, window):
    for key in ("s", "ArrowRight", "Enter", "2"):
        page.keyboard.press(key)
    answer(page).to_contain_text(re.compile("Trine gets 2 certificates.*Somalia health", re.S))
    expect(rating(page, "Somalia", "Health")).to_be_focused()
    tablet = window(link, has_touch=True)
    tablet.add_init_script("navigator.wakeLock.request = async () => (window.awake = true)")
    tablet.reload()
    rating(tablet, "Somalia", "Nutrition").tap()
    tablet.get_by_role("button", name=re.compile("^Petter")).tap()
    answer(tablet).to_contain_text("Petter gets 5 certificates")
    assert tablet.evaluate("window.awake")


def scrolling(page):
    """The parts of the page that have more than they show."""
    return page.eval_on_selector_all(
        "html, main, aside, .grid",
        "all => all.filter(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)"
        ".map(e => e.className || e.tagName)",
    )


def test_the_index_fits_with_six_long_names(link, window):
    Game.create(players=dict(zip(LONG_NAMES, DEFAULT_COUNTRIES, strict=False)), rules={"certificates": 15})
    page = window(link)
    play(page, "Uganda", "Health", LONG_NAMES[0])
    expect(page.locator("#notices")).to_contain_text("The end is near")
    expect(page.get_by_role("button", name="Undo")).to_be_in_viewport(ratio=1)
    assert scrolling(page) == []
    for country in ("Kenya", "Peru", "Laos", "Bhutan"):
        Game.open().country(country)
    expect(rating(page, "Bhutan", "Health")).to_be_in_viewport(ratio=1)
    assert scrolling(page) == []

    many = [f"Land {number}" for number in range(60)]
    Game.create(players=dict(zip(LONG_NAMES, many, strict=False)), countries=many, force=True)
    play(page, "Land 59", "Health", LONG_NAMES[1])
    answer(page).to_contain_text("Land 59 health")
    tv = window(link.replace("/?", "/tv?"), viewport=TV)
    expect(tv.get_by_role("rowheader", name="Land 59")).to_be_in_viewport(ratio=1)
    assert scrolling(tv) == []
