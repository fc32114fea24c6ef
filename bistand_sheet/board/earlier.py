"""What a game can be taken back to. A request knows each file only by its key in these lists."""

from contextlib import suppress
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from bistand_sheet.answers import screen
from bistand_sheet.board.definition import Definition
from bistand_sheet.board.fields import Fields, key_of
from bistand_sheet.storage.open_game import OpenGame
from bistand_sheet.storage.restoring import Copy, Shelf
from bistand_sheet.text.errors import FileTrouble, Outdated
from bistand_sheet.text.messages import all_of, joined, tr, tr_n


class Item(NamedTuple):
    key: str
    time: datetime
    about: str
    game: str = ""


class Earlier:
    """The lists for one request, each with the newest first."""

    def __init__(self, game: OpenGame[Any, Any], definition: Definition[Any]) -> None:
        self._game, self._definition = game, definition

    @cached_property
    def _shelf(self) -> Shelf:
        with suppress(FileTrouble):  # a workbook of the other game or of a later release must be left alone
            return self._game.shelf()
        return Shelf([], [], [], [])

    def games(self) -> list[Item]:
        items = [self._item(last, last.found.played) for last, *_ in self._shelf.games]
        return sorted(items, key=lambda item: item.time, reverse=True)

    def backups(self) -> list[Item]:
        return [self._item(copy) for copy in self._shelf.backups]

    def kept(self) -> list[Item]:
        """They may hold more than the game, such as a sheet of the user's."""
        unusable = tr("A file that could not be used")
        damaged = [Item(key_of(file.path.name), file.time, unusable) for file in self._shelf.damaged]
        return [*map(self._item, self._shelf.kept), *damaged]

    def _item(self, copy: Copy, time: datetime | None = None) -> Item:
        count = tr_n("{count} entry in the log", "{count} entries in the log", count=len(copy.model.lines))
        about = joined([count, self._definition.summary(copy.model)], " · ")
        return Item(_key(copy), time or copy.file.time, about, copy.found.game)

    def _copies(self) -> dict[str, Copy]:
        shelf = self._shelf
        return {_key(copy): copy for copy in (*(game[0] for game in shelf.games), *shelf.backups, *shelf.kept)}

    def workbook(self, key: str) -> bytes | None:
        if copy := self._copies().get(key):
            return self._game.as_file(copy.found) if copy.found.waiting else copy.found.version.data
        return next((file.path.read_bytes() for file in self._shelf.damaged if key_of(file.path.name) == key), None)

    def bring_back(self, fields: Fields) -> None:
        if self._game.snapshot.state is not None:
            fields.confirm(screen.BEFORE_GOING_BACK)
        if not (copy := self._copies().get(fields["key"])):
            raise _not_listed()
        self._game.bring_back(copy, fields["revision"])

    def remove(self, fields: Fields) -> None:
        if not (game := next((game for game in self._shelf.games if _key(game[0]) == fields["key"]), None)):
            raise _not_listed()
        lines = [tr("Remove this game for good?"), self._item(game[0]).about, tr("Its backups go with it.")]
        if beside := [copy.file.path.name for copy in game if copy.file.path.parent == self._game.path.parent]:
            lines.append(tr("This deletes {files} too.", files=all_of(beside)))
        fields.confirm(lines)
        self._game.remove(game)


def saved_name(workbook: str, game: str) -> str:
    """For a download: it tells one table's game from another's, and names no player."""
    return workbook.replace(".xlsx", f"-{key_of(game)[:5]}.xlsx")


def _key(copy: Copy) -> str:
    return key_of(copy.file.path.name)


def _not_listed() -> Outdated:
    return Outdated(tr("That one is no longer in the list, so nothing was done."), tr("Look, and try again."))
