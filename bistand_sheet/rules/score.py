"""Points, the focus bonus and the winners."""

from collections.abc import Mapping
from dataclasses import dataclass

from bistand_sheet.rules.replay import Replay, Status
from bistand_sheet.rules.setup import Ratings, needs


@dataclass(frozen=True)
class Standing:
    """Where one player stands. `place` is None for a player who is out."""

    focus: str | None
    city: str | None
    certificates: int
    debt: int
    status: Status
    bonus: int
    points: int
    place: int | None


@dataclass(frozen=True)
class Score:
    players: dict[str, Standing]
    winners: tuple[str, ...]
    other_winners: tuple[str, ...]  # by the other reading of `bonus_among`, if they differ
    uncertain: bool  # certificates are unassigned, and someone still in has no count
    lowest: tuple[str, ...]  # the countries that give the bonus


def score(replay: Replay, ratings: Mapping[str, Ratings]) -> Score:
    """The score as it stands. `ratings` are those of the index, where one may have been typed over."""
    among_focus = replay.rules.bonus_among == "focus"
    lowest = _lowest(replay, ratings, among_focus)
    players = _standings(replay, lowest)
    winners, others = _winners(players), _winners(_standings(replay, _lowest(replay, ratings, not among_focus)))
    uncounted = any(a.status is not Status.OUT and not a.counted for a in replay.accounts.values())
    return Score(
        players=players,
        winners=winners,
        other_winners=() if others == winners else others,
        uncertain=uncounted and replay.unassigned > 0,
        lowest=lowest,
    )


def _winners(players: dict[str, Standing]) -> tuple[str, ...]:
    return tuple(name for name, standing in players.items() if standing.place == 1)


def _focus(replay: Replay) -> dict[str, str | None]:
    """The focus country of each player who is still in."""
    players = replay.setup.players.items()
    return {name: player.focus for name, player in players if replay.accounts[name].status is not Status.OUT}


def _lowest(replay: Replay, ratings: Mapping[str, Ratings], among_focus: bool) -> tuple[str, ...]:
    compared = _focus(replay).values() if among_focus else ratings.keys()
    sums = {country: need for country, need in needs(ratings).items() if country in compared}
    least = min(sums.values(), default=None)
    return tuple(country for country, need in sums.items() if need == least)


def _standings(replay: Replay, lowest: tuple[str, ...]) -> dict[str, Standing]:
    players, accounts, focus = replay.setup.players, replay.accounts, _focus(replay)
    bonus = {name: replay.rules.focus_bonus if country in lowest else 0 for name, country in focus.items()}
    points = {name: accounts[name].certificates + bonus[name] for name in focus}
    return {
        name: Standing(
            focus=player.focus,
            city=player.city,
            certificates=accounts[name].certificates,
            debt=accounts[name].debt,
            status=accounts[name].status,
            bonus=bonus.get(name, 0),
            points=points.get(name, 0),
            place=1 + sum(other > points[name] for other in points.values()) if name in points else None,
        )
        for name, player in players.items()
    }
