"""What a workbook's contents come to: the log replayed, read exactly as strictly as the formulas do."""

from functools import cached_property
from typing import Any

from bistand_sheet.rules.entries import NEEDS_RATING, VALUE_RANGE, Action, Entry
from bistand_sheet.rules.replay import Phase, Replay, Result
from bistand_sheet.rules.score import Score, score
from bistand_sheet.rules.setup import CATEGORIES, Ratings
from bistand_sheet.spreadsheet import typed_cells
from bistand_sheet.spreadsheet.game_file import GameFile, are_texts
from bistand_sheet.spreadsheet.typed_cells import Words
from bistand_sheet.storage import model
from bistand_sheet.storage.contents import Contents, Fields, Problem
from bistand_sheet.text.messages import Command, Message, tr
from bistand_sheet.workbook.layout import ACTION_WORDS, CATEGORY_WORDS, LOG, PLAYERS, SETUP, SHEETS
from bistand_sheet.workbook.overtyping import Overtyped, overtyped
from bistand_sheet.workbook.refusals import explain
from bistand_sheet.workbook.setup import Seating

# Of the memo
NOT_CHOSEN = "not chosen"  # a house rule that an upgrade has set for this game alone
NO_FOCUS = "no focus"  # the players who have declined to choose a focus country
SUMS = ("certificates", "dollars", "payouts")  # by player

_CATEGORY_KEYS = {title: key for key, title in CATEGORIES.items()}

Line = model.Line[Entry, Result]


class ReplayedGame(GameFile):
    KEY, SHEETS, LOG, SETUP, SEATS = "bistand", SHEETS, LOG, SETUP, PLAYERS

    lines: list[Line]

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.seating = self.findings = seating = Seating(contents)
        self.setup = seating.setup
        self.country_slots, self.player_slots = seating.countries, seating.players
        self.owners = {player.focus: name for name, player in self.setup.players.items() if player.focus}
        self.house_rules = vars(self.setup.rules)
        self.replay = Replay(self.setup)
        players, countries = Words(self.player_slots), Words(self.country_slots)
        self._words = {"player": players, "action": ACTION_WORDS, "country": countries, "category": CATEGORY_WORDS}
        self.lines = self.replayed(self._entry, lambda entry, fields: self.replay.enter(entry), nothing=Result())

    def meanings(self, fields: Fields) -> dict[str, str | None]:
        """The full name or word that each of a row's cells stands for."""
        return {field: words.find(fields.get(field)) for field, words in self._words.items()}

    def _entry(self, fields: Fields) -> Entry:
        """A word that means nothing is kept as it was typed. Cells that the action has no use for are left out."""
        meanings = self.meanings(fields).items()
        player, word, country, category = (meant or typed_cells.text(fields.get(field)) for field, meant in meanings)
        action = word if isinstance(word, Action) else None
        if not word and (country or category):
            action = Action.PLAY
        if action and action not in NEEDS_RATING:
            country = category = ""
        category = _CATEGORY_KEYS.get(category, category)
        has_value = action is None or action in VALUE_RANGE
        value = typed_cells.whole(fields.get("value")) if has_value else None
        return Entry(action, player or None, country or None, category or None, value)

    @cached_property
    def overtyped(self) -> list[Overtyped]:
        return overtyped(self.contents, self.country_slots)

    @cached_property
    def ratings(self) -> dict[str, Ratings]:
        """The ratings that the index shows: the log's, unless one was typed over."""
        shown: dict[str, Ratings] = dict(self.replay.ratings)
        for cell in self.overtyped:
            if cell.country and cell.rating is not None:
                shown[cell.country] = {**shown[cell.country], cell.field: cell.rating}
        return shown

    @cached_property
    def score(self) -> Score:
        return score(self.replay, self.ratings)

    def refusal(self, line: Any) -> Message:
        _, message = explain(line.entry, line.result, self.setup.rules)
        return message

    def faulty_field(self, line: Line) -> str:
        field, _ = explain(line.entry, line.result, self.setup.rules)
        return field

    def problem(self, line: Line) -> Problem:
        field, message = explain(line.entry, line.result, self.setup.rules)
        cure = tr("Mend entry {nr}, or undo it with {undo}.", nr=line.nr, undo=Command("undo", line.nr))
        return Problem(LOG.address(self.contents, line.at, field), Message(message.cause, cure))

    @property
    def problems(self) -> tuple[Problem, ...]:
        in_the_index = (cell.problem for cell in self.overtyped if cell.problem)
        return *self.findings.problems, *in_the_index, *(self.problem(line) for line in self.lines if line.fault)


def check_memo(contents: Contents) -> None:
    """The memo is JSON in a hidden sheet, where a slip of the hand can change it. `game/settling.py` trusts its shape.

    Like any reader's error, this one makes the file count as damaged, so that a backup is offered.
    """
    if not all(_is_sound(key, fact) for key, fact in contents.memo.items()):
        raise ValueError("the memo is damaged")


def _is_sound(key: str, fact: Any) -> bool:
    match key.split(":")[0], fact:
        case "seats" | "certificates" | "dollars" | "payouts" | "count", _:
            return isinstance(fact, dict) and all(isinstance(number, int) for number in fact.values())
        case "row", _:
            return isinstance(fact, str)
        case "phase", _:
            return fact in [phase.value for phase in Phase]
        case "winners" | "undone" | "no focus", _:
            return are_texts(fact)
    return True
