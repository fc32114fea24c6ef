"""A banker slips, hurries and changes their mind. Nothing typed is lost, and nothing unsaved looks saved."""

import re
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from bistand_sheet import Game
from tests.browser import (
    LONG_NAMES,
    PHONE,
    TV,
    answer,
    click,
    entry,
    play,
    player,
    rating,
    settle,
    tab,
)
from tests.sheets import editing

pytestmark = pytest.mark.slow


@contextmanager
def answer_held_back(page, form):
    """The form that the block sends first is not answered until it ends."""
    held = []
    page.route(f"**/do/{form}?*", lambda route: held.append(route), times=1)
    settle(page)
    yield
    for _ in range(3000):
        if held:
            break
        page.wait_for_timeout(10)
    assert held, f"the form {form} was not sent"
    held[0].continue_()
    settle(page)


def expect_unsaved(field, value):
    expect(field).to_have_value(value)
    expect(field).to_have_attribute("data-unsaved", "")


# What is typed stays


def test_the_first_page_keeps_what_is_typed_and_enter_moves_on(link, window):
    page = window(link)
    page.keyboard.type("Trine\n")
    expect(page.get_by_label("Player 2")).to_be_focused()
    page.get_by_label("We roll real dice").check()
    click(page, "Norsk")
    expect(page.get_by_label("Spiller 1")).to_have_value("Trine")
    page.reload()
    expect(page.get_by_label("Spiller 1")).to_have_value("Trine")
    expect(page.locator("[name=dice][value=real]")).to_be_checked()
    expect(page.locator("#new")).to_be_visible()


def test_dice_stay_through_another_tab_and_an_answer_on_its_way(link, window):
    game = Game.create(countries=["Mali", "Peru"], blank=True)
    page = window(link)
    nutrition, health = page.get_by_label("Mali, Nutrition"), page.get_by_label("Mali, Health")
    nutrition.fill("77")
    tab(page, "Prices")
    click(page, "Typed, but not saved")
    expect_unsaved(nutrition, "77")
    click(page, "Save")
    expect(nutrition).to_have_accessible_description(re.compile("Two dice give 2 to 12"))
    expect(nutrition).to_be_focused()

    nutrition.fill("7")
    with answer_held_back(page, "dice"):
        click(page, "Save")
        health.press_sequentially("1")
    page.keyboard.type("2")
    expect_unsaved(health, "12")
    expect(nutrition).not_to_have_attribute("data-unsaved", "")
    assert list(game.state().ratings["Mali"].values()) == [7, None, None, None]


def test_a_refused_rule_stays_marked_while_another_is_saved(game, page):
    tab(page, "Set-up")
    box = page.get_by_label("Certificates in the box")
    box.fill("8o")
    page.get_by_label("Bonus for the focus country").fill("4")
    page.keyboard.press("Enter")
    settle(page)
    assert (game.state().rules.certificates, game.state().rules.focus_bonus) == (200, 4)
    expect_unsaved(box, "8o")
    expect(box).to_have_attribute("aria-invalid", "true")
    box.press("Escape")
    expect(box).to_have_value("200")


def test_what_is_typed_ends_with_its_game_and_a_refused_slip_does_not_follow_the_banker(game, page, cli):
    tab(page, "Action cards")
    award = page.locator("form[action='/do/award']")
    award.get_by_label("Trine").check()
    award.locator("[name=value]").fill("3")
    award.locator("[value=down]").click()
    expect(page.locator("#error")).to_be_visible()
    tab(page, "Loans")
    expect(page.locator("#unsaved")).to_be_hidden()
    dollars = page.get_by_role("form", name="Trine").get_by_label("Dollars")
    dollars.fill("2000")
    cli("new --again")
    expect(dollars).to_have_value("")


def test_a_refusal_follows_the_banker_to_the_next_tab_and_is_there_on_the_way_back(game, page):
    tab(page, "Set-up")
    page.get_by_label("Certificates in the box").fill("8o")
    tab(page, "Prices")
    expect(page.locator("#error")).to_contain_text(re.compile("Certificates in the box: .*8o"))
    tab(page, "Log")
    click(page, "Typed, but not saved")
    expect(page.get_by_label("Certificates in the box")).to_have_accessible_description(re.compile("8o"))


@pytest.mark.parametrize("where", ["The end", "Result"])
def test_counts_are_saved_before_a_rematch(game, page, where):
    game.award("Petter", 3)
    game.finish()
    expect(page.locator("#result")).to_be_visible()
    tab(page, "The end")
    count = page.get_by_role("group", name="Trine").get_by_role("textbox")
    count.fill("5o")
    tab(page, where)
    click(page, "Rematch")
    expect(count).to_have_accessible_description(re.compile("5o"))
    count.fill("50")
    tab(page, where)
    click(page, "Rematch")
    click(page.get_by_role("dialog"), "Yes")
    answer(page).to_contain_text("A new game has begun")
    (played,) = Path().glob("behovsindeks-*.xlsx")
    assert Game.open(played).state().winners == ("Trine",)


