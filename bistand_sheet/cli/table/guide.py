"""The guided set-up, in the rulebook's order. Each step is kept as soon as it is answered."""

from collections.abc import Callable
from functools import partial
from random import Random

from bistand_sheet import matching
from bistand_sheet.cli import answers, views
from bistand_sheet.cli.output import display, say
from bistand_sheet.cli.questions import ask
from bistand_sheet.cli.session import Session
from bistand_sheet.errors import NotUnderstood
from bistand_sheet.game import Game, setting_up
from bistand_sheet.limits import MAX_PLAYERS, MAX_RATING
from bistand_sheet.rules.setup import CATEGORIES, CITIES
from bistand_sheet.wording import listed


def set_up(session: Session) -> None:
    store, game = session.main_store(), session.game()
    say(f"There is no game in {store.path}, so let us set one up.", bold=True)
    players = _players()
    store.start(setting_up.new_game([(name, None) for name in players], blank=True), force=False)
    try:
        _ratings(game)
        if players:
            chosen = ask(
                "Who starts? (Enter: roll for it)",
                _optional(lambda text: matching.match(text, players, f"There is no player '{text}'.")),
            )
            say(f"{game.set_starter(chosen or Random().choice(players)).state.starter} starts.", bold=True)
        display(views.legend())
        display(views.index(game.state()))
        order = answers.turn_order(game.state())
        for name in order:
            ask(f"{name}, your focus country? (Enter: none)", _optional(partial(_choose, game, name, "focus")))
        for name in order:
            question = f"{name}, your start city: {listed(CITIES, 'or')}?"
            ask(question, _optional(partial(_choose, game, name, "city")))
    except (KeyboardInterrupt, EOFError):
        say("\nThe set-up so far is kept. `roll` and `player` do the rest.")


def _optional(understand: Callable[[str], str]) -> Callable[[str], str]:
    return lambda text: understand(text) if text else ""


def _choose(game: Game, player: str, what: str, text: str) -> str:
    chosen = str(getattr(game.player(player, **{what: text}).state.players[player], what))
    say(f"{player}: {chosen}")
    return chosen


def _players() -> list[str]:
    say("Name the players as they sit, going left. Enter alone ends the list.")
    players: list[str] = []

    def add(text: str) -> list[str]:
        joined = list(players)
        for name in filter(str.strip, text.split(",")):
            joined.append(matching.new_name(name, joined))
        if len(joined) > MAX_PLAYERS:
            raise NotUnderstood(f"The limit is {MAX_PLAYERS} players. Name fewer.")
        return joined

    while len(players) < MAX_PLAYERS and (joined := ask(f"Player {len(players) + 1}:", add)) != players:
        players = joined
    return players


def _ratings(game: Game) -> None:
    question = "Start ratings: shall I roll them, or will you type your own dice? [Roll/type]"
    if (
        ask(question, lambda text: matching.match(text or "roll", ("roll", "type"), f"There is no answer '{text}'."))
        == "type"
    ):
        say(f"Type {listed(CATEGORIES)} for each country, as in `7 4 9 6`. Enter alone rolls the rest.")
        for country in game.state().ratings:
            if not (ratings := ask(f"{country}:", _four)):
                break
            for category, rating in zip(CATEGORIES, ratings, strict=True):
                game.adjust(country, category, rating)
    game.roll()


def _four(text: str) -> list[int]:
    ratings = [matching.number(word) for word in text.replace(",", " ").split()]
    if ratings and (len(ratings) != len(CATEGORIES) or not all(0 <= rating <= MAX_RATING for rating in ratings)):
        raise NotUnderstood(f"Type {len(CATEGORIES)} ratings from 0 to {MAX_RATING}, with spaces between.")
    return ratings
