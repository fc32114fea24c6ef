"""The JSON of `report` and of `report --class`, from which the terminal's tables and the PDFs are made too."""

from collections.abc import Mapping, Sequence

from bistand_sheet.answers import race
from bistand_sheet.game.model import Bistand, LogEntry
from bistand_sheet.reports import export
from bistand_sheet.reports.blackboard import Data, aim, entries, figures
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.prices import CARD_PRICES
from bistand_sheet.rules.replay import Phase
from bistand_sheet.rules.setup import CATEGORIES, average


def of_games(states: Mapping[str, Bistand]) -> Data:
    """A name is the same player in every game, in any letter case."""
    games = [{"file": file, **figures(state), **_game(state)} for file, state in states.items()]
    spellings: dict[str, str] = {}
    seats: dict[str, list[Data]] = {}  # each player's games
    for game in games:
        for name, player in game["players"].items():
            has_won = game["phase"] is Phase.OVER and name in game["winners"]
            first_spelling = spellings.setdefault(name.casefold(), name)
            seats.setdefault(first_spelling, []).append(player | {"file": game["file"], "games": 1, "wins": has_won})
    league = {name: _totals(own) for name, own in seats.items()}
    ranked = sorted(league, key=lambda name: (-league[name]["wins"], -league[name]["points_per_game"]))
    return {
        "games": games,
        "league": {name: league[name] for name in ranked},
        "merged": {name: [seat["file"] for seat in own] for name, own in seats.items() if len(own) > 1},
        "need": _aim_of_all(states),
    }


def of_class(states: Mapping[str, Bistand]) -> Data:
    """Nothing in it names a player."""
    return {
        "games": [{"file": file, **figures(state)} for file, state in states.items()],
        "need": _aim_of_all(states),
        "other_world": _odd_ones({file: state.start_ratings for file, state in states.items()}),
        "other_rules": _odd_ones({file: state.rules for file, state in states.items()}),
    }


def _aim_of_all(states: Mapping[str, Bistand]) -> Data:
    return aim(state for state in states.values() if entries(state, Action.PLAY))


def _odd_ones(by_file: Mapping[str, object]) -> list[str]:
    """The files that differ from what more than half of them have. With no such majority, all of them."""
    values = list(by_file.values())
    return [file for file, value in by_file.items() if values.count(value) <= len(values) / 2]


def _game(state: Bistand) -> Data:
    plays = entries(state, Action.PLAY)
    countries = {row["country"]: _country(state, row, plays) for row in export.rows(state, "index")}
    most_helped_first = sorted(countries, key=lambda name: -countries[name]["cards"])
    numbers, tallies = race.tallies(state)
    return {
        "winners": state.winners,
        "cards_without_player": sum(not play.player for play in plays),
        "unassigned": state.unassigned,
        "players": {row["player"]: _player(state, row, plays) for row in export.rows(state, "score")},
        "helped": {name: countries[name] for name in most_helped_first if countries[name]["cards"]},
        "averages": {name: country["average"] for name, country in countries.items()},
        "race": {"entries": numbers, "certificates": tallies},
    }


def _country(state: Bistand, row: Data, plays: Sequence[LogEntry]) -> Data:
    name = row["country"]
    cards = _cards([play for play in plays if play.country == name])
    start = average(state.start_ratings[name])
    return cards | {"start_average": start, "average": row["average"], "focus_of": row["focus_of"]}


def _player(state: Bistand, row: Data, plays: Sequence[LogEntry]) -> Data:
    name = row["player"]
    player = {key: row[key] for key in row if key != "player"} | _cards([play for play in plays if play.player == name])
    player["spent"] = sum(player[key] * price for key, price in CARD_PRICES.items())
    loans = [loan.value or 0 for loan in entries(state, Action.LOAN) if loan.player == name]
    repaid = sum(entry.value or 0 for entry in entries(state, Action.REPAY) if entry.player == name)
    player |= _rates(player) | {"loans": len(loans), "borrowed": sum(loans), "repaid": repaid}
    return player | {"surcharge": player["debt"] + repaid - sum(loans)}


def _cards(plays: Sequence[LogEntry]) -> Data:
    """The cards of each category, all of them, and the certificates that they paid."""
    by_category = {key: sum(play.category == key for play in plays) for key in CATEGORIES}
    return by_category | {"cards": len(plays), "earned": sum(play.certificates for play in plays)}


def _rates(player: Data) -> Data:
    if not player["cards"]:
        return {"per_card": None, "per_dollar": None}
    return {"per_card": player["earned"] / player["cards"], "per_dollar": player["earned"] / player["spent"]}


def _totals(seats: Sequence[Data]) -> Data:
    sums = {key: sum(seat[key] for seat in seats) for key in ("games", "wins", "points", "cards", "earned", "spent")}
    return sums | {"points_per_game": sums["points"] / sums["games"]} | _rates(sums)
