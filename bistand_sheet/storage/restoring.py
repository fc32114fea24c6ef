"""Listing backups and bringing one back, also when the workbook is damaged or missing."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from bistand_sheet.storage import files, writing
from bistand_sheet.storage.backups import BackupFile
from bistand_sheet.storage.contents import new_id
from bistand_sheet.storage.draft import Draft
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


def listed(store: Store, current: Found | None) -> list[tuple[Backup, Found]]:
    """Those that differ from the game as it stands, newest first. Of equal neighbours, a kept one is listed.

    `current` is None if the workbook cannot be used.
    """
    last_digest = current.contents.digest() if current else ""
    backups: list[tuple[Backup, Found]] = []
    for file, found in _opened(store, current):
        digest = found.contents.digest()
        if digest != last_digest:
            backups.append((described(store, len(backups) + 1, file, found), found))
        elif backups and file.kind == "kept" and not backups[-1][0].kept:
            backups[-1] = described(store, len(backups), file, found), found
        last_digest = digest
    return backups


def _opened(store: Store, current: Found | None) -> list[tuple[BackupFile, Found]]:
    """The sound ones. If the journal's last game has left the workbook, its backup comes first, with what waits."""
    with files.reading(store.folder):
        history = store.journal.read()
    left = None if current and current.game == history.last_game else store.last_known(history)
    opened: list[tuple[BackupFile, Found]] = []
    other_game = None
    for file in store.backups.newest_first("recent", "kept"):
        try:
            version = store.load(file.path.read_bytes(), file.path.name)
        except WrongGame as error:
            other_game = error
        except (OSError, FileTrouble):
            continue
        else:
            game = history.games.get(version.checksum, version.game)
            if left and left.version.data == version.data:
                opened.insert(0, (file, left))
            else:
                opened.append((file, Found(version, history, version.contents, game, game)))
    if other_game and not (opened or current):
        raise other_game
    return opened


def described(store: Store, number: int, file: BackupFile, found: Found) -> Backup:
    lines = store.kind(found.contents).lines
    last = lines[-1].words if lines else None
    if last and lines[-1].undone:
        last = tr("{words} (undone)", words=last)
    kept = file.kind == "kept"
    return Backup(number=number, time=file.time, entries=len(lines), last_entry=last, kept=kept, path=file.path)


def choose(store: Store, current: Found | None, number: int) -> tuple[Backup, Found]:
    backups = listed(store, current)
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
