"""Plays a short game from the dice to the winner, into finished_game.xlsx in the current folder."""

from itertools import cycle
from random import Random

from bistand_sheet import Game

PLAYERS = {"Rikke": "Bolivia", "Alf": "Somalia", "Ronny": "Sudan", "Mektor": "Tanzania"}


def begin(path: str) -> Game:
    game = Game.create(path, players=PLAYERS, rules={"certificates": 80, "focus_bonus": 4}, seed=1, force=True)
    for name, city in zip(PLAYERS, ("Oslo", "Dublin", "Tokyo", "Oslo"), strict=True):
        game.player(name, city=city)
    game.loan("Alf", 5000)
    return game


def play_cards(game: Game, until_left: int) -> None:
    """Each player in turn reaches their focus country or some other, and plays the card that pays best."""
    dice, state = Random(until_left), game.state()
    for name in cycle(PLAYERS):
        if state.certificates_left <= until_left:
            return
        country = dice.choice([PLAYERS[name], *dice.sample(list(state.ratings), 2)])
        ratings = state.ratings[country]
        state = game.play(country, max(ratings, key=lambda category: ratings[category] or 0), name).state


if __name__ == "__main__":
    game = begin("finished_game.xlsx")
    play_cards(game, until_left=0)
    game.repay("Alf", "all")
    for name in PLAYERS:
        game.home(name)
    state = game.state()
    print(f"The game is {state.phase}: {' and '.join(state.winners)} won.")
