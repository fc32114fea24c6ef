"""What every change does first: making entries of what was typed in the workbook."""

from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.storage import contents as ops
from bistand_sheet.storage.contents import Op
from bistand_sheet.workbook.position import Position


def take_over(position: Position) -> tuple[list[Op], list[str]]:
    """Turn the ratings typed over the index into entries. Returns the operations, and what to say."""
    steps, notices = [], []
    for cell in position.overtyped:
        if cell.problem:
            continue
        steps.append(ops.take(cell.key, position.contents.overtyped[cell.key]))
        if cell.country is None or cell.rating is None:
            continue
        was = position.replay.ratings[cell.country][cell.field]
        typed = f"{cell.country} {cell.field} was typed over as {cell.rating}"
        if was is None:
            steps.append(ops.set_cells(position.contents, {cell.key: cell.rating}))
            notices.append(f"{typed}. That is now its start rating.")
        elif was != cell.rating:
            fields = {"action": Action.SET.value, "country": cell.country, "category": CATEGORIES[cell.field]}
            steps.append(ops.append({**fields, "value": cell.rating, "note": "Fra indeksen"}))
            notices.append(f"{typed} (from {was}). That is now a Sett entry, which paid no certificates.")
    return steps, notices
