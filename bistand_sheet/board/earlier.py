"""What a game can be taken back to. A request knows each file only by its key in these lists."""

from datetime import datetime
from typing import Any, NamedTuple

from bistand_sheet.answers import questions
from bistand_sheet.board.definition import Definition
from bistand_sheet.board.fields import Fields, key_of
from bistand_sheet.storage.open_game import OpenGame
from bistand_sheet.storage.restoring import Backup, Shelf
from bistand_sheet.text.errors import Outdated
from bistand_sheet.text.messages import all_of, joined, tr, tr_n


class Item(NamedTuple):
    key: str
    time: datetime
    about: str
    game: str = ""


class Earlier:
    """The lists for one request, each with the newest first."""

    def __init__(self, game: OpenGame[Any, Any], definition: Definition[Any]) -> None:
        self._game, self._definition, self._shelf = game, definition, Shelf(game, beside=True)
        self._copies = {_key(copy): copy for copy in self._shelf.copies}
        self._damaged = {key_of(path.name): path for path in self._shelf.damaged}

    def games(self) -> list[Item]:
        items = [self._item(last, last.found.played) for last, *_ in self._shelf.games()]
        return sorted(items, key=lambda item: item.time, reverse=True)

    def backups(self) -> list[Item]:
        return [self._item(copy) for copy in self._shelf.backups(only_own=True)]

    def kept(self) -> list[Item]:
        """They may hold more than the game, such as a sheet of the user's."""
        unusable = tr("A file that could not be used")
        damaged = [Item(key, self._shelf.damaged[path], unusable) for key, path in self._damaged.items()]
        return [self._item(copy) for copy in self._shelf.own if copy.kept] + damaged

    def _item(self, copy: Backup, time: datetime | None = None) -> Item:
        count = tr_n("{count} entry in the log", "{count} entries in the log", count=copy.entries)
        about = joined([count, self._definition.summary(copy.model)], " · ")
        return Item(_key(copy), time or copy.time, about, copy.found.game)

    def workbook(self, key: str) -> bytes | None:
        if copy := self._copies.get(key):
            return self._game.as_file(copy.found) if copy.found.waiting else copy.found.version.data
        return self._damaged[key].read_bytes() if key in self._damaged else None

    def bring_back(self, fields: Fields) -> None:
        if self._game.snapshot.state is not None:
            fields.confirm(questions.BEFORE_GOING_BACK)
        if not (copy := self._copies.get(fields["key"])):
            raise _not_listed()
        self._shelf.bring_back(copy, fields["revision"])

    def remove(self, fields: Fields) -> None:
        if not (game := next((game for game in self._shelf.games() if _key(game[0]) == fields["key"]), None)):
            raise _not_listed()
        lines = [tr("Remove this game for good?"), self._item(game[0]).about, tr("Its backups go with it.")]
        if beside := [copy.path.name for copy in game if copy.path.parent == self._game.path.parent]:
            lines.append(tr("This deletes {files} too.", files=all_of(beside)))
        fields.confirm(lines)
        self._shelf.remove(game)


def saved_name(workbook: str, game: str) -> str:
    """For a download: it tells one table's game from another's, and names no player."""
    return workbook.replace(".xlsx", f"-{key_of(game)[:5]}.xlsx")


def _key(copy: Backup) -> str:
    """While a rematch waits, one file stands for two games."""
    return key_of(copy.path.name, copy.found.game)


def _not_listed() -> Outdated:
    return Outdated(tr("That one is no longer in the list, so nothing was done."), tr("Look, and try again."))
