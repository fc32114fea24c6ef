"""Settling up: the difference between what the banker has been told to hand over, and what the log comes to.

A banker who does what each answer says leaves every player with the certificates and dollars of the game. The
`Ledger` is what has been told, and lives in the workbook's memo.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bistand_sheet.rules.entries import DOLLARS, Action
from bistand_sheet.rules.replay import Phase
from bistand_sheet.storage.contents import ROW, Contents
from bistand_sheet.storage.draft import Draft
from bistand_sheet.workbook.replayed import NO_FOCUS, NOT_CHOSEN, SUMS, Line, ReplayedGame

NOBODY = ""  # holds the certificates of cards with no player
COUNT = "count:"  # in the memo, before a row's id

Transfers = Mapping[str | None, int]
"""Certificates that each player must get from the bank, or give back if negative. None is "no player"."""


class News(NamedTuple):
    """What the banker has not been told, besides the new entries themselves."""

    transfers: Transfers
    cash: Mapping[str, int]  # as `transfers`, in dollars
    counts_stand: Sequence[str]  # players whose payouts have changed, but from before their count
    held_back: set[str]  # the rows of the new entries that this is true of
    previous_phase: Phase
    was_near: bool
    new_winners: bool  # of a game that was over already
    is_any: bool  # something must change hands, or be said about the end


@dataclass
class Ledger:
    seats: dict[str, int] = field(default_factory=dict)  # each player's slot in Oppsett
    certificates: Counter[str] = field(default_factory=Counter)  # handed over, in all
    dollars: Counter[str] = field(default_factory=Counter)
    payouts: Counter[str] = field(default_factory=Counter)  # of the log, also those that a count held back
    rows: dict[str, str] = field(default_factory=dict)  # the words of each row that the banker knows
    counts: dict[str, Counter[str]] = field(default_factory=dict)  # `certificates` when each count was made

    def hand_over(self, player: str | None, line: Line) -> None:
        """The banker has done what this line's own answer said."""
        self.certificates[player or NOBODY] += line.result.certificates
        self.payouts[player or NOBODY] += line.result.certificates
        self.dollars[player or NOBODY] += _dollars(line)
        if line.entry.action is Action.COUNT:
            self.counts[line.id] = Counter(self.certificates)

    def follow(self, seats: Mapping[str, int], swapped: bool = False) -> None:
        """Move each account to the name that now has its seat, as that player was renamed.

        A name that was there before has only changed seats, unless the names are known to have been `swapped`.
        """
        names = {seat: name for name, seat in seats.items()}
        renames = {}
        for old, seat in self.seats.items():
            new = names.get(seat, old)
            if swapped or (old not in seats and new not in self.seats):
                renames[old] = new
        for accounts in (self.certificates, self.dollars, self.payouts, *self.counts.values()):
            moved = {new: accounts.pop(old) for old, new in renames.items() if old in accounts}
            accounts.update(moved)
        self.seats = dict(seats)

    def as_memo(self) -> dict[str, Any]:
        memo: dict[str, Any] = {ROW + row: words for row, words in self.rows.items()}
        memo |= {COUNT + row: _nonzero(held) for row, held in self.counts.items()}
        memo |= {name: _nonzero(getattr(self, name)) for name in SUMS}
        return memo | ({"seats": self.seats} if any(memo.values()) else {})

    @classmethod
    def from_memo(cls, memo: Mapping[str, Any]) -> "Ledger":
        return cls(
            dict(memo.get("seats", {})),
            **{name: Counter(memo.get(name, {})) for name in SUMS},
            rows={key.removeprefix(ROW): words for key, words in memo.items() if key.startswith(ROW)},
            counts={key.removeprefix(COUNT): Counter(held) for key, held in memo.items() if key.startswith(COUNT)},
        )


def note_typed_rows(draft: Draft[Any]) -> None:
    """Before any move. A row that was typed just before the file was copied is paid once, whichever copy sees it."""
    model = draft.model
    typed = [line for line in model.lines if line.counts and ROW + line.id not in draft.contents.memo]
    ledger = _believed(model, draft.found.version.contents)
    others = {key: fact for key, fact in draft.contents.memo.items() if not key.startswith(COUNT)}
    draft.remember(others | ledger.as_memo(), SUMS, unless=ROW + typed[-1].id if typed else "")


def _believed(model: ReplayedGame, in_sheet: Contents) -> Ledger:
    """What the banker believes: our answers, and for a newly typed row what the sheet showed beside it."""
    ledger = Ledger.from_memo(model.contents.memo)
    ledger.follow(model.player_slots)
    # A row that this very file knows of has only come back, as when an earlier version is taken as it is.
    unknown = [line for line in model.lines if line.id not in ledger.rows]
    new = [line for line in unknown if in_sheet.memo.get(ROW + line.id) != line.words]
    if not new:
        return ledger
    shown = {line.id: line for line in model.of(in_sheet, model).lines}
    present = {line.id for line in model.lines}
    gone = {row: words for row, words in ledger.rows.items() if row not in present}
    for line in new:
        # Cells that are cut and pasted leave their id behind, but are not a new entry.
        cut_from = next((row for row, words in gone.items() if words == line.words), None)
        if cut_from is None:
            ledger.hand_over(line.entry.player, shown.get(line.id, line))
            continue
        del gone[cut_from]
        if cut_from in ledger.counts:
            ledger.counts[line.id] = ledger.counts.pop(cut_from)
    return ledger


