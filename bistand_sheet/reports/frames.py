"""A game's log, index and score as DataFrames. The columns are named as in the commands' JSON."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import pandas as pd

from bistand_sheet.game.state import State
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.text import matching
from bistand_sheet.text.messages import tr

TEXT, WHOLE = "string", "Int64"  # both can be empty, which would turn a plain column of integers into floats


def _frame(columns: Mapping[str, str], rows: Iterable[Sequence[object]]) -> pd.DataFrame:
    plain = [[str(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]  # no enums
    return pd.DataFrame(plain, columns=list(columns), dtype=object).astype(columns)


def _log(state: State) -> pd.DataFrame:
    fields = {
        "action": TEXT,
        "player": TEXT,
        "country": TEXT,
        "category": TEXT,
        "value": WHOLE,
        "before": WHOLE,
        "after": WHOLE,
        "certificates": WHOLE,
        "undone": "bool",
        "note": TEXT,
        "problem": TEXT,
    }
    rows = ([entry.nr, *(getattr(entry, field) for field in fields)] for entry in state.log)
    return _frame({"entry": WHOLE} | fields, rows)


def _index(state: State) -> pd.DataFrame:
    owners = {player.focus: name for name, player in state.players.items()}
    return _frame(
        {"country": TEXT} | dict.fromkeys(CATEGORIES, WHOLE) | {"average": "Float64", "focus_of": TEXT},
        (
            [name, *(ratings[key] for key in CATEGORIES), state.average(name), owners.get(name)]
            for name, ratings in state.ratings.items()
        ),
    )


def _score(state: State) -> pd.DataFrame:
    fields = dict.fromkeys(("place", "certificates", "bonus", "points", "debt"), WHOLE)
    fields |= dict.fromkeys(("status", "focus", "city"), TEXT)
    rows = ([name, *(getattr(player, f) for f in fields)] for name, player in state.players.items())
    return _frame({"player": TEXT} | fields, rows).sort_values("place", kind="stable", ignore_index=True)


TABLES: dict[str, Callable[[State], pd.DataFrame]] = {"log": _log, "index": _index, "score": _score}


def table_name(what: str) -> str:
    return matching.match(what, TABLES, tr("There is no table '{text}'.", text=what))


def to_frame(state: State, what: str = "log") -> pd.DataFrame:
    """The table that `export --what` writes: "log", "index" or "score". Names are as typed, with no CSV guard."""
    return TABLES[table_name(what)](state)
