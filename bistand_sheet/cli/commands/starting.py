"""Setting up: a new game, the dice, the players and the house rules."""

from dataclasses import asdict
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bistand_sheet import matching
from bistand_sheet.cli import answers, arguments
from bistand_sheet.cli.app import START, command
from bistand_sheet.cli.arguments import Force, Rules, Seed
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.errors import NotUnderstood
from bistand_sheet.rules.setup import SETTINGS
from bistand_sheet.wording import count

if TYPE_CHECKING:
    from bistand_sheet.game.setting_up import Countries

SOURCES = {"rulebook": "the rulebook's", "ruling": "our ruling", "guess": "our guess"}


@command(START, "new --player Petter:Somalia --player Trine")
def new(
    session: Session,
    player: Annotated[
        list[str] | None, typer.Option(metavar="NAME[:FOCUS]", help="A player, in seating order. Repeat for each.")
    ] = None,
    seed: Seed = None,
    blank: Annotated[bool, typer.Option("--blank", help="Leave the ratings for real dice.")] = False,
    source: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="Take countries, and any ratings, from a table.")
    ] = None,
    again: Annotated[bool, typer.Option("--again", help="A rematch: same players, countries and rules.")] = False,
    rule: Rules = None,
    force: Force = False,
) -> Answer:
    """Start a game: roll the ratings and who starts."""
    from bistand_sheet.game import setting_up

    seats = [_seat(text) for text in player or ()]
    countries: Countries | None = None
    rules: dict[str, Any] = {}
    if again:
        session.main_store().office.save()
        old = session.game().state()
        seats = seats or [(name, None) for name in old.players]
        countries, rules = list(old.ratings), asdict(old.rules)
    if source:
        from bistand_sheet.importing.index import read_index

        countries = read_index(source, session.notify)
    contents = setting_up.new_game(seats, countries, rules | matching.assignments(rule or ()), Random(seed), blank)
    session.main_store().start(contents, force or again)
    state = session.game().state()
    lines = [f"New game in {session.main_store().path}, with {count(len(state.ratings), 'country', 'countries')}."]
    if countries is None:
        lines.append("The rulebook names four of them. The rest are our choice: --from takes your own.")
    if state.starter:
        lines.append(f"{state.starter} starts.")
    lines += answers.next_step(state) or [
        "`bistand-sheet show` has the index, and `bistand-sheet table` runs the game."
    ]
    return Answer({"file": str(session.main_store().path), **answers.state_data(state)}, lines)


def _seat(text: str) -> tuple[str, str | None]:
    name, colon, focus = text.rpartition(":")
    return (name, focus) if colon else (text, None)


@command(START, "roll --seed 7")
def roll(session: Session, seed: Seed = None) -> Answer:
    """Roll the start ratings that are still empty."""
    game = session.game()
    before = game.state().start_ratings
    outcome = game.roll(seed)
    rolled = sum(
        rating is not None and before.get(country, {}).get(key) is None
        for country, ratings in outcome.state.start_ratings.items()
        for key, rating in ratings.items()
    )
    line = f"Rolled {count(rolled, 'start rating')}." if rolled else "No start rating is empty."
    return answers.changed(session, outcome, [line], {"rolled": rolled})


@command(START, "player Trine --focus Brasil --city Oslo")
def player(
    session: Session,
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="A new player, or one to change.", autocompletion=arguments.players)
    ],
    focus: Annotated[
        str | None, typer.Option(metavar="COUNTRY", help="The focus country.", autocompletion=arguments.countries)
    ] = None,
    city: Annotated[
        str | None, typer.Option("--city", metavar="CITY", help="The start city.", autocompletion=arguments.cities)
    ] = None,
    rename: Annotated[str | None, typer.Option(metavar="NEW", help="A new name, in the log too.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Remove a player who has no entries.")] = False,
) -> Answer:
    """Add a player, or change one."""
    from bistand_sheet.game.setting_up import find_player

    if remove and (focus or city or rename):
        raise NotUnderstood("--remove goes alone. Leave out the other options.")
    game = session.game()
    session.main_store().office.save()
    known = find_player(game.state().players, name, remove or rename is not None, bool(focus or city))
    if remove:
        return answers.changed(session, game.remove_player(name), [f"{known} is removed."], {"removed": known})
    outcome = game.player(name, focus=focus, city=city, rename=rename)
    now = matching.tidy(rename or known or name)
    seat = outcome.state.players[now]
    verb = f"{known} is now {now}" if rename else now if known else f"{now} joins"
    line = f"{verb}: focus country {seat.focus or 'not chosen'}, start city {seat.city or 'not chosen'}."
    return answers.changed(session, outcome, [line], {"player": now, "focus": seat.focus, "city": seat.city})


@command(START, "rules certificates=80")
def rules(
    session: Session,
    settings: Annotated[list[str] | None, typer.Argument(metavar="[KEY=VALUE]...", help="Rules to set.")] = None,
) -> Answer:
    """Show or set the house rules."""
    if settings:
        wanted = matching.assignments(settings)
        outcome = session.game().set_rules(wanted)
        values = asdict(outcome.state.rules)
        lines = [f"{key} is now {values[key]}." for key in matching.house_rules(wanted, SETTINGS)]
        return answers.changed(session, outcome, lines, {"rules": values})
    from bistand_sheet.cli import views

    state = session.game().state()
    answers.looked(session, state)
    values = asdict(state.rules)
    rows = [(key, values[key], each.default, SOURCES[each.source]) for key, each in SETTINGS.items()]
    view = views.table(("House rule", ">Value", ">Default", "The default is"), rows)
    return Answer({"rules": values}, session.where(session.file), view)
