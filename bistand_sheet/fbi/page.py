"""The one printed page: the rules in short, and the ladder."""

from bistand_sheet.fbi.rules import DEFAULT_TOP, HALVES, Ladder
from bistand_sheet.printing.printout import Printout


def printout(ladder: Ladder | None, workbook: str = "") -> Printout:
    """With no game, the page has the default ladder and empty lines. `workbook` is a name for the footer."""
    ladder = ladder or Ladder(agents=(), ranks=(), top=DEFAULT_TOP, halves=HALVES[0])
    steps = []
    for step in range(ladder.top, -1, -1):
        rank = ladder.rank(step)
        begins = rank.step == step
        steps.append({"step": step, "rank": rank.name if begins else "", "note": rank.note if begins else ""})
    data = {
        "workbook": workbook,
        "steps": steps,
        "agents": list(ladder.steps),
        "up": ladder.halves == "up",
        "guessed": ladder.top == DEFAULT_TOP,
    }
    return Printout("fbi/page.typ", data)
