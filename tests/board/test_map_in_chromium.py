"""The map as it is drawn, tapped and typed on."""

from itertools import combinations
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from bistand_sheet import Game
from tests.browser import LAPTOP, TV, answer, click, player, rating, settle, tab
from tests.world.lists import drawn, overlap

pytestmark = pytest.mark.slow

# The text of each name and of the key, with its box. That holds its letters, also where they spill.
BOXES = """(selector) => [...document.querySelectorAll(selector)].map((element) => {
  const letters = new Range();
  letters.selectNodeContents(element.querySelector("b") ?? element);
  const [box, ink] = [element, letters].map((each) => each.getBoundingClientRect());
  return [element.innerText, [Math.min(box.left, ink.left), box.top, Math.max(box.right, ink.right), box.bottom]];
})"""


def covered_or_cut(page):
    page.locator(".sea").scroll_into_view_if_needed()
    names = page.evaluate(BOXES, ".label, .dock:not([hidden])")
    assert len(names) >= 22 + 8
    sea = page.locator(".sea").bounding_box()
    right, bottom = sea["x"] + sea["width"], min(sea["y"] + sea["height"], page.viewport_size["height"])
    cut = [
        name for name, box in names if min(box[0] - sea["x"], box[1] - sea["y"], right - box[2], bottom - box[3]) < 0
    ]
    return cut + [(one, other) for (one, box), (other, its) in combinations(names, 2) if overlap(box, its)]


@pytest.mark.parametrize("seed", [None, 1, 2, 7])
def test_no_name_is_covered_or_cut(link, window, seed):
    countries = drawn(seed)
    game = Game.create(players={"Alf": countries[0], "Rikke": countries[1]}, countries=countries)
    game.adjust(countries[2], "helse", 40)  # an average with two digits before the comma
    page = window(link, locale="nb")

    def faults(size, path):
        page.set_viewport_size(size)
        page.goto(urljoin(link, path))
        return covered_or_cut(page)

    for path in ("/map", "/map?category=helse", "/setup", "/new"):
        assert faults(LAPTOP, path) == [], path
    assert faults(TV, "/tv-map") == faults(TV, "/tv-map?category=helse") == []
    game.finish()
    assert faults(LAPTOP, "/") == faults(TV, "/tv") == []
    page.add_style_tag(content=".label { font-size: 2em }")
    assert covered_or_cut(page)


def test_a_card_is_three_taps_and_the_category_stays(page):
    tab(page, "Map")
    click(page.locator("main"), "Nutrition")
    expect(page.locator("#place-Somalia .figure")).to_have_text("5")
    page.locator("#place-Somalia").click()
    rating(page, "Somalia", "Nutrition").click()
    player(page, "Trine").click()
    answer(page).to_contain_text("Trine gets 5 certificates")
    expect(page.locator("#place-Somalia .figure")).to_have_text("3")
    expect(page.get_by_role("link", name="Big screen")).to_have_attribute("href", "/tv-map?category=ernaering")


def test_another_country_lets_go_of_the_rating(page, game):
    tab(page, "Map")
    page.locator("#place-Somalia").click()
    rating(page, "Somalia", "Health").click()
    page.locator("#place-Haiti").click()
    player(page, "Trine").click()
    expect(page.locator("#error")).to_be_visible()
    assert not game.state().log


def test_the_keyboard_plays_a_card(page):
    tab(page, "Map")
    for key in ("t", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.locator("#place-Tanzania")).not_to_be_focused()
    for key in ("h", "Enter", "ArrowRight", "Enter", "2"):
        page.keyboard.press(key)
    answer(page).to_contain_text("Trine gets")
    answer(page).to_contain_text("Haiti health")
    page.keyboard.press("Escape")
    expect(page.locator("#place-Haiti")).to_be_focused()


def test_the_first_pages_map_and_field_follow_each_other(link, window):
    page = window(link)
    field, count = page.locator("#countries"), page.locator("#fit .tag")
    field.fill("")
    expect(count).to_have_text("0 of 22 red circles")
    field.fill("Haiti, Mali")
    expect(count).to_have_text("2 of 22 red circles")
    page.locator("#fit .lands [data-code=DZ]").click()
    expect(field).to_have_value("Algeria, Haiti, Mali")
    page.locator("#fit .mark[data-code=HT]").click()
    expect(field).to_have_value("Algeria, Mali")
    page.reload()
    expect(count).to_have_text("2 of 22 red circles")
    click(page, "Start the game")
    click(page.get_by_role("dialog"), "Yes")
    tab(page, "Set-up")
    page.locator("#fit .lands [data-code=LY]").click()
    expect(count).to_have_text("3 of 22 red circles")
    settle(page)
    assert list(Game.open().state().ratings) == ["Algeria", "Mali", "Libya"]
