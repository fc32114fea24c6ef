"""What all the board's windows share: the game, the last answer, and the notices."""

from dataclasses import dataclass
from pathlib import Path
from threading import RLock

from bistand_sheet.answers import changes, prompts
from bistand_sheet.board.actions import Action
from bistand_sheet.board.fields import Fields
from bistand_sheet.game.asking import AskingGame
from bistand_sheet.game.keeper import Keeper
from bistand_sheet.game.state import Outcome, State
from bistand_sheet.rules.replay import Phase
from bistand_sheet.text.errors import GameError


@dataclass(frozen=True)
class Sight:
    """All that a page shows. With no state there is no game yet, or else `trouble`."""

    state: State | None
    revision: str
    trouble: str
    outcome: Outcome | None  # of the last change, if that was made on the board
    notices: tuple[str, ...]
    waiting: str  # says so if changes cannot be written just now

    @property
    def just_ended(self) -> bool:
        outcome = self.outcome
        return outcome is not None and outcome.state.phase is Phase.OVER and outcome.previous_phase is not Phase.OVER

    @property
    def stamp(self) -> str:
        """Differs when a page must be drawn again."""
        return str(hash((self.revision, self.trouble, id(self.outcome), self.notices, self.waiting)))


class Desk:
    def __init__(self, path: Path) -> None:
        self.notices: list[str] = []
        self.game = AskingGame(path, self.notify)
        self.keeper = Keeper(self.game, self.notify, self._announce)
        self._lock = RLock()
        self._seen: tuple[object, State, str] | None = None
        self._answered: dict[str, Outcome | None] = {}  # by the revision that it led to

    def notify(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def _announce(self, outcome: Outcome) -> None:
        self.notices += changes.news_from_the_sheet(outcome)

    def dismiss(self, count: int) -> None:
        """Drop the notices that a page has shown, but none that has come since."""
        del self.notices[:count]

    def do(self, action: Action, fields: Fields) -> None:
        with self._lock:
            try:
                outcome = action(self.game.at(fields["revision"]), fields)
            finally:
                self.keeper.poke()
            self._answered = {self.look().revision: outcome}

    def look(self) -> Sight:
        with self._lock:
            try:
                state, revision = self._read()
            except GameError as error:
                return Sight(None, "", error.message if self.game.path.exists() else "", None, (), "")
            if revision not in self._answered:
                self._answered = {}
            stuck = state.waiting and self.keeper.stuck
            waiting = prompts.waiting(state.waiting, self.game.in_excel()) if stuck else ""
            return Sight(state, revision, "", self._answered.get(revision), tuple(self.notices), waiting)

    def _read(self) -> tuple[State, str]:
        version = self.game.version()
        if self._seen is None or self._seen[0] != version or self._seen[1]._unreadable:
            self._seen = (version, *self.game.look())
        return self._seen[1:]