def test_dice_follow_a_new_name_and_every_slip_is_marked(link, window):
    game = Game.create(countries=["Mali", "Peru"], blank=True)
    page = window(link)
    for box, typed in {"Mali, Health": "11", "Peru, Health": "77", "Peru, Education": "1"}.items():
        page.get_by_label(box).fill(typed)
    tab(page, "Set-up")
    page.get_by_label("Mali", exact=True).fill("Niger")
    click(page, "The start ratings")
    expect_unsaved(page.get_by_label("Niger, Health"), "11")
    click(page, "Save, and roll the empty ones")
    expect(page.locator("[aria-invalid]")).to_have_count(2)
    assert game.state().ratings["Niger"]["helse"] is None


def test_the_first_page_takes_the_short_game_to_the_printouts(link, window):
    page = window(link)
    page.get_by_label("Short game").first.check()
    click(page, "Print")
    expect(page.get_by_role("link", name="The whole pack")).to_have_attribute("href", re.compile("short=yes"))
    click(page, "Back")
    expect(page.locator("[name=short]")).to_be_checked()


def test_the_last_payout_steps_back_for_a_refusal(game, page):
    loan = page.get_by_role("form", name="Trine")
    for dollars in ("5000", "50000"):
        tab(page, "Loans")
        loan.get_by_label("Dollars").fill(dollars)
        click(loan, "Borrow")
        settle(page)
    expect(page.locator("#error")).to_contain_text("That is too much")
    expect(page.locator("#answer")).to_have_class(re.compile("old"))


def test_the_bell_is_in_view_with_six_debtors(link, window):
    game = Game.create(players=["Petter", "Trine", "Alf", "Rikke", "Ronny", "Muhammed"], seed=1)
    for name in game.state().players:
        game.loan(name, 2000)
    page = window(link.replace("/?", "/end?"))
    expect(page.get_by_role("button", name="Finish the game now")).to_be_in_viewport(ratio=1)


def test_choosing_a_focus_country_lets_go_of_a_rating_that_was_clicked_by_mistake(game, page):
    game.player("Ola")
    answer(page).to_contain_text("Ola, choose")
    rating(page, "Mali", "Health").click()
    click(page, "Mali")
    expect(page.locator("#answer .said")).to_contain_text("Ola focuses on Mali")
    expect(page.locator("#pick")).to_be_hidden()


def test_a_click_finds_a_player_who_is_being_renamed(game, page):
    game.set_starter("Petter")
    tab(page, "Set-up")
    trine = page.get_by_role("group", name="Trine")
    with answer_held_back(page, "seat"):
        trine.get_by_label("Name").fill("Lise")
        trine.get_by_label("starts").click()
    assert game.state().starter == "Lise"
    expect(page.get_by_role("group", name="Lise").get_by_label("starts")).to_be_checked()
    expect(page.locator("#error, [data-unsaved]")).to_have_count(0)


def test_two_clicks_on_the_cross_of_an_emptied_name_remove_one_country(game, page):
    before = list(game.state().ratings)
    tab(page, "Set-up")
    page.get_by_label("India", exact=True).fill("")
    page.get_by_role("button", name="Remove India").dblclick(delay=150)
    answer(page).to_contain_text("India is removed")
    settle(page)
    assert set(before) - set(game.state().ratings) == {"India"}
    click(page.locator("#answer"), "Undo")
    answer(page).to_contain_text("Taken back")
    expect(page.get_by_label("India", exact=True)).to_have_value("India")
    assert list(game.state().ratings) == before


def test_a_half_filled_fix_stays_on_its_entry(game, page):
    game.play("Somalia", "helse", "Petter")
    tab(page, "Log")
    click(entry(page, 1), "Fix")
    page.get_by_role("form", name="Fix").get_by_label("Player").select_option("Trine")
    game.play("Brasil", "helse", "Petter", before=1)
    game.play("India", "helse", "Petter")
    expect(entry(page, 3)).to_be_visible()
    click(page, "Save the fix")
    answer(page).to_contain_text("Trine gets 2")
    assert [(line.country, line.player) for line in game.state().log] == [
        ("Brasil", "Petter"),
        ("Somalia", "Trine"),
        ("India", "Petter"),
    ]
    click(page.locator("#answer"), "Undo")
    answer(page).to_contain_text("Petter gets 2")
    assert [(line.player, line.undone) for line in game.state().log] == [("Petter", False)] * 3


