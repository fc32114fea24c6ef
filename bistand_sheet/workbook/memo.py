"""The memo is JSON in a hidden sheet, where a slip of the hand can change it. `game/settling.py` trusts its shape."""

from typing import Any

from bistand_sheet.rules.replay import Phase
from bistand_sheet.spreadsheet.stamp import are_texts
from bistand_sheet.storage.contents import Contents

NOT_CHOSEN = "not chosen"  # a house rule that an upgrade has set for this game alone
SUMS = ("certificates", "dollars", "payouts")  # by player


def check(contents: Contents) -> None:
    """Like any reader's error, this one makes the file count as damaged, so that a backup is offered."""
    for key, fact in contents.memo.items():
        if not _is_sound(key, fact):
            raise ValueError(f"the memo's {key} is damaged")


def _is_sound(key: str, fact: Any) -> bool:
    match key.split(":")[0], fact:
        case "seats" | "certificates" | "dollars" | "payouts" | "count", _:
            return _is_account(fact)
        case "row", _:
            return isinstance(fact, str)
        case "phase", _:
            return fact in [phase.value for phase in Phase]
        case "winners" | "undone", _:
            return are_texts(fact)
    return True


def _is_account(fact: Any) -> bool:
    return isinstance(fact, dict) and all(isinstance(number, int) for number in fact.values())