def settle(draft: Draft[Any]) -> News:
    """After the moves: find what is news, and note it as told."""
    model: ReplayedGame = draft.model
    if draft.other_game:  # what is on the table now has nothing to do with it
        told, ledger = draft.contents.memo, _believed(model, draft.contents)
    else:
        told = draft.before.contents.memo
        ledger = Ledger.from_memo(told)
    new = [model.line(done.row) for done in draft.done if done.kind in ("entered", "late")]
    transfers, cash, counts_stand, held_back = _hand_over(ledger, model, new)
    end = _the_end(model)
    if not any(done.kind == "started" for done in draft.done):
        kept = {key: draft.contents.memo.get(key) for key in (NOT_CHOSEN, NO_FOCUS)}
        draft.remember(ledger.as_memo() | end | kept, SUMS)
    new_winners = "winners" in told and "winners" in end and told["winners"] != end["winners"]
    has_moved_on = any(told.get(key) != end.get(key) for key in ("phase", "near"))
    is_any = bool(transfers or cash or counts_stand or new_winners or has_moved_on)
    previous_phase = Phase(told.get("phase", Phase.PLAYING))
    return News(transfers, cash, counts_stand, held_back, previous_phase, "near" in told, new_winners, is_any)


def _the_end(model: ReplayedGame) -> dict[str, Any]:
    """What an answer leaves the banker knowing about the end."""
    phase = model.replay.phase
    if phase is Phase.PLAYING:
        return {"near": True} if model.replay.nearing else {}
    if phase is Phase.OVER:
        return {"phase": phase.value, "winners": list(model.score.winners)}
    return {"phase": phase.value}


def _hand_over(
    ledger: Ledger, model: ReplayedGame, new: Sequence[Any]
) -> tuple[Transfers, Mapping[str, int], Sequence[str], set[str]]:
    """The first four fields of `News`, besides the `new` entries' own payouts. The ledger takes it all as done."""
    seats = model.player_slots
    same_seats = set(seats.values()) == set(ledger.seats.values())
    ledger.follow(seats, swapped=same_seats and set(seats) != set(ledger.seats))
    counting = [line for line in model.lines if line.counts]
    last_counts = {line.entry.player or NOBODY: line for line in counting if line.entry.action is Action.COUNT}

    def held_back(line: Line) -> bool:
        count = last_counts.get(line.entry.player or NOBODY)
        return count is not None and line.nr < count.nr

    unpaid = {line.id for line in new if line.result.certificates and held_back(line)}
    for line in new:
        if line.id not in unpaid:
            ledger.hand_over(line.entry.player, line)
    due, dollars, payouts = Counter[str](), Counter[str](), Counter[str]()
    for player, count in last_counts.items():
        # A count is the last word on what was held then, so what had been handed over by then was right.
        due[player] = ledger.counts.setdefault(count.id, Counter(ledger.certificates))[player]
    for line in counting:
        player = line.entry.player or NOBODY
        payouts[player] += line.result.certificates
        dollars[player] += _dollars(line)
        due[player] += 0 if held_back(line) else line.result.certificates

    certificates, changed = _difference(due, ledger.certificates), _difference(payouts, ledger.payouts)
    cash = _difference(dollars, ledger.dollars)
    standing = [player for player in last_counts if player in changed and changed[player] != certificates.get(player)]
    ledger.certificates, ledger.dollars, ledger.payouts = due, dollars, payouts
    ledger.rows = {line.id: line.words for line in model.lines if not _half_typed(model, line)}
    return {player or None: number for player, number in certificates.items()}, cash, standing, unpaid


def newest_entry(model: ReplayedGame) -> int | None:
    """The number of the last entry that the banker was told of. The memo has the rows in that order."""
    told = {key: order for order, key in enumerate(model.contents.memo)}
    counting = [(told.get(ROW + line.id, len(told)), line.nr) for line in model.lines if line.counts]
    return max(counting)[1] if counting else None


def _dollars(line: Line) -> int:
    if not (line.counts and line.entry.action in DOLLARS):
        return 0
    return DOLLARS[line.entry.action] * (line.entry.value or 0)


def _half_typed(model: ReplayedGame, line: Line) -> bool:
    """Such a row is still new when it is finished, and the sheet then says what to hand over."""
    is_new = ROW + line.id not in model.contents.memo
    return is_new and line.result.fault is not None and model.faulty_field(line) not in line.fields


def _difference(true: Counter[str], told: Counter[str]) -> dict[str, int]:
    return _nonzero({player: true[player] - told[player] for player in (*told, *true)})


def _nonzero(accounts: Mapping[str, int]) -> dict[str, int]:
    return {player: number for player, number in accounts.items() if number}
