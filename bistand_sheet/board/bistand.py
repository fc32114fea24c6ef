"""The board of Bistandsspillet."""

from bistand_sheet.answers import changes, questions, reference, screen, standing
from bistand_sheet.board import bistand_forms, maps
from bistand_sheet.board.definition import Definition, Part
from bistand_sheet.game import setting_up
from bistand_sheet.game.model import Bistand
from bistand_sheet.printing.pack import pack
from bistand_sheet.printing.printout import Printout
from bistand_sheet.reports import blackboard, summary
from bistand_sheet.rules import entries, prices, setup
from bistand_sheet.rules.setup import CATEGORY_WORDS, category_word
from bistand_sheet.text.messages import all_of, bilingual, joined, tr
from bistand_sheet.world import chart


def _has_result(state: Bistand | None) -> bool:
    return state is not None and state.is_over and bool(state.players)


def _view(page: str, state: Bistand) -> str:
    """The front page and the big screen show what matters most just now."""
    if page not in ("", "tv", "tv-map"):
        return page
    if _has_result(state):
        return "result"
    if page == "tv-map":
        return "map"
    return "dice" if page == "" and standing.is_unrated(state) and not state.has_begun else "index"


def _in_full(word: object) -> object:
    """In English, the kinds of entry and the categories. A player who is called helse is left alone."""
    if isinstance(word, entries.Action):
        return screen.ACTION_TITLES[word]
    if isinstance(word, str) and word is CATEGORY_WORDS.get(word):
        return bilingual(screen.CATEGORY_TITLES[word].lower(), setup.CATEGORIES[word].lower())
    return word


def _summary(state: Bistand) -> str:
    return joined([all_of(state.players), standing.phase(state), standing.winner(state)], " · ")


def _printout(state: Bistand | None, part: str, workbook: str) -> Printout:
    return pack(state, [] if part == "all" else [part], workbook)


PARTS = {
    "all": Part(tr("The whole pack"), tr("What one table needs to play")),
    "setup": Part(tr("Set-up"), tr("From the box to the first roll")),
    "map": Part(tr("Map"), tr("Which circle is which, and name tags")),
    "index": Part(tr("Need index"), tr("To play with a pencil")),
    "quick": Part(tr("Quick reference"), tr("Prices and rules on one page")),
    "cards": Part(tr("Focus cards"), tr("One for each country, to cut out")),
    "ledger": Part(tr("Log and loans"), tr("Sheets for the banker")),
    "money": Part(tr("Money"), tr("Banknotes to cut out")),
    "result": Part(tr("Result and diplomas"), tr("When the game is over"), _has_result),
    "teacher": Part(tr("For the teacher"), tr("A plan for a lesson of 90 minutes")),
    "account": Part(tr("Cash account"), tr("One for each player, in place of banknotes")),
}

DEFINITION = Definition(
    game=Bistand,
    pages=("index", "map", "tv-map", "loans", "cards", "end", "prices", "setup", "dice"),
    view=_view,
    names={
        "Action": entries.Action,
        "SETTINGS": setup.SETTINGS,
        "bands": prices.BANDS,
        "blackboard": blackboard,
        "category_word": category_word,
        "changes": changes,
        "charts": chart,
        "entries": entries,
        "maps": maps,
        "prices": prices,
        "screen": screen,
        "reference": reference,
        "setup": setup,
        "standing": standing,
        "summary": summary,
    },
    in_full=_in_full,
    forms=bistand_forms.FORMS,
    new_game=bistand_forms.new_game,
    planned=bistand_forms.planned,
    rematch=setting_up.rematch,
    question=questions.question,
    news=changes.news_from_the_sheet,
    summary=_summary,
    parts=PARTS,
    printout=_printout,
)
