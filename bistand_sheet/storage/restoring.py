"""Listing backups and bringing one back, also when the workbook is damaged or missing."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from bistand_sheet.errors import FileTrouble, NewerFormat, NotUnderstood, WrongGame
from bistand_sheet.storage import files
from bistand_sheet.storage.contents import Contents, replace
from bistand_sheet.storage.store import Draft, Snapshot, Store


class Choice(NamedTuple):
    """A backup that can be restored."""

    time: datetime
    kept: bool
    path: Path
    entries: list[str]
    contents: Contents


def choices(store: Store) -> list[Choice]:
    """The backups that differ from the game as it stands, newest first."""
    current = _current(store)
    found: list[Choice] = []
    other_game: WrongGame | None = None
    # With no workbook to go by, the newest backup gets the changes that were waiting.
    latest = None if current else store.last_written(store.journal.read())
    for backup in store.backups.newest_first("recent", "kept"):
        try:
            saved = store.format.load(backup.path.read_bytes(), store.name)
        except WrongGame as error:
            other_game = error
            continue
        except (OSError, FileTrouble):
            continue
        contents = latest.contents if latest and latest.saved.data == saved.data else saved.contents
        contents, _ = store.format.up_to_date(contents)
        choice = Choice(backup.time, backup.kind == "kept", backup.path, store.format.entries(contents), contents)
        if found and found[-1].contents.same_game_as(contents):
            found[-1] = choice if choice.kept and not found[-1].kept else found[-1]
        elif found or not (current and current.contents.same_game_as(contents)):
            found.append(choice)
    if other_game and not (found or current):
        raise other_game
    return found


def choose(store: Store, number: int) -> Choice:
    """Backup `number`. If the workbook cannot be used, the last game is put in its place, for `put_back` to change."""
    found = choices(store)
    if not found:
        raise FileTrouble(f"There are no backups of {store.name} to restore in {store.folder}.")
    if not 1 <= number <= len(found):
        raise NotUnderstood(f"There is no backup {number}. `bistand-sheet restore` lists all {len(found)}.")
    choice = found[number - 1]
    if _current(store) is None:
        _rebuild(store, choice)
    return choice


def put_back(draft: Draft, choice: Choice) -> bool:
    """Make a backup the game. Returns whether it is an earlier state of the same game."""
    same = all(draft.contents.cells.get(key) == cell for key, cell in choice.contents.cells.items() if "country" in key)
    if not draft.contents.same_game_as(choice.contents):
        draft.summary = f"restore the backup of {choice.time:%H:%M:%S}"
        draft.do(replace(choice.contents))
    return same


def restore(store: Store, number: int) -> Choice:
    choice = choose(store, number)
    with store.change() as draft:
        put_back(draft, choice)
    return choice


def _rebuild(store: Store, choice: Choice) -> None:
    """Put the last game that was written in place of a file that is none, and keep that file."""
    with files.trouble(f"restore {store.path}"), store.lock():
        history = store.journal.read()
        latest = store.last_written(history)
        if latest is None:
            saved = store.format.load(choice.path.read_bytes(), store.name)
            latest = Snapshot(saved, saved.game, [], saved.contents, history)
        if store.path.exists():
            kept = store.backups.add(store.path.read_bytes(), "damaged")
            store.notify(f"The file that could not be used is kept as {kept}.")
        store.put(latest)


def _current(store: Store) -> Snapshot | None:
    try:
        return store.read()
    except (NewerFormat, WrongGame):
        raise
    except FileTrouble:
        return None
