"""A game's log, index and score as CSV, JSON or a DataFrame. The columns are named as in the commands' JSON."""

import csv
import json
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bistand_sheet.answers import standing
from bistand_sheet.game.model import Bistand
from bistand_sheet.printing.printout import write_output
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.text import matching
from bistand_sheet.text.csv_guard import guarded
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import tr

if TYPE_CHECKING:
    from pandas import DataFrame

COLUMNS = {
    "log": "entry action player country category value before after certificates undone note problem",
    "index": f"country {' '.join(CATEGORIES)} average focus_of",
    "score": "player place certificates bonus points debt status focus city",
}
_TEXTS = ("action", "player", "country", "category", "note", "problem", "focus_of", "status", "focus", "city")
_TYPES = dict.fromkeys(_TEXTS, "string") | {"undone": "bool", "average": "Float64"}  # the rest are whole numbers


def table_name(what: str) -> str:
    return matching.match(what, COLUMNS, tr("There is no table '{text}'.", text=what))


def rows(state: Bistand, table: str) -> list[dict[str, Any]]:
    if table == "log":
        found = [vars(entry) | {"entry": entry.nr} for entry in state.log]
    elif table == "score":
        found = [vars(player) | {"player": name} for name, player in standing.best_first(state)]
    else:
        owners = {player.focus: name for name, player in state.players.items()}  # `state` may be the API's
        found = [
            {"country": name, **ratings, "average": state.average(name), "focus_of": owners.get(name)}
            for name, ratings in state.ratings.items()
        ]
    return [{column: row[column] for column in COLUMNS[table].split()} for row in found]


def to_frame(state: Bistand, what: str = "log") -> "DataFrame":
    """The table that `export --what` writes: "log", "index" or "score". Names are as typed, with no CSV guard."""
    from pandas import DataFrame

    table = table_name(what)
    types = {column: _TYPES.get(column, "Int64") for column in COLUMNS[table].split()}
    plain = json.loads(json.dumps(rows(state, table)))  # with no enums
    return DataFrame(plain, columns=list(types), dtype=object).astype(types)


def write_table(state: Bistand, table: str, out: Path, semicolons: bool) -> int:
    """Write CSV or JSON, as the suffix says, and return the number of rows."""
    found, text = rows(state, table), StringIO()
    if out.suffix.lower() == ".csv":
        text.write("\ufeff")  # without the mark, Excel reads UTF-8 as cp1252
        writer = csv.writer(text, delimiter=";" if semicolons else ",")
        writer.writerow(COLUMNS[table].split())
        writer.writerows([_csv_cell(value, semicolons) for value in row.values()] for row in found)
    elif semicolons:
        cure = tr("Leave it out, or give --out a name that ends in .csv.")
        raise NotUnderstood(tr("--semicolons is for a CSV."), cure)
    else:
        json.dump(found, text, ensure_ascii=False, indent=1)
    write_output(out, text.getvalue().encode(), ".csv", ".json")
    return len(found)


def _csv_cell(value: object, decimal_comma: bool) -> object:
    if isinstance(value, float):
        return f"{value:g}".replace(".", "," if decimal_comma else ".")
    return guarded(value) if isinstance(value, str) else value
