"""What a game can be taken back to. A request knows each file only by its key in these lists."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from bistand_sheet.board.definition import Definition
from bistand_sheet.board.fields import key_of
from bistand_sheet.storage.open_game import OpenGame, Snapshot
from bistand_sheet.storage.restoring import Backup
from bistand_sheet.text.errors import FileTrouble, Outdated
from bistand_sheet.text.messages import joined, tr, tr_n


class Item(NamedTuple):
    path: Path
    time: datetime
    about: str

    @property
    def key(self) -> str:
        return key_of(self.path.name)


class Earlier:
    """Each list is read when it is asked for, and has the newest first."""

    def __init__(self, game: OpenGame[Any, Any], definition: Definition[Any]) -> None:
        self._game, self._definition = game, definition

    def games(self) -> list[Item]:
        found = []
        for path in self._game.earlier_games():
            state = self._look_at(path).state
            if state is not None:
                found.append(Item(path, datetime.fromtimestamp(path.stat().st_mtime), self._definition.summary(state)))
        return found

    def _look_at(self, path: Path) -> Snapshot[Any, Any]:
        return OpenGame(path, self._definition.game, lambda notice: None).snapshot

    def _lacks_the_open_game(self) -> bool:
        """Whether that has entries, and is not among the earlier games just as it stands."""
        now = self._game.snapshot
        if now.state is None or not now.state.log:
            return False
        return all(self._look_at(path).revision != now.revision for path in self._game.earlier_games())

    def backups(self) -> list[Item]:
        with suppress(FileTrouble):  # a workbook of the other game or of a later release must be left alone
            return [Item(backup.path, backup.time, _about(backup)) for backup in self._game.backups()]
        return []

    def kept(self) -> list[Item]:
        """The files that are kept for good. They may hold more than the game, such as a sheet of the user's."""
        files = self._game.store.backups.newest_first("kept", "damaged")
        return [Item(file.path, file.time, file.path.name) for file in files]

    def file(self, key: str) -> Path | None:
        paths = [*self._game.earlier_games(), *(item.path for item in self.kept())]
        return next((path for path in paths if key_of(path.name) == key), None)

    def bring_back(self, key: str, revision: str) -> None:
        for path in self._game.earlier_games():
            if key_of(path.name) == key:
                self._game.reopen(path, revision, leave_copy=self._lacks_the_open_game())
                return
        for backup in self._game.backups():
            if key_of(backup.path.name) == key:
                self._game.restore(backup.number, revision)
                return
        raise Outdated(tr("That one is no longer in the list, so nothing was done."), tr("Look, and try again."))


def _about(backup: Backup) -> str:
    count = tr_n("{count} entry in the log", "{count} entries in the log", count=backup.entries)
    return joined((count, tr("the last: {entry}", entry=backup.last_entry) if backup.last_entry else ""), " · ")
