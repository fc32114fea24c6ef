"""Putting a new version in the workbook's place, so that nobody sees half of one and no other save is overwritten."""

import errno
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import count
from pathlib import Path

from bistand_sheet.storage import files
from bistand_sheet.storage.contents import Contents, new_id
from bistand_sheet.storage.model import Model, Version
from bistand_sheet.storage.store import Store
from bistand_sheet.storage.which_game import Found, identify
from bistand_sheet.text.errors import FileTrouble
from bistand_sheet.text.messages import Command, Message, tr

RETRY_PAUSES = (0.1, 0.2, 0.4, 0.6, 0.8)  # scanners and sync clients hold a file for a second or two


def write(store: Store, found: Found, known: Model, pauses: Sequence[float]) -> bool:
    """Land what waits. False if the workbook or its game is no longer the one that was read."""
    if found.unreadable:
        files.read_whole(store.path)  # raises the reason, unless it has passed
        return False
    if not os.access(store.path, os.W_OK):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))
    new, notices = store.render(found, known)
    store.folder.mkdir(exist_ok=True)

    def replace_with(temporary: Path) -> bool:
        with store.lock():
            now = replace(found, history=store.journal.read())
            if not _still_holds(store, now):
                return False
            store.keep_version(now)
            store.keep_last_game(now)
            _install(store, temporary, new, now)
        for notice in notices:
            store.notify(notice)
        return True

    with files.staged(new.data, store.folder, like=store.path) as temporary:
        for pause in pauses:
            with suppress(PermissionError):
                return replace_with(temporary)
            time.sleep(pause)
        return replace_with(temporary)


def _still_holds(store: Store, found: Found) -> bool:
    """Meanwhile another process may have saved the file, given it an id, ended its game, or taken a change back."""
    if files.read_whole(store.path) != found.version.data:
        return False
    now = identify(store.kind, found.version, found.history, store.name)
    ids = [change.id for change in found.waiting]
    return now.game == found.game and [change.id for change in now.waiting[: len(ids)]] == ids


def _install(store: Store, temporary: Path, new: Version, over: Found) -> None:
    file_game = over.file_game or new.game
    store.note_foreign_changes(over, file_game)
    # Noted first, so that the new version is known as ours after a crash.
    with store.journal.adding({"game": new.game, "writing": new.checksum, **store.findings(over, file_game)}):
        temporary.replace(store.path)
    store.loaded = new
    files.sync_folder(store.path.parent)
    with suppress(OSError):  # the game is safe by now, so a full disk must not turn this into a failure
        written = [change.id for change in over.waiting]
        store.journal.add({"game": new.game, "written": written, "seen": [new.checksum, new.game]})
        store.backups.add(new.data, "recent")
        files.remove_leftovers(store.folder)


def put(store: Store, found: Found) -> None:
    """Write a game where there is no workbook that can be used. The caller holds the lock."""
    new, _ = store.render(found)
    with files.staged(new.data, store.folder, like=store.path) as temporary:
        _install(store, temporary, new, found)


def create(store: Store, contents: Contents) -> bool:
    """Write a new game. False if there is a file already."""
    path = store.path
    with files.trouble(tr("Cannot create {file}.", file=path)):
        if path.exists():
            return False
        if path.suffix.lower() != ".xlsx":
            raise FileTrouble(tr("A game's file name must end in .xlsx."), tr("Try {file}.", file=f"{path.stem}.xlsx"))
        if not path.parent.is_dir():
            cure = tr("Make it, or name another place.")
            raise FileTrouble(tr("There is no folder {folder}.", folder=path.parent), cure)
        with store.lock():
            if path.exists():
                return False
            new = Found(Version(b"", contents), store.journal.read(), contents, new_id())
            store.keep_last_game(new)
            put(store, new)
    if new.history.last_game:
        cause = tr("The game that was called {file} before is kept.", file=store.name)
        store.notify(Message(cause, tr("{restore} lists it.", restore=Command("restore"))))
    return True


def leave_copy(store: Store, found: Found) -> Path:
    """Write the game beside the workbook, with today's date in its name."""
    stem = f"{store.path.stem}-{date.today()}"
    names = (store.path.with_stem(stem if number == 1 else f"{stem}-{number}") for number in count(1))
    path = next(name for name in names if not name.exists())
    with files.writing(path):
        files.write_whole(path, store.render(found)[0].data)
    return path
