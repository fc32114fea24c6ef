"""The reports on paper. A template gets the report's JSON, and in Norwegian the sentences that the terminal says."""

from bistand_sheet.printing.printout import NORWEGIAN, Printout
from bistand_sheet.reports import blackboard, classroom
from bistand_sheet.reports.need import Data, best_aimed_first
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.workbook.norwegian import PHASES


def of_games(report: Data) -> Printout:
    added = {
        "games": [game | {"verdict": _verdict(game["need"])} for game in report["games"]],
        "best_aimed_first": best_aimed_first(report["games"]),
        "question": NORWEGIAN(blackboard.QUESTION),
        "verdict": _verdict(report["need"]),
        "categories": CATEGORIES,
        "phases": PHASES,
    }
    return Printout("reports/report.typ", report | added)


def of_class(report: Data) -> Printout:
    games = best_aimed_first(report["games"])
    added = {
        "games": [game | {"against_chance": NORWEGIAN(classroom.against_chance(game["need"]))} for game in games],
        "question": NORWEGIAN(blackboard.QUESTION),
        "great_need": NORWEGIAN(blackboard.great_need(report["need"])),
        "differences": [NORWEGIAN(line) for line in classroom.differences(report)],
        "forgotten": NORWEGIAN(classroom.forgotten(report)),
    }
    return Printout("reports/classroom.typ", report | added)


def _verdict(need: Data) -> list[str]:
    return [NORWEGIAN(sentence) for sentence in blackboard.verdict(need)]
