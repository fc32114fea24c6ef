"""The table's background work: writing the workbook, and noticing what others do to it."""

import sys
import time
from contextlib import suppress
from threading import Event, Thread
from typing import Self

from bistand_sheet.cli import answers
from bistand_sheet.cli.session import Session
from bistand_sheet.errors import GameError
from bistand_sheet.game import settling, taking_over
from bistand_sheet.game.state import State
from bistand_sheet.wording import count
from bistand_sheet.workbook.position import Position

TICK_SECONDS = 0.4
QUIET_SECONDS = 0.1  # a burst of commands gets one write
RETRY_SECONDS = 3
EXCEL_RETRY_SECONDS = 60  # Excel's lock file may be stale, so it only makes the tries rare


class Keeper:
    """Runs while it is entered, and writes what waits on the way out. `state` is the latest seen."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.store, self.game = session.main_store(), session.game()
        self.state: State | None = None
        self._poked, self._stop = Event(), Event()
        self._thread = Thread(target=self._keep, daemon=True)
        self._seen: object = None
        self._tried = -float("inf")
        self._trouble = ""

    def __enter__(self) -> Self:
        self.refresh()
        # An answer gives way to the writer at each read and write, and must not wait 5 ms each time.
        self._interval = sys.getswitchinterval()
        sys.setswitchinterval(0.0002)
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop.set()
        self._poked.set()
        self._thread.join()
        sys.setswitchinterval(self._interval)
        self.refresh()
        self._guarded(leaving=True)
        if self.state and self.state.waiting:
            waiting = count(self.state.waiting, "change")
            self.session.notify(f"Still in the journal: {waiting}. When the workbook is closed, `bistand-sheet sync`.")
        self.session.at_table = False
        self.session.say_notices()

    def poke(self) -> None:
        """A command has been run."""
        self._poked.set()

    def refresh(self) -> None:
        with suppress(GameError):
            self.state = self.game.state()

    def _keep(self) -> None:
        while True:
            self._poked.wait(TICK_SECONDS)
            self._poked.clear()
            if self._stop.wait(QUIET_SECONDS):
                return
            if not self._poked.is_set():
                self._guarded()

    def _guarded(self, leaving: bool = False) -> None:
        try:
            self._work(leaving)
            self._trouble = ""
        except GameError as error:
            if str(error) != self._trouble and self.state:
                self.session.notify(str(error))
            self._trouble = str(error)

    def _work(self, leaving: bool) -> None:
        store = self.store
        pause = EXCEL_RETRY_SECONDS if store.office.in_excel() else RETRY_SECONDS
        retry = bool(self.state and self.state.waiting) and (leaving or time.monotonic() - self._tried > pause)
        if store.due or retry:
            store.office.save()
        if (version := store.version()) != self._seen:
            self._seen = version
            self._settle()
            self.refresh()
        if store.due or retry:
            store.due = True
            self.session.write()
            self._tried = time.monotonic() if store.waiting else -float("inf")
            self.refresh()
        else:
            self.session.write()  # the other game's file, if a command has named it

    def _settle(self) -> None:
        """Say at once what an edit saved from a spreadsheet means for the players."""
        snapshot = self.store.read()
        position = Position(snapshot.contents)
        self.session.point_out(position.problems)
        if (
            taking_over.take_over(position)[0]
            or settling.transfers(settling.told(snapshot, position), settling.payouts(position))
            or settling.told_phase(position) is not position.replay.phase
        ):
            outcome = self.game.sync()
            for line in answers.transfer_lines(outcome.transfers):
                self.session.notify(f"After changes in the workbook: {line}")
            for line in answers.phase_lines(outcome.previous_phase, outcome.state):
                self.session.notify(line)
