"""What every change does first: making what was typed in the workbook plain and lasting."""

from collections.abc import Sequence

from bistand_sheet.game.shared_moves import set_in_row
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.setup import CATEGORIES, average
from bistand_sheet.spreadsheet import typed_cells
from bistand_sheet.storage import contents as ops
from bistand_sheet.storage.contents import Op
from bistand_sheet.text.messages import joined, tr, tr_n
from bistand_sheet.workbook.layout import COUNTRIES
from bistand_sheet.workbook.overtyping import Overtyped
from bistand_sheet.workbook.replayed import ReplayedGame

NAMED_ONE_BY_ONE = 4  # more typed ratings than this get one notice in all


def take_over(model: ReplayedGame) -> tuple[list[Op], list[str]]:
    """Store the dice's rolls, write short names out, and turn typed ratings into entries. Also returns what to say."""
    rolls, of_rolls = _store_rolls(model)
    ratings, of_ratings = _enter_typed_ratings(model)
    return [*rolls, *_write_out_names(model), *ratings], [*of_rolls, *of_ratings]


def _store_rolls(model: ReplayedGame) -> tuple[list[Op], list[str]]:
    steps = [set_in_row(model.contents, cell, rating) for cell, rating in model.seating.rolled.items()]
    notice = tr_n(
        "The start rating from Lykketall is now typed into Oppsett.",
        "The {count} start ratings from Lykketall are now typed into Oppsett.",
        count=len(steps),
    )
    return steps, [notice] if steps else []


def _write_out_names(model: ReplayedGame) -> list[Op]:
    """So that a new or renamed player or country takes no old rows."""
    steps = [set_in_row(model.contents, cell, name) for cell, name in model.seating.short.items()]
    for line in model.lines:
        in_full = {
            field: str(meaning)
            for field, meaning in model.meanings(line.fields).items()
            if typed_cells.is_short(line.fields.get(field), meaning)
        }
        if in_full:
            steps.append(ops.edit(line.id, in_full))
    return steps


def _enter_typed_ratings(model: ReplayedGame) -> tuple[list[Op], list[str]]:
    usable = [cell for cell in model.overtyped if not cell.problem]
    steps = [ops.take(cell.key, model.contents.overtyped[cell.key]) for cell in usable]
    notices: list[str] = []
    ending = _ending_by_hand(model, usable)
    for cell in usable:
        if cell.country is None or cell.rating is None:
            continue
        was = model.replay.ratings[cell.country][cell.field]
        facts = {"country": cell.country, "category": CATEGORIES[cell.field].lower(), "rating": cell.rating}
        if was is None:
            was = 1 if cell in ending else cell.rating
            steps.append(set_in_row(model.contents, COUNTRIES.cell(cell.slot, cell.field), was))
            if was == cell.rating:
                notices.append(tr("{country} {category} was typed as {rating}. That is now its start rating.", **facts))
        if was != cell.rating:
            fields = {"action": Action.SET.value, "country": cell.country, "category": CATEGORIES[cell.field]}
            steps.append(ops.append({**fields, "value": cell.rating, "note": "Fra indeksen"}))
            typed_over = tr("{country} {category} was typed over as {rating} (from {was}).", was=was, **facts)
            notices.append(joined([typed_over, tr("That is now a Sett entry, which paid no certificates.")]))
    if len(notices) > NAMED_ONE_BY_ONE:
        typed = tr("{count} ratings were typed into the index.", count=len(notices))
        notices = [joined([typed, tr("They are now start ratings, or Sett entries that paid no certificates.")])]
    return steps, notices


def _ending_by_hand(model: ReplayedGame, cells: Sequence[Overtyped]) -> list[Overtyped]:
    """One rating of each country that was typed down to 0 with no start ratings, if the log is in use.

    It starts at 1 and is set to 0. A start at 0 would begin the end phase before the loans that were logged.
    """
    helped = {
        cell.country: cell
        for cell in cells
        if cell.country
        and cell.rating == 0
        and model.setup.countries[cell.country][cell.field] is None
        and average(model.ratings[cell.country]) == 0
    }
    return list(helped.values()) if model.lines else []
