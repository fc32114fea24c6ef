"""The JSON of a state and of a change. It is English in any language."""

from collections.abc import Iterable
from typing import Any

from bistand_sheet.game.model import Bistand, BistandEffect, LogEntry
from bistand_sheet.rules.replay import Phase
from bistand_sheet.storage.contents import Problem
from bistand_sheet.storage.restoring import Backup

Data = dict[str, Any]


def of_state(state: Bistand) -> Data:
    return {
        "phase": state.phase,
        "end_near": state.end_near,
        "certificates_left": state.certificates_left,
        "unassigned": state.unassigned,
        "cards_left": state.cards_left,
        "countries": {name: _of_country(state, name) for name in state.ratings},
        "players": {
            name: {"focus": p.focus, "city": p.city, "certificates": p.certificates, "debt": p.debt, "status": p.status}
            for name, p in state.players.items()
        },
        "starter": state.starter,
        "lucky": state.lucky,
        **of_file(state.waiting, state.problems),
    }


def of_file(waiting: int, problems: Iterable[Problem]) -> Data:
    return {"waiting": waiting, "problems": [problem._asdict() for problem in problems]}


def _of_country(state: Bistand, name: str) -> Data:
    return {**state.ratings[name], "average": state.average(name)}


def of_score(state: Bistand) -> Data:
    return {
        "final": state.phase is Phase.OVER,
        "winners": state.winners,
        "players": {
            name: {"certificates": p.certificates, "bonus": p.bonus, "points": p.points, "status": p.status}
            for name, p in state.players.items()
        },
        "other_winners": state.other_winners,
        "unassigned": state.unassigned,
    }


def of_entry(entry: LogEntry) -> Data:
    fields = ("action", "player", "country", "category", "value", "before", "after", "certificates")
    return {"entry": entry.nr} | {name: getattr(entry, name) for name in (*fields, "undone", "note", "problem")}


def of_backup(backup: Backup) -> Data:
    facts = {name: getattr(backup, name) for name in ("number", "entries", "last_entry", "kept")}
    return facts | {"time": backup.time.isoformat(" ", "seconds"), "file": str(backup.path)}


def of_change(effect: BistandEffect) -> Data:
    state, entry = effect.state, effect.entry
    facts = of_entry(entry) if entry else dict(effect.last.facts) or of_file(state.waiting, state.problems)
    if facts.get("country") in state.ratings:
        facts["average"] = state.average(facts["country"])
    if entry and entry.player in state.players:
        facts["debt"] = state.players[facts["player"]].debt
    return facts | {
        "phase": state.phase,
        "transfers": [{"player": player, "certificates": due} for player, due in effect.news.transfers.items()],
        "cash": [{"player": player, "dollars": due} for player, due in effect.news.cash.items()],
        "winners": state.winners,
    }
