"""One open game, of either kind, for every front end. It starts no thread, but two threads may share it."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any, Generic, NamedTuple

from bistand_sheet.limits import MAX_ENTRIES
from bistand_sheet.storage import files, remarks, writing
from bistand_sheet.storage.contents import Contents, new_id
from bistand_sheet.storage.draft import Draft, Effect, NewsT
from bistand_sheet.storage.journal import Change
from bistand_sheet.storage.model import ModelT
from bistand_sheet.storage.office import Office
from bistand_sheet.storage.store import Notify, Signature, Store
from bistand_sheet.storage.which_game import Found
from bistand_sheet.text import system_errors
from bistand_sheet.text.errors import FileTrouble, NewerFormat, Outdated, Refused, WhichGame, WrongGame
from bistand_sheet.text.messages import Command, Message, joined, tr, tr_n

Move = Callable[[Draft[ModelT]], object]
"""It is called under the lock, on the game as it is by then."""

NEVER = -float("inf")
QUIET_SECONDS = 0.1  # a burst of changes gets one write
RETRY_SECONDS = 3
EXCEL_RETRY_SECONDS = 60  # Excel's lock file may be stale, so it only makes the tries rare
WRITE_TRIES = 12


@dataclass(frozen=True)
class Snapshot(Generic[ModelT, NewsT]):
    """All that is true of a game just now."""

    state: ModelT | None = None
    trouble: FileTrouble | None = None  # why there is no state
    game: str = ""  # its id, if it has one yet
    revision: str = ""  # the same until the game itself changes
    effect: Effect[ModelT, NewsT] | None = None  # of the last change that was made here, if nothing has changed since
    new_rows: Collection[str] = ()  # the entries that are news, wherever they were made
    can_take_back: bool = False  # that change has changed something
    would_redo: bool = False  # it undid another, which taking it back brings again
    pending: Effect[ModelT, NewsT] | None = None  # what edits in the workbook have led to, until `acknowledge`
    warnings: Sequence[str] = ()  # what is wrong with the files
    unreadable: bool = False  # the state is from a backup and the journal
    waiting: int = 0  # changes that are not yet in the workbook
    stuck: bool = False  # the last try to write those failed
    played: datetime | None = None  # when its last move was made, unless that was just now


@dataclass
class _Seen(Generic[ModelT]):
    """What was last read, and what has been worked out from it."""

    signature: Signature
    found: Found
    model: ModelT
    warnings: Sequence[str]
    state: ModelT | None = None  # with what was typed taken over
    pending: Effect[ModelT, Any] | None = None

    @property
    def revision(self) -> str:
        return self.found.game + self.model.digest


class _LastChange(NamedTuple):
    revision: str  # that it led to
    draft: Draft[Any]
    effect: Effect[Any, Any]


class OpenGame(Generic[ModelT, NewsT]):
    """A game in a file that need not be there yet. A change ends in the journal, and `write` or `step` lands it.

    `notify` is told what has happened to the files. `on_screen` is for a front end that keeps the snapshot and the log
    in view: it is not told what those show, and an entry that it makes is never taken for one that was typed.
    """

    def __init__(self, path: Path, kind: type[ModelT], notify: Notify, on_screen: bool = False) -> None:
        self.store, self.kind = Store(path, kind, notify), kind
        self.path = self.store.path
        self.office = Office(self.path, self.store.folder, notify)
        self.due = False  # a change has been made since the last try to write
        self.recorded = 0  # how many have been made here
        self._notify, self._on_screen = notify, on_screen
        self._seen: _Seen[ModelT] | None = None
        self._last: _LastChange | None = None
        self._said: set[object] = set()
        self._why_stuck = ""
        self._changed_at = self._tried_at = NEVER

    # Looking

    @property
    def was_played(self) -> bool:
        """Whether there is, or has been, a game under this name."""
        return self.path.exists() or self.store.journal.path.exists()

    @property
    def snapshot(self) -> Snapshot[ModelT, NewsT]:
        """It reads the files only if they have changed."""
        try:
            seen = self._look()
        except FileTrouble as error:
            return Snapshot(trouble=error)
        last = self._last if self._last and self._last.revision == seen.revision else None
        waiting = len(seen.found.waiting)
        stuck = [remarks.cannot_write(self.path.name, waiting, self._why_stuck)] if waiting and self._why_stuck else []
        return Snapshot(
            state=seen.state or self._preview(seen).state,
            game=seen.found.game,
            revision=seen.revision,
            effect=last.effect if last else None,
            new_rows=seen.found.new_rows,
            can_take_back=bool(last and last.draft.inverse),
            would_redo=bool(last and last.draft.is_undoing),
            pending=seen.pending,
            warnings=[*seen.warnings, *stuck],
            unreadable=bool(seen.found.unreadable),
            waiting=waiting,
            played=None if last and waiting else seen.found.played,
            stuck=bool(stuck),
        )

    def preview(self) -> Effect[ModelT, NewsT]:
        """What a sync would answer now, or else a `FileTrouble`."""
        return self._preview(self._read())

    def state(self) -> ModelT:
        return self.preview().state

    def as_file(self, found: Found | None = None) -> bytes:
        """The game as it stands, or an earlier one, as a workbook with what waits."""
        return self.store.render(found or self._read().found)[0].data

    def _look(self) -> _Seen[ModelT]:
        seen = self._seen
        # A file that is held gives no sign when it is let go.
        if seen is None or seen.signature != self.store.signature() or seen.found.unreadable:
            return self._read()
        return seen

    def _read(self) -> _Seen[ModelT]:
        try:
            return self._read_now()
        except WhichGame as question:
            try:
                with self.store.lock():  # another process may have been in the middle of a write
                    return self._read_now()
            except OSError:
                raise question from None

    def _read_now(self) -> _Seen[ModelT]:
        earlier, signature = self._seen, self.store.signature()
        found = self.store.read()
        model = self.kind.of(found.contents, earlier.model if earlier else None)
        seen = self._seen = _Seen(signature, found, model, remarks.warnings(self.store, found))
        if earlier is None or earlier.signature != signature:
            self._changed_at = time.monotonic()
        if not found.waiting:
            self._why_stuck = ""
        for notice in remarks.events(self.path.name, found):
            self._say_once(self._notify, (found.version.checksum, notice), notice)
        for warning in seen.warnings:
            self._say_once(self._warn, warning, warning)
        return seen

    def _preview(self, seen: _Seen[ModelT]) -> Effect[ModelT, NewsT]:
        pending = seen.pending = Draft(seen.found, seen.model).settled(is_preview=True)
        seen.state = pending.state
        return pending

    def _warn(self, notice: str) -> None:
        if not self._on_screen:
            self._notify(notice)

    def _say_once(self, say: Notify, key: object, notice: str) -> None:
        if key not in self._said:
            self._said.add(key)
            say(notice)

    # Changing

    def apply(self, move: Move[ModelT], expect: str | None = None) -> Effect[ModelT, NewsT]:
        """Make one change of all that the move does, wholly or not at all. `expect` is the revision that it is for."""
        self.office.save()
        if self.store.loaded is None:
            with suppress(OSError):
                self.store.workbook()  # parsed without the lock; and a file that is no game gets no folder
        with self._locked():
            seen = self._read_now()
            if expect not in (None, seen.revision):
                raise _outdated()
            draft = Draft(seen.found, seen.model, self._on_screen)
            move(draft)
            return self._record(seen, draft)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with files.trouble(tr("Cannot record the change to {file}.", file=self.path)), self.store.lock():
            yield

    def _record(self, seen: _Seen[ModelT], draft: Draft[ModelT]) -> Effect[ModelT, NewsT]:
        effect, found, game = draft.settled(), seen.found, draft.game
        if len(draft.model.lines) > MAX_ENTRIES:
            cause = tr("The log is at its limit of {limit} entries.", limit=MAX_ENTRIES)
            raise FileTrouble(cause, tr("Delete undone rows in Logg."))
        if draft.ops or found.pairs.items() - found.history.pairs.items():
            follows = game if draft.other_game else ""
            change = Change(new_id(), draft.other_game or game, draft.ops, draft.summary, follows, draft.model.is_over)
            found = replace(self._journal(found, change), contents=draft.contents)
        signature = seen.signature._replace(journal=self.store.signature().journal)  # the lock guards only the journal
        self._seen = _Seen(signature, found, draft.model, seen.warnings, effect.state)
        self._last = _LastChange(self._seen.revision, draft, effect)
        self.due, self._changed_at = True, time.monotonic()
        for notice in draft.notices:
            self._notify(notice)
        return effect

    def _journal(self, found: Found, change: Change | None = None) -> Found:
        """With no change, it only notes which game the file holds."""
        found = self.store.record(found, change or Change(new_id(), found.game or new_id(), []))
        self.recorded += 1
        self.due = True
        return found

    def answer(self, put_back: bool, expect: str | None = None, quietly: bool = False) -> None:
        """Answer `WhichGame`, if that is the question. What must then be handed over is pending.

        With `expect`, it must still be the question of that revision.
        """
        self.office.save()
        if not isinstance(self.snapshot.trouble, WhichGame):
            return
        with self._locked():
            try:
                self.store.read()
            except WhichGame as question:
                if expect not in (None, question.revision):
                    raise _outdated() from None
                found = self.store.read(put_back)
                self._journal(found)
                for notice in [] if quietly else remarks.answered(self.path.name, found):
                    self._notify(notice)

    def take_back(self, draft: Draft[ModelT]) -> None:
        """The move that undoes the change of `snapshot.effect`."""
        if not (self._last and self._seen and self._last.revision == self._seen.revision):
            raise _outdated()
        draft.take_back(self._last.draft)

    def acknowledge(self, expect: str | None = None) -> Effect[ModelT, NewsT]:
        """The banker has seen what is pending: take over what was typed, and note it as handed over."""
        last = self._last
        effect = self.apply(lambda draft: None, expect)
        self._last = last
        return effect

    def create(self, contents: Contents) -> bool:
        """Write a new game. False if there is a file already."""
        return writing.create(self.store, contents)

    def start(self, contents: Contents, force: bool = False) -> None:
        """Begin a new game. `force` lets it replace one, which is then kept as a backup."""
        if self.create(contents):
            return
        if not force:
            cause = tr_n(
                "{file} holds a game already, with {count} entry.",
                "{file} holds a game already, with {count} entries.",
                count=len(self._read().model.lines),
                file=self.path.name,
            )
            forced = self.kind.command("new", "--force")
            cure = tr("{force} replaces it and keeps a backup; --file names another workbook.", force=forced)
            raise Refused(cause, cure)
        self.answer(put_back=False, quietly=True)
        self.rematch(lambda last_game: contents, for_the_league=False)

    def rematch(
        self, next_game: Callable[[ModelT], Contents], expect: str | None = None, for_the_league: bool = True
    ) -> Effect[ModelT, NewsT]:
        """Begin the game that is made from this one. For `report *.xlsx`, a played one is also left beside it."""

        def move(draft: Draft[ModelT]) -> None:
            contents = next_game(draft.model)
            copy = writing.leave_copy(self.store, draft.found) if for_the_league and draft.model.lines else None
            draft.start(contents, copy)

        effect = self.apply(move, expect)
        self._warn(Message(tr("The old game is kept."), tr("{restore} lists it.", restore=Command("restore"))))
        return effect

    def usable(self) -> Found | None:
        """The game, unless the workbook is missing, damaged or in question."""
        try:
            return self._read().found
        except (NewerFormat, WrongGame):
            raise
        except FileTrouble:
            return None

    def put_in(self, data: bytes) -> None:
        """Make a workbook from elsewhere the file, as it is. The game that was there is kept."""
        old = self.usable()
        with self._locked():
            if old:
                self.store.keep_version(old)
            files.write_whole(self.path, data)
            self._journal(self.store.read(put_back=False))
        self._last = None

    # Writing

    def write(self, always: bool = False) -> int:
        """Bring the workbook up to date if that can be done now. Returns how many changes still wait.

        With `always` it is written also when none do, and a failure to do that is a `FileTrouble`.
        """
        self.due = False
        try:
            why = self._land(always)
        except FileTrouble as error:
            cause = joined([tr("Your changes are safe in the journal."), error.message.cause])
            self._say_once(self._warn, str(error), Message(cause, *error.message.cures))
            self._tried_at = time.monotonic()
            return len(self._seen.found.waiting) if self._seen else 0
        except OSError as error:
            holder = self.office.holder() if isinstance(error, PermissionError) else None
            why = tr("It is open in {program}.", program=holder) if holder else system_errors.explained(error).cause
        except Exception as error:  # the changes are safe in the journal, whatever it was
            why = system_errors.unexpected(error)
        self._why_stuck, self._tried_at = why, time.monotonic() if why else NEVER
        if not why:
            return 0
        waiting = self._seen.found.waiting if self._seen else []
        if always and not waiting:
            cause = joined([tr("{file} cannot be written.", file=self.path.name), why])
            raise FileTrouble(cause, tr("Mend that, and try again."))
        if waiting:
            self._say_once(self._warn, (why, waiting[0].id), remarks.cannot_write(self.path.name, len(waiting), why))
        return len(waiting)

    def _land(self, always: bool) -> str:
        """Returns why the changes still wait, if they do."""
        seen = self._look()
        for _ in range(WRITE_TRIES):
            found = seen.found
            if not (found.waiting or always):
                return ""
            pauses = () if self.office.holder() else writing.RETRY_PAUSES
            have_waited = self._why_stuck or len(found.waiting) > self.recorded  # first, as a reader may clear it
            if writing.write(self.store, found, seen.model, pauses):
                if have_waited and found.is_known and found.moves:
                    summaries = remarks.summaries(found.moves)
                    self._warn(Message(tr("Now in {file}: {changes}.", file=self.path.name, changes=summaries)))
                self.office.reload()
                return ""
            seen = self._read()
        return tr("Another program keeps saving it.")

    def step(self) -> None:
        """Notice what others do to the files, and write what waits. A front end that stays open calls it often."""
        try:
            if self._is_time_to_write():
                self.office.save()
                self.write()
            else:
                self.office.catch_up()
        except Exception as error:  # the next step must still come
            self._say_once(self._notify, repr(error), system_errors.unexpected(error))

    def _is_time_to_write(self) -> bool:
        waiting, now = self.snapshot.waiting, time.monotonic()
        if self.due:
            return now - self._changed_at > QUIET_SECONDS
        # Another process that has just made a change gets the time to write it by itself.
        pause = EXCEL_RETRY_SECONDS if self.office.in_excel() else RETRY_SECONDS
        return waiting > 0 and now - self._changed_at > RETRY_SECONDS and now - self._tried_at > pause


def _outdated() -> Outdated:
    return Outdated(tr("The game had changed in the meantime, so nothing was done."), tr("Look, and try again."))
