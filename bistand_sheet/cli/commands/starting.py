"""Setting up: a new game, the dice, the players, the countries and the house rules."""

from pathlib import Path
from random import Random
from typing import Annotated, Any

from bistand_sheet.answers import data, standing
from bistand_sheet.cli import views
from bistand_sheet.cli.app import START, Force, Rename, Rules, Seed, argument, command, option
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.game import setting_up, shared_moves
from bistand_sheet.game.model import Bistand
from bistand_sheet.game.setting_up import find_player
from bistand_sheet.rules.setup import DEFAULT_COUNTRIES, SHORT_GAME
from bistand_sheet.storage.restoring import Shelf
from bistand_sheet.text import matching
from bistand_sheet.text.errors import Declined, NotUnderstood, Refused
from bistand_sheet.text.messages import Command, Message, bilingual, one_of, tr, tr_n

LAST_COUNTRIES = tr("The countries are those of the last game.")
Blank = Annotated[bool, option("--blank", "Leave the ratings for real dice.")]


@command(START, "new --player Petter:Somalia --player Trine")
def new(
    session: Session,
    player: Annotated[
        list[str] | None, option("--player NAME[:FOCUS]", "A player, in seating order. Repeat for each.")
    ] = None,
    short: Annotated[
        bool, option("--short", "A short game for a school lesson, with fewer certificates and less bonus.")
    ] = False,
    lucky: Annotated[
        int | None, option("--lucky N", "A lucky number. Every table that has it gets the same ratings.")
    ] = None,
    seed: Seed = None,
    blank: Blank = False,
    source: Annotated[Path | None, option("--from FILE", "Take countries, and any ratings, from a table.")] = None,
    again: Annotated[bool, option("--again", "A rematch: same players, countries and rules.")] = False,
    rule: Rules = None,
    force: Force = False,
) -> Answer:
    """Start a game: roll the ratings and who starts."""
    seats = [_seat(text) for text in player or ()]
    rules: dict[str, int | str] = {**(SHORT_GAME if short else {}), **matching.assignments(rule or ())}
    given: dict[str, Any] = {"rules": rules, "seed": seed, "blank": blank, "lucky": lucky}
    if seats:
        given["seats"] = seats
    game, left, guide_goes_on = session.game(), [], session.at_table and session.can_ask
    if source:
        from bistand_sheet.importing.index import read_index

        given["countries"] = read_index(source, session.notify)
    elif guide_goes_on:
        given["countries"] = last_countries(session)
    if again:
        if force:
            game.answer(put_back=False, quietly=True)
        _make_sure_of_a_rematch(session)
        left = list(game.rematch(lambda old: setting_up.rematch(old, **given)).last.lines[1:])
    else:
        game.start(setting_up.new_game(**given), force)
    point_out_commas(session, [name for name, _ in seats])
    state = game.state()
    countries_in_it = tr_n("{count} country", "{count} countries", count=len(state.ratings))
    lines = [tr("New game in {file}, with {countries}.", file=game.path, countries=countries_in_it), *left]
    if lucky is not None:
        lines.append(tr("Lucky number {number} gives any table the same start ratings.", number=lucky))
    if short:
        lines.append(standing.short_game(state.rules))
    if guessed := standing.whose_countries(state.ratings):
        lines.append(Message(guessed, tr("{country} adds or changes one.", country=Command("country", tr("NAME")))))
    elif guide_goes_on and not source:
        lines.append(LAST_COUNTRIES)
    if state.starter and not (guide_goes_on and standing.without_focus(state)):
        lines.append(tr("{player} starts.", player=state.starter))
    if not guide_goes_on:
        lines.append(_next_step(state))
    return Answer({"file": str(game.path), **data.of_state(state)}, lines)


def last_countries(session: Session) -> list[str]:
    """Those of the last game under this name, also if its file has been moved away. Otherwise ours."""
    game = session.game()
    found = game.usable() or next((copy.found for copy in Shelf(game).copies), None)
    return list((found and Bistand(found.contents).ratings) or DEFAULT_COUNTRIES)


