"""Settling up: the difference between what the banker has been told to hand over, and what the log comes to.

A banker who does what each answer says leaves every player with the certificates and dollars of the game. The
`Ledger` is what has been told, and lives in the workbook's memo.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bistand_sheet.rules.entries import DOLLARS, Action
from bistand_sheet.storage.contents import Contents
from bistand_sheet.storage.format import model_of
from bistand_sheet.workbook.book import BISTAND_BOOK
from bistand_sheet.workbook.model import Line, Model

NOBODY = ""  # holds the certificates of cards with no player
ROW, COUNT = "row:", "count:"  # in the memo, before a row's id


class Settlement(NamedTuple):
    """What each player must get from the bank, or give back if negative."""

    certificates: Mapping[str | None, int]
    dollars: Mapping[str, int]
    counts_stand: tuple[str, ...]  # players whose payouts have changed, but from before their count
    held_back: set[str]  # the new entries that this is true of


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
        if self.rows or self.counts:
            accounts = {name: _nonzero(getattr(self, name)) for name in ("certificates", "dollars", "payouts")}
            memo["told"] = {"seats": self.seats, **accounts}
        return memo


def recall(model: Model, in_sheet: Contents) -> Ledger:
    """What the banker believes: our answers, and for a newly typed row what the sheet showed beside it."""
    ledger = _from_memo(model)
    ledger.follow(model.player_slots)
    new = [line for line in model.lines if line.id not in ledger.rows]
    if not new:
        return ledger
    shown = {line.id: line for line in model_of(BISTAND_BOOK, in_sheet, model).lines}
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


def settle(ledger: Ledger, model: Model, new: Sequence[Line] = ()) -> Settlement:
    """What must change hands, besides the `new` entries' own certificates or dollars. The ledger takes it as done."""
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
    settlement = Settlement(
        {player or None: number for player, number in certificates.items()},
        _difference(dollars, ledger.dollars),
        tuple(player for player in last_counts if player in changed and changed[player] != certificates.get(player)),
        unpaid,
    )
    ledger.certificates, ledger.dollars, ledger.payouts = due, dollars, payouts
    ledger.rows = {line.id: line.words for line in model.lines if not _half_typed(model, line)}
    return settlement


def newest_entry(model: Model) -> int | None:
    """The number of the last entry that the banker was told of. The memo has the rows in that order."""
    told = {key: order for order, key in enumerate(model.contents.memo)}
    counting = [(told.get(ROW + line.id, len(told)), line.nr) for line in model.lines if line.counts]
    return max(counting)[1] if counting else None


def _dollars(line: Line) -> int:
    if not (line.counts and line.entry.action in DOLLARS):
        return 0
    return DOLLARS[line.entry.action] * (line.entry.value or 0)


def _half_typed(model: Model, line: Line) -> bool:
    """Such a row is still new when it is finished, and the sheet then says what to hand over."""
    is_new = ROW + line.id not in model.contents.memo
    return is_new and line.result.fault is not None and model.reason(line).field not in line.fields


def _difference(true: Counter[str], told: Counter[str]) -> dict[str, int]:
    return _nonzero({player: true[player] - told[player] for player in (*told, *true)})


def _nonzero(accounts: Mapping[str, int]) -> dict[str, int]:
    return {player: number for player, number in accounts.items() if number}


def _from_memo(model: Model) -> Ledger:
    memo = model.contents.memo
    if "told" not in memo:
        return Ledger()
    told = memo["told"]
    return Ledger(
        dict(told["seats"]),
        Counter(told["certificates"]),
        Counter(told["dollars"]),
        Counter(told["payouts"]),
        {key.removeprefix(ROW): words for key, words in memo.items() if key.startswith(ROW)},
        {key.removeprefix(COUNT): Counter(held) for key, held in memo.items() if key.startswith(COUNT)},
    )
