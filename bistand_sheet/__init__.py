"""The banker's companion for Bistandsspillet. The names in `__all__` are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from bistand_sheet.text.errors import FileTrouble, GameError, NotUnderstood, Refused

if TYPE_CHECKING:
    from bistand_sheet.game.game import Game, Outcome, State
    from bistand_sheet.game.model import LogEntry
    from bistand_sheet.reports.export import to_frame
    from bistand_sheet.rules.entries import Action
    from bistand_sheet.rules.replay import Phase, Status
    from bistand_sheet.rules.score import Standing
    from bistand_sheet.storage.contents import Problem

__all__ = [
    "Action", "FileTrouble", "Game", "GameError", "LogEntry", "NotUnderstood", "Outcome", "Phase", "Problem",
    "Refused", "Standing", "State", "Status", "to_frame",
]  # fmt: skip

# Imported when first used, so that the program can take Ctrl-C while it loads.
_HOMES = {
    "Action": "rules.entries",
    "Game": "game.game",
    "LogEntry": "game.model",
    "Outcome": "game.game",
    "Phase": "rules.replay",
    "Problem": "storage.contents",
    "Standing": "rules.score",
    "State": "game.game",
    "Status": "rules.replay",
    "to_frame": "reports.export",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
