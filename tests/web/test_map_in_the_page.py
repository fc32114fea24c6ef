"""The map in the page without install."""

import pytest
from playwright.sync_api import expect

from tests.browser import click, settle
from tests.web.visitor import PATIENCE_MS, go_to, play, shows, visit

pytestmark = pytest.mark.slow


def test_a_tapped_country_is_played_on_the_map_and_shown_on_the_big_screen(context, site):
    page = visit(context, site)
    page.get_by_label("Player 1").fill("Trine")
    page.locator("#fit .lands [data-code=DZ]").click()
    shows(page.locator("#fit .tag"), "23 of 22")
    settle(page)
    click(page, "Start the game")
    click(page.get_by_role("dialog"), "Yes")
    go_to(page, "/map")
    page.locator("#place-Algeria").click()
    play(page, "Algeria", "Health", "Trine")
    with context.expect_page() as opened:
        click(page, "Big screen")
    expect(opened.value.locator(".tv #place-Algeria")).to_be_visible(timeout=PATIENCE_MS)
