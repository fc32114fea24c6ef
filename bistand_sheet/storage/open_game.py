"""One open game, of either kind, for every front end. It starts no thread, but two threads may share it."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from bistand_sheet.storage import files, remarks, restoring, writing
from bistand_sheet.storage.contents import Contents, new_id, replace
from bistand_sheet.storage.format import Format, ModelT, model_of
from bistand_sheet.storage.office import Office
from bistand_sheet.storage.place import Place, Signature
from bistand_sheet.storage.planning import Backup, Draft, Plan, Planner, Started, TakenBack, from_the_sheet
from bistand_sheet.storage.reading import Reading, read
from bistand_sheet.storage.recording import record
from bistand_sheet.storage.rendering import render
from bistand_sheet.storage.writing import Notify
from bistand_sheet.text import system_errors
from bistand_sheet.text.errors import Declined, FileTrouble, NewerFormat, Outdated, Refused, WrongGame
from bistand_sheet.text.messages import Command, Message, joined, tr, tr_n

__all__ = ["Confirm", "Contents", "GameType", "ModelT", "OpenGame", "OutcomeT", "Snapshot", "StateT"]

StateT = TypeVar("StateT")
OutcomeT = TypeVar("OutcomeT")
Confirm = Callable[[Any], bool]
"""Gets a game's question, and tells whether the banker agrees. It is called without the lock."""

NEVER = -float("inf")
QUIET_SECONDS = 0.1  # a burst of changes gets one write
RETRY_SECONDS = 3
EXCEL_RETRY_SECONDS = 60  # Excel's lock file may be stale, so it only makes the tries rare
WRITE_TRIES = 12


@dataclass(frozen=True)
class GameType(Generic[ModelT, StateT, OutcomeT]):
    """All that an open game needs to know of the game that it is."""

    file: Format[ModelT]
    decide: Callable[[Draft[ModelT], Sequence[Planner[ModelT]]], OutcomeT]  # with no plans, it is a preview
    state: Callable[[OutcomeT], StateT]
    question: Callable[[Draft[ModelT]], object]  # what the banker must agree to, or None


@dataclass(frozen=True)
class Snapshot(Generic[StateT, OutcomeT]):
    """All that is true of a game just now."""

    state: StateT | None = None
    trouble: str = ""  # why there is no state
    game: str = ""  # its id, if it has one yet
    revision: str = ""  # the same until the game itself changes
    outcome: OutcomeT | None = None  # of the last change that was made here, if nothing has changed since
    can_take_back: bool = False  # that change has changed something
    would_redo: bool = False  # it undid another, which taking it back brings again
    pending: OutcomeT | None = None  # what `acknowledge` would answer: what edits in the workbook have led to
    warnings: tuple[str, ...] = ()  # what is wrong with the files
    unreadable: bool = False  # the state is from a backup and the journal
    waiting: int = 0  # changes that are not yet in the workbook
    stuck: str = ""  # why the last try to write those failed


@dataclass
class _Seen(Generic[ModelT, StateT, OutcomeT]):
    """The last reading, and what has been worked out from it."""

    signature: Signature
    reading: Reading
    model: ModelT
    warnings: Sequence[str]
    state: StateT | None = None
    pending: OutcomeT | None = None

    @property
    def revision(self) -> str:
        return self.reading.game + self.model.digest


class _LastChange(NamedTuple):
    revision: str  # that it led to
    outcome: Any
    way_back: Plan


