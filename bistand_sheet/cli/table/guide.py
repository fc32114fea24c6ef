"""The guided set-up, in the rulebook's order. Each step is kept as soon as it is answered."""

from collections.abc import Collection
from functools import partial
from random import Random
from shutil import get_terminal_size

from prompt_toolkit import prompt

from bistand_sheet.answers import standing
from bistand_sheet.cli import views
from bistand_sheet.cli.commands.starting import LAST_COUNTRIES, last_countries
from bistand_sheet.cli.output import display
from bistand_sheet.cli.session import Session
from bistand_sheet.game import setting_up
from bistand_sheet.game.model import BistandDraft
from bistand_sheet.importing.lists import read_list
from bistand_sheet.limits import MAX_PLAYERS
from bistand_sheet.rules import naming
from bistand_sheet.rules.setup import CATEGORIES, CATEGORY_WORDS, CITIES, DICE_SUMS, SHORT_GAME, Ratings
from bistand_sheet.text import matching
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import Command, all_of, one_of, tr

NO = ("", "no", "none", "done", "nei", "ingen", "ferdig")  # what is typed in place of Enter alone


def prepare(session: Session) -> None:
    """Ask for what the game lacks before its first card. With no game, that is everything."""
    game = session.game()
    if not game.path.exists():
        session.say(tr("There is no game in {file}, so let us set one up.", file=game.path), bold=True)
        _start(session)
    state = game.state()
    if state.log or not (standing.is_unrated(state) or standing.without_focus(state)):
        return
    try:
        if standing.is_unrated(state):
            _ratings(session)
        if state.players:
            _choices(session)
    except (KeyboardInterrupt, EOFError):
        roll, player = Command("roll"), Command("player")
        session.say(tr("The set-up so far is kept. {roll} and {player} do the rest.", roll=roll, player=player))


def _start(session: Session) -> None:
    seats = [(name, None) for name in _players(session)]
    countries = _countries(session)
    short = session.confirm(tr("Do you want a short game, that fits a school lesson?"), default="no")
    question = tr("Have you been given a lucky number? It makes all tables start alike. (Enter: no)")
    lucky = session.ask(question, _lucky_number)
    game = session.game()
    game.start(setting_up.new_game(seats, countries, SHORT_GAME if short else {}, blank=lucky is None, lucky=lucky))
    if short:
        session.say(standing.short_game(game.state().rules))


def _lucky_number(text: str) -> int | None:
    return None if text.lower() in (*NO, "n") else setting_up.lucky_number(text)


def _players(session: Session) -> list[str]:
    def more(text: str) -> list[str]:
        if text.lower() in NO:
            return []
        names: list[str] = []
        for name in filter(str.strip, text.split(",")):
            names.append(matching.new_name(name, [*players, *names]))
        if len(players) + len(names) > MAX_PLAYERS:
            raise NotUnderstood(tr("The limit is {limit} players.", limit=MAX_PLAYERS), tr("Name fewer."))
        return names

    session.say(tr("Name the players as they sit, going left. Enter alone ends the list."))
    players: list[str] = []
    while len(players) < MAX_PLAYERS and (names := session.ask(tr("Player {seat}:", seat=len(players) + 1), more)):
        players += names
    return players


def _countries(session: Session) -> dict[str, Ratings]:
    countries: dict[str, Ratings] = {name: {} for name in last_countries(session)}
    session.say(standing.whose_countries(countries) or LAST_COUNTRIES)
    session.say(all_of(countries))
    session.say(tr("First look for the countries' names on the focus cards in the box."))
    question = tr("Type all its countries with commas between, or paste a list: (Enter: keep this one)")
    while session.confirm(tr("Will you change the list to fit your board?"), default="no"):
        countries = session.ask(question, partial(_listed, session, countries), read=prompt) or countries
        session.say(tr("The countries are {countries}.", countries=all_of(countries)))
    return countries


def _listed(session: Session, offered: Collection[str], text: str) -> dict[str, Ratings]:
    if text.lower() in NO:
        return {}
    countries, notices = read_list(text, offered)
    setting_up.new_game(countries=countries, blank=True)  # refuses too many, and none
    for notice in notices:
        session.say(notice)
    return countries


def _ratings(session: Session) -> None:
    game = session.game()
    if not session.confirm(tr("Shall I roll the start ratings? If not, you type your own dice."), default="yes"):
        how = tr(
            "Type {categories} for each country, as in `7 4 9 6`. Enter alone rolls the rest.",
            categories=all_of(CATEGORY_WORDS.values()),
        )
        session.say(how)
        for country, known in game.state().start_ratings.items():
            if any(rating is not None for rating in known.values()):
                continue
            ratings = session.ask(f"{country}:", _four)
            if not ratings:
                break
            game.apply(partial(_rate, country=country, ratings=ratings))
    game.apply(partial(setting_up.roll, dice=Random()))


def _rate(draft: BistandDraft, country: str, ratings: list[int]) -> None:
    for category, rating in zip(CATEGORIES, ratings, strict=True):
        setting_up.rate(draft, country, category, rating)


def _four(text: str) -> list[int]:
    ratings = [matching.number(word) for word in text.replace(",", " ").split()]
    if ratings and (len(ratings) != len(CATEGORIES) or not all(0 <= rating <= max(DICE_SUMS) for rating in ratings)):
        raise NotUnderstood(tr("Type 4 ratings from 0 to {limit}, with spaces between.", limit=max(DICE_SUMS)))
    return ratings


def _choices(session: Session) -> None:
    game = session.game()
    state = game.state()
    if not state.starter:
        players = list(state.players)
        question = tr("Who starts? (Enter: roll for it)")
        starter = session.ask(question, lambda text: naming.player(text or Random().choice(players), players))
        state = game.apply(partial(setting_up.set_starter, name=starter)).state
    session.say(tr("{player} starts.", player=state.starter), bold=True)
    session.say(standing.start_cash(state), bold=True)
    rule = tr(
        "Each of you chooses a focus country. You get {bonus} extra points if it ends with the lowest average.",
        bonus=state.rules.focus_bonus,
    )
    for name in standing.without_focus(state):  # each sees the index, also in a small window
        display(views.index_in_columns(session.voice, state, list(state.ratings), get_terminal_size().columns))
        display(views.legend(session.voice))
        session.say(rule)
        question = tr("{player}, your focus country? (Enter: none)", player=name)
        session.ask(question, partial(_choose, session, name, "focus"))
    for name in state.setup.turn_order:
        if state.players[name].city:
            continue
        question = tr(
            "{player}, your start city: {cities}? (Enter: skip the cities)", player=name, cities=one_of(CITIES)
        )
        if not session.ask(question, partial(_choose, session, name, "city")):
            break


def _choose(session: Session, player: str, what: str, text: str) -> bool:
    """False for an empty answer."""
    if text.lower() in NO:
        return False
    seat = session.game().apply(lambda draft: setting_up.player(draft, player, **{what: text})).state.players[player]
    session.say(f"{player}: {getattr(seat, what)}")
    return True
