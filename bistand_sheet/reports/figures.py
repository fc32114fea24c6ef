"""Which games a report counts, and its JSON, from which the terminal's tables and the PDFs are made too."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bistand_sheet.answers import standing
from bistand_sheet.answers.data import Data
from bistand_sheet.game.model import Bistand, BistandGame, LogEntry
from bistand_sheet.reports.blackboard import aim, figures
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.prices import CARD_PRICES
from bistand_sheet.rules.replay import Phase
from bistand_sheet.rules.setup import CATEGORIES, average
from bistand_sheet.text.errors import FileTrouble
from bistand_sheet.text.messages import joined, tr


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
    return aim(state for state in states.values() if state.entries(Action.PLAY))


def _odd_ones(by_file: Mapping[str, object]) -> list[str]:
    """The files that differ from what more than half of them have. With no such majority, all of them."""
    values = list(by_file.values())
    return [file for file, value in by_file.items() if values.count(value) <= len(values) / 2]


def _game(state: Bistand) -> Data:
    plays = state.entries(Action.PLAY)
    countries = {name: _country(state, name, plays) for name in state.ratings}
    most_helped_first = sorted(countries, key=lambda name: -countries[name]["cards"])
    numbers, tallies = standing.race(state)
    return {
        "winners": state.winners,
        "cards_without_player": sum(not play.player for play in plays),
        "unassigned": state.unassigned,
        "players": {name: _player(state, name, plays) for name, _ in standing.best_first(state)},
        "helped": {name: countries[name] for name in most_helped_first if countries[name]["cards"]},
        "averages": {name: country["average"] for name, country in countries.items()},
        "race": {"entries": numbers, "certificates": tallies},
    }


def _country(state: Bistand, name: str, plays: Sequence[LogEntry]) -> Data:
    cards = _cards([play for play in plays if play.country == name])
    start = average(state.start_ratings[name])
    return cards | {"start_average": start, "average": state.average(name), "focus_of": state.owners.get(name)}


def _player(state: Bistand, name: str, plays: Sequence[LogEntry]) -> Data:
    player = vars(state.players[name]) | _cards([play for play in plays if play.player == name])
    player["spent"] = sum(player[key] * price for key, price in CARD_PRICES.items())
    loans = [loan.value or 0 for loan in state.entries(Action.LOAN) if loan.player == name]
    repaid = sum(entry.value or 0 for entry in state.entries(Action.REPAY) if entry.player == name)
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


# Which of several workbooks count


class _Played(NamedTuple):
    id: str  # empty if the game has been played in the sheet alone
    state: Bistand

    @property
    def moves(self) -> list[tuple[object, ...]]:
        return [(entry.action, entry.player, entry.country, entry.category, entry.value) for entry in self.state.log]


def by_label(named: Iterable[Path]) -> dict[str, Path]:
    """Each file once, under its name, or its path if another has that name. Excel's lock files are passed over."""
    paths = {os.path.realpath(path): path for path in named if not path.name.startswith("~$")}.values()
    names = [path.name for path in paths]
    return {path.name if names.count(path.name) == 1 else path.as_posix(): path for path in paths}


def games_that_count(files: Mapping[str, Path], notify: Callable[[str, Path], None]) -> dict[str, Bistand]:
    """Each played game once, by its file's label. `notify` is told of each file that is left out, and why."""

    def tell(label: str, notice: str) -> None:
        notify(notice if notice.startswith(label) else joined([label, notice], ": "), files[label])

    played: dict[str, _Played] = {}
    for label, path in files.items():
        try:
            game = BistandGame(path, Bistand, partial(tell, label))
            state = game.state()
        except FileTrouble as error:
            tell(label, joined([tr("{file} is left out.", file=label), error.message]))
            continue
        if any(entry.counts and (entry.player or entry.action is Action.PLAY) for entry in state.log):
            played[label] = _Played(game.snapshot.game, state)
        else:
            tell(label, tr("{file} is left out, as nobody has played in it.", file=label))

    def lateness(label: str) -> tuple[int, int, int]:
        """A log only grows, and gets entries undone. Of two that are alike, the copy has the longer name."""
        log = played[label].state.log
        return len(log), sum(entry.undone for entry in log), -len(label)

    kept: list[str] = []
    for label in sorted(played, key=lateness, reverse=True):
        if later := next((other for other in kept if _begins(played[label], played[other])), None):
            tell(label, tr("{file} is left out, as {other} has the same game.", file=label, other=later))
        else:
            kept.append(label)
    if not kept:
        cause = tr("None of the files has a game of Bistandsspillet that has been played.")
        raise FileTrouble(cause, tr("Go to the folder that has the workbooks."))
    return {label: played[label].state for label in played if label in kept}


def _begins(one: _Played, other: _Played) -> bool:
    """Whether `one` is a copy of `other`, as it is or as it was. The id alone would merge the tables of a class."""
    same_start = one.id == other.id if one.id and other.id else one.state.start_ratings == other.state.start_ratings
    return same_start and one.moves == other.moves[: len(one.moves)]
