"""Small games for the reports to sum up."""

from bistand_sheet import Game
from tests.conftest import CATEGORIES
from tests.unwritten import Unwritten


def play(countries, cards, file="behovsindeks.xlsx", **rules):
    """Alf has played helse in each of `cards`. A country's four ratings are given as one number."""
    ratings = {name: dict.fromkeys(CATEGORIES, rating) for name, rating in countries.items()}
    game = Unwritten(Game.create(file, players=["Alf"], countries=ratings, rules=rules).path)
    for country in cards:
        game.play(country, "helse", "Alf")
    return game


def rows(reply):
    """The lines of an answer, without their bars and padding."""
    return [" ".join(line.replace("█", "").split()) for line in reply.out.splitlines()]
