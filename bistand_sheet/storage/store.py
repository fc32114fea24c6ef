"""The one path for every change: read, decide, journal, answer, write.

A game is always its workbook plus the journalled changes that the workbook does not list. That one
rule covers a locked file, a crash and a stale save.
"""

import errno
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

from bistand_sheet.errors import FileTrouble, Refused
from bistand_sheet.limits import MAX_ENTRIES
from bistand_sheet.storage import files
from bistand_sheet.storage.backups import Backups
from bistand_sheet.storage.contents import Contents, Op, new_id, replace
from bistand_sheet.storage.journal import Change, History, Journal
from bistand_sheet.storage.office import Office
from bistand_sheet.wording import count, listed

FOLDER = ".bistand-sheet"
RETRY_PAUSES = (0.1, 0.2, 0.4, 0.6, 0.8)  # scanners and sync clients hold a file for a second or two
WRITE_TRIES = 12


@dataclass
class Saved:
    """One version of a workbook file."""

    data: bytes
    contents: Contents
    game: str = ""
    changes: list[str] = field(default_factory=list)
    losses: list[str] = field(default_factory=list)  # what a write cannot carry over
    parsed: object = None  # left by `load` for one `render` to use, so that nothing is parsed twice
    notices: list[str] = field(default_factory=list)


class Format(Protocol):
    """How one game's contents go to and from a file."""

    @property
    def start_command(self) -> str: ...

    def load(self, data: bytes, name: str) -> Saved: ...

    def rewrite(self, over: Saved, contents: Contents, game: str, changes: list[str]) -> tuple[bytes, list[str]]: ...

    def up_to_date(self, contents: Contents) -> tuple[Contents, list[str]]: ...

    def fingerprint(self, contents: Contents) -> str:
        """The same for any copy of one game, or empty while its set-up is unfinished."""

    def entries(self, contents: Contents) -> list[str]:
        """A few words on each entry of the log."""


class Snapshot(NamedTuple):
    saved: Saved
    game: str
    waiting: list[Change]
    contents: Contents  # with what is waiting
    history: History


@dataclass
class Draft:
    """A change that is being decided."""

    snapshot: Snapshot
    contents: Contents
    ops: list[Op] = field(default_factory=list)
    summary: str = ""

    def do(self, *ops: Op) -> None:
        self.ops += ops
        self.contents, _ = self.contents.after(ops)


def to_stderr(notice: str) -> None:
    print(notice, file=sys.stderr)


