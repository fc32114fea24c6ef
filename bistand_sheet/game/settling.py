"""Squaring a game with what was typed in its workbook, and with what the banker has been told."""

from collections import Counter
from typing import Any

from bistand_sheet.game.state import Transfers
from bistand_sheet.rules.replay import Phase
from bistand_sheet.storage import contents as ops
from bistand_sheet.storage.contents import Op
from bistand_sheet.storage.store import Snapshot
from bistand_sheet.workbook.position import Position

Payouts = dict[str, list[Any]]
"""For the id of each row that the banker knows: its player, its certificates, and its words."""


def payouts(position: Position) -> Payouts:
    return {line.id: [line.entry.player, line.result.certificates, line.words] for line in position.lines}


def told(snapshot: Snapshot, position: Position) -> Payouts:
    """What the banker believes: our last answer for each row, or for a newly typed row, the sheet's."""
    known = {key: value for key, value in snapshot.contents.memo.items() if key.startswith("k")}
    now = payouts(position)
    if new := [row for row in now if row not in known]:
        in_sheet = payouts(Position(snapshot.saved.contents)) if snapshot.waiting else now
        # Cells that are cut and pasted leave their id behind, but are not a new entry.
        gone = Counter(words for row, (_, _, words) in known.items() if row not in now)
        for row in new:
            if gone[now[row][2]] > 0:
                gone[now[row][2]] -= 1
            else:
                known[row] = in_sheet.get(row, now[row])
    return known


def transfers(believed: Payouts, true: Payouts) -> Transfers:
    due: Counter[str | None] = Counter()
    for sign, rows in ((-1, believed), (1, true)):
        for player, certificates, _ in rows.values():
            due[player] += sign * certificates
    return {player: certificates for player, certificates in due.items() if certificates}


def told_phase(position: Position) -> Phase:
    return Phase(position.contents.memo.get("phase", Phase.PLAYING))


def tell(position: Position) -> list[Op]:
    """Remember that the banker now knows every payout, and the phase."""
    memo, now = position.contents.memo, payouts(position)
    news: dict[str, Any] = {row: payout for row, payout in now.items() if memo.get(row) != payout}
    news |= {row: None for row in memo if row.startswith("k") and row not in now}
    if position.replay.phase is not told_phase(position):
        news["phase"] = position.replay.phase.value
    return [ops.remember(news)] if news else []
