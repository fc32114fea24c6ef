"""The banker's companion for Bistandsspillet. The names in `__all__` are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from bistand_sheet.errors import FileTrouble, GameError, NotUnderstood, Refused

if TYPE_CHECKING:
    from bistand_sheet.game import Game
    from bistand_sheet.game.state import LogEntry, Outcome, State
    from bistand_sheet.reports.frames import to_frame

__all__ = ["FileTrouble", "Game", "GameError", "LogEntry", "NotUnderstood", "Outcome", "Refused", "State", "to_frame"]

# Imported when first used, so that `--help` does not wait for openpyxl, nor `play` for pandas.
_HOMES = {
    "Game": "game",
    "LogEntry": "game.state",
    "Outcome": "game.state",
    "State": "game.state",
    "to_frame": "reports.frames",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
