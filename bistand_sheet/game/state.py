"""What the API answers with: the state of a game, and the outcome of a change."""

from collections.abc import Mapping
from dataclasses import dataclass

from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.prices import payout
from bistand_sheet.rules.replay import Cause, Phase
from bistand_sheet.rules.score import Standing
from bistand_sheet.rules.setup import HouseRules, Ratings, average
from bistand_sheet.storage.contents import Problem
from bistand_sheet.workbook.position import Line, Position
from bistand_sheet.xlsx import twins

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

    @property
    def counts(self) -> bool:
        return not self.undone and self.problem is None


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

    def average(self, country: str) -> float | None:
        return average(self.ratings[country])

    def pays(self, country: str, category: str) -> int | None:
        """What a card would pay there now, or None if it cannot be played."""
        rating = self.ratings[country][category]
        if not rating or not self.cards_left[category] or self.phase is Phase.OVER:
            return None
        return min(payout(rating), self.certificates_left)


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What a change did. `entry` is the one that it made or corrected."""

    state: State
    entry: LogEntry | None
    transfers: Transfers  # payouts that differ from what the banker was told
    previous_phase: Phase


def log_entry(position: Position, line: Line) -> LogEntry:
    entry, result = line.entry, line.result
    return LogEntry(
        nr=line.nr,
        action=entry.action,
        player=entry.player,
        country=entry.country,
        category=entry.category,
        value=entry.value,
        note=twins.text(line.fields.get("note")),
        undone=line.undone,
        problem=position.reason(line).cause if result.fault else None,
        before=result.before,
        after=result.after,
        certificates=result.certificates,
    )


def _copied(countries: Mapping[str, Ratings]) -> dict[str, Ratings]:
    """The next replay goes on from this one, so a caller must not get hold of its parts."""
    return {name: dict(ratings) for name, ratings in countries.items()}


def state_of(position: Position, waiting: int, unsettled: Transfers) -> State:
    replay, score = position.replay, position.score
    return State(
        phase=replay.phase,
        cause=replay.cause,
        helped=replay.helped,
        last_debtor=replay.last_debtor,
        rules=replay.rules,
        start_ratings=_copied(position.setup.countries),
        ratings=_copied(position.shown),
        players=score.players,
        starter=position.setup.starter,
        winners=score.winners,
        other_winners=score.other_winners,
        certificates_left=replay.certificates_left,
        unassigned=replay.unassigned,
        uncertain=score.uncertain,
        cards_left=dict(replay.cards_left),
        log=tuple(log_entry(position, line) for line in position.lines),
        problems=tuple(position.problems),
        waiting=waiting,
        unsettled=unsettled,
    )