class Store:
    """A workbook with its journal, lock and backups. `notify` is told what the user should know.

    With `write_later` a change ends in the journal, and the owner calls `write` after it has answered.
    """

    def __init__(self, path: Path, format: Format, notify: Callable[[str], None], write_later: bool = False) -> None:
        self.path = Path(os.path.realpath(path))
        self.name = self.path.name
        self.format = format
        self.notify = notify
        self.folder = self.path.parent / FOLDER
        self.journal = Journal(self.folder / f"{self.name}.journal")
        self.backups = Backups(self.folder / f"{self.name}.backups")
        self.office = Office(self.path, self.folder, notify)
        self.write_later = write_later
        self.due = False  # a change has been made since the last try to write
        self.waiting = 0  # changes not yet in the workbook, as last seen
        self._saved: Saved | None = None
        self._said: set[object] = set()
        self._own: set[str] = set()  # changes made here, that have not been said to wait

    # Reading

    def read(self) -> Snapshot:
        """The game as it stands. Takes no lock and writes nothing."""
        with files.trouble(f"read {self.path}"):
            # The journal first: a write in between then only adds to what the workbook lists.
            history = self.journal.read()
            try:
                saved = self._load()
            except OSError as error:
                backup = self.last_written(history)
                if backup is None:
                    raise
                why = f"{self.name} cannot be read ({files.reason(error)})"
                self._say(why, f"{why}. This answer is from its newest backup and the journal.")
                return backup
        snapshot, dropped = _catch_up(saved, self._game_of(saved, history), history)
        self._report(snapshot, dropped)
        return snapshot

    def version(self) -> object:
        """Something cheap to get, that differs when the workbook or the journal has changed."""
        found = []
        for path in (self.path, self.journal.path):
            with suppress(OSError):
                facts = path.stat()
                found.append((path, facts.st_ino, facts.st_mtime_ns, facts.st_size))
        return found

    def last_written(self, history: History) -> Snapshot | None:
        """The game by its newest sound backup and the journal."""
        for backup in self.backups.newest_first("recent"):
            with suppress(OSError, FileTrouble):
                saved = self.format.load(backup.path.read_bytes(), self.name)
                return _catch_up(saved, saved.game, history)[0]
        return None

    def _load(self) -> Saved:
        data, saved = files.read_whole(self.path), self._saved
        if data is None:
            back = " `bistand-sheet restore` brings back the one that was there."
            raise FileTrouble(
                f"There is no game at {self.path}. Check the name, or start one with "
                f"`{self.format.start_command}`.{back if self.backups.newest_first() else ''}"
            )
        if saved is None or saved.data != data:
            saved = self._saved = self.format.load(data, self.name)
        return saved

    def _game_of(self, saved: Saved, history: History) -> str:
        """A file with no id, such as the template, may be an unwritten or stale copy of the last game."""
        last = history.last_game
        if saved.game and last not in ("", saved.game):
            self._say(last, f"{self.name} now holds another game. `bistand-sheet restore` has the one that was there.")
        if saved.game or not last:
            return saved.game
        marks = {mark for change in history.changes if change.game == last for mark in change.marks}
        if last not in history.written_games or self.format.fingerprint(saved.contents) in marks:
            return last
        self._say(last, f"{self.name} is a new game. `bistand-sheet restore` has the one that was there.")
        return ""

    def _report(self, snapshot: Snapshot, dropped: list[Op]) -> None:
        version = hash(snapshot.saved.data)
        if back := [change for change in snapshot.waiting if change.id in snapshot.history.written]:
            self._say(
                (version, "back"),
                f"{self.name} was saved from a window that was behind. Put back: {_summaries(back)}.",
            )
        for change in snapshot.waiting if dropped else ():
            if kinds := {op["op"] for op in change.ops if any(op is other for other in dropped)}:
                why = "its row is gone from the log" if "edit" in kinds else "its cell was changed in the sheet"
                self._say(change.id, f"Dropped from '{change.summary}': a change does not fit, as {why}.")

    def _say(self, key: object, notice: str) -> None:
        if key not in self._said:
            self._said.add(key)
            self.notify(notice)

    # Changing

    @contextmanager
    def change(self, always_write: bool = False) -> Iterator[Draft]:
        """Decide a change under the lock. It is in the journal when the block ends, unless that raises."""
        self.office.save()
        if self._saved is None:
            self.read()  # the slow part, without the lock; and a file that is no game gets no folder beside it
        with files.trouble(f"record the change to {self.path}"), self.lock():
            snapshot = self.read()
            draft = Draft(snapshot, snapshot.contents)
            yield draft
            self._record(draft)
        self.waiting, self.due = len(snapshot.waiting) + bool(draft.ops), True
        if always_write or not self.write_later:
            self.write(always_write)

    def _record(self, draft: Draft) -> None:
        snapshot = draft.snapshot
        if not draft.ops:
            return
        if draft.contents.used_rows > MAX_ENTRIES and len(self.format.entries(draft.contents)) > MAX_ENTRIES:
            raise FileTrouble(f"The log is at its limit of {MAX_ENTRIES} entries. Delete undone rows in Logg.")
        self._keep_earlier_game(snapshot.history, snapshot.game)
        if any(op["op"] == "replace" for op in draft.ops):
            self.backups.add(self._render(snapshot).data, "kept")
        marks = {self.format.fingerprint(each) for each in (snapshot.saved.contents, draft.contents)}
        change = Change(new_id(), snapshot.game or new_id(), draft.summary, draft.ops, sorted(marks - {""}))
        self.journal.add(change)
        self._own.add(change.id)

    def start(self, contents: Contents, force: bool) -> None:
        """Begin a new game. `force` lets it replace one, which is then kept as a backup."""
        if self.create(contents):
            return
        if not force:
            entries = count(len(self.format.entries(self.read().contents)), "entry", "entries")
            raise Refused(
                f"{self.name} holds a game already, with {entries}. `{self.format.start_command} --force` "
                "replaces it and keeps a backup; --file names another workbook."
            )
        with self.change() as draft:
            draft.summary = "a new game"
            draft.do(replace(contents))
        self.notify("The old game is kept: `bistand-sheet restore` lists it.")

    def create(self, contents: Contents) -> bool:
        """Write a new game. False if there is a file already."""
        if self.path.exists():
            return False
        if self.path.suffix.lower() != ".xlsx":
            raise FileTrouble(f"A game's file name must end in .xlsx. Try {self.path.stem}.xlsx.")
        if not self.path.parent.is_dir():
            raise FileTrouble(f"There is no folder {self.path.parent}. Make it, or name another place.")
        with files.trouble(f"create {self.path}"), self.lock():
            if self.path.exists():
                return False
            history = self.journal.read()
            self._keep_earlier_game(history, "")
            self.put(Snapshot(Saved(b"", contents), new_id(), [], contents, history))
            if history.last_game:
                self.notify(f"`bistand-sheet restore` has the game that was called {self.name} before.")
        return True

    def _keep_earlier_game(self, history: History, game: str) -> None:
        if history.last_game not in ("", game) and (earlier := self.last_written(history)):
            self.backups.add(self._render(earlier).data, "kept")

    # Writing

    def write(self, always: bool = False) -> int:
        """Bring the workbook up to date if that can be done now. Returns how many changes still wait."""
        self.due = False
        self.waiting = self._try_to_write(always)
        return self.waiting

    def _try_to_write(self, always: bool) -> int:
        waiting: list[Change] = []
        why = "it keeps being saved by another program"
        try:
            for _ in range(WRITE_TRIES):
                snapshot = self.read()
                waiting = snapshot.waiting
                if not (waiting or always):
                    return 0
                if self._write(snapshot):
                    return 0
        except OSError as error:
            why = "it is open in Excel" if self.office.in_excel() else files.reason(error)
            if not waiting:
                raise FileTrouble(f"{self.name} cannot be written ({why}). Mend that, and try again.") from error
        except FileTrouble as error:
            self._say(str(error), f"Your changes are safe in the journal, but: {error}")
            return self.waiting
        self._own.clear()
        self._say(
            (why, *(change.id for change in waiting[:1])),
            f"{count(len(waiting), 'change waits', 'changes wait')} in the journal, as {self.name} cannot be "
            f"written ({why}). Play on: the next command that can write, or `bistand-sheet sync`, catches up.",
        )
        return len(waiting)

    def _write(self, snapshot: Snapshot) -> bool:
        """False if the workbook is no longer the one that was read."""
        old = snapshot.saved
        if not os.access(self.path, os.W_OK):
            raise PermissionError(errno.EACCES, "It is read-only")
        new = self._render(snapshot)  # the slow part, so it is done without the lock
        late = [change for change in snapshot.waiting if change.id not in self._own]
        # A game that was replaced a while ago may have been typed in since.
        keep = old.losses or any(op["op"] == "replace" for change in late for op in change.ops)
        self.folder.mkdir(exist_ok=True)
        with files.staged(new.data, self.folder, like=self.path) as temporary:
            for pause in (*(() if self.office.in_excel() else RETRY_PAUSES), None):
                try:
                    with self.lock():
                        if files.read_whole(self.path) != old.data:
                            return False
                        self._keep_earlier_game(self.journal.read(), new.game)
                        kept = self.backups.add(old.data, "kept") if keep else None
                        self._install(temporary, new, snapshot.waiting)
                    break
                except PermissionError:
                    if pause is None:
                        raise
                    time.sleep(pause)
        for notice in new.notices:
            self.notify(notice)
        if old.losses:
            self.notify(f"{self.name} could not keep its {listed(old.losses)}. The file as it was is {kept}.")
        if landed := [change for change in late if change.id not in snapshot.history.written]:
            self.notify(f"Now in {self.name}: {_summaries(landed)}.")
        self.office.reload()
        return True

    def put(self, snapshot: Snapshot) -> None:
        """Write a game over whatever is there. The caller holds the lock."""
        new = self._render(snapshot)
        with files.staged(new.data, self.folder, like=self.path) as temporary:
            self._install(temporary, new, snapshot.waiting)

    def _render(self, snapshot: Snapshot) -> Saved:
        game = snapshot.game or new_id()
        changes = snapshot.saved.changes + [change.id for change in snapshot.waiting]
        contents, upgraded = self.format.up_to_date(snapshot.contents)
        contents = contents.laid_out(salt=new_id())
        data, drawn = self.format.rewrite(snapshot.saved, contents, game, changes)
        return Saved(data, contents, game, changes, notices=upgraded + drawn)

    def as_file(self) -> bytes:
        """The game as it stands, with what waits, as a workbook."""
        return self._render(self.read()).data

    def _install(self, temporary: Path, new: Saved, changes: list[Change]) -> None:
        temporary.replace(self.path)
        self._saved = new
        files.sync_folder(self.path.parent)
        # The game is safe by now, so a full disk must not turn this into a failure.
        with suppress(OSError):
            self.journal.note_written(new.game, [change.id for change in changes])
            self.backups.add(new.data, "recent")
            files.remove_leftovers(self.folder)

    def lock(self) -> AbstractContextManager[None]:
        return files.locked(self.folder / f"{self.name}.lock")


def _catch_up(saved: Saved, game: str, history: History) -> tuple[Snapshot, list[Op]]:
    held = set(saved.changes)
    waiting = [change for change in history.changes if change.game == game and change.id not in held]
    contents, dropped = saved.contents.after(op for change in waiting for op in change.ops)
    return Snapshot(saved, game, waiting, contents, history), dropped


def _summaries(changes: list[Change], most: int = 6) -> str:
    more = f"; and {len(changes) - most} more" if len(changes) > most else ""
    return "; ".join(change.summary for change in changes[:most]) + more
