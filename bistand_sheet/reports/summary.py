"""A report in the terminal's words: headings, tables and paragraphs, for the command to draw."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bistand_sheet.reports import race
from bistand_sheet.reports.statistics import Data
from bistand_sheet.rules.replay import Phase
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.wording import count, listed, spaced

PHASES = {Phase.PLAYING: "playing", Phase.ENDPHASE: "end phase", Phase.OVER: "over"}
KINDS = [f">{title[:3]}." for title in CATEGORIES.values()]


class Section(NamedTuple):
    """A header that starts with `>` is set to the right."""

    title: str
    headers: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()
    lines: Sequence[str] = ()


def sections(report: Data) -> list[Section]:
    games = report["games"]
    return list(_comparison(report) if len(games) > 1 else _game(games[0]))


def _decimals(number: float | None, times: int = 1) -> str:
    """A half goes up, as in the PDF."""
    return "–" if number is None else f"{int(number * times * 100 + 0.5) / 100:.2f}"


def _rates(player: Data) -> tuple[str, str]:
    return _decimals(player["per_card"]), _decimals(player["per_dollar"], 1000)


def _game(game: Data) -> Iterator[Section]:
    players = game["players"].items()
    if players:
        nobody = game["cards_without_player"]
        yield Section(
            "Cards played, and the certificates that they earned",
            ("Player", *KINDS, ">Cards", ">Spent", ">Earned", ">Per card", ">Per $1000"),
            [
                (name, *(p[key] for key in CATEGORIES), p["cards"], spaced(p["spent"]), p["earned"], *_rates(p))
                for name, p in players
            ],
            [f"Not counted here: {count(nobody, 'card')} with no player."] if nobody else [],
        )
        amounts = ("borrowed", "surcharge", "repaid", "debt")
        loans = [(name, p["loans"], *(spaced(p[key]) for key in amounts)) for name, p in players if p["loans"]]
        headers = ("Player", ">Loans", *(f">{key.title()}" for key in amounts))
        yield Section("Loans", headers, loans, [] if loans else ["Nobody has borrowed."])
    none = game["not_helped"]
    yield Section(
        "Countries that got help",
        ("Country", *KINDS, ">Cards", ">Average at start", ">Now"),
        [
            (name, *(c[key] for key in CATEGORIES), c["cards"], _decimals(c["start_average"]), _decimals(c["average"]))
            for name, c in game["helped"].items()
        ],
        [f"No help: {listed(none)}." if none else "Every country got help."]
        if game["cards"]
        else ["No card has been played."],
    )
    entries, tallies = game["race"]["entries"], game["race"]["certificates"]
    if len(entries) > 1:
        lines = [*race.chart(entries, tallies), race.legend(tallies), race.story(entries, tallies)]
        yield Section("The certificate race", lines=lines)


def _comparison(report: Data) -> Iterator[Section]:
    games = report["games"]
    yield Section(
        "Games",
        ("File", "Phase", ">Players", ">Cards", ">Paid", ">Helped", "First"),
        [
            (
                game["file"],
                PHASES[game["phase"]],
                len(game["players"]),
                game["cards"],
                game["paid_out"],
                f"{len(game['helped'])}/{len(game['helped']) + len(game['not_helped'])}",
                ", ".join(game["winners"]) if len(game["race"]["entries"]) > 1 or game["phase"] is Phase.OVER else "",
            )
            for game in games
        ],
    )
    if league := report["league"]:
        yield Section(
            "Players",
            ("Player", ">Games", ">Wins", ">Points", ">Per game", ">Cards", ">Per card", ">Per $1000"),
            [
                (name, p["games"], p["wins"], p["points"], _decimals(p["points_per_game"]), p["cards"], *_rates(p))
                for name, p in league.items()
            ],
            ["Per card and per $1000 are certificates earned by cards. Only a game that is over gives a win."],
        )
