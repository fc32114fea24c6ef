"""What `Kontroll` tells the banker to type in a row that does not count. `motor/checks.py` has the formulas.

A cure is only advice. It never changes what a row means.
"""

from bistand_sheet.rules.entries import Action, Fault
from bistand_sheet.rules.replay import Phase
from bistand_sheet.spreadsheet import typed_cells
from bistand_sheet.workbook import norwegian as say
from bistand_sheet.workbook.model import Line, Model

LETTERS = 4  # of an unknown action, that are compared
ACTION_STARTS = {
    start: action for action in Action for start in (action.lower()[:LETTERS], *say.ACTIONS[action].mistaken)
}
# Other start ratings give other payouts and another time for the end phase, and so these faults.
FROM_NEW_DICE = (
    Fault.OVER,
    Fault.NOT_HELD,
    Fault.LATE_LOAN,
    Fault.OVERPAID,
    Fault.BEGUN,
    Fault.EARLY_HOME,
    Fault.IN_DEBT,
)


def for_line(line: Line, model: Model) -> str:
    entry, fault = line.entry, line.result.fault
    assert fault
    if fault is Fault.ACTION:
        start = typed_cells.key(line.fields.get("action"))[:LETTERS]
        if meant := typed_cells.pick(start, ACTION_STARTS, ACTION_STARTS):
            return say.TYPE_ACTION.format(meant_action=meant)
    if fault is Fault.VALUE:
        digits = _thousands(typed_cells.text(line.fields.get("value")))
        if digits is not None:
            return say.TYPE_DIGITS.format(digits=digits)
    if entry.action is Action.REPAY and (owed := model.owed_when_refused.get(line.id)):
        if fault in (Fault.VALUE, Fault.OVERPAID):
            return say.TYPE_DEBT.format(who=entry.player, owed=owed)
        if fault is Fault.OVER:
            final = next(each for each in model.lines if each.result.new_phase is Phase.OVER)
            return say.PAID_IN_TIME.format(final_nr=final.nr)
    return say.FAULTS[fault]


def _thousands(text: str) -> int | None:
    """The number in `5.000` or `5,000`. There is none in `1.5`."""
    if len(text) > len(".000") and text[-len(".000")] in ".,":
        return typed_cells.whole(text.replace(".", "").replace(",", ""))
    return None


def about_the_dice(model: Model) -> str:
    """What the guide adds if a changed Lykketall may be why the first void row is so. No cell has the old number.

    A row with others below it probably counted when it was typed.
    """
    first = next(line for line in model.lines if line.result.fault)
    fault, is_last = first.result.fault, first is model.lines[-1]
    is_suspect = fault is Fault.NO_NEED or (fault in FROM_NEW_DICE and not is_last)
    return say.NEW_DICE if model.rolled and is_suspect else ""
