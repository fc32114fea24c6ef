"""Finding out which game is in a file, and how it stands. Nothing here locks or writes.

A game is always its workbook plus the journalled changes that the workbook does not list. That one
rule covers a locked file, a crash and a stale save.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from bistand_sheet.storage import files
from bistand_sheet.storage.backups import Backups
from bistand_sheet.storage.contents import Op
from bistand_sheet.storage.journal import Change, History, Journal
from bistand_sheet.storage.saved import Earlier, Format, Saved, Snapshot, caught_up
from bistand_sheet.text.errors import FileTrouble
from bistand_sheet.text.messages import Command, Message, joined, tr, tr_n

FOLDER = ".bistand-sheet"
MOST_NAMED = 6
HAS_THE_OLD = tr("{restore} has the one that was there.", restore=Command("restore"))


class Reader:
    """A workbook with its journal and backups. `notify` is told what the user should know."""

    def __init__(self, path: Path, format: Format, notify: Callable[[str], None]) -> None:
        with files.reading(path):  # the current folder may be gone
            self.path = Path(os.path.realpath(path))
        self.name = self.path.name
        self.format = format
        self.notify = notify
        self.folder = self.path.parent / FOLDER
        self.journal = Journal(self.folder / f"{self.name}.journal")
        self.backups = Backups(self.folder / f"{self.name}.backups")
        self._saved: Saved | None = None
        self._said: set[object] = set()

    def read(self) -> Snapshot:
        """The game as it stands."""
        with files.reading(self.path):
            # The journal first: a write in between then only adds to what the workbook lists.
            history = self.journal.read()
            try:
                saved = self._load()
            except OSError as error:
                if (backup := self.last_known(history)) is None:
                    raise
                why = joined([tr("{file} cannot be read.", file=self.name), files.reason(error)])
                unseen = tr("This answer is from its newest backup and the journal: rows typed since are unseen.")
                self._say(why, Message(joined([why, unseen]), tr("Close the program that has it open.")))
                return backup._replace(unreadable=True)
            snapshot = self._identify(saved, history)
            self._report(snapshot)
        return snapshot

    def version(self) -> object:
        """Something cheap to get, that differs when the workbook or the journal has changed."""
        found = []
        for path in (self.path, self.journal.path):
            with suppress(OSError):
                facts = path.stat()
                found.append((path, facts.st_ino, facts.st_mtime_ns, facts.st_size))
        return found

    def last_known(self, history: History) -> Snapshot | None:
        """The journal's last game, by its newest sound backup."""
        return next((each for each in self.recent(history) if history.last_game in ("", each.game)), None)

    def recent(self, history: History) -> Iterator[Snapshot]:
        """The game that each sound one of the recent backups has become, newest first."""
        for backup in self.backups.newest_first("recent"):
            with suppress(OSError, FileTrouble):
                yield self.from_backup(backup.path, history)

    def from_backup(self, path: Path, history: History) -> Snapshot:
        saved = self.format.load(path.read_bytes(), path.name)
        return caught_up(saved, saved.game or history.adopted.get(saved.checksum, ""), history)

    def _load(self) -> Saved:
        data, saved = files.read_whole(self.path), self._saved
        if data is None:
            back = tr("{restore} brings back the one that was there.", restore=Command("restore"))
            raise FileTrouble(
                tr("There is no game at {file}.", file=self.path),
                tr("Check the name, or start one with {new}.", new=self.format.start_command),
                back if self.backups.newest_first() else "",
            )
        if saved is None or saved.data != data:
            saved = self._saved = self.format.load(data, self.name)
        return saved

    def _identify(self, saved: Saved, history: History) -> Snapshot:
        """A file with no id, such as the template, may be an unwritten or stale copy of the last game."""
        if saved.game or not history.marked_game:
            return caught_up(saved, saved.game, history)
        same, unwritten = caught_up(saved, history.marked_game, history), history.unwritten
        if same.game == history.last_game:
            if unwritten and unwritten.file == saved.checksum:
                return same
            last = self.last_known(history) or same
            last_mark = unwritten.mark if unwritten else None
            earlier = Earlier(history.marks, bool(unwritten), last_mark, history.idle_hours, last.contents)
            if self.format.continues(saved.contents, earlier):
                return same
        return caught_up(saved, "", history)

    # What the user should know of a file

    def _report(self, snapshot: Snapshot) -> None:
        name, last = self.name, snapshot.history.last_game
        if not last:
            self._report_renamed(snapshot.saved)
        elif not snapshot.game:
            self._say(last, Message(tr("{file} is a new game.", file=name), HAS_THE_OLD))
        elif snapshot.game != last:
            self._say(last, Message(tr("{file} now holds another game.", file=name), HAS_THE_OLD))
        if back := snapshot.put_back:
            behind = tr("{file} was saved from a window that was behind.", file=name)
            cause = joined([behind, tr("Put back: {changes}.", changes=summaries(back))])
            self._say((snapshot.saved.checksum, "back"), Message(cause))
        if (overtaken := snapshot.overtaken()) and (typed := self.format.describe(*overtaken)):
            cause = tr(
                "This was typed in {file} after its game had been replaced, and does not count: {typed}.",
                file=name,
                typed=some(typed),
            )
            self._say((snapshot.saved.checksum, "typed"), Message(cause, tr("If it should count, enter it again.")))
        for change in snapshot.waiting if snapshot.dropped else ():
            for op in snapshot.dropped:
                if any(op is own for own in change.ops):
                    self._say((change.id, op["op"]), Message(_misfit(change, op)))

    def _report_renamed(self, saved: Saved) -> None:
        """Its changes are not taken over: this file may as well be a copy that another table plays."""
        if "renamed" in self._said:
            return
        self._said.add("renamed")
        for path in self.folder.glob("*.journal"):
            with suppress(OSError, FileTrouble):
                if saved.game and not self.path.with_name(path.stem).exists():
                    history = Journal(path).read()
                    _, missing = history.missing_from(saved.game, saved.changes)
                    if waiting := [change for change in missing if change.id not in history.written]:
                        cause = tr_n(
                            "{count} change to this game waits under its old name, {old}.",
                            "{count} changes to this game wait under its old name, {old}.",
                            count=len(waiting),
                            old=path.stem,
                        )
                        self.notify(Message(cause, tr("Give the file that name back, and nothing is lost.")))

    def _say(self, key: object, notice: str) -> None:
        if key not in self._said:
            self._said.add(key)
            self.notify(notice)


def _misfit(change: Change, op: Op) -> str:
    what = change.summary
    if op["op"] == "append":
        return tr("'{change}' went last in the log, as the row that it was to go before is gone.", change=what)
    if op["op"] == "edit":
        return tr(
            "Dropped from '{change}': a change does not fit, as its row is gone or holds another entry.", change=what
        )
    return tr("Dropped from '{change}': a change does not fit, as its cell was changed in the sheet.", change=what)


def summaries(changes: Sequence[Change]) -> str:
    return some([change.summary for change in changes])


def some(words: Sequence[str]) -> str:
    more = tr("and {count} more", count=len(words) - MOST_NAMED) if len(words) > MOST_NAMED else ""
    return joined([*words[:MOST_NAMED], more], "; ")
