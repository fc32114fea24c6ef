"""What a game's log says about its players and countries, and how several games compare."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from bistand_sheet.answers import race
from bistand_sheet.game.state import State
from bistand_sheet.reports.blackboard import figures
from bistand_sheet.reports.exporting import records
from bistand_sheet.reports.frames import to_frame
from bistand_sheet.reports.need import Data, aim_of_all
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.prices import CARD_PRICES
from bistand_sheet.rules.replay import Phase
from bistand_sheet.rules.setup import CATEGORIES, average


def report(states: Mapping[str, State]) -> Data:
    """The JSON of `report`, from which the terminal's tables and the PDF are made too."""
    games = [{"file": label, **figures(state), **_game(state)} for label, state in states.items()]
    return {"games": games, "league": _league(games), "merged": _merged(games), "need": aim_of_all(states.values())}


def _game(state: State) -> Data:
    log = to_frame(state, "log")
    log = log[~log["undone"] & log["problem"].isna()]
    plays = log[log["action"] == Action.PLAY.value]
    countries = _countries(state, plays)
    entries, tallies = race.tallies(state)
    return {
        "winners": state.winners,
        "cards_without_player": int(plays["player"].isna().sum()),
        "unassigned": state.unassigned,
        "players": _by_name(_players(state, log, plays), "player"),
        "helped": _by_name(countries[countries["cards"] > 0], "country"),
        "averages": {name: state.average(name) for name in state.ratings},
        "race": {"entries": entries, "certificates": tallies},
    }


def _by_name(frame: pd.DataFrame, key: str) -> dict[str, Data]:
    return {row.pop(key): row for row in records(frame.reset_index(names=key))}


def _cards(plays: pd.DataFrame, by: str, index: "pd.Index[str]") -> pd.DataFrame:
    """The cards of each category, all of them, and the certificates that they paid."""
    counts = pd.DataFrame({key: (plays["category"] == key).astype(int) for key in CATEGORIES})
    counts = counts.assign(cards=1, earned=plays["certificates"])
    return counts.groupby(plays[by]).sum().reindex(index, fill_value=0)


def _share(part: "pd.Series[Any]", whole: "pd.Series[Any]") -> "pd.Series[float]":
    return part.astype("Float64") / whole.astype("Float64").where(whole > 0)


def _players(state: State, log: pd.DataFrame, plays: pd.DataFrame) -> pd.DataFrame:
    score = to_frame(state, "score").set_index("player")
    frame = score.join(_cards(plays, "player", score.index))
    frame["spent"] = sum(frame[key] * price for key, price in CARD_PRICES.items())
    frame["per_card"] = _share(frame["earned"], frame["cards"])
    frame["per_dollar"] = _share(frame["earned"], frame["spent"])
    loans = log[log["action"] == Action.LOAN.value].groupby("player")
    repayments = log[log["action"] == Action.REPAY.value].groupby("player")
    sums = {"loans": loans.size(), "borrowed": loans["value"].sum(), "repaid": repayments["value"].sum()}
    frame = frame.assign(**{name: column.reindex(score.index, fill_value=0) for name, column in sums.items()})
    return frame.assign(surcharge=frame["debt"] + frame["repaid"] - frame["borrowed"])


def _countries(state: State, plays: pd.DataFrame) -> pd.DataFrame:
    index = to_frame(state, "index").set_index("country")
    frame = _cards(plays, "country", index.index)
    frame["start_average"] = pd.array([average(state.start_ratings[name]) for name in index.index], dtype="Float64")
    return frame.join(index[["average", "focus_of"]]).sort_values("cards", ascending=False, kind="stable")


def _merged(games: Sequence[Data]) -> dict[str, list[str]]:
    """The names that the league takes for one player in several games, each with those games."""
    first_spellings: dict[str, str] = {}
    files: dict[str, list[str]] = {}
    for game in games:
        for name in game["players"]:
            player = first_spellings.setdefault(name.casefold(), name)
            files.setdefault(player, []).append(game["file"])
    return {player: played for player, played in files.items() if len(played) > 1}


def _league(games: Sequence[Data]) -> dict[str, Data]:
    """A name is the same player in every game, in any letter case. Only a game that is over has been won."""
    rows = [
        {
            **player,
            "player": name,
            "games": 1,
            "wins": int(game["phase"] is Phase.OVER and name in game["winners"]),
        }
        for game in games
        for name, player in game["players"].items()
    ]
    if not rows:
        return {}
    seats = pd.DataFrame(rows)
    first_spelling = seats.groupby(seats["player"].map(str.casefold))["player"].transform("first")
    frame = seats.groupby(first_spelling, sort=False)[["games", "wins", "points", "cards", "earned", "spent"]].sum()
    frame["points_per_game"] = _share(frame["points"], frame["games"])
    frame["per_card"] = _share(frame["earned"], frame["cards"])
    frame["per_dollar"] = _share(frame["earned"], frame["spent"])
    return _by_name(frame.sort_values(["wins", "points_per_game"], ascending=False), "player")
