"""Listing backups and earlier games, and bringing one back, also when the workbook is damaged or missing."""

import glob
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from bistand_sheet.storage import files, writing
from bistand_sheet.storage.contents import new_id
from bistand_sheet.storage.draft import Draft, Effect
from bistand_sheet.storage.model import Model
from bistand_sheet.storage.open_game import OpenGame
from bistand_sheet.storage.which_game import Found
from bistand_sheet.text.errors import FileTrouble, NotUnderstood, WrongGame
from bistand_sheet.text.messages import Command, Message, tr, tr_n


@dataclass(frozen=True)
class Backup:
    """An earlier state of a workbook."""

    path: Path
    time: datetime
    found: Found = field(repr=False, compare=False)
    model: Model = field(repr=False, compare=False)
    number: int = 0  # in the list that `restore` shows

    @property
    def kept(self) -> bool:
        """For good."""
        return not self.path.stem.endswith("-recent")

    @property
    def entries(self) -> int:
        return len(self.model.lines)

    @property
    def last_entry(self) -> str | None:
        if not self.model.lines:
            return None
        last = self.model.lines[-1]
        return tr("{words} (undone)", words=last.words) if last.undone else last.words

    @property
    def was_replaced(self) -> bool:
        """Whether it is a game as it was left, rather than a version on the way there."""
        return bool(self.found.waiting) or (self.kept and self.found.version.is_sealed)

    def belongs_to(self, game: str, last: Model) -> bool:
        """`last` is that game as it was left. The id alone would hide one that an earlier state of it has replaced."""
        has_more = {line.id for line in self.model.lines} - {line.id for line in last.lines}
        return (self.found.game == game and not (has_more and self.was_replaced)) or self.model.digest == last.digest


class Shelf:
    """What a game can be taken back to just now. With `beside`, also the dated copies that rematches have left."""

    def __init__(self, game: OpenGame[Any, Any], beside: bool = False) -> None:
        self.game, self.store, self.current = game, game.store, game.usable()
        with files.reading(self.store.folder):
            self.history = self.store.journal.read()
        dated = game.path.parent.glob(f"{glob.escape(game.path.stem)}-????-??-??*.xlsx") if beside else ()
        self.copies = self._opened([*self.store.backups.newest_first("recent", "kept"), *dated])
        self.damaged = {path: _time(path) for path in self.store.backups.newest_first("damaged")}
        this_game = self.current.game if self.current else self.history.last_game
        self.own = [copy for copy in self.copies if copy.found.game == this_game]

    def _opened(self, paths: Iterable[Path]) -> list[Backup]:
        """The sound ones. If the journal's last game has left the workbook, it comes first, with what waits."""
        store, history = self.store, self.history
        left = None if self.current and self.current.game == history.last_game else store.last_known(history)
        copies: list[Backup] = []
        other_game = None
        for path in paths:
            try:
                version, time = store.load_backup(files.read_whole(path) or b"", path.name), _time(path)
            except WrongGame as error:
                other_game = error
            except (OSError, FileTrouble):
                continue
            else:
                game = history.game_of(version)
                if left and left.version.data == version.data:
                    copies.insert(0, Backup(path, time, left, store.kind(left.contents)))
                    if left.game == game:  # or else a waiting rematch would hide the game before it
                        continue
                found = Found(version, history, version.contents, game, game)
                copies.append(Backup(path, time, found, store.kind(found.contents)))
        if other_game and not (copies or self.current):
            raise other_game
        return copies

    def backups(self, only_own: bool = False) -> list[Backup]:
        """Those that differ from the game as it stands, newest first. Of equal neighbours, a kept one is listed."""
        last_digest = self.current.contents.digest() if self.current else ""
        backups: list[Backup] = []
        for copy in self.own if only_own else self.copies:
            if copy.model.digest != last_digest:
                backups.append(copy)
            elif backups and copy.kept and not backups[-1].kept:
                backups[-1] = copy
            last_digest = copy.model.digest
        return [replace(backup, number=number) for number, backup in enumerate(backups, 1)]

    def games(self) -> list[list[Backup]]:
        """The copies of each game but the open one. The first is the game as it was left."""
        newest = {copy.found.game: copy for copy in reversed(self.copies)}
        as_left = [copy for copy in self.copies if copy.was_replaced or copy is newest[copy.found.game]]
        as_left.sort(key=lambda copy: copy.entries, reverse=True)
        copies = as_left + [copy for copy in self.copies if not any(copy is other for other in as_left)]
        if self.current:
            model = self.store.kind(self.current.contents)
            copies = [copy for copy in copies if not copy.belongs_to(self.current.game, model)]
        games: list[list[Backup]] = []
        for copy in copies:
            if game := next((game for game in games if copy.belongs_to(game[0].found.game, game[0].model)), None):
                game.append(copy)
            else:
                games.append([copy])
        return games

    def restore(self, number: int) -> Effect[Any, Any]:
        """Go back to one of `backups`."""
        backups, store = self.backups(), self.store
        if not backups:
            cause = tr("There are no backups of {file} to restore in {folder}.", file=store.name, folder=store.folder)
            raise FileTrouble(cause)
        if not 1 <= number <= len(backups):
            cure = tr("{restore} lists all {count}.", restore=Command("restore"), count=len(backups))
            raise NotUnderstood(tr("There is no backup {number}.", number=number), cure)
        return self.bring_back(backups[number - 1])

    def bring_back(self, backup: Backup, expect: str | None = None) -> Effect[Any, Any]:
        """The game that it replaces is kept. A file that is no game is kept too, and first gets the last game back."""
        store = self.store
        if not self.current:
            self.game.answer(put_back=False, quietly=True)
        if not self.game.usable():
            with files.trouble(tr("Cannot restore {file}.", file=store.path)), store.lock():
                latest = store.last_known(store.journal.read()) or backup.found
                if store.path.exists():
                    kept = store.backups.add(store.path.read_bytes(), "damaged")
                    store.notify(Message(tr("The file that could not be used is kept as {backup}.", backup=kept)))
                writing.put(store, latest)
        return self.game.apply(lambda draft: _go_back(draft, backup), expect if self.current else None)

    def remove(self, copies: Iterable[Backup]) -> None:
        """Delete the copies of an earlier game, but not the one that the open game is still read from."""
        self.game.write()
        current = self.game.usable()
        with files.writing(self.store.folder), self.store.lock():
            for copy in copies:
                if not current or copy.found.version.data != current.version.data:
                    copy.path.unlink(missing_ok=True)


def _time(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime)


def _go_back(draft: Draft[Any], backup: Backup) -> None:
    """The move that makes a backup the game. One of another game brings its own id back."""
    now, chosen, time = draft.found, backup.found, backup.time
    if draft.contents.digest() != backup.model.digest:
        _, since = now.history.missing_from(chosen.game, chosen.version.changes)
        if not chosen.game or any(change.follows == change.game for change in since):  # a rematch that kept the id
            draft.replace(chosen.contents, new_id())
        else:
            draft.replace(chosen.contents, "" if chosen.game == now.game else chosen.game)
    restored = tr_n(
        "Restored the backup of {time}, with {count} entry.",
        "Restored the backup of {time}, with {count} entries.",
        count=backup.entries,
        time=f"{time:%Y-%m-%d %H:%M:%S}",
    )
    draft.tell(f"Sikkerhetskopi {time:%H:%M:%S}", restored, restored=backup.number, entries=backup.entries)
