"""Every screen of a game with six long names: it fits each window, and axe-core finds nothing serious."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from bistand_sheet import Game
from tests.browser import FLAWS, LONG_NAMES, flaws, player, serious
from tests.conftest import DEFAULT_COUNTRIES

pytestmark = pytest.mark.slow

COUNTRIES = [*DEFAULT_COUNTRIES[:-1], "Den sentralafrikanske republikk"]


def tour(page, link):
    """Plays a game, and yields a name each time the page shows a new screen."""

    def visit(moment, *paths):
        for path in paths:
            page.goto(urljoin(link, path))
            yield f"{moment} {path}"

    yield from visit("no game", "/tv", "/")
    game = Game.create(players=LONG_NAMES, countries=COUNTRIES, blank=True, rules={"certificates": 40})
    yield from visit("no dice", "/")
    game.roll(seed=1)
    yield from visit("no focus", "/map", "/")

    for name, country in zip(LONG_NAMES, reversed(COUNTRIES), strict=False):
        game.player(name, focus=country)
        game.loan(name, 2000)
    game.undo(1)
    game.adjust("Mali", "helse", 0)
    for name, country in zip(LONG_NAMES, reversed(COUNTRIES), strict=False):
        game.play(country, "ernaering", name)
    game.award(LONG_NAMES[2], game.state().certificates_left - 16)
    page.reload()
    page.locator("#helse-Haiti").click()
    yield "a rating is picked"
    player(page, LONG_NAMES[0]).click()
    expect(page.locator("#notices .notice")).to_be_visible()
    yield "the end is near"
    page.locator("#helse-Mali").click()
    expect(page.locator("#error")).to_be_visible()
    yield "a card is refused"
    yield from visit("near", "/tv", "/tv-map?category=helse", "/map?category=helse")
    page.locator("#place-Haiti").click()
    yield "a country is open on the map"
    yield from visit("near", "/loans", "/cards", "/prices", "/setup", "/print", "/earlier", "/new", "/log")
    page.locator("a[href*='fix=']").first.click()
    expect(page.locator(".fixing")).to_be_visible()
    yield "an entry is fixed"

    yield from visit("near", "/end")
    page.locator("#declaring button").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    yield "a question"
    page.locator("#reply [value=yes]").click()
    expect(page.locator("#board.endphase")).to_be_visible()
    yield "the end phase begins"
    game.home(LONG_NAMES[0])
    game.out(LONG_NAMES[1])
    yield from visit("end phase", "/end", "/tv")
    game.finish()
    yield from visit("over", "/", "/tv", "/index", "/end")
    game.path.unlink()
    yield from visit("gone", "/")


@pytest.mark.parametrize("language", ["en", "nb"])
def test_every_screen_can_be_read_and_tapped_in_every_window(link, window, language):
    page = window(link, locale=language, reduced_motion="reduce")
    assert {screen: found for screen in tour(page, link) if (found := flaws(page))} == {}


def test_the_check_finds_each_kind_of_flaw(page):
    assert page.evaluate(FLAWS) == []
    page.add_style_tag(
        content="h1 { width: 9px } .bank p { font-size: 9px } nav a { min-height: 0 } #play { width: 900px }"
    )
    page.add_style_tag(content="h1 { white-space: nowrap } .strip { height: 9px; overflow: hidden }")
    kinds = {flaw.partition(":")[0] for flaw in page.evaluate(FLAWS)}
    assert kinds == {"text spills", "small text", "small target", "cut at the side", "cut at the foot"}


def test_axe_finds_nothing_serious_on_any_screen(link, window):
    page = window(link, reduced_motion="reduce")
    assert {screen: found for screen in tour(page, link) if (found := serious(page))} == {}
