"""The one path for every change: read, decide, journal, answer, write."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from bistand_sheet.limits import MAX_ENTRIES
from bistand_sheet.storage import files
from bistand_sheet.storage.contents import Contents, Op, new_id, replace
from bistand_sheet.storage.journal import Change
from bistand_sheet.storage.saved import Format, Saved, Snapshot
from bistand_sheet.storage.writing import Writer
from bistand_sheet.text.errors import FileTrouble, Refused
from bistand_sheet.text.messages import Command, Message, tr, tr_n

__all__ = ["Draft", "Format", "Saved", "Snapshot", "Store", "to_stderr"]


@dataclass
class Draft:
    """A change that is being decided."""

    snapshot: Snapshot
    contents: Contents
    ops: list[Op] = field(default_factory=list)
    summary: str = ""
    game: str = ""  # the id of another game, if the change puts one in the place of this

    def do(self, *ops: Op) -> None:
        for op in ops:
            self.ops.append(self.contents.stamped(op))
            self.contents, _ = self.contents.after([op])


def to_stderr(notice: str) -> None:
    print(notice, file=sys.stderr)


class Store(Writer):
    """A game's workbook, to read (`Reader`), to change, and to write (`Writer`). Two threads may share one.

    With `write_later` a change ends in the journal, and the owner calls `write` after it has answered.
    """

    def __init__(self, path: Path, format: Format, notify: Callable[[str], None], write_later: bool = False) -> None:
        super().__init__(path, format, notify)
        self.write_later = write_later
        self.recorded = 0  # changes that have been journalled here

    @contextmanager
    def change(self, always_write: bool = False) -> Iterator[Draft]:
        """Decide a change under the lock. It is in the journal when the block ends, unless that raises."""
        self.office.save()
        if self._saved is None:
            self.read()  # the slow part, without the lock; and a file that is no game gets no folder beside it
        with files.trouble(tr("Cannot record the change to {file}.", file=self.path)), self.lock():
            snapshot = self.read()
            draft = Draft(snapshot, snapshot.contents)
            yield draft
            if draft.ops:
                self._record(draft)
            self.waiting, self.due = len(snapshot.waiting) + bool(draft.ops), True
        if always_write or not self.write_later:
            self.write(always_write)

    def _record(self, draft: Draft) -> None:
        snapshot = draft.snapshot
        if draft.contents.used_rows > MAX_ENTRIES and len(self.format.entries(draft.contents)) > MAX_ENTRIES:
            cause = tr("The log is at its limit of {limit} entries.", limit=MAX_ENTRIES)
            raise FileTrouble(cause, tr("Delete undone rows in Logg."))
        game = snapshot.game or new_id()
        follows = game if draft.game not in ("", game) else ""
        change = Change(new_id(), draft.game or game, draft.summary, draft.ops, follows)
        with suppress(OSError):  # the change may wait for long, and means nothing without the file that it was made to
            self._back_up_found(snapshot.saved)
        self._keep_earlier_game(snapshot.history, snapshot.game)
        if change.replaces:
            self._keep(snapshot)
        self.journal.add(change, self._seen(snapshot, game))
        self.recorded += 1
        self._own.add(change.id)

    def start(self, contents: Contents, force: bool) -> None:
        """Begin a new game. `force` lets it replace one, which is then kept as a backup."""
        if self.create(contents):
            return
        if not force:
            raise Refused(
                tr_n(
                    "{file} holds a game already, with {count} entry.",
                    "{file} holds a game already, with {count} entries.",
                    count=len(self.format.entries(self.read().contents)),
                    file=self.name,
                ),
                tr(
                    "{force} replaces it and keeps a backup; --file names another workbook.",
                    force=Command(*self.format.start_command.words, "--force"),
                ),
            )
        with self.change() as draft:
            draft.summary, draft.game = "Nytt spill", new_id()
            draft.do(replace(contents))
        self.notify(Message(tr("The old game is kept."), tr("{restore} lists it.", restore=Command("restore"))))

    def create(self, contents: Contents) -> bool:
        """Write a new game. False if there is a file already."""
        with files.trouble(tr("Cannot create {file}.", file=self.path)):
            if self.path.exists():
                return False
            if self.path.suffix.lower() != ".xlsx":
                cure = tr("Try {file}.", file=f"{self.path.stem}.xlsx")
                raise FileTrouble(tr("A game's file name must end in .xlsx."), cure)
            if not self.path.parent.is_dir():
                cure = tr("Make it, or name another place.")
                raise FileTrouble(tr("There is no folder {folder}.", folder=self.path.parent), cure)
            with self.lock():
                if self.path.exists():
                    return False
                history = self.journal.read()
                self._keep_earlier_game(history, "")
                self.put(Snapshot(Saved(b"", contents), new_id(), [], contents, history))
        if history.last_game:
            cause = tr("The game that was called {file} before is kept.", file=self.name)
            self.notify(Message(cause, tr("{restore} lists it.", restore=Command("restore"))))
        return True
