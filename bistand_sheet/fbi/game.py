"""An FBI game in a file."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from bistand_sheet.fbi.book import FBI_BOOK
from bistand_sheet.fbi.model import AGENTS, RANKS, SETTINGS, SETUP, Line, Model
from bistand_sheet.fbi.rules import FIRST_RANK, MIN_AGENTS, Action
from bistand_sheet.game.live import Live
from bistand_sheet.game.plans import Backup
from bistand_sheet.game.stored import described
from bistand_sheet.house_rules import understand_rules
from bistand_sheet.storage import restoring
from bistand_sheet.storage.contents import Contents, Op, Problem, append, edit, set_cells
from bistand_sheet.storage.store import Store
from bistand_sheet.text import matching
from bistand_sheet.text.errors import NotUnderstood, Refused
from bistand_sheet.text.messages import Command, tr


class FbiState(NamedTuple):
    model: Model
    waiting: int
    line: Line | None = None  # the entry that a change made or undid
    unreadable: bool = False  # this is from a backup and the journal

    @property
    def problems(self) -> list[Problem]:
        return self.model.problems


class FbiGame(Live):
    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        super().__init__(Store(path, FBI_BOOK, notify, write_later=True))

    def start(self, players: Sequence[str], rules: Mapping[str, str], force: bool) -> None:
        if not MIN_AGENTS <= len(players) <= AGENTS.slots:
            cause = tr("The game takes {fewest} to {most} agents.", fewest=MIN_AGENTS, most=AGENTS.slots)
            raise Refused(cause, tr("Give --player NAME for each."))
        contents = Contents({RANKS.cell(1): FIRST_RANK, RANKS.cell(1, "step"): 0})
        contents.cells |= SETUP.rule_cells(understand_rules(rules, SETTINGS), with_defaults=True)
        for slot, name in enumerate(players, 1):
            contents.cells[AGENTS.cell(slot)] = matching.new_name(name, players[: slot - 1])
        self._store.start(contents, force)

    def state(self) -> FbiState:
        snapshot = self._store.read()
        return FbiState(Model(snapshot.contents), len(snapshot.waiting), unreadable=snapshot.unreadable)

    def solve(self, player: str, points: str) -> FbiState:
        return self._enter(Action.SOLVE, player, {"points": matching.number(points)})

    def hand(self, player: str, cases: Sequence[str]) -> FbiState:
        points = [matching.number(case) for case in cases]
        if min(points, default=0) < 0:
            raise NotUnderstood(tr("A case has no negative points."), tr("Type the points as they stand on the cards."))
        if points == [0]:
            points = []
        return self._enter(Action.HAND, player, {"points": sum(points), "cases": len(points)})

    def undo(self) -> FbiState:
        def decide(model: Model) -> Op:
            if not (live := [line for line in model.lines if line.counts]):
                cure = tr("{log} lists the entries.", log=Command("fbi", "log"))
                raise Refused(tr("There is nothing to undo."), cure)
            return edit(live[-1].id, {"undone": "x"})

        return self._change(decide)

    def set_rules(self, values: Mapping[str, int | str]) -> FbiState:
        """`values` are as `understand_rules` gives them."""
        with self._store.change() as draft:
            counted = {line.id for line in Model(draft.contents).lines if line.counts}
            draft.do(set_cells(draft.contents, SETUP.rule_cells(values)))
            model = Model(draft.contents)
            if void := [line for line in model.lines if line.id in counted and line.result.fault]:
                cause = tr(
                    "That would void entry {nr} ({entry}), as the game would have ended before it.",
                    nr=void[0].nr,
                    entry=void[0].words,
                )
                raise Refused(cause, tr("{undo} takes back the last entry.", undo=Command("fbi", "undo")))
            draft.summary = "Husregler " + " ".join(f"{key}={value}" for key, value in values.items())
        return FbiState(model, self._store.waiting)

    def restore(self, number: int) -> Backup:
        choice = restoring.choose(self._store, number)
        with self._store.change() as draft:
            restoring.put_back(draft, choice)
        return described(choice, number)

    def sync(self) -> FbiState:
        with self._store.change(always_write=True):
            pass  # the rows that were typed need no change to count
        return self.state()

    def _enter(self, action: Action, player: str, numbers: Mapping[str, int]) -> FbiState:
        def decide(model: Model) -> Op:
            agent = matching.match(player, model.slots, tr("There is no agent '{text}'.", text=player))
            return append({"player": agent, "action": action.value, **numbers})

        return self._change(decide)

    def _change(self, decide: Callable[[Model], Op]) -> FbiState:
        with self._store.change() as draft:
            op = decide(Model(draft.contents))
            draft.do(op)
            model = Model(draft.contents)
            line = next(line for line in model.lines if line.id == op["row"])
            if line.result.fault:
                raise Refused(model.problem(line).message)
            draft.summary = "undo " * line.undone + line.words
        return FbiState(model, self._store.waiting, line)
