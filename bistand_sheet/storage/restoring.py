"""Listing backups and bringing one back, also when the workbook is damaged or missing."""

from pathlib import Path
from typing import Any

from bistand_sheet.storage import files, keeping, writing
from bistand_sheet.storage.backups import BackupFile, Label
from bistand_sheet.storage.contents import new_id, replace
from bistand_sheet.storage.journal import History
from bistand_sheet.storage.place import Place
from bistand_sheet.storage.planning import Backup, Draft, Plan
from bistand_sheet.storage.reading import Reading, from_backup, last_known, read
from bistand_sheet.text.errors import FileTrouble, NotUnderstood, WrongGame
from bistand_sheet.text.messages import Command, Message, tr


class Restorer:
    """The backups of one place. `current` is its game, unless the workbook cannot be used."""

    def __init__(self, place: Place, current: Reading | None) -> None:
        self.place, self.current = place, current
        with files.reading(place.folder):
            self.history = place.journal.read()
            self.files = place.backups.newest_first("recent", "kept")
        # The journal's last game may have left the workbook. Its newest backup then gets the changes that wait.
        is_last_game = current is not None and current.game == self.history.last_game
        self.left_behind = None if is_last_game else last_known(place, self.history)

    def listed(self) -> list[Backup]:
        """Those that differ from the game as it stands, newest first. Of equal neighbours, a kept one is listed."""
        last_digest = keeping.label(self.place, self.current.contents).digest if self.current else ""
        found: list[Backup] = []
        for file, label in self._labelled():
            if label.digest != last_digest:
                found.append(_described(len(found) + 1, file, label))
            elif found and file.kind == "kept" and not found[-1].kept:
                found[-1] = _described(len(found), file, label)
            last_digest = label.digest
        return found

    def _labelled(self) -> list[tuple[BackupFile, Label]]:
        """The sound ones. Only one with no label of its own is opened."""
        found, other_game = [], None
        for file in self.files:
            try:
                label = file.label()
                if label is None or label.kind != self.place.format.kind or self._is_left_behind(file.path):
                    label = keeping.label(self.place, self.open(file.path).contents)
                found.append((file, label))
            except WrongGame as error:
                other_game = error
            except (OSError, FileTrouble):
                continue
        if other_game and not (found or self.current):
            raise other_game
        return found

    def _is_left_behind(self, path: Path) -> bool:
        return self.left_behind is not None and self.left_behind.version.data == path.read_bytes()

    def open(self, path: Path) -> Reading:
        with files.reading(path):
            found = from_backup(self.place, path, self.history)
            if not self._is_left_behind(path):
                found = Reading(found.version, found.file_game, [], found.version.contents, self.history)
        return found

    def choose(self, number: int) -> tuple[Backup, Reading]:
        found, place = self.listed(), self.place
        if not found:
            raise FileTrouble(
                tr("There are no backups of {file} to restore in {folder}.", file=place.name, folder=place.folder)
            )
        if not 1 <= number <= len(found):
            cure = tr("{restore} lists all {count}.", restore=Command("restore"), count=len(found))
            raise NotUnderstood(tr("There is no backup {number}.", number=number), cure)
        return found[number - 1], self.open(found[number - 1].path)


def other_workbook(place: Place) -> tuple[Backup, Reading]:
    """The game in it, as if that were a backup."""
    found = read(place)
    backup = _described(0, BackupFile(0, "kept", place.path), keeping.label(place, found.contents))
    return backup, found


def _described(number: int, file: BackupFile, label: Label) -> Backup:
    return Backup(
        number=number,
        time=file.time,
        entries=len(label.entries),
        last_entry=label.entries[-1] if label.entries else None,
        kept=file.kind == "kept",
        path=file.path,
    )


def rebuild(place: Place, chosen: Reading, notify: writing.Notify) -> None:
    """Put the last game in the place of a file that is none, and keep that file."""
    with files.trouble(tr("Cannot restore {file}.", file=place.path)), place.lock():
        latest = last_known(place, place.journal.read()) or chosen
        if place.path.exists():
            kept = place.backups.add(place.path.read_bytes(), "damaged")
            notify(Message(tr("The file that could not be used is kept as {backup}.", backup=kept)))
        writing.put(place, latest, notify)


def plan(backup: Backup, chosen: Reading, draft: Draft[Any]) -> Plan:
    """Make a backup the game. One of another game brings its own id back."""
    now = draft.reading
    if draft.contents.digest() == chosen.contents.digest():
        return Plan("", backup)
    if chosen.game in ("", now.game):
        is_same_game = bool(chosen.game) and not _is_before_a_rematch(chosen, now.history)
        other_game = "" if is_same_game else new_id()
    else:
        other_game = chosen.game
    return Plan(f"Sikkerhetskopi {backup.time:%H:%M:%S}", backup, [replace(chosen.contents)], game=other_game)


def _is_before_a_rematch(backup: Reading, history: History) -> bool:
    """Format 1 kept the id from one game to the next, and has only this summary to show for it."""
    if not backup.version.old:
        return False
    _, since = history.missing_from(backup.game, backup.version.changes)
    return any(change.summary == "a new game" for change in since)
