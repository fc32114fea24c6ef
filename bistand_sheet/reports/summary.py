"""A report in the terminal's words: headings, tables and paragraphs, for the command to draw."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bistand_sheet.answers import race
from bistand_sheet.reports.blackboard import QUESTION, no_help, percent, verdict
from bistand_sheet.reports.need import Data
from bistand_sheet.rules.prices import CARD_PRICES
from bistand_sheet.rules.replay import Phase
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.text.messages import all_of, spaced, tr, tr_n, two_decimals

PHASES = {Phase.PLAYING: tr("playing"), Phase.ENDPHASE: tr("end phase"), Phase.OVER: tr("over")}
KINDS = [f"{title[:3]}." for title in CATEGORIES.values()]
NEED_AND_CARDS = (tr("Start need"), tr("To great need"), tr("Cards"), "")
BAR = 20  # the longest, in characters
MOST_STARS = 5


class Section(NamedTuple):
    """Columns are set to the right, but for those in `left`."""

    title: str
    headers: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()
    lines: Sequence[str] = ()
    left: Sequence[int] = (0,)


def sections(report: Data) -> list[Section]:
    games = report["games"]
    return list(_comparison(report) if len(games) > 1 else _game(games[0]))


def _decimals(number: float | None, times: int = 1) -> str:
    """A half goes up, as in the PDF."""
    return two_decimals(None if number is None else int(number * times * 100 + 0.5) / 100)


def _rates(player: Data) -> tuple[str, str]:
    return _decimals(player["per_card"]), _decimals(player["per_dollar"], 1000)


def _bar(number: int, most: int) -> str:
    return "█" * -(-number * BAR // max(most, BAR))


def _need_and_cards(row: Data, most: int) -> tuple[object, ...]:
    return _decimals(row["need"]), row["well_aimed"], row["cards"], _bar(row["cards"], most)


def _game(game: Data) -> Iterator[Section]:
    if game["players"]:
        yield _cards(game)
        yield _loans(game)
    if len(game["race"]["entries"]) > 1:
        yield _race(game["race"]["entries"], game["race"]["certificates"])
    if game["cards"]:
        yield _countries(game)
        yield _categories(game["need"])
    yield _verdict(game["need"])


def _cards(game: Data) -> Section:
    nobody = game["cards_without_player"]
    left_out = tr_n(
        "{count} card with no player is not counted here.",
        "{count} cards with no player are not counted here.",
        count=nobody,
    )
    return Section(
        tr("Cards played, and the certificates that they earned"),
        (tr("Player"), *KINDS, tr("Cards"), tr("Spent"), tr("Earned"), tr("Per card"), tr("Per $1000")),
        [
            (name, *(p[key] for key in CATEGORIES), p["cards"], spaced(p["spent"]), p["earned"], *_rates(p))
            for name, p in game["players"].items()
        ],
        [left_out] if nobody else [],
    )


def _loans(game: Data) -> Section:
    headers = (tr("Player"), tr("Loans"), tr("Borrowed"), tr("Surcharge"), tr("Repaid"), tr("Debt"))
    keys = ("loans", "borrowed", "surcharge", "repaid", "debt")
    rows = [(name, *(spaced(p[key]) for key in keys)) for name, p in game["players"].items() if p["loans"]]
    return Section(tr("Loans"), headers, rows, [] if rows else [tr("Nobody has borrowed.")])


def _race(entries: Sequence[int], tallies: race.Tallies) -> Section:
    numbers, held = race.stages(entries, tallies)
    most = max(tally[-1] for tally in held.values())
    return Section(
        tr("The certificate race"),
        (tr("After entry"), *map(str, numbers), ""),
        [(name, *tally, _bar(tally[-1], most)) for name, tally in held.items()],
        [race.story(entries, tallies)],
        left=(0, len(numbers) + 1),
    )


def _countries(game: Data) -> Section:
    def cell(category: Data) -> str:
        cards = category["cards"]
        stars = "*" * cards if cards <= MOST_STARS else f"*x{cards}"
        return "" if category["need"] is None else f"{category['need']:2.0f} {stars}"

    rows = [
        (name, *map(cell, c["categories"].values()), c["cards"], *map(_decimals, (c["need"], game["averages"][name])))
        for name, c in game["need"]["countries"].items()
    ]
    return Section(
        tr("Countries, the neediest first"),
        (tr("Country"), *KINDS, tr("Cards"), tr("Start"), tr("Now")),
        rows,
        [
            tr("Each * is a card, beside the start rating. Start and Now are averages."),
            no_help(game["not_helped"]),
        ],
        left=range(len(KINDS) + 1),
    )


def _categories(need: Data) -> Section:
    most = max(category["cards"] for category in need["categories"].values())
    rows = [
        (CATEGORIES[key], spaced(CARD_PRICES[key]), *_need_and_cards(category, most))
        for key, category in need["categories"].items()
    ]
    headers = (tr("Category"), tr("Price"), *NEED_AND_CARDS)
    return Section(tr("Categories"), headers, rows, left=(0, 5))


def _verdict(need: Data) -> Section:
    return Section(QUESTION, lines=verdict(need))


def _comparison(report: Data) -> Iterator[Section]:
    games, need = report["games"], report["need"]
    yield Section(
        tr("Games"),
        (tr("File"), tr("Phase"), tr("Players"), tr("Cards"), tr("Paid"), tr("Helped"), tr("First")),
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
        left=(0, 1, 6),
    )
    if report["league"]:
        yield _league(report)
    if need["cards"]:
        most = max(country["cards"] for country in need["countries"].values())
        yield Section(
            tr("Countries, the neediest first"),
            (tr("Country"), *NEED_AND_CARDS),
            [(name, *_need_and_cards(country, most)) for name, country in need["countries"].items()],
            left=(0, 4),
        )
        yield _categories(need)
    aims = {game["file"]: game["need"] for game in games if game["cards"]}
    yield _verdict(need)._replace(
        headers=(tr("File"), tr("Cards"), tr("To great need"), tr("Share"), tr("If even")),
        rows=[
            (file, aim["cards"], aim["well_aimed"], percent(aim["share"]), percent(aim["even_share"]))
            for file, aim in aims.items()
        ],
    )


def _league(report: Data) -> Section:
    lines = [tr("Per card and per $1000 are certificates earned by cards. Only a game that is over gives a win.")]
    if merged := report["merged"]:
        lines.append(tr("The same name in several games counts as one player: {players}.", players=all_of(merged)))
    totals = (tr("Games"), tr("Wins"), tr("Points"), tr("Per game"))
    return Section(
        tr("Players"),
        (tr("Player"), *totals, tr("Cards"), tr("Per card"), tr("Per $1000")),
        [
            (name, p["games"], p["wins"], p["points"], _decimals(p["points_per_game"]), p["cards"], *_rates(p))
            for name, p in report["league"].items()
        ],
        lines,
    )
