"""The tables of `show`, `log` and `score`. Every cell is `Text`, so that no name is read as markup."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rich.console import Group
from rich.table import Table
from rich.text import Text

from bistand_sheet.cli import answers
from bistand_sheet.cli.output import harmless
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.prices import BANDS
from bistand_sheet.rules.score import Standing
from bistand_sheet.wording import count, spaced

if TYPE_CHECKING:
    from bistand_sheet.game.state import State

BAND_STYLES = (
    "dim",
    "color(16) on color(230)",
    "color(16) on color(222)",
    "color(16) on color(208)",
    "bold color(231) on color(88)",
)
RATINGS_WIDTH = 34  # of a narrow index, without its names
NARROW_INDEX = RATINGS_WIDTH + 12


def table(headers: Sequence[str], rows: Iterable[Sequence[object]], widest: int = 18) -> Table:
    """A header that starts with `>` is set to the right, and one with `^` in the middle."""
    grid = Table(box=None, header_style="bold", pad_edge=False, collapse_padding=True)
    for header in headers:
        grid.add_column(
            Text(header.lstrip(">^")),
            justify="right" if header[:1] == ">" else "center" if header[:1] == "^" else "left",
            max_width=widest,
            overflow="fold",
        )
    for row in rows:
        grid.add_row(*(cell if isinstance(cell, Text) else plain(cell) for cell in row))
    return grid


def plain(value: object, style: str = "") -> Text:
    return Text("" if value is None else harmless(str(value)), style)


def _rating(rating: int | None) -> Text:
    if rating is None:
        return Text("–")
    band = sum(rating >= band.lowest for band in BANDS) - 1
    # Rich trims plain spaces off a centred cell, and the colour with them.
    return Text.assemble((f"{rating:>4}  ".replace(" ", "\u00a0"), BAND_STYLES[band]))


def index(state: "State", countries: Iterable[str] | None = None, width: int | None = None) -> Table:
    """Given a width, a country takes one line: names are cut, and below 80 the focus column goes too."""
    owners = {player.focus: name for name, player in state.players.items()}
    headers = ["Country", "^Ernæring", "^Helse", "^Infrastr.", "^Utdanning", ">Average", "Focus of"]
    if width and width < 80:
        headers = ["Country", "^Ern.", "^Helse", "^Infr.", "^Utd.", ">Avg."]
    rows = (
        (name, *map(_rating, state.ratings[name].values()), answers.mean(state.average(name)), owners.get(name))
        for name in countries or state.ratings
    )
    grid = table(headers, (row[: len(headers)] for row in rows))
    for column in grid.columns if width else ():
        column.no_wrap, column.overflow = True, "ellipsis"
    if width and width < 80:
        grid.columns[0].max_width = max(4, width - RATINGS_WIDTH)
    return grid


def legend(between: str = " ") -> Text:
    bands = [
        Text(f" {band.label}: {band.certificates} ", style) for band, style in zip(BANDS, BAND_STYLES, strict=True)
    ]
    return Text(between).join([Text("A card pays"), *bands[:0:-1]])


def best_first(state: "State") -> list[tuple[str, Standing]]:
    """Those who are out come last."""
    return sorted(state.players.items(), key=lambda player: player[1].place or len(state.players) + 1)


def standings(state: "State", ranked: bool = False) -> Table:
    players = best_first(state) if ranked else list(state.players.items())
    return table(
        (">#", "Player", ">Certificates", ">Bonus", ">Points", ">Debt", "Status", "Focus"),
        (
            (
                p.place,
                name,
                p.certificates,
                p.bonus or "",
                plain(p.points, "bold"),
                spaced(p.debt) if p.debt else "",
                p.status,
                p.focus,
            )
            for name, p in players
        ),
    )


def status(state: "State") -> str:
    parts = [answers.PHASES[state.phase], f"{count(state.certificates_left, 'certificate')} left"]
    parts += [f"{state.unassigned} unassigned"] if state.unassigned and state.players else []
    parts += [count(state.waiting, "change waiting", "changes waiting")] if state.waiting else []
    parts += [count(len(state.problems), "problem")] if state.problems else []
    return " · ".join(parts)


def overview(state: "State") -> Group:
    players = (Text(), standings(state)) if state.players else ()
    return Group(index(state), legend(), *players, Text(), Text(status(state), "bold"))


def log(state: "State") -> Table:
    rows = []
    for entry in state.log:
        what = " ".join(str(part) for part in (entry.country, entry.category, entry.value) if part is not None)
        cells = (
            entry.nr,
            entry.player,
            entry.action,
            what,
            "" if entry.before is None else f"{entry.before} → {entry.after}",
            entry.certificates if entry.counts and entry.action in (Action.PLAY, Action.AWARD) else "",
            "undone" if entry.undone else "does not count" if entry.problem else entry.note,
        )
        rows.append([plain(cell, "" if entry.counts else "dim") for cell in cells])
    return table((">Nr", "Player", "Action", "What", ">Rating", ">Paid", ""), rows, widest=28)
