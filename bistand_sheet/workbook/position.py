"""What a workbook's contents come to: the log replayed, read exactly as strictly as the formulas do."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from bistand_sheet.limits import MAX_RATING
from bistand_sheet.rules.entries import NEEDS_RATING, VALUE_RANGE, Action, Entry
from bistand_sheet.rules.replay import Replay, Result
from bistand_sheet.rules.score import Score, score
from bistand_sheet.rules.setup import CATEGORIES, Ratings
from bistand_sheet.storage.contents import Contents, Fields, Problem
from bistand_sheet.workbook.explain import Reason, explain
from bistand_sheet.workbook.layout import ACTION_WORDS, CATEGORY_WORDS, COUNTRIES, INDEX, INDEX_FIELDS, LOG
from bistand_sheet.workbook.setup import rating, understand
from bistand_sheet.xlsx import twins
from bistand_sheet.xlsx.opening import address


class Line(NamedTuple):
    """An entry with its place in the log."""

    id: str
    at: int  # among all rows, empty ones too
    nr: int
    entry: Entry
    undone: bool
    result: Result
    fields: Fields

    @property
    def counts(self) -> bool:
        return not self.undone and self.result.fault is None

    @property
    def words(self) -> str:
        """`Bistand Brasil helse Trine`."""
        entry = self.entry
        parts = (entry.action or "?", entry.country, entry.category, entry.player, entry.value)
        return " ".join(str(part) for part in parts if part is not None)


class Overtyped(NamedTuple):
    """Something typed over a formula of the index. `rating` is None if it is not one."""

    key: str
    country: str | None
    field: str
    rating: int | None
    problem: Problem | None


class Position:
    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.setup, self.country_slots, self.player_slots, self.findings = understand(contents)
        self.replay = Replay(self.setup)
        self._players = {name.lower(): name for name in self.setup.players}
        self._countries = {name.lower(): name for name in self.setup.countries}
        self.lines: list[Line] = []
        for at, row, undone in LOG.entries(contents):
            entry = self._entry(row.fields)
            result = Result() if undone else self.replay.enter(entry)
            self.lines.append(Line(row.id, at, len(self.lines) + 1, entry, undone, result, row.fields))

    def _entry(self, fields: Fields) -> Entry:
        def named(field: str, known: Mapping[str, str]) -> str | None:
            text = twins.text(fields.get(field))
            return known.get(text.lower(), text) or None

        country, category = named("country", self._countries), named("category", CATEGORY_WORDS)
        word = twins.key(fields.get("action"))
        action = ACTION_WORDS.get(word) if word or not (country or category) else Action.PLAY
        if action and action not in NEEDS_RATING:
            country = category = None
        value = twins.whole(fields.get("value")) if action is None or action in VALUE_RANGE else None
        return Entry(action, named("player", self._players), country, category, value)

    @cached_property
    def overtyped(self) -> list[Overtyped]:
        countries = {slot: name for name, slot in self.country_slots.items()}
        found = []
        for key, value in self.contents.overtyped.items():
            _, slot, field = key.split(".")
            country, text = countries.get(int(slot)), twins.text(value)
            # Under another country's name, as in a pasted and sorted index, a rating is not this country's.
            if twins.text(self.contents.overtyped.get(COUNTRIES.cell(int(slot)))) not in ("", country):
                country = None
            number = rating(value) if country and field in CATEGORIES else None
            problem = None
            if text and number is None and not (field == "name" and text == country):
                problem = Problem(
                    address(INDEX, int(slot) + 1, INDEX_FIELDS.index(field) + 1),
                    f"'{text}' is not a rating. Type a whole number from 0 to {MAX_RATING}, or clear the cell."
                    if country and field in CATEGORIES
                    else f"'{text}' is not used: this row must show its country from Oppsett. Clear the cell.",
                )
            found.append(Overtyped(key, country, field, number, problem))
        return found

    @cached_property
    def shown(self) -> dict[str, Ratings]:
        """The ratings that the index shows: the log's, unless one was typed over."""
        shown: dict[str, Ratings] = dict(self.replay.ratings)
        for cell in self.overtyped:
            if cell.country and cell.rating is not None:
                shown[cell.country] = {**shown[cell.country], cell.field: cell.rating}
        return shown

    @cached_property
    def score(self) -> Score:
        return score(self.replay, self.shown)

    def reason(self, line: Line) -> Reason:
        return explain(line.entry, line.result, self.setup.rules)

    def problem(self, line: Line) -> Problem:
        field, cause, _ = self.reason(line)
        cure = f"Mend entry {line.nr}, or `bistand-sheet undo {line.nr}`."
        return Problem(LOG.address(self.contents, line.at, field), f"{cause} {cure}")

    @property
    def problems(self) -> list[Problem]:
        return [
            *self.findings.problems,
            *(cell.problem for cell in self.overtyped if cell.problem),
            *(self.problem(line) for line in self.lines if line.result.fault),
        ]
