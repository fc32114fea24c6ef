"""A seeded monkey clicks, types and switches tabs in two windows. After each step both must agree with the game.

What was typed must be saved, still in view, or refused in view. No old answer may pass for a new one, and nobody may
be left without being asked for a focus country.

MONKEY_STEPS and MONKEY_SEED in the environment give a longer run, or another.
"""

import os
import re
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import pytest

from bistand_sheet import GameError
from tests.browser import PHONE, settle

pytestmark = pytest.mark.slow

STEPS, SEED = int(os.environ.get("MONKEY_STEPS", 100)), int(os.environ.get("MONKEY_SEED", 1))
TYPED = ["", "0", "3", "7", "12", "77", "-2", "8o", "2000", "5 000", "Åse", "Trine", "Mali", "<b>x</b>", "a, b"]
TEXT_FIELD = "main input:not([type=hidden], [type=radio], [type=checkbox]), main textarea"
LINK = "a[href]:not([target], [download])"
LOOK = Path(__file__).with_name("look.js").read_text("utf-8")
ABOUT_A_FIELD = """field => [field.name, field.dataset.slot, here(), document.getElementById("board").dataset.game,
    "auto" in field.form.dataset || field.name.startsWith("count-")]"""
PAYOUT = re.compile(r"gets|får|pays|betaler")


class Typed(NamedTuple):
    text: str
    name: str
    slot: str | None
    address: str
    game: str
    looks_done: bool  # nothing more seems to be needed, so it may not be forgotten even when it is refused


class Monkey:
    """At one window. Each move returns what it did, or None if the page has nothing for it."""

    def __init__(self, page, dice, game):
        self.page, self.dice, self.game = page, dice, game
        self.typed = {}  # by field, until it is saved, discarded, or refused in view
        self.sent = []  # in this step: each form's name, its fields and the status of its answer
        self.has_moved = self.has_undone = False
        page.on("response", self.note)

    def note(self, response):
        if response.request.method == "POST":
            form = urlsplit(response.url).path.removeprefix("/do/")
            self.sent.append((form, parse_qsl(response.request.post_data, keep_blank_values=True), response.status))

    def move(self):
        weights = {self.switch_tab: 3, self.click: 4, self.type: 4, self.press: 1, self.choose: 2, self.play: 3}
        weights |= {self.undo_elsewhere: 0.5, self.join_elsewhere: 0.3}
        did = None
        while did is None:
            did = self.dice.choices(list(weights), list(weights.values()))[0]()
        self.has_moved |= not did.endswith("in the terminal")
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
            if control.get_attribute("data-discard") is not None:
                for name in control.evaluate("link => [...link.closest('form').elements].map(field => field.id)"):
                    self.typed.pop(name, None)
            control.click(click_count=self.dice.choice([1, 1, 2]))
            return did

    def type(self):
        if field := self.any(TEXT_FIELD):
            name, text = field.get_attribute("id"), self.dice.choice(TYPED)
            self.typed[name] = Typed(text, *field.evaluate(ABOUT_A_FIELD))
            field.fill(text)
            return f"types {text!r} in {name}"

    def press(self):
        if field := self.any(TEXT_FIELD):
            name, key = field.get_attribute("id"), self.dice.choice(["Enter", "Escape", "Tab"])
            if key == "Escape":
                self.typed.pop(name, None)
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

    def undo_elsewhere(self):
        with suppress(GameError):
            self.game.undo()
            self.has_undone = True
            return "undoes in the terminal"

    def join_elsewhere(self):
        with suppress(GameError):
            self.game.player(f"Rikke {self.dice.randrange(1000)}")
            return "joins in the terminal"

    def check_what_was_typed(self, seen):
        fields = {name: (value, saved) for name, value, saved, _ in seen["fields"]}
        for name, typed in list(self.typed.items()):
            answers = [status for _, sent, status in self.sent if (typed.name, typed.text) in sent]
            value, saved = fields.get(name, (None, None))
            if 200 in answers or saved == typed.text or (422 in answers and not typed.looks_done):
                del self.typed[name]
            elif typed.game and typed.game != seen["game"]:
                has_left = any(form in ("rematch", "start") and status == 200 for form, _, status in self.sent)
                assert not (has_left and typed.name.startswith("count-")), f"{name} was dropped with the game"
                del self.typed[name]
            elif name in fields:
                assert value == typed.text, name
            elif typed.address == seen["address"]:  # its field has a new name, or is gone
                assert seen["slots"].get(typed.slot, typed.text) == typed.text, name
                del self.typed[name]
            else:
                assert seen["pointsToTyped"], name

    def check(self, state, is_after_an_undo, has_declined):
        seen = self.page.evaluate(LOOK)
        shown, fresh = seen["words"]
        assert shown == fresh
        for name, value, saved, is_marked in seen["fields"]:
            assert is_marked == (value != saved), name
        self.check_what_was_typed(seen)
        if self.sent and self.sent[-1][2] == 422:
            assert seen["refusal"] and not PAYOUT.search(seen["newAnswer"])
        if is_after_an_undo:
            assert not PAYOUT.search(seen["newAnswer"])
        lacking = [name for name, player in state.players.items() if not player.focus and player.status == "away"]
        is_rated = all(None not in ratings.values() for ratings in state.ratings.values())
        if seen["view"] == "index" and state.phase == "playing" and is_rated and not state.end_near:
            assert seen["asksForFocus"] == bool(lacking) or has_declined
        for country, category, rating in seen["ratings"]:
            assert rating == str(state.ratings[country][category]).replace("None", "–")
        assert seen["points"] in ({}, {name: str(player.points) for name, player in state.players.items()})
        assert seen["hasFocus"] or not self.has_moved
        self.sent, self.has_undone = [], False


def test_two_windows_agree_with_the_game_after_every_step(game, link, window):
    dice, first = Random(SEED), game.state()
    monkeys = [Monkey(window(link), dice, game), Monkey(window(link, viewport=PHONE, locale="nb"), dice, game)]
    has_declined = False
    for step in range(STEPS):
        mover = dice.randrange(2)
        print(step, mover, monkeys[mover].move())  # shown if it fails
        state, is_after_an_undo = game.state(), monkeys[mover].has_undone
        has_declined |= any(form == "no-focus" for form, _, _ in monkeys[mover].sent)
        for monkey in monkeys:
            monkey.check(state, is_after_an_undo, has_declined)
    assert game.state() != first
