"""The typed parts of `fbi.xlsx`, and what they come to."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from bistand_sheet.fbi.rules import (
    DEFAULT_TOP,
    HIGHEST_TOP,
    MAX_POINTS,
    Action,
    Entry,
    Fault,
    Ladder,
    Rank,
    Result,
)
from bistand_sheet.house_rules import Setting
from bistand_sheet.limits import MAX_PLAYERS
from bistand_sheet.spreadsheet import logsheet, setupsheet, typed_cells
from bistand_sheet.spreadsheet.cell_reader import CellReader
from bistand_sheet.spreadsheet.game_file import GameFile
from bistand_sheet.spreadsheet.logsheet import NUMBER, Computed, Input, LogSheet
from bistand_sheet.spreadsheet.setupsheet import Field, Findings, SetupSheet, Step
from bistand_sheet.storage import model
from bistand_sheet.storage.contents import FORMAT, Contents, Fields, Op, Problem, Row
from bistand_sheet.storage.draft import Draft, Effect
from bistand_sheet.text.matching import match
from bistand_sheet.text.messages import Command, Message, tr
from bistand_sheet.workbook import old_formats

if TYPE_CHECKING:
    from bistand_sheet.spreadsheet.canvas import Book

CAREER = "Karriere"
MAX_RANKS = 9
EARLY = "Skrevet på forhånd"  # begins the note of a hand that counts however the game comes to end
SETTINGS = {
    "top": Setting(
        DEFAULT_TOP,
        "guess",
        tr("Steps to the top"),
        "Topp",
        "Så mange trinn er det til toppen av stigen",
        lowest=1,
        highest=HIGHEST_TOP,
    ),
    "halves": Setting(
        "down",
        "ruling",
        tr("Half points are rounded"),
        "Avrunding",
        "Skal halve poeng rundes ned eller opp?",
        choices={"down": "ned", "up": "opp"},
        labels={"down": tr("down"), "up": tr("up")},
    ),
}
AGENTS = Step(
    "player",
    "Agenter",
    "Skriv navnet på dem som skal spille. Dere kan være to til seks agenter, og alle begynner på trinn 0.",
    [Field("name", "Agent")],
    MAX_PLAYERS,
    tr("{count} players", count=MAX_PLAYERS),
    in_log=True,
)
RANKS = Step(
    "rank",
    "Grader",
    "En grad er tittelen du har på stigen. Reglene nevner bare den første og den øverste. Dere kan skrive av "
    "de andre fra spillbrettet, med fordeler og ulemper, hvis dere vil.",
    [Field("name", "Grad"), Field("step", "Fra trinn", numbers=(0, HIGHEST_TOP)), Field("note", "Merknad", span=3)],
    MAX_RANKS,
    tr("{count} ranks", count=MAX_RANKS),
)
SETUP = SetupSheet(
    "Skriv agentene i de blå rutene. Gå så til arket Logg, og begynn å spille.", (AGENTS, RANKS), SETTINGS
)
LOG = LogSheet(
    entry=(
        Input("player", "Spiller", 18, choices="Spillerliste"),
        Input("action", "Handling", 12, choices="Handlingsliste"),
        Input("points", "Poeng", 9, NUMBER),
        Input("cases", "Uløste saker", 14, NUMBER),
    ),
    results=(Computed("before", "Før", 7), Computed("after", "Etter", 7)),
    missing={
        Fault.PLAYER: ("player", "Skriv også hvilken agent det gjelder."),
        Fault.POINTS: ("points", "Skriv også hvor mange poeng saken ga."),
        Fault.CASES: ("cases", "Skriv også hvor mange saker som er igjen."),
    },
)
ACTION_WORDS = {"løst": Action.SOLVE, "loest": Action.SOLVE, "hånd": Action.HAND, "haand": Action.HAND}


BAD_STEP = tr("Give the rank a step of its own, from 0 to {highest}.", highest=HIGHEST_TOP)
FAULTS = {  # the field at fault, and why
    Fault.ACTION: ("action", tr("The action must be Løst or Hånd.")),
    Fault.PLAYER: ("player", tr("Type the whole name of an agent in Oppsett.")),
    Fault.POINTS: ("points", tr("Points are a whole number from 0 to {highest}.", highest=MAX_POINTS)),
    Fault.CASES: ("cases", tr("Type how many unsolved cases the hand holds.")),
    Fault.ENDED: ("action", tr("The game has ended, so no more cases are solved.")),
}


Line = model.Line[Entry, Result]


class Fbi(GameFile):
    GROUP = ("fbi",)
    KEY, SHEETS, LOG, SETUP, SEATS = "fbi", (CAREER, logsheet.SHEET, setupsheet.SHEET), LOG, SETUP, AGENTS
    upgraded_record = staticmethod(old_formats.upgrade_record)

    lines: list[Line]

    def __init__(self, contents: Contents) -> None:
        super().__init__(contents)
        self.findings = Findings(SETUP, contents)
        self.player_slots = {name: slot for slot, name in self.findings.names(AGENTS)}
        self.ranks, self.house_rules = self._ranks(), self.findings.house_rules()
        self.ladder = Ladder(self.player_slots, list(self.ranks.values()), **self.house_rules)
        self.lines = self.replayed(self._entry, self._enter, nothing=Result())
        self.players = self.ladder.agents()

    @classmethod
    def read(cls, file: CellReader, contents: Contents) -> None:
        super().read(file, contents)
        old_formats.read_rules(SETUP, file, contents)

    @classmethod
    def upgraded(
        cls, stored: Contents, waiting: Sequence[Op], was_unfinished: bool = False
    ) -> tuple[Contents, list[Op]]:
        """Earlier releases counted every hand, and a game that they ended keeps its winner."""
        contents, dropped = old_formats.upgrade_fbi(SETUP, stored, waiting)
        if stored.format < FORMAT and not was_unfinished and (game := cls(contents)).is_over:
            for line in (line for line in game.lines if line.result.lapsed):
                note = f"{EARLY} {typed_cells.text(line.fields.get('note'))}".strip()
                contents.rows[line.at] = Row(line.id, {**line.fields, "note": note})
        return contents, dropped

    def draw(self, book: "Book") -> None:
        from bistand_sheet.fbi import drawing  # an answer does not wait for this import

        drawing.draw(book, self)

    @property
    def is_over(self) -> bool:
        return self.ladder.ended

    def player(self, text: str) -> str:
        return match(text, self.player_slots, tr("There is no agent '{text}'.", text=text))

    def why_void(self, line: Any) -> str:
        return tr("The game would have ended before it.")

    def is_an_ending(self, line: Any) -> bool:
        return bool(line.result.after == self.ladder.top)

    @property
    def typed_ranks(self) -> dict[int, dict[str, str]]:
        """The rows of the ranks by their slots, as they are typed: also those that cannot be used."""
        return {
            slot: {field.key: self.findings.text(RANKS.cell(slot, field.key)) for field in RANKS.fields}
            for slot in RANKS.used(self.contents)
        }

    def _ranks(self) -> dict[int, Rank]:
        ranks: dict[int, Rank] = {}
        for slot, name in self.findings.names(RANKS):
            step = typed_cells.whole(self.findings.text(RANKS.cell(slot, "step")))
            if step is None or not 0 <= step <= HIGHEST_TOP or any(rank.step == step for rank in ranks.values()):
                self.findings.add(RANKS.cell(slot, "step"), BAD_STEP)
            else:
                ranks[slot] = Rank(step, name, self.findings.text(RANKS.cell(slot, "note")))
        return ranks

    def _enter(self, entry: Entry, fields: Fields) -> Result:
        return self.ladder.enter(entry, is_early=typed_cells.key(fields.get("note")).startswith(EARLY.lower()))

    def _entry(self, fields: Fields) -> Entry:
        """An empty action is a solved case, unless cases are counted. In a hand, an empty number is 0."""
        who, word, points, cases = (typed_cells.key(fields.get(field)) for field in LOG.entry_fields)
        action = ACTION_WORDS.get(word) if word or cases else Action.SOLVE
        as_typed = typed_cells.text(fields.get("player")) or None  # such as an agent who has been removed
        player = next((name for name in self.player_slots if name.lower() == who), as_typed)
        if action is Action.HAND:
            return Entry(action, player, typed_cells.whole(points or 0), typed_cells.whole(cases or 0))
        return Entry(action, player, typed_cells.whole(points))

    def refusal(self, line: Any) -> Message:
        _, cause = FAULTS[line.fault]
        hand = tr("Next is {hand}.", hand=Command("fbi", "hand", tr("PLAYER"), tr("POINTS...")))
        return Message(cause, hand if line.fault is Fault.ENDED else "")

    def problem(self, line: Line) -> Problem:
        field, _ = FAULTS[line.fault]
        return Problem(LOG.address(self.contents, line.at, field), self.refusal(line))

    @property
    def problems(self) -> tuple[Problem, ...]:
        return *self.findings.problems, *(self.problem(line) for line in self.lines if line.fault)


FbiDraft = Draft[Fbi]
FbiEffect = Effect[Fbi, None]