def point_out_commas(session: Session, players: list[str]) -> None:
    """`--player "Ola, Kari"` is one player, which is seldom what was meant."""
    for name in (name for name in players if "," in name.strip(", ")):
        cure = tr("If they are several, start again with --force, and give each a --player of their own.")
        session.notify(Message(tr("'{name}' is one player.", name=name), cure))


def _make_sure_of_a_rematch(session: Session) -> None:
    state = session.game().state()
    question = tr("This game is not over. Will you start a new one all the same?")
    if session.at_the_prompt and state.log and not state.is_over and not session.confirm(question, default="no"):
        raise Declined


def _next_step(state: Bistand) -> str:
    if standing.is_unrated(state):
        return tr("Type the start ratings in Oppsett, or use {roll}.", roll=Command("roll"))
    if undecided := standing.without_focus(state):
        choose = Command("player", undecided[0], "--focus", tr("COUNTRY"), "--city", tr("CITY"))
        return tr("Next: {command}.", command=choose)
    return tr("{board} or {table} runs the game.", board=Command("board"), table=Command("table"))


def _seat(text: str) -> tuple[str, str | None]:
    name, colon, focus = text.rpartition(":")
    return (name, focus) if colon else (text, None)


@command(START, "roll --seed 7")
def roll(session: Session, seed: Seed = None) -> Answer:
    """Roll the start ratings that are still empty."""
    return session.change(setting_up.roll, Random(seed))


@command(START, "player Trine --focus Brasil --city Oslo")
def player(
    session: Session,
    name: Annotated[str, argument("PLAYER", "A new player, or one to change.")],
    focus: Annotated[str | None, option("--focus COUNTRY", "The focus country.")] = None,
    city: Annotated[str | None, option("--city CITY", "The start city.")] = None,
    rename: Rename = None,
    remove: Annotated[bool, option("--remove", "Remove a player who has no entries.")] = False,
) -> Answer:
    """Add a player, or change one."""
    if remove:
        refuse_other_changes(focus, city, rename)
        return session.change(setting_up.remove_player, name)
    if session.at_table and session.can_ask and rename is None:
        _make_sure(session, name, choosing=bool(focus or city))
    return session.change(setting_up.player, name, focus, city, rename)


def refuse_other_changes(*other_options: object) -> None:
    if any(other_options):
        raise NotUnderstood(tr("Removing cannot be done along with other changes."), tr("Leave out the other options."))


def _make_sure(session: Session, name: str, choosing: bool) -> None:
    """A typo at the table must not seat a new player."""
    players = session.game().state().players
    near = matching.near_misses(name, players)
    if not near or find_player(players, name, must_exist=False, choosing=choosing):
        return
    question = tr("{name} is close to {players}. Is it a new player?", name=name, players=one_of(near))
    if not session.confirm(question, default="no"):
        raise Refused(tr("Nobody was added."))


@command(START, "country Angola --rename Kenya")
def country(
    session: Session,
    name: Annotated[str, argument("COUNTRY", "A new country, or one to change.")],
    blank: Blank = False,
    rename: Rename = None,
    remove: Annotated[bool, option("--remove", "Remove a country that no entry or player has.")] = False,
) -> Answer:
    """Add a country with rolled ratings, or change one."""
    if remove:
        refuse_other_changes(blank, rename)
        return session.change(setting_up.remove_country, name)
    return session.change(setting_up.country, name, rename, None if blank else Random())


@command(START, bilingual("rules loan_ceiling=15000", "rules lånetak=15000"))
def rules(
    session: Session,
    settings: Annotated[list[str] | None, argument("[KEY=VALUE]...", "Rules to set.")] = None,
) -> Answer:
    """Show or set the house rules."""
    if settings:
        return session.change(shared_moves.set_rules, matching.assignments(settings))
    game = session.look_at_either()
    view = views.house_rules(session.voice, game.house_rules, game.SETUP.rules)
    return Answer({"rules": game.house_rules}, session.where(), view)
