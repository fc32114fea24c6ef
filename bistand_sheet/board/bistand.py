"""The board of Bistandsspillet."""

from bistand_sheet.answers import changes, prompts, race, reference, standing
from bistand_sheet.board.actions import ACTIONS
from bistand_sheet.board.definition import Definition
from bistand_sheet.game.state import State
from bistand_sheet.printing.pack import PARTS, pack
from bistand_sheet.printing.printout import Printout
from bistand_sheet.reports import blackboard
from bistand_sheet.rules import entries, prices, setup
from bistand_sheet.rules.naming import category_word
from bistand_sheet.rules.replay import Phase
from bistand_sheet.workbook.colours import BAND_COLOURS

PAGES = ("", "tv", "index", "loans", "cards", "log", "end", "prices", "setup", "print", "dice", "new")


def _view(page: str, state: State) -> str:
    """The front page and the big screen show what matters most just now."""
    if page not in ("", "tv"):
        return page
    if state.phase is Phase.OVER and state.players:
        return "result"
    return "dice" if page == "" and standing.is_unrated(state) and not state.log else "index"


def _printout(state: State | None, part: str, workbook: str) -> Printout:
    return pack(state, [] if part == "all" else [part], workbook)


DEFINITION = Definition(
    pages=PAGES,
    view=_view,
    names={
        "Action": entries.Action,
        "bands": list(zip(prices.BANDS, BAND_COLOURS, strict=True)),
        "blackboard": blackboard,
        "category_word": category_word,
        "changes": changes,
        "entries": entries,
        "prices": prices,
        "prompts": prompts,
        "race": race,
        "reference": reference,
        "setup": setup,
        "standing": standing,
    },
    forms=ACTIONS,
    parts=("all", *PARTS),
    printout=_printout,
)
