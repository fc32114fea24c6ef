"""A game that stops short of its own end, so that a front end can ask first."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Self

from bistand_sheet.game.change import Change
from bistand_sheet.game.live import LiveGame
from bistand_sheet.game.state import State, state_of
from bistand_sheet.rules.replay import Phase


class WouldEnd(Exception):
    """The change would begin the end phase or end the game, and was not made."""

    def __init__(self, before: State, after: State) -> None:
        self.before, self.after = before, after


class AskingGame(LiveGame):
    _asks = False

    def asking(self) -> Self:
        """The same game, whose changes raise `WouldEnd` rather than move it on to a later phase."""
        game = copy(self)
        game._asks = True
        return game

    @contextmanager
    def _changing(self, always_write: bool = False) -> Iterator[Change]:
        with super()._changing(always_write) as change:
            before = change.model
            yield change
            after, phases = change.model, list(Phase)
            if self._asks and phases.index(after.replay.phase) > phases.index(before.replay.phase):
                raise WouldEnd(state_of(before), state_of(after))
