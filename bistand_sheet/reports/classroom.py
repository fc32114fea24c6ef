"""`report --class`: the tables of a class, each against chance. Nothing in it names a player."""

from collections.abc import Mapping

from bistand_sheet.game.state import State
from bistand_sheet.reports.blackboard import figures
from bistand_sheet.reports.need import Data, aim_of_all
from bistand_sheet.text.messages import all_of, joined, tr, tr_n

AGAINST_CHANCE = {"yes": tr("better than chance"), "chance": tr("like chance"), "no": tr("worse than chance")}


def report(states: Mapping[str, State]) -> Data:
    """The JSON, from which the terminal's tables and the PDF are made too."""
    return {
        "games": [{"file": file, **figures(state)} for file, state in states.items()],
        "need": aim_of_all(states.values()),
        "other_world": _odd_ones({file: state.start_ratings for file, state in states.items()}),
        "other_rules": _odd_ones({file: state.rules for file, state in states.items()}),
    }


def _odd_ones(by_file: Mapping[str, object]) -> list[str]:
    """The files that differ from what more than half of them have. With no such majority, all of them."""
    values = list(by_file.values())
    return [file for file, value in by_file.items() if values.count(value) <= len(values) / 2]


def against_chance(need: Data) -> str:
    if need["verdict"]:
        return AGAINST_CHANCE[need["verdict"]]
    return tr("too early to tell") if need["even_share"] != 0 else tr("all needs are equal")


def differences(report: Data) -> list[str]:
    """Whether it is fair to compare the tables."""
    tables = len(report["games"])
    if tables == 1:
        return []
    lines = [tr("All the tables started from the same world.")]
    if odd := report["other_world"]:
        lines = [joined([tr("The tables did not start from the same world."), _which(odd, tables)])]
    if odd := report["other_rules"]:
        lines.append(joined([tr("The tables did not play by the same house rules."), _which(odd, tables)]))
    return lines


def _which(odd: list[str], tables: int) -> str:
    if len(odd) == tables:
        return ""
    return tr_n("{files} differs from the rest.", "{files} differ from the rest.", count=len(odd), files=all_of(odd))


def forgotten(report: Data) -> str:
    """The countries that got nothing from any table, the neediest first."""
    need = report["need"]
    if not need["cards"]:
        return tr("No card has been played.")
    countries = [name for name, country in need["countries"].items() if not country["cards"]]
    if not countries:
        return tr("Every country got help from at least one table.")
    return tr("No table helped {countries}.", countries=all_of(countries))
