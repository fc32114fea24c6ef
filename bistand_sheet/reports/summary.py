"""A report's JSON in words: as sections for the terminal to draw, and as a printout with the same sentences."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from bistand_sheet.answers import standing
from bistand_sheet.answers.data import Data
from bistand_sheet.printing.printout import Printout
from bistand_sheet.reports import blackboard
from bistand_sheet.reports.blackboard import QUESTION, great_need, percent, verdict
from bistand_sheet.rules.replay import Phase
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.text.messages import NORWEGIAN, all_of, bilingual, joined, spaced, tr, tr_n
from bistand_sheet.workbook import norwegian

AGAINST_CHANCE = {"yes": tr("better than chance"), "chance": tr("like chance"), "no": tr("worse than chance")}
BAR = 20  # the longest, in characters


class Section(NamedTuple):
    """A heading, a table if it has rows, and lines under it. Columns are set to the right, but for those in `left`."""

    title: str
    headers: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()
    lines: Sequence[str] = ()
    left: Sequence[int] = (0,)


def of_games(report: Data) -> Iterator[Section]:
    games, need = report["games"], report["need"]
    if len(games) > 1:
        yield _games(games)
        if report["league"]:
            yield _league(report)
    elif games[0]["players"]:
        yield from _players(games[0])
    if need["cards"]:
        yield _aid(tr("Countries, the most helped first"), tr("Country"), need["countries"])
        yield _aid(tr("Categories"), tr("Category"), {CATEGORIES[key]: need["categories"][key] for key in CATEGORIES})
    yield _aims(games, verdict(need)) if len(games) > 1 else Section(QUESTION, lines=verdict(need))


def of_class(report: Data) -> Iterator[Section]:
    games = best_aimed_first(report["games"])
    yield _aims(games, [great_need(report["need"]), *differences(report)])
    rows = [(game["file"], *blackboard.row(game)) for game in games]
    yield Section(tr("For the blackboard"), (tr("Table"), *blackboard.HEADERS), rows, [forgotten(report["need"])])


def games_on_paper(report: Data) -> Printout:
    added = {
        "games": [game | {"verdict": list(map(NORWEGIAN, verdict(game["need"])))} for game in report["games"]],
        "best_aimed_first": best_aimed_first(report["games"]),
        "question": NORWEGIAN(QUESTION),
        "verdict": list(map(NORWEGIAN, verdict(report["need"]))),
        "categories": CATEGORIES,
        "phases": norwegian.PHASES,
    }
    return Printout("reports/report.typ", report | added)


def class_on_paper(report: Data) -> Printout:
    games = best_aimed_first(report["games"])
    added = {
        "games": [game | {"against_chance": NORWEGIAN(against_chance(game["need"]))} for game in games],
        "question": NORWEGIAN(QUESTION),
        "great_need": NORWEGIAN(great_need(report["need"])),
        "differences": list(map(NORWEGIAN, differences(report))),
        "forgotten": NORWEGIAN(forgotten(report["need"])),
    }
    return Printout("reports/classroom.typ", report | added)


def has_leader(game: Data) -> bool:
    """Before anyone has a certificate, all are level and nobody leads."""
    return len(game["race"]["entries"]) > 1 or game["phase"] is Phase.OVER


def _players(game: Data) -> Iterator[Section]:
    """One game's cards, loans and race."""
    players, nobody = game["players"].items(), game["cards_without_player"]
    left_out = tr_n(
        "{count} card with no player is not counted here.",
        "{count} cards with no player are not counted here.",
        count=nobody,
    )
    categories = [f"{title[:3]}." for title in CATEGORIES.values()]
    yield Section(
        tr("Cards played, and the certificates that they earned"),
        (tr("Player"), *categories, tr("Cards"), tr("Spent"), tr("Earned"), tr("Per card"), tr("Per $1000")),
        [(name, *_amounts(p, *CATEGORIES, "cards", "spent", "earned"), *_rates(p)) for name, p in players],
        [left_out] if nobody else [],
    )
    headers = (tr("Player"), tr("Loans"), tr("Borrowed"), tr("Surcharge"), tr("Repaid"), tr("Debt"))
    keys = ("loans", "borrowed", "surcharge", "repaid", "debt")
    rows = [(name, *_amounts(p, *keys)) for name, p in players if p["loans"]]
    yield Section(tr("Loans"), headers, rows, [] if rows else [tr("Nobody has borrowed.")])
    entries, tallies = game["race"]["entries"], game["race"]["certificates"]
    if len(entries) > 1:
        yield Section(tr("The certificate race"), lines=[standing.race_story(entries, tallies)])


