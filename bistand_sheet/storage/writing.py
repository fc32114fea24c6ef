"""Putting a new version in the workbook's place, so that nobody sees half of one and no other save is overwritten."""

import errno
import glob
import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path

from bistand_sheet.storage import files, keeping
from bistand_sheet.storage.contents import Contents, new_id
from bistand_sheet.storage.format import Replayed, Version
from bistand_sheet.storage.journal import History
from bistand_sheet.storage.place import Place
from bistand_sheet.storage.reading import Reading, adoption, identify
from bistand_sheet.storage.rendering import render
from bistand_sheet.text.errors import FileTrouble
from bistand_sheet.text.messages import Command, Message, tr

Notify = Callable[[str], None]
RETRY_PAUSES = (0.1, 0.2, 0.4, 0.6, 0.8)  # scanners and sync clients hold a file for a second or two


def write(place: Place, reading: Reading, known: Replayed, pauses: Sequence[float], notify: Notify) -> bool:
    """Land what waits. False if the workbook or its game is no longer the one that was read."""
    if reading.unreadable:
        files.read_whole(place.path)  # raises the reason, unless it has passed
        return False
    if not os.access(place.path, os.W_OK):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))
    new, model = render(place, reading, known)
    place.folder.mkdir(exist_ok=True)

    def replace_with(temporary: Path) -> bool:
        with place.lock():
            now = reading._replace(history=place.journal.read())
            if not _still_holds(place, now):
                return False
            for notice in keeping.back_up_found(place, now):
                notify(notice)
            keeping.keep_earlier_game(place, now)
            losses = keeping.keep_if_lacking(place, now, new.notices)
            _install(place, temporary, new.version, model, now)
        for notice in losses:
            notify(notice)
        return True

    with files.staged(new.version.data, place.folder, like=place.path) as temporary:
        for pause in pauses:
            with suppress(PermissionError):
                return replace_with(temporary)
            time.sleep(pause)
        return replace_with(temporary)


def _still_holds(place: Place, reading: Reading) -> bool:
    """Meanwhile another process may have saved the file, given it an id, ended its game, or taken a change back."""
    if files.read_whole(place.path) != reading.version.data:
        return False
    now = identify(place, reading.version, reading.history)
    return now.game == reading.game and now.waiting[: len(reading.waiting)] == reading.waiting


def _install(place: Place, temporary: Path, new: Version, model: Replayed, over: Reading) -> None:
    temporary.replace(place.path)
    place.loaded = new
    files.sync_folder(place.path.parent)
    # The game is safe by now, so a full disk must not turn this into a failure.
    with suppress(OSError):
        place.journal.note_written(new.game, [change.id for change in over.waiting], adoption(place, over, new.game))
        keeping.back_up(place, new, "recent", model)
        files.remove_leftovers(place.folder)


def put(place: Place, reading: Reading, notify: Notify) -> None:
    """Write a game where there is none that can be used. The caller holds the lock."""
    for notice in keeping.keep_last_version(place, _from_nothing(Contents(), reading.history)):
        notify(notice)
    new, model = render(place, reading)
    with files.staged(new.version.data, place.folder, like=place.path) as temporary:
        _install(place, temporary, new.version, model, reading)


def _from_nothing(contents: Contents, history: History) -> Reading:
    """A new game that is in no file yet."""
    return Reading(Version(b"", contents), new_id(), [], contents, history)


def create(place: Place, contents: Contents, notify: Notify) -> bool:
    """Write a new game. False if there is a file already."""
    path = place.path
    with files.trouble(tr("Cannot create {file}.", file=path)):
        if path.exists():
            return False
        if path.suffix.lower() != ".xlsx":
            raise FileTrouble(tr("A game's file name must end in .xlsx."), tr("Try {file}.", file=f"{path.stem}.xlsx"))
        if not path.parent.is_dir():
            cure = tr("Make it, or name another place.")
            raise FileTrouble(tr("There is no folder {folder}.", folder=path.parent), cure)
        with place.lock():
            if path.exists():
                return False
            new = _from_nothing(contents, place.journal.read())
            keeping.keep_earlier_game(place, new)
            put(place, new, notify)
    if new.history.last_game:
        cause = tr("The game that was called {file} before is kept.", file=place.name)
        notify(Message(cause, tr("{restore} lists it.", restore=Command("restore"))))
    return True


def free_name(place: Place) -> Path:
    """For a copy beside the workbook, with today's date."""
    stem = f"{place.path.stem}-{date.today()}"
    names = (place.path.with_stem(stem if number == 1 else f"{stem}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def copies(place: Place) -> list[Path]:
    """The files that have got a `free_name`, newest first."""
    dated = f"{glob.escape(place.path.stem)}-????-??-??*{place.path.suffix}"
    found = [path for path in place.path.parent.glob(dated) if path.is_file()]
    return sorted(found, key=lambda path: path.stat().st_mtime, reverse=True)


def write_copy(place: Place, reading: Reading, path: Path) -> None:
    copy, _ = render(place, reading)
    with files.writing(path):
        files.write_whole(path, copy.version.data)
