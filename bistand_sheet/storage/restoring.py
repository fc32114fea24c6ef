"""Listing backups and bringing one back, also when the workbook is damaged or missing."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path

from bistand_sheet.storage import files
from bistand_sheet.storage.backups import Backup, Label
from bistand_sheet.storage.contents import FORMAT, Contents, new_id, replace
from bistand_sheet.storage.journal import History
from bistand_sheet.storage.saved import Snapshot
from bistand_sheet.storage.store import Draft, Store
from bistand_sheet.text.errors import FileTrouble, NewerFormat, NotUnderstood, WrongGame
from bistand_sheet.text.messages import Command, Message, tr


@dataclass
class Choice:
    """A backup that can be restored. It is opened only when it is chosen."""

    time: datetime
    kept: bool
    path: Path
    label: Label
    open: Callable[[], Snapshot]

    @property
    def entries(self) -> list[str]:
        return self.label.entries

    @cached_property
    def snapshot(self) -> Snapshot:
        return self.open()

    @property
    def contents(self) -> Contents:
        return self.snapshot.contents


def choices(store: Store) -> list[Choice]:
    """The backups that differ from the game as it stands, newest first."""
    current = _current(store)
    with files.reading(store.folder):
        history, backups = store.journal.read(), store.backups.newest_first("recent", "kept")
    # If the workbook is not the journal's last game, the newest backup of that gets the changes that were waiting.
    latest = None if current and current.game == history.last_game else store.last_known(history)
    as_it_stands = store.label(current.contents).digest if current else ""
    found: list[Choice] = []
    other_game: WrongGame | None = None
    for backup in backups:
        try:
            choice = _choice(store, backup, history, latest)
        except WrongGame as error:
            other_game = error
            continue
        except (OSError, FileTrouble):
            continue
        if found and found[-1].label.digest == choice.label.digest:
            found[-1] = choice if choice.kept and not found[-1].kept else found[-1]
        elif found or choice.label.digest != as_it_stands:
            found.append(choice)
    if other_game and not (found or current):
        raise other_game
    return found


def _choice(store: Store, backup: Backup, history: History, latest: Snapshot | None) -> Choice:
    with_waiting = latest is not None and latest.saved.data == backup.path.read_bytes()
    opener = partial(_open, store, backup.path, history, with_waiting)
    label = backup.label()
    if label is None or label.kind != store.format.kind or with_waiting:
        label = store.label(opener().contents)
    return Choice(backup.time, backup.kind == "kept", backup.path, label, opener)


def _open(store: Store, path: Path, history: History, with_waiting: bool) -> Snapshot:
    with files.reading(path):
        found = store.from_backup(path, history)
    if not with_waiting:
        found = Snapshot(found.saved, found.origin, [], found.saved.contents, history)
    return found._replace(contents=store.format.up_to_date(found.contents)[0])


def choose(store: Store, number: int) -> Choice:
    """Backup `number`. If the workbook cannot be used, the last game is put in its place, for `put_back` to change."""
    found = choices(store)
    if not found:
        raise FileTrouble(
            tr("There are no backups of {file} to restore in {folder}.", file=store.name, folder=store.folder)
        )
    if not 1 <= number <= len(found):
        cure = tr("{restore} lists all {count}.", restore=Command("restore"), count=len(found))
        raise NotUnderstood(tr("There is no backup {number}.", number=number), cure)
    choice = found[number - 1]
    chosen = choice.snapshot  # now, before another backup can rotate it away
    if _current(store) is None:
        _rebuild(store, chosen)
    return choice


def put_back(draft: Draft, choice: Choice) -> bool:
    """Make a backup the game. Returns whether it is an earlier state of the same game."""
    backup, now = choice.snapshot, draft.snapshot
    same = bool(backup.game) and backup.game == now.game
    if same and backup.saved.contents.format < FORMAT:
        same = not _is_before_a_rematch(backup, now.history)
    if not draft.contents.same_game_as(backup.contents):
        draft.summary = f"Sikkerhetskopi {choice.time:%H:%M:%S}"
        if not same:
            draft.game = backup.game if backup.game not in ("", now.game) else new_id()
        draft.do(replace(backup.contents))
    return same


def _is_before_a_rematch(backup: Snapshot, history: History) -> bool:
    """Format 1 kept the id from one game to the next, and has only this summary to show for it."""
    _, since = history.missing_from(backup.game, backup.saved.changes)
    return any(change.summary == "a new game" for change in since)


def _rebuild(store: Store, chosen: Snapshot) -> None:
    """Put the last game in place of a file that is none, and keep that file."""
    with files.trouble(tr("Cannot restore {file}.", file=store.path)), store.lock():
        history = store.journal.read()
        latest = store.last_known(history) or chosen
        if store.path.exists():
            kept = store.backups.add(store.path.read_bytes(), "damaged")
            store.notify(Message(tr("The file that could not be used is kept as {backup}.", backup=kept)))
        store.put(latest)


def _current(store: Store) -> Snapshot | None:
    try:
        return store.read()
    except (NewerFormat, WrongGame):
        raise
    except FileTrouble:
        return None
