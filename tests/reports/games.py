"""Games in memory, for the reports to sum up."""

from bistand_sheet.game import moves, setting_up
from bistand_sheet.game.state import state_of
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.workbook.model import Model


def entered(contents, *entry, **more):
    plan = moves.enter.__wrapped__(Model(contents), *entry, **more)
    return contents.after(plan.ops)[0]


def state_after(countries, cards, **rules):
    """Alf has played helse in each of `cards`. A country's four ratings are given as one number."""
    ratings = {name: dict.fromkeys(CATEGORIES, rating) for name, rating in countries.items()}
    contents = setting_up.new_game([("Alf", None)], ratings, rules)
    for country in cards:
        contents = entered(contents, Action.PLAY, "Alf", country, "helse")
    return state_of(Model(contents))
