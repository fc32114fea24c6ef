"""Bringing the workbook up to date with its journal, and keeping whatever that would otherwise lose."""

import errno
import os
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from bistand_sheet.storage import files
from bistand_sheet.storage.backups import Kind, Label
from bistand_sheet.storage.contents import FORMAT, Contents, new_id
from bistand_sheet.storage.journal import Change, History, Sighting
from bistand_sheet.storage.office import Office
from bistand_sheet.storage.reading import Reader, some, summaries
from bistand_sheet.storage.saved import Format, Rewritten, Saved, Snapshot
from bistand_sheet.text.errors import FileTrouble
from bistand_sheet.text.messages import Command, Message, joined, tr, tr_n

RETRY_PAUSES = (0.1, 0.2, 0.4, 0.6, 0.8)  # scanners and sync clients hold a file for a second or two
WRITE_TRIES = 12


class Writer(Reader):
    def __init__(self, path: Path, format: Format, notify: Callable[[str], None]) -> None:
        super().__init__(path, format, notify)
        self.office = Office(self.path, self.folder, notify)
        self.due = False  # a change has been made since the last try to write
        self.waiting = 0  # changes not yet in the workbook, as last seen
        self._own: set[str] = set()  # changes made here, that have not been said to wait

    def lock(self) -> AbstractContextManager[None]:
        return files.locked(self.folder / f"{self.name}.lock")

    def write(self, always: bool = False) -> int:
        """Bring the workbook up to date if that can be done now. Returns how many changes still wait."""
        self.due = False
        self.waiting = self._try_to_write(always)
        return self.waiting

    def as_file(self) -> bytes:
        """The game as it stands, with what waits, as a workbook."""
        return self._render(self.read()).saved.data

    def put(self, snapshot: Snapshot) -> None:
        """Write a game over whatever is there. The caller holds the lock."""
        new = self._render(snapshot).saved
        with files.staged(new.data, self.folder, like=self.path) as temporary:
            self._install(temporary, new, snapshot)

    def _try_to_write(self, always: bool) -> int:
        waiting: list[Change] = []
        why: str = tr("Another program keeps saving it.")
        try:
            for _ in range(WRITE_TRIES):
                snapshot = self.read()
                waiting = snapshot.waiting
                if not (waiting or always) or self._write(snapshot):
                    return 0
        except OSError as error:
            holder = self.office.holder() if isinstance(error, PermissionError) else None
            why = tr("It is open in {program}.", program=holder) if holder else files.reason(error)
            if not waiting:
                cause = joined([tr("{file} cannot be written.", file=self.name), why])
                raise FileTrouble(cause, tr("Mend that, and try again.")) from error
        except FileTrouble as error:
            cause = joined([tr("Your changes are safe in the journal."), error.message.cause])
            self._say(str(error), Message(cause, *error.message.cures))
            return self.waiting
        self._own.clear()
        if waiting:
            cause = tr_n(
                "{count} change waits in the journal, as {file} cannot be written.",
                "{count} changes wait in the journal, as {file} cannot be written.",
                count=len(waiting),
                file=self.name,
            )
            cure = tr("The next command that can write, or {sync}, catches up.", sync=Command("sync"))
            self._say((why, waiting[0].id), Message(joined([cause, why]), tr("Play on."), cure))
        return len(waiting)

    def _write(self, snapshot: Snapshot) -> bool:
        """False if the workbook or its game is no longer the one that was read."""
        if snapshot.unreadable:
            files.read_whole(self.path)  # raises the reason, unless it has passed
            return False
        if not os.access(self.path, os.W_OK):
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))
        new = self._render(snapshot)  # the slow part, so it is done without the lock
        late = [change for change in snapshot.waiting if change.id not in self._own | snapshot.history.written]
        self.folder.mkdir(exist_ok=True)
        with files.staged(new.saved.data, self.folder, like=self.path) as temporary:
            for pause in (*(() if self.office.in_use() else RETRY_PAUSES), None):
                try:
                    with self.lock():
                        history = self.journal.read()
                        if not self._still_holds(snapshot, history):
                            return False
                        self._back_up_found(snapshot.saved)
                        self._keep_earlier_game(history, snapshot.game)
                        notices = self._keep_last_version(snapshot) + self._keep_file(snapshot, new.notices)
                        self._install(temporary, new.saved, snapshot)
                    break
                except PermissionError:
                    if pause is None:
                        raise
                    time.sleep(pause)
        if late:
            notices.append(Message(tr("Now in {file}: {changes}.", file=self.name, changes=summaries(late))))
        for notice in notices:
            self.notify(notice)
        self.office.reload()
        return True

    def _still_holds(self, snapshot: Snapshot, history: History) -> bool:
        """Meanwhile another process may have given the file an id, ended its game, or taken a change back."""
        if files.read_whole(self.path) != snapshot.saved.data:
            return False
        now = self._identify(snapshot.saved, history)
        return now.game == snapshot.game and now.waiting[: len(snapshot.waiting)] == snapshot.waiting

    def _render(self, snapshot: Snapshot) -> Rewritten:
        changes = snapshot.saved.changes + [change.id for change in snapshot.waiting]
        contents, upgraded = self.format.up_to_date(snapshot.contents)
        contents = contents.laid_out(salt=new_id())
        new = self.format.rewrite(snapshot.saved, contents, snapshot.game or new_id(), changes, self.name)
        return Rewritten(new.saved, upgraded + new.notices)

    def _install(self, temporary: Path, new: Saved, over: Snapshot) -> None:
        temporary.replace(self.path)
        self._saved = new
        files.sync_folder(self.path.parent)
        # The game is safe by now, so a full disk must not turn this into a failure.
        with suppress(OSError):
            self.journal.note_written(new.game, [change.id for change in over.waiting], self._seen(over, new.game))
            self._back_up(new, "recent")
            files.remove_leftovers(self.folder)

    def _seen(self, snapshot: Snapshot, game: str) -> Sighting | None:
        """For a file with no id. If it began a new game, that is `game`."""
        saved = snapshot.saved
        if saved.game or not saved.data:
            return None
        return Sighting(saved.checksum, snapshot.origin or game, self.format.mark(saved.contents))

    # Backups. The caller holds the lock

    def _back_up(self, saved: Saved, kind: Kind) -> Path:
        return self.backups.holding(saved.data, kind) or self.backups.add(saved.data, kind, self.label(saved.contents))

    def label(self, contents: Contents) -> Label:
        contents, _ = self.format.up_to_date(contents)
        return Label(self.format.kind, contents.digest(), self.format.entries(contents))

    def _keep(self, snapshot: Snapshot) -> Path:
        """Keep a game for good, with what waits."""
        if snapshot.waiting or not snapshot.saved.game:
            return self._back_up(self._render(snapshot).saved, "kept")
        return self._back_up(snapshot.saved, "kept")

    def _keep_earlier_game(self, history: History, game: str) -> None:
        if history.last_game not in ("", game) and (earlier := self.last_known(history)):
            self._keep(earlier)

    def _back_up_found(self, found: Saved) -> None:
        """Before a file is changed or replaced, as it may be another program's save."""
        self._back_up(found, "recent")
        if found.contents.format < FORMAT:
            self._back_up(found, "kept")

    def _keep_file(self, snapshot: Snapshot, notices: list[str]) -> list[str]:
        """Keep the file that is about to be replaced for good, if the new one lacks something of it."""
        overtaken = snapshot.overtaken()
        if not (notices or (overtaken and self.format.describe(*overtaken))):
            return []
        kept = self._back_up(snapshot.saved, "kept")
        return [*notices, Message(tr("The file as it was is kept as {backup}.", backup=kept))]

    def _keep_last_version(self, snapshot: Snapshot) -> list[str]:
        """A copy that is behind may also lack rows that were typed in another, which no journal has."""
        if not snapshot.put_back:
            return []
        versions = [each for each in self.recent(snapshot.history) if each.game == snapshot.game]
        last = next((each for each in versions if snapshot.put_back[-1].id in each.saved.changes), None)
        if last is None:
            return []
        # What the copy was made from, and no longer holds, was removed on purpose.
        origins = [each for each in versions if each.saved.is_ours and each.saved.changes == snapshot.saved.changes]
        known = [trace for each in (snapshot, *origins[-1:]) for trace in each.contents.traces()]
        if not (lacking := self.format.describe(last.contents.beyond(known), last.contents)):
            return []
        cause = tr(
            "This was in the game, but not in the {file} that was saved: {typed}.", file=self.name, typed=some(lacking)
        )
        return [Message(cause, tr("The game with it is kept as {backup}.", backup=self._keep(last)))]
