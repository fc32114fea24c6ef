"""Playing: aid cards, the action cards' effects, and loans."""

from random import Random
from typing import Annotated

import typer

from bistand_sheet import matching
from bistand_sheet.cli import answers, arguments
from bistand_sheet.cli.app import PLAY, command
from bistand_sheet.cli.arguments import Category, Country, Player
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.questions import ask, confirm
from bistand_sheet.cli.session import Session
from bistand_sheet.errors import NotUnderstood, Refused
from bistand_sheet.rules.replay import Phase, Status
from bistand_sheet.rules.setup import DEFAULT_COUNTRIES
from bistand_sheet.wording import listed


@command(PLAY, "table")
def table(session: Session) -> None:
    """Run the evening from one prompt, where `som er tri` plays a card. With no game, it sets one up."""
    from bistand_sheet.cli.table.loop import sit_down

    if session.at_table:
        raise NotUnderstood("You are at the table already. Type `help` for the commands.")
    sit_down(session)


@command(PLAY, "play Somalia ernaering Petter")
def play(
    session: Session,
    country: Country,
    category: Category,
    player: Annotated[
        str | None, typer.Argument(metavar="[PLAYER]", help="Who plays it.", autocompletion=arguments.players)
    ] = None,
) -> Answer:
    """Play an aid card. In a folder with no game, this starts one."""
    if not (session.named or session.file.exists()):
        _start_for_play(session, country, category, player)
    if player is None and session.can_ask:
        player = _ask_who(session, country, category)
    return answers.changed(session, session.game().play(country, category, player))


def _start_for_play(session: Session, country: str, category: str, player: str | None) -> None:
    from bistand_sheet.game import setting_up

    # A play that will fail must leave no game behind.
    matching.country(country, DEFAULT_COUNTRIES)
    matching.category(category)
    if player:
        matching.match(
            player,
            (),
            f"There is no player '{player}'.",
            "There is no game here yet: `bistand-sheet new --player NAME` starts one.",
        )
    store = session.main_store()
    if session.can_ask and not confirm(f"There is no game in {store.path.parent}. Start one with rolled ratings?"):
        raise Refused("No game was started. Name one with --file, or use `bistand-sheet new`.")
    if store.create(setting_up.new_game(dice=Random())):
        session.notify(f"Started a new game with rolled ratings: {store.path}")


def _ask_who(session: Session, country: str, category: str) -> str | None:
    session.main_store().office.save()
    state = session.game().state()
    rating = state.ratings[matching.country(country, state.ratings)][matching.category(category)]
    away = [name for name, player in state.players.items() if player.status is Status.AWAY]
    if not (away and rating) or state.phase is Phase.OVER:
        return None
    question = f"Who plays it: {listed(away, 'or')}? (Enter: nobody, Ctrl-C: no card)"
    return ask(
        question, lambda text: matching.match(text, state.players, f"There is no player '{text}'.") if text else None
    )


@command(PLAY, "adjust Haiti infrastruktur +2", negative=True)
def adjust(
    session: Session,
    country: Country,
    category: Category,
    value: Annotated[str, typer.Argument(metavar="VALUE", help="9 sets the rating; +2 and -2 change it.")],
) -> Answer:
    """Set or change a rating, as an action card says. It pays nothing."""
    outcome = session.game().adjust(country, category, value)
    if outcome.entry:
        return answers.changed(session, outcome)
    state = outcome.state
    country, category = matching.country(country, state.ratings), matching.category(category)
    rating = state.start_ratings[country][category]
    data = {"entry": None, "country": country, "category": category, "before": None, "after": rating}
    line = f"{country} {category} starts at {rating}"
    return answers.changed(session, outcome, [line], data | {"average": state.average(country)})


@command(PLAY, "award Trine 2", negative=True)
def award(
    session: Session,
    player: Player,
    number: Annotated[str, typer.Argument(metavar="N", help="Certificates from the bank; -N gives them back.")],
) -> Answer:
    """Give or take certificates, as an action card says."""
    return answers.changed(session, session.game().award(player, number))


@command(PLAY, "loan Trine 5000", negative=True)
def loan(
    session: Session, player: Player, amount: Annotated[str, typer.Argument(metavar="AMOUNT", help="Dollars.")]
) -> Answer:
    """Lend a player money."""
    return answers.changed(session, session.game().loan(player, amount))


@command(PLAY, "repay Trine all", negative=True)
def repay(
    session: Session, player: Player, amount: Annotated[str, typer.Argument(metavar="AMOUNT", help="Dollars, or all.")]
) -> Answer:
    """Repay a loan, or part of it."""
    return answers.changed(session, session.game().repay(player, amount))
