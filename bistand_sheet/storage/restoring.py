"""Listing backups and earlier games, and bringing one back, also when the workbook is damaged or missing."""

import glob
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from bistand_sheet.storage import files, writing
from bistand_sheet.storage.backups import BackupFile
from bistand_sheet.storage.contents import new_id
from bistand_sheet.storage.draft import Draft
from bistand_sheet.storage.model import Model
from bistand_sheet.storage.store import Store
from bistand_sheet.storage.which_game import Found
from bistand_sheet.text.errors import FileTrouble, NotUnderstood, WrongGame
from bistand_sheet.text.messages import Command, Message, tr, tr_n


@dataclass(frozen=True, kw_only=True)
class Backup:
    """An earlier state of a workbook."""

    number: int
    time: datetime
    entries: int
    last_entry: str | None
    kept: bool  # for good
    path: Path


class Copy(NamedTuple):
    """A file that holds a game."""

    file: BackupFile
    found: Found
    model: Model


class Shelf(NamedTuple):
    """All that a workbook can be taken back to."""

    games: list[list[Copy]]  # the copies of each game but the open one. The first is the game as it was left
    backups: list[Copy]  # of the open game
    kept: list[Copy]  # of the open game, for good
    damaged: list[BackupFile]


def listed(copies: list[Copy], current: Found | None) -> list[Copy]:
    """The backups that differ from the game as it stands. Of equal neighbours, a kept one is listed.

    `current` is None if the workbook cannot be used.
    """
    last_digest = current.contents.digest() if current else ""
    backups: list[Copy] = []
    for copy in copies:
        if copy.model.digest != last_digest:
            backups.append(copy)
        elif backups and copy.file.kind == "kept" and backups[-1].file.kind != "kept":
            backups[-1] = copy
        last_digest = copy.model.digest
    return backups


def shelf(store: Store, current: Found | None) -> Shelf:
    copies = opened(store, current, beside=True)
    this_game = current.game if current else store.journal.read().last_game
    own = [copy for copy in copies if copy.found.game == this_game]
    games = [[Copy(BackupFile(0, "kept", store.path), current, store.kind(current.contents))]] if current else []
    newest = {copy.found.game: copy for copy in reversed(copies)}
    as_left = [copy for copy in copies if _was_replaced(copy) or copy is newest[copy.found.game]]
    as_left.sort(key=lambda copy: len(copy.model.lines), reverse=True)
    for copy in as_left + [copy for copy in copies if copy not in as_left]:
        if game := next((game for game in games if _belongs(copy, game[0])), None):
            game.append(copy)
        else:
            games.append([copy])
    kept = [copy for copy in own if copy.file.kind == "kept"]
    return Shelf(games[1:] if current else games, listed(own, current), kept, store.backups.newest_first("damaged"))


def _was_replaced(copy: Copy) -> bool:
    """Whether it is a game as it was left, rather than a version on the way there."""
    return bool(copy.found.waiting) or (copy.file.kind == "kept" and copy.found.version.is_sealed)


def _belongs(copy: Copy, game: Copy) -> bool:
    """The id alone would hide a game that an earlier state of itself has replaced."""
    has_more = {line.id for line in copy.model.lines} - {line.id for line in game.model.lines}
    is_a_state_of_it = copy.found.game == game.found.game and not (has_more and _was_replaced(copy))
    return is_a_state_of_it or copy.model.digest == game.model.digest


def opened(store: Store, current: Found | None, beside: bool = False) -> list[Copy]:
    """The sound backups, newest first, and with `beside` the dated copies that rematches have left.

    If the journal's last game has left the workbook, its backup comes first, with what waits.
    """
    with files.reading(store.folder):
        history = store.journal.read()
    left = None if current and current.game == history.last_game else store.last_known(history)
    dated = store.path.parent.glob(f"{glob.escape(store.path.stem)}-????-??-??*.xlsx") if beside else ()
    copies: list[Copy] = []
    other_game = None
    for file in store.backups.newest_first("recent", "kept") + [BackupFile(0, "kept", path) for path in dated]:
        try:
            version = store.load_backup(files.read_whole(file.path) or b"", file.path.name)
        except WrongGame as error:
            other_game = error
        except (OSError, FileTrouble):
            continue
        else:
            game = history.games.get(version.checksum, version.game)
            is_left = left is not None and left.version.data == version.data
            if left and is_left:
                copies.insert(0, Copy(file, left, store.kind(left.contents)))
            if not is_left or (left and left.game != game):  # a waiting rematch must not hide the game before it
                found = Found(version, history, version.contents, game, game)
                copies.append(Copy(file, found, store.kind(found.contents)))
    if other_game and not (copies or current):
        raise other_game
    return copies


def described(number: int, copy: Copy) -> Backup:
    file, lines = copy.file, copy.model.lines
    last = lines[-1].words if lines else None
    if last and lines[-1].undone:
        last = tr("{words} (undone)", words=last)
    kept = file.kind == "kept"
    return Backup(number=number, time=file.time, entries=len(lines), last_entry=last, kept=kept, path=file.path)


def choose(store: Store, current: Found | None, number: int) -> Copy:
    backups = listed(opened(store, current), current)
    if not backups:
        raise FileTrouble(
            tr("There are no backups of {file} to restore in {folder}.", file=store.name, folder=store.folder)
        )
    if not 1 <= number <= len(backups):
        cure = tr("{restore} lists all {count}.", restore=Command("restore"), count=len(backups))
        raise NotUnderstood(tr("There is no backup {number}.", number=number), cure)
    return backups[number - 1]


def rebuild(store: Store, chosen: Found) -> None:
    """Put the last game in the place of a file that is none, and keep that file."""
    with files.trouble(tr("Cannot restore {file}.", file=store.path)), store.lock():
        latest = store.last_known(store.journal.read()) or chosen
        if store.path.exists():
            kept = store.backups.add(store.path.read_bytes(), "damaged")
            store.notify(Message(tr("The file that could not be used is kept as {backup}.", backup=kept)))
        writing.put(store, latest)


def bring_back(draft: Draft[Any], backup: Backup, chosen: Found) -> None:
    """The move that makes a backup the game. One of another game brings its own id back."""
    now = draft.found
    if draft.contents.digest() != chosen.contents.digest():
        _, since = now.history.missing_from(chosen.game, chosen.version.changes)
        if not chosen.game or any(change.follows == change.game for change in since):  # a rematch that kept the id
            draft.replace(chosen.contents, new_id())
        else:
            draft.replace(chosen.contents, "" if chosen.game == now.game else chosen.game)
    restored = tr_n(
        "Restored the backup of {time}, with {count} entry.",
        "Restored the backup of {time}, with {count} entries.",
        count=backup.entries,
        time=f"{backup.time:%Y-%m-%d %H:%M:%S}",
    )
    draft.tell(f"Sikkerhetskopi {backup.time:%H:%M:%S}", restored, restored=backup.number, entries=backup.entries)
