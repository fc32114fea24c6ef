"""The one thread of a front end that stays open: it lets the game notice others, and write what waits."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Event, Thread, current_thread, main_thread
from typing import Any

from bistand_sheet.answers import standing
from bistand_sheet.storage.open_game import OpenGame

STEP_SECONDS = 0.1
SWITCH_SECONDS = 0.0002  # an answer gives way to the writer at each read and write, and must not wait 5 ms each time
HANG_UPS = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]


@contextmanager
def autosave(game: OpenGame[Any, Any], notify: Callable[[str], None]) -> Iterator[None]:
    """It also writes on the way out, whether that is by Ctrl-C or by a closed terminal."""
    stop = Event()

    def keep_stepping() -> None:
        while not stop.wait(STEP_SECONDS):
            game.step()

    with ExitStack() as undo:
        undo.callback(_write_what_waits, game, notify)
        undo.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(SWITCH_SECONDS)
        if current_thread() is main_thread():  # no other may take signals
            for number in HANG_UPS:
                usual = signal.signal(number, _leave)
                undo.callback(signal.signal, number, usual)
        thread = Thread(target=keep_stepping, daemon=True)
        thread.start()
        undo.callback(thread.join)
        undo.callback(stop.set)
        yield


def _leave(number: int, frame: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # a closed terminal and its shell each send one
    raise SystemExit(128 + number)


def _write_what_waits(game: OpenGame[Any, Any], notify: Callable[[str], None]) -> None:
    if not game.snapshot.waiting:
        return
    game.office.save()
    if waiting := game.write():
        notify(standing.not_written(waiting))
