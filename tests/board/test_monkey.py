"""A seeded monkey clicks, types and switches tabs in two windows. After each step both must agree with the game.

MONKEY_STEPS and MONKEY_SEED in the environment give a longer run, or another.
"""

import os
from pathlib import Path
from random import Random

import pytest

from tests.browser import PHONE, settle

pytestmark = pytest.mark.slow

STEPS, SEED = int(os.environ.get("MONKEY_STEPS", 100)), int(os.environ.get("MONKEY_SEED", 1))
TYPED = ["", "0", "3", "7", "12", "77", "-2", "8o", "2000", "5 000", "Åse", "Trine", "Mali", "<b>x</b>", "a, b"]
TEXT_FIELD = "main input:not([type=hidden], [type=radio], [type=checkbox]), main textarea"
LINK = "a[href]:not([target], [download])"
LOOK = Path(__file__).with_name("look.js").read_text("utf-8")


class Monkey:
    """At one window. Each move returns what it did, or None if the page has nothing for it."""

    def __init__(self, page, dice):
        self.page, self.dice = page, dice
        self.typed = {}  # by field, since the last thing that may have saved or discarded it
        self.has_moved = False

    def move(self):
        weights = {self.switch_tab: 3, self.click: 4, self.type: 4, self.press: 1, self.choose: 2, self.play: 3}
        did = None
        while did is None:
            did = self.dice.choices(list(weights), list(weights.values()))[0]()
        self.has_moved = True
        settle(self.page)
        while self.page.get_by_role("dialog").is_visible():
            reply = self.page.locator("#reply button").nth(self.dice.randrange(2))
            did += f", {reply.inner_text()}"
            reply.click()
            settle(self.page)
        return did

    def any(self, selector):
        found = self.page.locator(selector).locator("visible=true")
        count = found.count()
        return found.nth(self.dice.randrange(count)).element_handle() if count else None

    def switch_tab(self):
        if link := self.any(f"header {LINK}"):
            did = f"opens {link.get_attribute('href')}"
            link.click()
            return did

    def click(self):
        if control := self.any(f":is(main, #answer, #notices) :is(button:enabled:not(.rating), {LINK})"):
            did = f"clicks {control.get_attribute('id') or control.inner_text()}"
            self.typed.clear()
            control.click(click_count=self.dice.choice([1, 1, 2]))
            return did

    def type(self):
        if field := self.any(TEXT_FIELD):
            name, text = field.get_attribute("id"), self.dice.choice(TYPED)
            if not field.evaluate("field => 'auto' in field.form.dataset"):
                self.typed[name] = text
            field.fill(text)
            return f"types {text!r} in {name}"

    def press(self):
        if field := self.any(TEXT_FIELD):
            name, key = field.get_attribute("id"), self.dice.choice(["Enter", "Escape", "Tab"])
            self.typed.clear()
            field.press(key)
            return f"presses {key} in {name}"

    def choose(self):
        if choice := self.any("main :is(select, [type=radio], [type=checkbox])"):
            did = f"chooses in {choice.get_attribute('id')}"
            if options := choice.query_selector_all("option:enabled"):
                choice.focus()
                choice.select_option(element=self.dice.choice(options))
            else:
                choice.click()
            return did

    def play(self):
        if rating := self.any("button.rating"):
            did = f"plays on {rating.get_attribute('id')}"
            rating.click()
            self.any("button.player").click()
            return did

    def check(self, state):
        seen = self.page.evaluate(LOOK)
        shown, fresh = seen["words"]
        assert shown == fresh
        for name, value, saved, is_marked in seen["fields"]:
            assert is_marked == (value != saved), name
            assert value == self.typed.get(name, value), name
        for country, category, rating in seen["ratings"]:
            assert rating == str(state.ratings[country][category]).replace("None", "–")
        assert seen["points"] in ({}, {name: str(player.points) for name, player in state.players.items()})
        assert seen["hasFocus"] or not self.has_moved


def test_two_windows_agree_with_the_game_after_every_step(game, link, window):
    dice, first = Random(SEED), game.state()
    monkeys = [Monkey(window(link), dice), Monkey(window(link, viewport=PHONE, locale="nb"), dice)]
    for step in range(STEPS):
        mover = dice.randrange(2)
        print(step, mover, monkeys[mover].move())  # shown if it fails
        state = game.state()
        for monkey in monkeys:
            monkey.check(state)
    assert game.state() != first
