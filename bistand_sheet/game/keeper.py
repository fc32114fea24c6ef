"""The background work of a front end that stays open: writing the workbook, and noticing what others do to it."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from typing import Self

from bistand_sheet.game.live import LiveGame
from bistand_sheet.game.state import Outcome, State
from bistand_sheet.text.errors import GameError
from bistand_sheet.text.messages import Command, Message, tr, tr_n

NEVER = -float("inf")
TICK_SECONDS = 0.3
QUIET_SECONDS = 0.1  # a burst of changes gets one write
RETRY_SECONDS = 3
EXCEL_RETRY_SECONDS = 60  # Excel's lock file may be stale, so it only makes the tries rare


class Keeper:
    """Runs while it is entered, and writes what waits on the way out.

    `state` is the latest seen, and `trouble` why there is no later one. `announce` gets the outcome of each edit
    that is saved from a spreadsheet. It and `notify` are called from the keeper's own thread.
    """

    def __init__(self, game: LiveGame, notify: Callable[[str], None], announce: Callable[[Outcome], None]) -> None:
        self.game, self._notify, self._announce = game, notify, announce
        self.state: State | None = None
        self.trouble = ""
        self._poked, self._stop = Event(), Event()
        self._thread = Thread(target=self._keep, daemon=True)
        self._seen: object = None
        self._held = False  # a file that is held gives no sign when it is let go
        self._tried = self._changed = NEVER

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
        if self.state and (waiting := self.state.waiting):
            still = tr_n(
                "{count} change is still in the journal.", "{count} changes are still in the journal.", count=waiting
            )
            self._notify(Message(still, tr("When the workbook is closed, use {sync}.", sync=Command("sync"))))

    @property
    def stuck(self) -> bool:
        """Whether the last try to write left changes waiting, as they do for a moment after any change."""
        return self._tried > NEVER and bool(self.state and self.state.waiting)

    def poke(self) -> None:
        """A change may have been made."""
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
            self.trouble = ""
        except GameError as error:
            if error.message != self.trouble and self.state:
                self._notify(error.message)
            self.trouble = error.message

    def _work(self, leaving: bool) -> None:
        game = self.game
        self._look()
        if game.due or (self.state and self.state.waiting and (leaving or self._time_to_try())):
            game.fetch_edits()
            self._look()
            self._tried = time.monotonic() if game.write() else NEVER
            self.refresh()
        elif not leaving:
            game.refresh_window()

    def _look(self) -> None:
        version = self.game.version()
        if version == self._seen and not self._held:
            return
        self.state = state = self.game.state()  # first, as a held file may be let go between this read and the next
        if outcome := self.game.sync_if_edited():
            self._announce(outcome)
            self.refresh()
        self._held = state._unreadable
        if version != self._seen:
            self._seen, self._changed = version, time.monotonic()

    def _time_to_try(self) -> bool:
        """Another process that has just made a change gets the time to write it by itself."""
        now = time.monotonic()
        pause = EXCEL_RETRY_SECONDS if self.game.in_excel() else RETRY_SECONDS
        return now - self._tried > pause and now - self._changed > RETRY_SECONDS