def test_enter_neither_borrows_nor_repays(game, page):
    game.loan("Trine", 5000)
    page.goto(urljoin(page.url, "/loans"))
    amount = page.get_by_role("form", name="Trine").get_by_label("Dollars")
    amount.press_sequentially("3000\n\n")
    settle(page)
    expect_unsaved(amount, "3000")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    answer(page).to_contain_text(re.compile(r"Trine pays 3\s000"))
    assert [line.value for line in game.state().log] == [5000, 3000]


# The answer


def test_a_refusal_gives_way_to_a_card_from_elsewhere(game, page):
    game.adjust("India", "helse", 0)
    expect(rating(page, "India", "Health")).to_have_text("0")
    rating(page, "India", "Health").click()
    expect(page.locator("#error")).to_be_visible()
    expect(page.get_by_text("Who played the card?")).to_be_hidden()
    game.play("Somalia", "ernaering", "Trine", before=1)
    expect(page.get_by_text("Trine gets 5 certificates")).to_be_visible()


def test_four_hand_overs_among_six_long_names_can_be_read_and_undone(link, window):
    game = Game.create(players=LONG_NAMES, seed=1)
    game.adjust("Mali", "helse", 20)
    for name in LONG_NAMES[:5]:
        game.play("Mali", "helse", name)
    page, tv = window(link.replace("/?", "/log?")), window(link.replace("/?", "/tv?"), viewport=TV)
    click(entry(page, 1), "Undo")
    for shown in (page, tv):
        expect(shown.locator("#answer .lead p").nth(3)).to_be_attached()
        for line in shown.locator("#answer :is(p, button):visible").all():
            expect(line).to_be_in_viewport(ratio=0.99)
    expect(tv.locator(".bank")).to_be_in_viewport(ratio=0.99)


def test_what_must_be_handed_over_stays_until_ok(game, link, page, window):
    game.play("Somalia", "ernaering", "Trine")
    with editing() as book:
        book["Logg"]["B2"] = "Petter"
    tv = window(link.replace("/?", "/tv?"), viewport=TV)
    expect(tv.get_by_text("Trine must give back 5 certificates")).to_be_in_viewport(ratio=1)
    click(page, "OK")
    expect(tv.locator("#notices .notice")).to_have_count(0)


# Windows


def test_six_windows_keep_up_and_each_keeps_one_language(game, page):
    others = [page.context.new_page() for _ in range(5)]
    for other in others:
        other.goto(page.url)
    click(others[0], "Norsk")
    play(others[0], "Somalia", "Ernæring", "Trine")
    for other in (page, *others[1:]):
        answer(other).to_contain_text("Trine gets 5 certificates")
    tab(page, "The end")
    click(page, "Begin the end phase")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("Begin the end phase.*No, go back.*Yes", re.S))


def test_the_link_opens_from_another_site(game, link, window):
    page = window(link)
    page.context.clear_cookies()
    page.goto(f'data:text/html,<a href="{link}">The board</a>')
    click(page, "The board")
    expect(rating(page, "Somalia", "Health")).to_be_visible()


def test_a_card_is_two_taps_on_a_phone(game, link, window):
    phone = window(link, viewport=PHONE, has_touch=True, is_mobile=True)
    rating(phone, "Brasil", "Health").tap()
    for name in ("Petter", "Trine"):
        expect(player(phone, name)).to_be_in_viewport(ratio=1)
    player(phone, "Trine").tap()
    expect(phone.get_by_text("Trine gets 1 certificate")).to_be_in_viewport(ratio=1)
    expect(phone.get_by_role("button", name="Undo")).to_be_in_viewport(ratio=1)


# The keyboard


def test_the_index_is_one_tab_stop_and_the_focus_is_never_dropped(game, page):
    page.get_by_role("link", name="Norsk").focus()
    page.keyboard.press("Tab")
    expect(page.locator(".rating").first).to_be_focused()
    page.keyboard.press("Tab")
    expect(player(page, "Petter")).to_be_focused()

    page.get_by_role("link", name="Set-up").press("Enter")
    expect(page.get_by_role("main", name="Set-up")).to_be_focused()
    page.get_by_role("button", name="Remove India").press("Enter")
    answer(page).to_contain_text("India is removed")
    expect(page.locator(".countries")).to_be_focused()

    page.get_by_role("link", name="The end").press("Enter")
    page.get_by_role("button", name="Begin the end phase").press("Enter")
    expect(page.get_by_role("button", name="No, go back")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Begin the end phase")).to_be_focused()
