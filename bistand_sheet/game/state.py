"""What the API answers with: the state of a game, and the outcome of a change.

Names that start with an underscore are for our own front ends.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bistand_sheet.game.done import Done, Entered
from bistand_sheet.game.settling import newest_entry
from bistand_sheet.rules.allowed import Allowed, allowed, card_pays, lends, may_declare
from bistand_sheet.rules.entries import Action, Entry
from bistand_sheet.rules.naming import entry_words
from bistand_sheet.rules.replay import Cause, Nearing, Phase, Replay
from bistand_sheet.rules.score import Standing
from bistand_sheet.rules.setup import HouseRules, Ratings, average
from bistand_sheet.spreadsheet import typed_cells
from bistand_sheet.storage.contents import Problem
from bistand_sheet.workbook.model import Line, Model

__all__ = ["Did", "LogEntry", "Outcome", "Problem", "State", "Transfers", "state_of"]

Transfers = Mapping[str | None, int]
"""Certificates that each player must get from the bank, or give back if negative. None is "no player"."""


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
    _id: str = field(default="", compare=False)  # its row's, which stays when the numbers move
    _unpaid: int = 0  # what was due, but not in the bank
    _held: int = 0  # the player's certificates afterwards

    @property
    def counts(self) -> bool:
        return not self.undone and self.problem is None

    @property
    def _words(self) -> str:
        return entry_words(Entry(self.action, self.player, self.country, self.category, self.value))


@dataclass(frozen=True, kw_only=True)
class State:
    """A game as it stands, with what is waiting in the journal and what was typed in the workbook."""

    phase: Phase
    cause: Cause | None  # of the end phase
    helped: str | None  # the country whose average of 0 was that cause
    last_debtor: str | None  # the player who was put out for a loan when the others were home
    rules: HouseRules
    start_ratings: Mapping[str, Ratings]
    ratings: Mapping[str, Ratings]
    players: Mapping[str, Standing]
    starter: str | None
    lucky: int | None  # the number that rolled the start ratings
    winners: tuple[str, ...]
    other_winners: tuple[str, ...]  # by the other reading of `bonus_among`, if they differ
    certificates_left: int
    unassigned: int
    uncertain: bool  # certificates are unassigned, and a player who is still in has no count
    cards_left: Mapping[str, int]
    log: tuple[LogEntry, ...]
    problems: tuple[Problem, ...]
    waiting: int
    unsettled: Transfers  # what edits in the workbook have changed, until the next change says so
    _unsettled_cash: Mapping[str, int] = field(default_factory=dict)
    _nearing: tuple[Nearing, ...] = ()
    _replay: Replay = field(compare=False, repr=False)
    _allowed: Mapping[str, Allowed] = field(default_factory=dict)  # for each player
    _may_declare_end_phase: bool = False
    _may_finish: bool = False
    _lends: bool = False
    _lowest: tuple[str, ...] = ()  # the countries that give the bonus
    _other_lowest: tuple[str, ...] = ()  # by the other reading of `bonus_among`
    _debtors: Mapping[str, int] = field(default_factory=dict)  # those who are still in
    _surcharged: tuple[str, ...] = ()  # the players who owed money when the end phase began
    _turn_order: tuple[str, ...] = ()
    # The entry that was made last, of those that count. It may have been put before others.
    _newest: int | None = field(default=None, compare=False)

    @property
    def end_near(self) -> bool:
        return bool(self._nearing)

    @property
    def _has_begun(self) -> bool:
        """Whether a card has been played."""
        return any(entry.counts and entry.action is Action.PLAY for entry in self.log)

    def _may_rate(self, country: str, category: str) -> bool:
        """A start rating can be typed while it is empty, and retyped until the first card."""
        return self.start_ratings[country][category] is None or not self._has_begun

    def average(self, country: str) -> float | None:
        return average(self.ratings[country])

    def pays(self, country: str, category: str) -> int | None:
        """What a card would pay there now, or None if it cannot be played."""
        return card_pays(self._replay, country, category)


class Did(NamedTuple):
    """What one plan of a change did."""

    what: Done
    entry: LogEntry | None = None  # that it made or corrected
    held_back: bool = False  # its certificates are not handed over, as the player was counted later


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What a change did. `entry` is the one that it made or corrected."""

    state: State
    entry: LogEntry | None
    transfers: Transfers  # payouts that differ from what the banker was told
    previous_phase: Phase
    cash: Mapping[str, int] = field(default_factory=dict)  # as `transfers`, in dollars
    _did: tuple[Did, ...] = ()
    _took_over: bool = False  # something that was typed in the workbook
    _counts_stand: tuple[str, ...] = ()
    _bonus_moved: bool = False
    _was_near: bool = False
    _previous_winners: tuple[str, ...] = ()

    @property
    def _done(self) -> Done:
        """What the last plan did. Most changes have only one."""
        return self._did[-1].what if self._did else None

    @property
    def _entered(self) -> list[LogEntry]:
        """The entries that it made."""
        return [did.entry for did in self._did if did.entry and isinstance(did.what, Entered)]

    @property
    def _new_winners(self) -> bool:
        """Whether a game that was over already has other winners now."""
        over = self.previous_phase is self.state.phase is Phase.OVER
        return over and self._previous_winners != self.state.winners

    @property
    def _has_news(self) -> bool:
        """Whether something must change hands, or be said about the end."""
        moved = self.transfers or self.cash or self._counts_stand or self._new_winners
        return bool(moved) or (self.previous_phase, self._was_near) != (self.state.phase, self.state.end_near)


def _log_entry(model: Model, line: Line) -> LogEntry:
    entry, result = line.entry, line.result
    return LogEntry(
        nr=line.nr,
        action=entry.action,
        player=entry.player,
        country=entry.country,
        category=entry.category,
        value=entry.value,
        note=typed_cells.note(line.fields.get("note")),
        undone=line.undone,
        problem=model.reason(line).cause if result.fault else None,
        before=result.before,
        after=result.after,
        certificates=result.certificates,
        _id=line.id,
        _unpaid=result.unpaid,
        _held=result.held,
    )


def state_of(model: Model) -> State:
    replay, score = model.replay, model.score
    return State(
        phase=replay.phase,
        cause=replay.cause,
        helped=replay.helped,
        last_debtor=replay.last_debtor,
        rules=replay.rules,
        start_ratings=model.setup.countries,
        ratings=model.shown,
        players=score.players,
        starter=model.setup.starter,
        lucky=model.seating.rolled_by,
        winners=score.winners,
        other_winners=score.other_winners,
        certificates_left=replay.certificates_left,
        unassigned=replay.unassigned,
        uncertain=score.uncertain,
        cards_left=dict(replay.cards_left),
        log=tuple(_log_entry(model, line) for line in model.lines),
        problems=tuple(model.problems),
        waiting=0,
        unsettled={},
        _nearing=tuple(replay.nearing),
        _replay=replay,
        _allowed={name: allowed(replay, name) for name in replay.accounts},
        _may_declare_end_phase=may_declare(replay, Action.ENDPHASE),
        _may_finish=may_declare(replay, Action.FINISH),
        _lends=lends(replay),
        _lowest=score.lowest,
        _other_lowest=score.other_lowest,
        _debtors=replay.debtors,
        _surcharged=tuple(replay.surcharged_debts),
        _turn_order=tuple(model.setup.turn_order),
        _newest=newest_entry(model),
    )
