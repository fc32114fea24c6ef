"""A report in the terminal's words: headings, tables and paragraphs, for the command to draw."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from bistand_sheet.answers import race
from bistand_sheet.reports import classroom
from bistand_sheet.reports.blackboard import QUESTION, great_need, no_help, percent, verdict
from bistand_sheet.reports.need import Data, best_aimed_first
from bistand_sheet.rules.prices import CARD_PRICES
from bistand_sheet.rules.replay import Phase
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.text.messages import all_of, bilingual, spaced, tr, tr_n

PHASES = {Phase.PLAYING: tr("playing"), Phase.ENDPHASE: tr("end phase"), Phase.OVER: tr("over")}
SHORT_CATEGORIES = [f"{title[:3]}." for title in CATEGORIES.values()]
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


def class_sections(report: Data) -> list[Section]:
    """The tables of `report --class`, the best aimed first, and each against chance."""
    games = best_aimed_first(report["games"])
    aims = [
        (
            game["file"],
            percent(game["need"]["share"]),
            _bar(round(100 * (game["need"]["share"] or 0)), 100),
            percent(game["need"]["even_share"]),
            classroom.against_chance(game["need"]),
        )
        for game in games
    ]
    figures = [(game["file"], game["cards"], len(game["not_helped"]), spaced(game["borrowed"])) for game in games]
    return [
        Section(
            QUESTION,
            (tr("Table"), tr("Share"), tr("Met a great need"), tr("By chance"), ""),
            aims,
            [great_need(report["need"]), *classroom.differences(report)],
            left=(0, 2, 4),
        ),
        Section(
            tr("For the blackboard"),
            (tr("Table"), tr("Cards played"), tr("Countries with no help"), tr("Dollars borrowed")),
            figures,
            [classroom.forgotten(report)],
        ),
    ]


def _decimals(number: float | None, times: int = 1) -> str:
    """21, 12.5 or 8.75. A half goes up, as in the PDF."""
    if number is None:
        return "–"
    rounded = int(number * times * 100 + 0.5) / 100
    digits = f"{rounded:.2f}".rstrip("0").removesuffix(".")
    return bilingual(digits, digits.replace(".", ","))


def _rates(player: Data) -> tuple[str, str]:
    return _decimals(player["per_card"]), _decimals(player["per_dollar"], 1000)


def _bar(number: int, most: int) -> str:
    """A block for each, or fewer if `most` would not fit."""
    return "█" * ceil(number * BAR / max(most, BAR))


def _most_cards_first(rows: Mapping[str, Data]) -> list[tuple[str, Data]]:
    return [(name, rows[name]) for name in sorted(rows, key=lambda name: -rows[name]["cards"])]


def _need_and_cards(row: Data, most: int) -> tuple[object, ...]:
    return _decimals(row["need"]), row["well_aimed"], row["cards"], _bar(row["cards"], most)


def _game(game: Data) -> Iterator[Section]:
    if game["players"]:
        yield _cards(game)
        yield _loans(game)
    if _has_race(game):
        yield _race(game["race"]["entries"], game["race"]["certificates"])
    if game["cards"]:
        yield _countries(game)
        yield _categories(game["need"])
    yield Section(QUESTION, lines=verdict(game["need"]))


def _has_race(game: Data) -> bool:
    return len(game["race"]["entries"]) > 1


def _cards(game: Data) -> Section:
    nobody = game["cards_without_player"]
    left_out = tr_n(
        "{count} card with no player is not counted here.",
        "{count} cards with no player are not counted here.",
        count=nobody,
    )
    return Section(
        tr("Cards played, and the certificates that they earned"),
        (tr("Player"), *SHORT_CATEGORIES, tr("Cards"), tr("Spent"), tr("Earned"), tr("Per card"), tr("Per $1000")),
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

    rows = []
    for name, country in game["need"]["countries"].items():
        start, now = _decimals(country["need"]), _decimals(game["averages"][name])
        rows.append((name, *map(cell, country["categories"].values()), country["cards"], start, now))
    return Section(
        tr("Countries, the neediest first"),
        (tr("Country"), *SHORT_CATEGORIES, tr("Cards"), tr("Start"), tr("Now")),
        rows,
        [
            tr("Each * is a card, beside the start rating. Start and Now are averages."),
            no_help(game["not_helped"]),
        ],
        left=range(len(SHORT_CATEGORIES) + 1),
    )


def _categories(need: Data) -> Section:
    most = max(category["cards"] for category in need["categories"].values())
    rows = [
        (CATEGORIES[key], spaced(CARD_PRICES[key]), *_need_and_cards(category, most))
        for key, category in _most_cards_first(need["categories"])
    ]
    headers = (tr("Category"), tr("Price"), *NEED_AND_CARDS)
    return Section(tr("Categories"), headers, rows, left=(0, 5))


def _comparison(report: Data) -> Iterator[Section]:
    need = report["need"]
    yield _games(report["games"])
    if report["league"]:
        yield _league(report)
    if need["cards"]:
        yield _countries_in_all(need)
        yield _categories(need)
    headers = (tr("File"), tr("Cards"), tr("To great need"), tr("Share"), tr("By chance"))
    aims = {game["file"]: game["need"] for game in best_aimed_first(report["games"]) if game["cards"]}
    rows = [
        (file, aim["cards"], aim["well_aimed"], percent(aim["share"]), percent(aim["even_share"]))
        for file, aim in aims.items()
    ]
    yield Section(QUESTION, headers, rows, verdict(need))


def _games(games: Sequence[Data]) -> Section:
    rows = []
    for game in games:
        helped = f"{len(game['helped'])}/{len(game['averages'])}"
        # Before anyone has a certificate, all are level and nobody leads.
        has_leader = _has_race(game) or game["phase"] is Phase.OVER
        leaders = ", ".join(game["winners"]) if has_leader else ""
        phase = PHASES[game["phase"]]
        rows.append((game["file"], phase, len(game["players"]), game["cards"], game["paid_out"], helped, leaders))
    headers = (tr("File"), tr("Phase"), tr("Players"), tr("Cards"), tr("Paid"), tr("Helped"), tr("Most points"))
    return Section(tr("Games"), headers, rows, left=(0, 1, 6))


def _countries_in_all(need: Data) -> Section:
    most = max(country["cards"] for country in need["countries"].values())
    rows = [(name, *_need_and_cards(country, most)) for name, country in _most_cards_first(need["countries"])]
    return Section(tr("Countries, the most helped first"), (tr("Country"), *NEED_AND_CARDS), rows, left=(0, 4))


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
