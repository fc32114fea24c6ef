"""What our own front ends need besides the public `Game`. They answer first, and write afterwards."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import asdict
from datetime import date
from itertools import count
from pathlib import Path
from random import Random
from typing import Self

from bistand_sheet.game import setting_up, taking_over
from bistand_sheet.game.change import Change, preview
from bistand_sheet.game.game import Game
from bistand_sheet.game.setting_up import Countries
from bistand_sheet.game.state import Outcome, State
from bistand_sheet.game.stored import StoredGame
from bistand_sheet.storage import files
from bistand_sheet.storage.store import Snapshot, Store
from bistand_sheet.text.errors import Outdated
from bistand_sheet.text.messages import tr
from bistand_sheet.workbook.book import BISTAND_BOOK
from bistand_sheet.workbook.model import Model


class Live(StoredGame):
    """Either game, in a file that need not be there yet. A change ends in the journal, and `write` lands it."""

    @property
    def due(self) -> bool:
        """Whether a change has been made since the last try to write."""
        return self._store.due

    @property
    def recorded(self) -> int:
        """How many changes have been made through this object."""
        return self._store.recorded

    @property
    def was_played(self) -> bool:
        """Whether there is, or has been, a game under this name."""
        return self.path.exists() or self._store.journal.path.exists()

    def version(self) -> object:
        """Something cheap to get, that differs when the game may have changed."""
        return self._store.version()

    def write(self) -> int:
        """Bring the workbook up to date if that can be done now. Returns how many changes still wait."""
        return self._store.write()

    def fetch_edits(self) -> None:
        """Have a LibreOffice window save. Every change does so by itself."""
        self._store.office.save()

    def refresh_window(self) -> None:
        """Reload a LibreOffice window that was busy at the last write."""
        self._store.office.catch_up()

    def in_excel(self) -> bool:
        return self._store.office.in_excel()

    def in_office(self) -> bool:
        return self._store.office.in_use()


class LiveGame(Game, Live):
    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        super().__init__(Store(path, BISTAND_BOOK, notify, write_later=True))
        self._expected: str | None = None

    def start(
        self,
        seats: Iterable[tuple[str, str | None]] = (),
        countries: Countries | None = None,
        rules: Mapping[str, int | str] = {},
        seed: int | None = None,
        blank: bool = False,
        force: bool = False,
    ) -> State:
        """A new game, with each player's name and any focus country."""
        self._store.start(setting_up.new_game(seats, countries, rules, Random(seed), blank), force)
        return self.state()

    def start_unless_there(self) -> bool:
        """A game with rolled ratings and no players. False if another has just started one."""
        return self._store.create(setting_up.new_game(dice=Random()))

    def rematch(
        self,
        seats: Iterable[tuple[str, str | None]] | None = None,
        countries: Countries | None = None,
        rules: Mapping[str, int | str] = {},
        seed: int | None = None,
        blank: bool = False,
    ) -> tuple[State, Path | None]:
        """The same table again, but for what is given. Also returns the copy that is left of a game with entries."""
        self.fetch_edits()
        self._expect(self._store.read())
        old = self.state()
        seats = [(name, None) for name in old.players] if seats is None else seats
        countries = list(old.ratings) if countries is None else countries
        rules = asdict(old.rules) | dict(rules)
        contents = setting_up.new_game(seats, countries, rules, Random(seed), blank)
        left = self._leave_copy() if old.log else None
        self._store.start(contents, force=True)
        return self.state(), left

    def _leave_copy(self) -> Path:
        stem = f"{self.path.stem}-{date.today()}"
        names = (self.path.with_stem(stem if number == 1 else f"{stem}-{number}") for number in count(1))
        left = next(name for name in names if not name.exists())
        with files.writing(left):
            files.write_whole(left, self._store.as_file())
        return left

    def look(self) -> tuple[State, str]:
        """The state, and its revision: the same until the game itself changes."""
        snapshot = self._store.read()
        return preview(snapshot).state, _revision(snapshot)

    def at(self, revision: str) -> Self:
        """The same game, whose changes raise `Outdated` unless it is still at this revision."""
        game = copy(self)
        game._expected = revision
        return game

    def sync_if_edited(self) -> Outcome | None:
        """A sync, if what was typed in the workbook is something to take over or to tell."""
        snapshot = self._store.read()
        edited = taking_over.take_over(Model(snapshot.contents))[0] or preview(snapshot)._has_news
        return self.sync() if edited else None

    @contextmanager
    def _changing(self, always_write: bool = False) -> Iterator[Change]:
        with super()._changing(always_write) as change:
            self._expect(change.snapshot)
            yield change

    def _expect(self, snapshot: Snapshot) -> None:
        if self._expected is not None and self._expected != _revision(snapshot):
            raise Outdated(tr("The game had changed in the meantime, so nothing was done."), tr("Look, and try again."))


def _revision(snapshot: Snapshot) -> str:
    return snapshot.game + snapshot.contents.digest()
