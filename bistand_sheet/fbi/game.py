"""An FBI game in a file."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from bistand_sheet import matching
from bistand_sheet.errors import NotUnderstood, Refused
from bistand_sheet.fbi.book import FBI_BOOK
from bistand_sheet.fbi.position import AGENTS, RANKS, SETTINGS, SETUP, Line, Position
from bistand_sheet.fbi.rules import FIRST_RANK, MIN_AGENTS, Action
from bistand_sheet.game.live import Live
from bistand_sheet.game.plans import Backup
from bistand_sheet.game.stored import described
from bistand_sheet.storage import restoring
from bistand_sheet.storage.contents import Contents, Op, Problem, append, edit
from bistand_sheet.storage.store import Store


class FbiState(NamedTuple):
    position: Position
    waiting: int
    line: Line | None = None  # the entry that a change made or undid
    unreadable: bool = False  # this is from a backup and the journal

    @property
    def problems(self) -> list[Problem]:
        return self.position.problems


class FbiGame(Live):
    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        super().__init__(Store(path, FBI_BOOK, notify, write_later=True))

    def start(self, players: Sequence[str], rules: Mapping[str, str], force: bool) -> None:
        if not MIN_AGENTS <= len(players) <= AGENTS.slots:
            raise Refused(f"The game takes {MIN_AGENTS} to {AGENTS.slots} agents. Give --player NAME for each.")
        contents = Contents({RANKS.cell(1): FIRST_RANK, RANKS.cell(1, "step"): 0})
        contents.cells |= SETUP.rule_cells(matching.house_rules(rules, SETTINGS), with_defaults=True)
        for slot, name in enumerate(players, 1):
            contents.cells[AGENTS.cell(slot)] = matching.new_name(name, players[: slot - 1])
        self._store.start(contents, force)

    def state(self) -> FbiState:
        snapshot = self._store.read()
        return FbiState(Position(snapshot.contents), len(snapshot.waiting), unreadable=snapshot.unreadable)

    def solve(self, player: str, points: str) -> FbiState:
        return self._enter(Action.SOLVE, player, {"points": matching.number(points)})

    def hand(self, player: str, cases: Sequence[str]) -> FbiState:
        points = [matching.number(case) for case in cases]
        if min(points, default=0) < 0:
            raise NotUnderstood("A case has no negative points. Type the points as they stand on the cards.")
        return self._enter(Action.HAND, player, {"points": sum(points), "cases": len(points)})

    def undo(self) -> FbiState:
        def decide(position: Position) -> Op:
            if not (live := [line for line in position.lines if line.counts]):
                raise Refused("There is nothing to undo. `bistand-sheet fbi score` shows the ladder.")
            return edit(live[-1].id, {"undone": "x"})

        return self._change(decide)

    def restore(self, number: int) -> Backup:
        choice = restoring.choose(self._store, number)
        with self._store.change() as draft:
            restoring.put_back(draft, choice)
        return described(choice, number)

    def sync(self) -> FbiState:
        self._store.office.save()
        self._store.read()
        self._store.write(always=True)
        return self.state()

    def _enter(self, action: Action, player: str, numbers: Mapping[str, int]) -> FbiState:
        def decide(position: Position) -> Op:
            return append(
                {
                    "player": matching.match(player, position.slots, f"There is no agent '{player}'."),
                    "action": action.value,
                    **numbers,
                }
            )

        return self._change(decide)

    def _change(self, decide: Callable[[Position], Op]) -> FbiState:
        with self._store.change() as draft:
            op = decide(Position(draft.contents))
            draft.do(op)
            position = Position(draft.contents)
            line = next(line for line in position.lines if line.id == op["row"])
            if line.result.fault:
                raise Refused(position.problem(line).message)
            draft.summary = "undo " * line.undone + line.words
        return FbiState(position, self._store.waiting, line)
