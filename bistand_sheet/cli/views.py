"""The terminal's tables, and the screen of `show --watch`. Every cell is `Text`, so that no name is read as markup."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import Any, Literal

from rich.console import Group
from rich.layout import Layout
from rich.table import Column, Table
from rich.text import Text

from bistand_sheet.answers import changes, reference, standing
from bistand_sheet.cli.output import harmless
from bistand_sheet.game.model import Bistand, LogEntry
from bistand_sheet.house_rules import Settings, choice_word, rule_word
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.prices import BANDS
from bistand_sheet.rules.replay import Status
from bistand_sheet.rules.setup import CATEGORIES, HouseRules, category_word
from bistand_sheet.text.messages import Voice, joined, spaced, tr, two_decimals

BAND_STYLES = (
    "dim",
    "color(16) on color(230)",
    "color(16) on color(222)",
    "color(16) on color(208)",
    "bold color(231) on color(88)",
)
COLUMN_WIDTH = 40  # the least that a column of the index needs
RATINGS_WIDTH = 29  # of that, all but the name
PANEL_WIDTH = 34  # of the players, beside the index
ALIGNMENTS: dict[str, Literal["left", "center", "right"]] = {"<": "left", "^": "center", ">": "right"}


def table(
    voice: Voice, headers: Sequence[str], align: str, rows: Iterable[Sequence[object]], widest: int = 18
) -> Table:
    """`align` has `<`, `^` or `>` for each column."""
    grid = Table(box=None, header_style="bold", pad_edge=False, collapse_padding=True)
    for header, side in zip(headers, align, strict=True):
        grid.add_column(Text(voice(header)), justify=ALIGNMENTS[side], max_width=widest, overflow="fold")
    for row in rows:
        grid.add_row(*(cell if isinstance(cell, Text) else plain(voice, cell) for cell in row))
    return grid


def plain(voice: Voice, value: object, style: str = "") -> Text:
    return Text("" if value is None else harmless(voice(value)), style)


def _rating(rating: int | None) -> Text:
    if rating is None:
        return Text("–")
    band = sum(rating >= band.lowest for band in BANDS) - 1
    # Rich trims plain spaces off a centred cell, and the colour with them.
    return Text.assemble((f"{rating:>3} ".replace(" ", "\u00a0"), BAND_STYLES[band]))


def _index_row(voice: Voice, state: Bistand, country: str) -> list[object]:
    mean = two_decimals(state.average(country))
    average = plain(voice, joined(("*", mean), ""), "bold reverse") if country in state.score.lowest else mean
    return [country, *map(_rating, state.ratings[country].values()), average]


def index(voice: Voice, state: Bistand, countries: Iterable[str] | None = None) -> Table:
    headers = [tr("Country"), "Ernæring", "Helse", "Infrastr.", "Utdanning", tr("Average"), tr("Focus of")]
    rows = ([*_index_row(voice, state, name), state.owners.get(name)] for name in countries or state.ratings)
    return table(voice, headers, "<^^^^><", rows)


def index_in_columns(voice: Voice, state: Bistand, countries: Sequence[str], width: int) -> Table:
    """As many columns as fit in `width`. A country takes one line, so a long name is cut."""
    columns = max(1, width // COLUMN_WIDTH)
    height = max(1, ceil(len(countries) / columns))
    headers = [tr("Country"), "Ern.", "Hel.", "Inf.", "Utd.", tr("Avg.")]
    parts = []
    for at in range(0, len(countries), height):
        part = table(voice, headers, "<^^^^>", (_index_row(voice, state, name) for name in countries[at : at + height]))
        names = part.columns[0]
        names.no_wrap, names.overflow, names.max_width = True, "ellipsis", max(4, width // columns - RATINGS_WIDTH)
        parts.append(part)
    grid = Table.grid(padding=(0, 2))
    grid.add_row(*parts)
    return grid


def by_need(voice: Voice, state: Bistand, category: str) -> Table:
    """The countries with the greatest need in a category first."""
    needs = {name: ratings[category] for name, ratings in state.ratings.items()}
    rows = (
        (name, _rating(needs[name]), state.pays(name, category) or "–", state.owners.get(name))
        for name in sorted(needs, key=lambda name: needs[name] or 0, reverse=True)
    )
    return table(voice, (tr("Country"), CATEGORIES[category], tr("A card pays"), tr("Focus of")), "<^^<", rows)


def bands() -> list[Text]:
    """Those that pay, the best first."""
    styled = reversed(list(zip(BANDS, BAND_STYLES, strict=True)))
    return [Text(f" {band.label}: {band.certificates} ", style) for band, style in styled if band.certificates]


def legend(voice: Voice) -> Text:
    return Text(" ").join([plain(voice, tr("A card pays")), *bands(), plain(voice, tr(" * lowest average"))])


def standings(voice: Voice, state: Bistand, ranked: bool = False) -> Table:
    headers = ("#", tr("Player"), tr("Certificates + bonus"), tr("Points"), tr("Debt"), tr("Status"), tr("Focus"))
    rows = (
        (
            p.place,
            name,
            standing.points(p) if p.place else p.certificates,
            plain(voice, p.points, "bold"),
            spaced(p.debt) if p.debt else "",
            standing.STATUSES[p.status],
            p.focus,
        )
        for name, p in (standing.best_first(state) if ranked else state.players.items())
    )
    return table(voice, headers, "><>>><<", rows, widest=20)


def overview(voice: Voice, state: Bistand) -> Group:
    players = (Text(), standings(voice, state)) if state.players else ()
    news = (plain(voice, line) for line in standing.standing_news(state))
    status = joined([standing.status(state), standing.lucky_number(state)], " · ")
    return Group(index(voice, state), legend(voice), *players, Text(), plain(voice, status, "bold"), *news)


def log(voice: Voice, entries: Iterable[LogEntry]) -> Table:
    rows = []
    for entry in entries:
        cells = (
            entry.nr,
            entry.player,
            entry.action,
            joined((entry.country, category_word(entry.category), entry.value)),
            "" if entry.before is None else f"{entry.before} → {entry.after}",
            entry.certificates if entry.counts and entry.action in (Action.PLAY, Action.AWARD) else "",
            tr("undone") if entry.undone else tr("does not count") if entry.problem else entry.note,
        )
        rows.append([plain(voice, cell, "" if entry.counts else "dim") for cell in cells])
    headers = ("Nr", tr("Player"), tr("Action"), tr("What"), tr("Rating"), tr("Paid"), "")
    return table(voice, headers, "><<<>><", rows, widest=28)


def house_rules(voice: Voice, values: dict[str, Any], settings: Settings) -> Group:
    rows, guesses = [], [key for key, setting in settings.items() if setting.is_guess(values[key])]
    for key, setting in settings.items():
        source = reference.SOURCES[setting.source] if values[key] == setting.default else tr("your own")
        mark = reference.GUESS_MARK if key in guesses else source
        rows.append((rule_word(key, setting), choice_word(values[key], setting), mark))
    note = [plain(voice, reference.GUESS_NOTE)] if guesses else []
    return Group(table(voice, (tr("House rule"), tr("Value"), ""), "<><", rows), *note)


def prices(voice: Voice, rules: HouseRules) -> Group:
    rows = [
        (heading if at == 0 else "", what, spaced(dollars))
        for heading, costs in reference.price_lists(rules).items()
        for at, (what, dollars) in enumerate(costs)
    ]
    has_a_guess = any(reference.is_guess(rules, key) for key in reference.MONEY)
    note = [plain(voice, reference.GUESS_NOTE)] if has_a_guess else []
    return Group(table(voice, ("", "", tr("Dollars")), "<<>", rows, widest=50), *note)


def whole_screen(voice: Voice, state: Bistand, trouble: str, width: int, height: int, turn: int = 0) -> Layout:
    """The index, and the players beside it. If the countries do not fit, `turn` counts through their pages."""
    countries, room = list(state.ratings), max(COLUMN_WIDTH, width - PANEL_WIDTH)
    on_a_page = max(1, height - 2) * (room // COLUMN_WIDTH)
    pages = max(1, ceil(len(countries) / on_a_page))
    page = turn % pages
    paging = tr("page {page} of {pages}", page=page + 1, pages=pages) if pages > 1 else None
    status = plain(voice, trouble or joined([standing.status(state), paging], " · "), "bold reverse")
    status.no_wrap = True
    shown = index_in_columns(voice, state, countries[page * on_a_page : (page + 1) * on_a_page], room)
    whole, below = Layout(), Layout()
    below.split_row(Layout(shown, size=room), Layout(_panel(voice, state)))
    whole.split_column(Layout(status, size=1), below)
    return whole


def _panel(voice: Voice, state: Bistand) -> Group:
    """The players, the news and the last entry. What there is no room for is cut off at the bottom."""
    players = Table.grid(Column(no_wrap=True, ratio=1), Column(justify="right"), padding=(0, 1), expand=True)
    for name, player in standing.best_first(state):
        players.add_row(plain(voice, name, "bold"), standing.points(player))
        facts = (
            tr("owes {debt}", debt=standing.debt(state, name)) if player.debt else None,
            None if player.status is Status.AWAY else standing.STATUSES[player.status],
            player.focus,
        )
        if any(facts):
            players.add_row(plain(voice, joined((" ", joined(facts, ", ")), ""), "dim"))
    news = standing.standing_news(state)
    if state.end_near:
        news = news[:1]  # the debts stand by the players
    last = next((entry for entry in reversed(state.log) if entry.counts), None)
    return Group(
        players,
        Text(),
        *(plain(voice, line, "bold") for line in news),
        *(plain(voice, line) for line in (changes.entry_lines(last, state) if last else ())),
        Text(),
        Text("").join(bands()),
    )