class OpenGame(Generic[ModelT, StateT, OutcomeT]):
    """A game in a file that need not be there yet. A change ends in the journal, and `write` or `step` lands it.

    `notify` is told what has happened to the files. `warn` is told when the snapshot gets a warning, or changes get
    stuck or land at last: it is for a front end that does not keep the snapshot on a screen.
    """

    def __init__(
        self, path: Path, kind: GameType[ModelT, StateT, OutcomeT], notify: Notify, warn: Notify | None = None
    ) -> None:
        self.place = Place(path, kind.file)
        self.path = self.place.path
        self.office = Office(self.path, self.place.folder, notify)
        self.due = False  # a change has been made since the last try to write
        self.recorded = 0  # how many have been made here
        self._kind, self._notify, self._warn = kind, notify, warn or notify
        self._seen: _Seen[ModelT, StateT, OutcomeT] | None = None
        self._last: _LastChange | None = None
        self._said: set[object] = set()
        self._just_made: set[str] = set()  # changes that have not been said to wait
        self._why_stuck = ""
        self._changed_at = self._tried_at = NEVER

    # Looking

    @property
    def was_played(self) -> bool:
        """Whether there is, or has been, a game under this name."""
        return self.path.exists() or self.place.journal.path.exists()

    @property
    def snapshot(self) -> Snapshot[StateT, OutcomeT]:
        """It never waits for the lock, and reads the files only if they have changed."""
        try:
            seen = self._look()
        except FileTrouble as error:
            return Snapshot(trouble=error.message)
        last, waiting = self._last, len(seen.reading.waiting)
        if last and last.revision != seen.revision:
            last = None
        return Snapshot(
            state=self._state(seen),
            game=seen.reading.game,
            revision=seen.revision,
            outcome=last.outcome if last else None,
            can_take_back=bool(last and last.way_back.ops),
            would_redo=bool(last and not last.way_back.done.is_undone),
            pending=seen.pending,
            warnings=tuple(seen.warnings),
            unreadable=bool(seen.reading.unreadable),
            waiting=waiting,
            stuck=remarks.cannot_write(self.place, waiting, self._why_stuck) if waiting and self._why_stuck else "",
        )

    def state(self) -> StateT:
        """The game as its files have it now, or else a `FileTrouble`."""
        return self._state(self._read())

    def as_file(self) -> bytes:
        """The game as it stands, with what waits, as a workbook."""
        seen = self._read()
        new, _ = render(self.place, seen.reading, seen.model)
        return new.version.data

    def _look(self) -> _Seen[ModelT, StateT, OutcomeT]:
        seen = self._seen
        # A file that is held gives no sign when it is let go.
        if seen is None or seen.signature != self.place.signature() or seen.reading.unreadable:
            return self._read()
        return seen

    def _read(self) -> _Seen[ModelT, StateT, OutcomeT]:
        earlier, signature = self._seen, self.place.signature()
        reading = read(self.place)
        model = model_of(self._kind.file, reading.contents, earlier.model if earlier else None)
        seen = self._seen = _Seen(signature, reading, model, remarks.warnings(self.place, reading))
        if earlier is None or earlier.signature != signature:
            self._changed_at = time.monotonic()
        if not reading.waiting:
            self._why_stuck = ""
        for key, notice in remarks.events(self.place, reading):
            self._say_once(self._notify, key, notice)
        for warning in seen.warnings:
            self._say_once(self._warn, warning, warning)
        return seen

    def _state(self, seen: _Seen[ModelT, StateT, OutcomeT]) -> StateT:
        if seen.state is None:
            seen.pending = self._kind.decide(Draft(self._kind.file, seen.reading, seen.model), ())
            seen.state = self._kind.state(seen.pending)
        return seen.state

    def _say_once(self, say: Notify, key: object, notice: str) -> None:
        if key not in self._said:
            self._said.add(key)
            say(notice)

    # Changing

    def apply(
        self, planners: Sequence[Planner[ModelT]], expect: str | None = None, confirm: Confirm | None = None
    ) -> OutcomeT:
        """Make one change of these plans, wholly or not at all.

        With `expect`, the game must still be at that revision. With `confirm`, the game may ask first.
        """
        agreed = None
        while True:
            self.office.save()
            if self.place.loaded is None:
                with suppress(OSError):
                    self.place.workbook()  # parsed without the lock; and a file that is no game gets no folder
            with files.trouble(tr("Cannot record the change to {file}.", file=self.path)), self.place.lock():
                seen = self._read()
                if expect not in (None, seen.revision):
                    raise _outdated()
                draft = Draft(self._kind.file, seen.reading, seen.model)
                outcome = self._kind.decide(draft, planners)
                question = self._kind.question(draft) if confirm else None
                if confirm is None or question in (None, agreed):
                    self._record(seen, draft, outcome)
                    return outcome
            if not confirm(question):
                raise Declined
            agreed = question

    def _record(self, seen: _Seen[ModelT, StateT, OutcomeT], draft: Draft[ModelT], outcome: OutcomeT) -> None:
        reading = seen.reading
        if draft.ops:
            reading = record(self.place, draft, self._notify)
            self.recorded += 1
            self._just_made.add(reading.waiting[-1].id)
        signature = seen.signature._replace(journal=self.place.signature().journal)  # the lock guards only the journal
        after = _Seen[ModelT, StateT, OutcomeT](signature, reading, draft.model, seen.warnings)
        after.state = self._kind.state(outcome)
        way_back = Plan(
            f"Angre {draft.summary()}",
            _taking_back(draft, outcome),
            draft.inverse,
            game=(seen.reading.game or new_id()) if draft.other_game else "",
        )
        self._seen, self._last = after, _LastChange(after.revision, outcome, way_back)
        self.due, self._changed_at = True, time.monotonic()
        for notice in draft.notices:
            self._notify(notice)

    def take_back(self, expect: str | None = None, confirm: Confirm | None = None) -> OutcomeT:
        """Undo the change of `snapshot.outcome`, of whatever kind it was."""
        last = self._last
        if last is None or expect not in (None, last.revision):
            raise _outdated()
        return self.apply([lambda draft: last.way_back], last.revision, confirm)

    def acknowledge(self, expect: str | None = None) -> OutcomeT:
        """The banker has seen what is pending: take over what was typed, and note it as handed over."""
        last = self._last
        outcome = self.apply([from_the_sheet], expect)
        self._last = last
        return outcome

    def create(self, contents: Contents) -> bool:
        """Write a new game. False if there is a file already."""
        return writing.create(self.place, contents, self._notify)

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
            forced = Command(*self._kind.file.start_command.words, "--force")
            cure = tr("{force} replaces it and keeps a backup; --file names another workbook.", force=forced)
            raise Refused(cause, cure)
        self.apply([lambda draft: _new_game(contents, copy=None)])
        self._warn(_OLD_IS_KEPT)

    def rematch(self, next_game: Callable[[ModelT], Contents], expect: str | None = None) -> OutcomeT:
        """Begin the game that is made from this one. A game with entries is left as a copy beside the workbook."""

        def plan(draft: Draft[ModelT]) -> Plan:
            return _new_game(next_game(draft.model), writing.free_name(self.place) if draft.model.lines else None)

        outcome = self.apply([plan], expect)
        self._warn(_OLD_IS_KEPT)
        return outcome

    def backups(self) -> list[Backup]:
        """The earlier states that can be restored, newest first."""
        return self._restorer().listed()

    def restore(self, number: int, expect: str | None = None) -> OutcomeT:
        """Go back to one of `backups`. The game that it replaces is kept as a backup."""
        restorer = self._restorer()
        return self._bring_back(restorer, *restorer.choose(number), expect)

    def earlier_games(self) -> list[Path]:
        """The copies that new games have left beside the workbook, newest first."""
        return writing.copies(self.place)

    def reopen(self, earlier_game: Path, expect: str | None = None, leave_copy: bool = False) -> OutcomeT:
        """As `restore`, of the game in another workbook. That file stays as it is."""
        chosen = restoring.other_workbook(Place(earlier_game, self._kind.file))
        copy = writing.free_name(self.place) if leave_copy else None
        return self._bring_back(self._restorer(), *chosen, expect, copy)

    def _bring_back(
        self,
        restorer: restoring.Restorer,
        backup: Backup,
        chosen: Reading,
        expect: str | None,
        copy: Path | None = None,
    ) -> OutcomeT:
        if restorer.current is None:
            restoring.rebuild(self.place, chosen, self._notify)
            expect = None
        return self.apply([lambda draft: restoring.plan(backup, chosen, draft)._replace(copy=copy)], expect)

    def _restorer(self) -> restoring.Restorer:
        try:
            return restoring.Restorer(self.place, self._read().reading)
        except (NewerFormat, WrongGame):
            raise
        except FileTrouble:
            return restoring.Restorer(self.place, None)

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
            return len(self._seen.reading.waiting) if self._seen else 0
        except OSError as error:
            holder = self.office.holder() if isinstance(error, PermissionError) else None
            why = tr("It is open in {program}.", program=holder) if holder else system_errors.reason(error)
        except Exception as error:  # the changes are safe in the journal, whatever it was
            why = system_errors.unexpected(error)
        self._why_stuck, self._tried_at = why, time.monotonic() if why else NEVER
        if not why:
            return 0
        waiting = self._seen.reading.waiting if self._seen else []
        if always and not waiting:
            cause = joined([tr("{file} cannot be written.", file=self.path.name), why])
            raise FileTrouble(cause, tr("Mend that, and try again."))
        self._just_made.clear()
        if waiting:
            self._say_once(self._warn, (why, waiting[0].id), remarks.cannot_write(self.place, len(waiting), why))
        return len(waiting)

    def _land(self, always: bool) -> str:
        """Returns why the changes still wait, if they do."""
        seen = self._look()
        for _ in range(WRITE_TRIES):
            reading = seen.reading
            if not (reading.waiting or always):
                return ""
            pauses = () if self.office.in_use() else writing.RETRY_PAUSES
            if writing.write(self.place, reading, seen.model, pauses, self._notify):
                unremarkable = self._just_made | reading.history.written
                if late := [change for change in reading.waiting if change.id not in unremarkable]:
                    summaries = remarks.summaries(late)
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


_OLD_IS_KEPT = Message(tr("The old game is kept."), tr("{restore} lists it.", restore=Command("restore")))


def _new_game(contents: Contents, copy: Path | None) -> Plan:
    return Plan("Nytt spill", Started(copy), [replace(contents)], game=new_id(), copy=copy)


def _taking_back(draft: Draft[Any], outcome: object) -> TakenBack:
    """What it would do to take this change back."""
    done = draft.plans[-1].done if draft.plans else None
    if isinstance(done, TakenBack):
        return TakenBack(done.outcome, not done.is_undone)
    return TakenBack(outcome, is_undone=True)


def _outdated() -> Outdated:
    return Outdated(tr("The game had changed in the meantime, so nothing was done."), tr("Look, and try again."))
