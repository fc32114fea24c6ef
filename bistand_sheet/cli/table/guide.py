"""The guided set-up, in the rulebook's order. Each step is kept as soon as it is answered."""

from collections.abc import Callable
from functools import partial
from random import Random

from bistand_sheet.answers import changes, standing
from bistand_sheet.cli.output import display, say
from bistand_sheet.cli.questions import ask, confirm
from bistand_sheet.cli.session import Session
from bistand_sheet.game import moves, setting_up
from bistand_sheet.limits import MAX_COUNTRIES, MAX_PLAYERS, MAX_RATING
from bistand_sheet.rules import naming
from bistand_sheet.rules.setup import CATEGORIES, CITIES, DEFAULT_COUNTRIES
from bistand_sheet.text import matching
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import Command, all_of, joined, one_of, tr


def prepare(session: Session) -> None:
    """Ask for what the game lacks before its first card. With no game, that is everything."""
    game = session.game()
    if not game.path.exists():
        session.say(tr("There is no game in {file}, so let us set one up.", file=game.path), bold=True)
        seats = [(name, None) for name in _players(session)]
        game.start(setting_up.new_game(seats, _countries(session), blank=True))
    state = game.state()
    if state.log or not (standing.is_unrated(state) or standing.without_focus(state)):
        return
    try:
        if standing.is_unrated(state):
            _ratings(session)
        if state.players:
            _choices(session)
    except (KeyboardInterrupt, EOFError):
        say("")
        rest = tr(
            "The set-up so far is kept. {roll} and {player} do the rest.",
            roll=Command("roll"),
            player=Command("player"),
        )
        session.say(rest)


def _listed(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _joining(names: list[str], most: int, too_many: str) -> Callable[[str], list[str]]:
    """Understands more names, with commas between."""

    def join(text: str) -> list[str]:
        everyone = list(names)
        for name in _listed(text):
            everyone.append(matching.new_name(name, everyone))
        if len(everyone) > most:
            raise NotUnderstood(too_many, tr("Name fewer."))
        return everyone

    return join


def _players(session: Session) -> list[str]:
    session.say(tr("Name the players as they sit, going left. Enter alone ends the list."))
    players: list[str] = []
    while len(players) < MAX_PLAYERS:
        join = _joining(players, MAX_PLAYERS, tr("The limit is {limit} players.", limit=MAX_PLAYERS))
        with_more = ask(session, tr("Player {seat}:", seat=len(players) + 1), join)
        if with_more == players:
            break
        players = with_more
    return players


def _countries(session: Session) -> list[str]:
    countries = list(DEFAULT_COUNTRIES)

    def without(text: str) -> list[str]:
        if text.lower() in ("all", "alle"):
            return []
        gone = [naming.country(name, countries) for name in _listed(text)]
        return [name for name in countries if name not in gone]

    session.say(joined((standing.whose_countries(countries), all_of(countries)), "\n"))
    if not confirm(session, tr("Will you change the list to fit your board?"), default=False):
        return countries
    countries = ask(session, tr("Countries to take out, with commas between, or all: (Enter: none)"), without)
    while True:
        join = _joining(countries, MAX_COUNTRIES, tr("The limit is {limit} countries.", limit=MAX_COUNTRIES))
        if countries := ask(session, tr("Countries to add, with commas between: (Enter: none)"), join):
            return countries
        session.say(tr("A game needs at least one country."))


def _ratings(session: Session) -> None:
    game = session.game()
    if not confirm(session, tr("Shall I roll the start ratings? If not, you type your own dice."), default=True):
        categories = all_of(naming.CATEGORY_WORDS.values())
        session.say(
            tr(
                "Type {categories} for each country, as in `7 4 9 6`. Enter alone rolls the rest.",
                categories=categories,
            )
        )
        for country, known in game.state().start_ratings.items():
            if any(rating is not None for rating in known.values()):
                continue
            if not (ratings := ask(session, f"{country}:", _four)):
                break
            game.apply([moves.adjust(country, key, rating) for key, rating in zip(CATEGORIES, ratings, strict=True)])
    game.apply([setting_up.roll(Random())])


def _four(text: str) -> list[int]:
    ratings = [matching.number(word) for word in text.replace(",", " ").split()]
    if ratings and (len(ratings) != len(CATEGORIES) or not all(0 <= rating <= MAX_RATING for rating in ratings)):
        raise NotUnderstood(tr("Type 4 ratings from 0 to {limit}, with spaces between.", limit=MAX_RATING))
    return ratings


def _choices(session: Session) -> None:
    from bistand_sheet.cli import views

    game = session.game()
    state = game.state()
    if not state.starter:
        players = list(state.players)
        question = tr("Who starts? (Enter: roll for it)")
        starter = ask(session, question, lambda text: naming.player(text or Random().choice(players), players))
        outcome = game.apply([setting_up.set_starter(starter)])
        session.say(changes.what_was_done(outcome)[0], bold=True)
        state = outcome.state
    session.say(standing.start_cash(state), bold=True)
    display(views.index(session.voice, state))
    display(views.legend(session.voice))
    for name in standing.without_focus(state):
        ask(
            session,
            tr("{player}, your focus country? (Enter: none)", player=name),
            partial(_choose, session, name, "focus"),
        )
    for name in state._turn_order:
        question = tr(
            "{player}, your start city: {cities}? (Enter: skip the cities)", player=name, cities=one_of(CITIES)
        )
        if not (state.players[name].city or ask(session, question, partial(_choose, session, name, "city"))):
            break


def _choose(session: Session, player: str, what: str, text: str) -> bool:
    """False for an empty answer."""
    if text:
        seat = session.game().apply([setting_up.player(player, **{what: text})]).state.players[player]
        session.say(f"{player}: {getattr(seat, what)}")
    return bool(text)
