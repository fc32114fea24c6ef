"""Bistandsspillet, as the storage and the front ends see it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from bistand_sheet.game import settling, taking_over
from bistand_sheet.game.settling import News
from bistand_sheet.rules import naming
from bistand_sheet.rules.entries import Action, Entry, Fault
from bistand_sheet.rules.replay import Phase
from bistand_sheet.rules.setup import average
from bistand_sheet.spreadsheet import typed_cells
from bistand_sheet.spreadsheet.cell_reader import CellReader, diagnosed
from bistand_sheet.storage.contents import Contents
from bistand_sheet.storage.draft import Draft, Effect
from bistand_sheet.storage.model import Version
from bistand_sheet.storage.open_game import OpenGame
from bistand_sheet.text.messages import tr
from bistand_sheet.workbook import old_formats, overtyping
from bistand_sheet.workbook.replayed import ReplayedGame, check_memo

if TYPE_CHECKING:
    from bistand_sheet.spreadsheet.canvas import Book


@dataclass(frozen=True, kw_only=True)
class LogEntry:
    """A row of the log, and what it did. One that is undone, or has a problem, did nothing."""

    nr: int
    action: Action | None
    player: str | None
    country: str | None
    category: str | None
    value: int | None
    note: str
    undone: bool
    problem: str | None
    before: int | None
    after: int | None
    certificates: int
    unpaid: int  # what was due, but not in the bank
    held: int  # the player's certificates afterwards
    id: str = field(compare=False)  # its row's, which stays when the numbers move

    @property
    def counts(self) -> bool:
        return not self.undone and self.problem is None


class Bistand(ReplayedGame):
    """A game as it stands, with what waits in the journal and what was typed in the workbook."""

    upgraded = staticmethod(old_formats.upgrade_bistand)
    upgraded_record = staticmethod(old_formats.upgrade_record)

    def __init__(self, contents: Contents) -> None:
        super().__init__(contents)
        replay, setup = self.replay, self.setup
        self.rules, self.start_ratings, self.starter = setup.rules, setup.countries, setup.starter
        self.phase, self.end_near, self.debtors = replay.phase, bool(replay.nearing), replay.debtors
        self.certificates_left, self.cards_left = replay.certificates_left, dict(replay.cards_left)
        self.unassigned, self.pays = replay.unassigned, replay.pays
        self.cause, self.helped, self.last_debtor = replay.cause, replay.helped, replay.last_debtor
        self.players, self.winners = self.score.players, self.score.winners
        self.other_winners, self.uncertain = self.score.other_winners, self.score.uncertain

    # For the front ends

    @cached_property
    def log(self) -> Sequence[LogEntry]:
        return tuple(
            LogEntry(
                nr=line.nr,
                **line.entry._asdict(),
                note=typed_cells.note(line.fields.get("note")),
                undone=line.undone,
                problem=self.refusal(line).cause if line.fault else None,
                before=line.result.before,
                after=line.result.after,
                certificates=line.result.certificates,
                unpaid=line.result.unpaid,
                held=line.result.held,
                id=line.id,
            )
            for line in self.lines
        )

    def entries(self, action: Action) -> list[LogEntry]:
        """Those of one kind that count."""
        return [entry for entry in self.log if entry.counts and entry.action is action]

    @property
    def lucky(self) -> int | None:
        """The lucky number, unless it was typed after the ratings and gave none of them."""
        return self.seating.lucky if any(map(self.seating.has_its_rolls, self.ratings)) else None

    def may(self, action: Action, player: str | None = None, value: int = 1) -> bool:
        """Whether an entry that names no country would count now."""
        return self.replay.refusal(Entry(action, player, value=value)) is None

    def may_borrow(self, player: str) -> bool:
        least, _ = self.rules.loan_limits(self.players[player].debt)
        return self.may(Action.LOAN, player, least)

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    @cached_property
    def has_begun(self) -> bool:
        """Whether a card has been played."""
        return any(line.counts and line.entry.action is Action.PLAY for line in self.lines)

    def may_rate(self, country: str, category: str) -> bool:
        """A start rating can be typed while it is empty, and retyped until the first card."""
        return self.start_ratings[country][category] is None or not self.has_begun

    def average(self, country: str) -> float | None:
        return average(self.ratings[country])

    def player(self, text: str) -> str:
        return naming.player(text, self.players)

    # For the storage

    @classmethod
    def read(cls, file: CellReader, contents: Contents) -> None:
        super().read(file, contents)
        old_formats.read_rules(cls.SETUP, file, contents)
        overtyping.read(file, contents)

    @classmethod
    def load(cls, data: bytes, name: str) -> Version:
        version = super().load(data, name)
        with diagnosed(name):
            check_memo(version.contents)
        return version

    def draw(self, book: "Book") -> None:
        from bistand_sheet.workbook import drawing  # an answer does not wait for this import

        drawing.draw(book, self)

    def why_void(self, line: Any) -> str:
        if line.fault is Fault.OVER and self.last_debtor:
            return tr("{player} would be out for an unpaid loan, and the game over.", player=self.last_debtor)
        return self.refusal(line).cause

    def is_an_ending(self, line: Any) -> bool:
        return line.entry.action in (Action.ENDPHASE, Action.HOME, Action.OUT, Action.COUNT, Action.FINISH)

    def take_over(self, draft: Draft[Any]) -> None:
        settling.note_typed_rows(draft)
        steps, draft.notices = taking_over.take_over(self)
        draft.note(*steps)

    def settle(self, draft: Draft[Any]) -> News:
        return settling.settle(draft)


BistandDraft = Draft[Bistand]
BistandEffect = Effect[Bistand, News]
BistandGame = OpenGame[Bistand, News]
