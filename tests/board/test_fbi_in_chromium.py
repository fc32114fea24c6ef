"""One whole game of FBI, with its slips, from the command that starts the board."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser import LAPTOP, LONG_NAMES, PHONE, TV, answer, board, click, entry, flaws, serious, settle, tab

pytestmark = pytest.mark.slow

ANNE, WALT, *OTHERS = LONG_NAMES


def solve(page, agent, points):
    page.get_by_role("radio", name=agent).click()
    click(page.locator("#play"), str(points))
    settle(page)


def steps(page):
    return expect(page.locator(".lane > span b"))


def type_hand(page, agent, cases, points=""):
    page.get_by_label(f"{agent}: Cases left").fill(cases)
    page.get_by_label(f"{agent}: Their points in all").fill(points)


def test_a_whole_game(folder, window, cli):
    def look(page):
        settle(page)
        assert (flaws(page), serious(page)) == ({}, {})
        page.set_viewport_size(LAPTOP)

    with board(folder, 0, "fbi") as program:
        page = window(program.url, reduced_motion="reduce")
        look(page)
        for seat, name in enumerate(LONG_NAMES, 1):
            page.get_by_label(f"Player {seat}").fill(name)
        page.get_by_label("Steps to the top").fill("12")
        click(page, "Start the game")
        steps(page).to_have_text(["0"] * 6)
        tv = window(program.url, locale="nb", viewport=TV)
        tv.goto(urljoin(program.url, "/tv"))

        tab(page, "Set-up")
        for label, text in (("New rank", "Sjef"), ("From step", "12"), ("Perks and drawbacks", "trekk tre kort")):
            page.locator("#new-rank").get_by_label(label).fill(text)
        click(page.locator("#new-rank"), "Add")
        expect(page.locator("#new-rank #error")).to_contain_text("from 0 to 11")
        look(page)
        page.locator("#new-rank").get_by_label("From step").fill("5")
        click(page.locator("#new-rank"), "Add")
        expect(page.locator("#rank-2 [name=note]")).to_have_value("trekk tre kort")
        expect(page.locator("#new-rank [name=name]")).to_have_value("")

        tab(page, "The ladder")
        click(page.locator("#play"), "3")
        answer(page).to_contain_text("First click the agent")
        solve(page, ANNE, 6)
        answer(page).to_contain_text("promoted to Sjef: trekk tre kort")
        expect(page.locator("#play :checked")).to_have_count(0)
        look(page)
        page.get_by_role("radio", name=WALT).click()
        page.locator(".case [value='4']").dblclick()
        steps(page).to_have_text(["6", "4", "0", "0", "0", "0"])
        click(page.locator("#answer"), "Undo")
        steps(page).to_have_text(["6", "0", "0", "0", "0", "0"])
        page.set_viewport_size(PHONE)
        for control in page.locator("#play :is(input, button)").all():
            expect(control).to_be_in_viewport(ratio=1)
        solve(page, OTHERS[0], 2)
        page.set_viewport_size(LAPTOP)

        tab(page, "Log")
        click(entry(page, 3), "Fix")
        page.locator(".fixing").get_by_label("Agent").select_option(WALT)
        page.locator(".fixing").get_by_label("Points").fill("9")
        look(page)
        click(page, "Save the fix")
        steps(tv).to_have_text(["6", "9", "0", "0", "0", "0"])
        for marker in tv.locator(".lane > span b").all():
            expect(marker).to_be_in_viewport(ratio=1)
        look(tv)

        tab(page, "The ladder")
        solve(page, ANNE, 7)
        click(page.get_by_role("dialog"), "No, go back")
        steps(page).to_have_text(["6", "9", "0", "0", "0", "0"])
        solve(page, ANNE, 6)
        click(page.get_by_role("dialog"), "Yes")

        type_hand(page, ANNE, "2")
        for name in (WALT, *OTHERS):
            type_hand(page, name, "0")
        tab(page, "Log")
        tab(page, "Unsolved cases")
        click(page, "Save")
        expect(page.locator("#error")).to_contain_text("Add up the points")
        look(page)
        page.keyboard.type("7")
        click(page, "Save")
        expect(page.locator(".diploma h2")).to_contain_text(f"{WALT} wins with 9 points. The tie is decided on fewest")
        expect(page.locator(".score tbody tr").nth(1).locator("td")).to_have_text(["12", "2 cases, 7 points", "3", "9"])
        expect(tv.locator(".diploma h2")).to_contain_text(f"{WALT} vinner")
        look(page)
        look(tv)
        assert cli("fbi score --json").data["winners"] == [WALT]
