"""An evening where everything happens at once, on real files. No answered change is lost or counted twice.

Every entry is a count with a number of its own, so it is always legal and can be told from the others.
"""

import os
import tempfile
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from unittest import mock

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from bistand_sheet import Game
from bistand_sheet.storage import restoring
from tests.sheets import open_in_excel, quick_load, type_row

picks = st.integers(0, 50)


class Crash(BaseException):
    pass


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.path = Path(tempfile.mkdtemp(dir="."), "game.xlsx").absolute()
        Game.create(self.path, players=["Alf", "Rikke"], countries=["Mali"], seed=1)
        self.numbers = count(1)
        self.expected = {}  # each entry's number: its player, and whether it is undone
        self.excel, self.locked = ExitStack(), False
        self.reload_window()

    def game(self):
        """A new object each time, as each command is a new process."""
        return Game.open(self.path, notify=lambda notice: None)

    def pick(self, pick):
        log = self.game().state().log
        return log[pick % len(log)]

    @rule()
    def enter(self):
        number = next(self.numbers)
        self.game().count("Alf", number)
        self.expected[number] = ("Alf", False)

    @precondition(lambda self: self.expected)
    @rule(pick=picks, fix=st.booleans())
    def correct(self, pick, fix):
        entry, game = self.pick(pick), self.game()
        if fix and not entry.undone:
            game.fix(entry.nr, player="Rikke")
            self.expected[entry.value] = ("Rikke", False)
        else:
            (game.redo if entry.undone else game.undo)(entry.nr)
            self.expected[entry.value] = (entry.player, not entry.undone)

    @rule(call=st.sampled_from(["fsync", "replace"]), after=st.integers(0, 2))
    def crash(self, call, after):
        number, real, calls = next(self.numbers), getattr(os, call), count()

        def crashing(*arguments):
            if next(calls) == after:
                raise Crash
            real(*arguments)

        with mock.patch(f"os.{call}", crashing), suppress(Crash):
            self.game().count("Alf", number)
        # The record is written before the first of these calls, so the change counts.
        self.expected[number] = ("Alf", False)

    @rule()
    def lock_or_unlock(self):
        self.excel.close() if self.locked else self.excel.enter_context(open_in_excel(self.path))
        self.locked = not self.locked

    @rule()
    def reload_window(self):
        self.window, self.unsaved = quick_load(self.path.read_bytes()), []
        # What is typed into a window from before a restore is replaced along with the rest.
        self.restored = any(change.ops[0]["op"] == "replace" for change in self.game()._store.read().waiting)

    def used_rows(self):
        return [row for row in self.window["Logg"].iter_rows(2, 80, 2, 9) if row[4].value]

    @rule(gap=st.integers(0, 2), save=st.booleans())
    def type_in_window(self, gap, save):
        self.unsaved.append(next(self.numbers))
        row = max((row[0].row for row in self.used_rows()), default=1) + 1 + gap
        type_row(self.window, row, player="Rikke", action="Opptelling", value=self.unsaved[-1])
        if save:
            self.save_window()

    @rule()
    def sort_in_window(self):
        rows = self.used_rows()
        for row, contents in zip(rows, [[cell.value for cell in row] for row in reversed(rows)], strict=True):
            for cell, value in zip(row, contents, strict=True):
                cell.value = value
        self.save_window()

    @rule()
    def save_window(self):
        self.window.save(self.path)
        self.expected |= {} if self.restored else dict.fromkeys(self.unsaved, ("Rikke", False))
        self.unsaved = []

    @rule(pick=picks)
    def restore(self, pick):
        store = self.game()._store
        if choices := restoring.choices(store):
            before = store.read().contents
            choice = restoring.restore(store, pick % len(choices) + 1)
            rows = [row.fields for row in choice.contents.rows if row.fields]
            self.expected = {row["value"]: (row["player"], "undone" in row) for row in rows}
            self.restored |= not before.same_game_as(choice.contents)

    @invariant()
    def each_answered_change_counts_once(self):
        self.check(self.game())

    def check(self, game):
        found = sorted((entry.value, (entry.player, entry.undone)) for entry in game.state().log)
        assert found == sorted(self.expected.items())

    def teardown(self):
        self.excel.close()
        assert self.game().sync().state.waiting == 0
        self.check(Game.open(self.path.rename(self.path.with_name("alone.xlsx"))))


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=8, stateful_step_count=20)