def _games(games: Sequence[Data]) -> Section:
    rows = []
    for game in games:
        helped = f"{len(game['helped'])}/{len(game['averages'])}"
        leaders = ", ".join(game["winners"]) if has_leader(game) else ""
        phase = standing.PHASES[game["phase"]]
        rows.append((game["file"], phase, len(game["players"]), game["cards"], game["paid_out"], helped, leaders))
    headers = (tr("File"), tr("Phase"), tr("Players"), tr("Cards"), tr("Paid"), tr("Helped"), tr("Most points"))
    return Section(tr("Games"), headers, rows, left=(0, 1, 6))


def _league(report: Data) -> Section:
    lines = [tr("Per card and per $1000 are certificates earned by cards. Only a game that is over gives a win.")]
    if merged := report["merged"]:
        lines.append(tr("The same name in several games counts as one player: {players}.", players=all_of(merged)))
    totals = (tr("Games"), tr("Wins"), tr("Points"), tr("Per game"), tr("Cards"), tr("Per card"), tr("Per $1000"))
    rows = [
        (name, p["games"], p["wins"], p["points"], _decimals(p["points_per_game"]), p["cards"], *_rates(p))
        for name, p in report["league"].items()
    ]
    return Section(tr("Players"), (tr("Player"), *totals), rows, lines)


def _aid(title: str, header: str, sums: Mapping[str, Data]) -> Section:
    """The start need beside the cards, for each country or each category."""
    most = max(each["cards"] for each in sums.values())
    rows = [
        (name, _decimals(each["need"]), each["well_aimed"], each["cards"], _bar(each["cards"], most))
        for name, each in sorted(sums.items(), key=lambda pair: -pair[1]["cards"])
    ]
    return Section(title, (header, tr("Start need"), tr("To great need"), tr("Cards"), ""), rows, left=(0, 4))


def _aims(games: Sequence[Data], lines: Sequence[str]) -> Section:
    """Each game against chance."""
    rows = []
    for game in best_aimed_first(games):
        need = game["need"]
        bar = _bar(round(100 * (need["share"] or 0)), 100)
        rows.append((game["file"], percent(need["share"]), bar, percent(need["even_share"]), against_chance(need)))
    headers = (tr("Table"), tr("Share"), tr("Met a great need"), tr("By chance"), "")
    return Section(QUESTION, headers, rows, lines, left=(0, 2, 4))


def best_aimed_first(games: Sequence[Data]) -> list[Data]:
    """Those where no card has been played come last."""
    return sorted(games, key=lambda game: (game["need"]["share"] or 0, game["cards"] > 0), reverse=True)


def against_chance(need: Data) -> str:
    if need["verdict"]:
        return AGAINST_CHANCE[need["verdict"]]
    return tr("too early to tell") if need["even_share"] != 0 else tr("all needs are equal")


def differences(report: Data) -> Iterator[str]:
    """Whether it is fair to compare the tables of a class."""

    def which(odd: list[str]) -> str:
        who = tr_n("{files} differs from the rest.", "{files} differ from the rest.", count=len(odd), files=all_of(odd))
        return who if len(odd) < len(report["games"]) else ""

    if report["other_world"]:
        yield joined([tr("The tables did not start from the same world."), which(report["other_world"])])
    elif len(report["games"]) > 1:
        yield tr("All the tables started from the same world.")
    if report["other_rules"]:
        yield joined([tr("The tables did not play by the same house rules."), which(report["other_rules"])])


def forgotten(need: Data) -> str:
    """The countries that got nothing from any table, the neediest first."""
    if not need["cards"]:
        return tr("No card has been played.")
    if countries := [name for name, country in need["countries"].items() if not country["cards"]]:
        return tr("No table helped {countries}.", countries=all_of(countries))
    return tr("Every country got help from at least one table.")


def _amounts(player: Data, *keys: str) -> list[str]:
    return [spaced(player[key]) for key in keys]


def _rates(player: Data) -> tuple[str, str]:
    return _decimals(player["per_card"]), _decimals(player["per_dollar"], 1000)


def _decimals(number: float | None, times: int = 1) -> str:
    """21, 12.5 or 8.75. A half goes up, as in the PDF."""
    if number is None:
        return "–"
    hundredths = int(number * times * 100 + 0.5)
    digits = str(hundredths / 100).removesuffix(".0")
    return bilingual(digits, digits.replace(".", ","))


def _bar(number: int, most: int) -> str:
    """A block for each, or fewer if `most` would not fit."""
    return "█" * ceil(number * BAR / max(most, BAR))
