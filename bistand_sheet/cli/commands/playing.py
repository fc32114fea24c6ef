"""Playing: aid cards, the action cards' effects, loans, and correcting them."""

from typing import Annotated

import typer

from bistand_sheet.cli import arguments
from bistand_sheet.cli.app import CORRECT, PLAY, command
from bistand_sheet.cli.arguments import Before, Category, Country, Entry, Player
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.questions import ask, confirm
from bistand_sheet.cli.session import Session
from bistand_sheet.game import moves, setting_up, shared_moves
from bistand_sheet.rules import naming
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.setup import DEFAULT_COUNTRIES
from bistand_sheet.text import matching
from bistand_sheet.text.errors import NotUnderstood, Refused
from bistand_sheet.text.messages import Command, bilingual, one_of, tr


@command(PLAY, "table")
def table(session: Session) -> None:
    """Run the evening from one prompt, where three short words play a card. With no game, it sets one up."""
    from bistand_sheet.cli.table.loop import sit_down

    if session.at_table:
        raise NotUnderstood(tr("You are at the table already."), tr("See {help}.", help=Command("help")))
    sit_down(session)


@command(PLAY, bilingual("play Somalia ernaering Petter", "play Somalia ernæring Petter"))
def play(
    session: Session,
    country: Country,
    category: Category,
    player: Annotated[
        str | None, typer.Argument(metavar="[PLAYER]", help="Who plays it.", autocompletion=arguments.players)
    ] = None,
    before: Before = None,
) -> Answer:
    """Play an aid card. In a folder with no game, this starts one."""
    if not (session.named or session.file.exists()):
        _start_for_play(session, country, category, player)
    if player is None and session.can_ask:
        player = _ask_who(session, country, category, late=before is not None)
    return session.change(moves.enter, Action.PLAY, player, country, category, before=before)


def _start_for_play(session: Session, country: str, category: str, player: str | None) -> None:
    # A play that will fail must leave no game behind.
    no_game = tr("There is no game here yet: {new} starts one.", new=Command("new", "--player", tr("NAME")))
    unknown = tr("There is no country '{text}'.", text=country)
    matching.match(country, DEFAULT_COUNTRIES, unknown, no_game, also=naming.COUNTRY_NAMES)
    naming.category(category)
    if player:
        raise NotUnderstood(tr("There is no player '{text}'.", text=player), no_game)
    game = session.game()
    question = tr("There is no game in {folder}. Start one with rolled ratings?", folder=game.path.parent)
    if session.can_ask and not confirm(session, question, default=True):
        raise Refused(tr("No game was started."), tr("Name one with --file, or use {new}.", new=Command("new")))
    if game.create(setting_up.new_game()):
        session.notify(tr("Started a new game with rolled ratings: {file}", file=game.path))


def _ask_who(session: Session, country: str, category: str, late: bool) -> str | None:
    game = session.game()
    game.office.save()
    state = game.state()
    pays = state.pays(naming.country(country, state.ratings), naming.category(category))
    if pays is None and not late:  # the card will be refused, whoever plays it
        return None
    players = [name for name, may in state.allowed.items() if may.play or late]
    if not players:
        return None
    question = tr("Who plays it: {players}? (Enter: nobody, Ctrl-C: no card)", players=one_of(players))
    return ask(session, question, lambda text: naming.player(text, state.players) if text else None)


@command(PLAY, "adjust Haiti infrastruktur +2", negative=True)
def adjust(
    session: Session,
    country: Country,
    category: Category,
    value: Annotated[str, typer.Argument(metavar="VALUE", help="9 sets the rating; +2 and -2 change it.")],
    before: Before = None,
) -> Answer:
    """Set or change a rating, as an action card says. It pays nothing."""
    return session.change(moves.adjust, country, category, value, before)


@command(PLAY, "award Trine 2", negative=True)
def award(
    session: Session,
    player: Player,
    number: Annotated[str, typer.Argument(metavar="N", help="Certificates from the bank; -N gives them back.")],
    before: Before = None,
) -> Answer:
    """Give or take certificates, as an action card says."""
    return session.change(moves.enter, Action.AWARD, player, value=number, before=before)


@command(PLAY, "loan Trine 5000", negative=True)
def loan(
    session: Session,
    player: Player,
    dollars: Annotated[str, typer.Argument(metavar="AMOUNT", help="Dollars.")],
    before: Before = None,
) -> Answer:
    """Lend a player money."""
    return session.change(moves.enter, Action.LOAN, player, value=dollars, before=before)


@command(PLAY, "repay Trine 2000", negative=True)
def repay(
    session: Session,
    player: Player,
    amount: Annotated[str, typer.Argument(metavar="AMOUNT", help="Dollars, or all.")],
    before: Before = None,
) -> Answer:
    """Repay a loan, or part of it."""
    return session.change(moves.enter, Action.REPAY, player, value=amount, before=before)


@command(CORRECT, "undo 12")
def undo(session: Session, entry: Entry = None) -> Answer:
    """Take an entry out of the game: the last one, unless you say which."""
    if entry is None and session.confirm:
        # At the prompt, a finish can have made several entries: its repayments, and who is out.
        last = session.either_game().snapshot.effect
        if last and len(last.entered) > 1:
            return session.changed(session.game().take_back(confirm=session.confirm))
    return session.change(shared_moves.undo, entry)


@command(CORRECT, "redo")
def redo(session: Session, entry: Entry = None) -> Answer:
    """Bring an entry back: the one last undone, unless you say which."""
    return session.change(shared_moves.redo, entry)


@command(CORRECT, "fix 12 --player Trine")
def fix(
    session: Session,
    entry: Annotated[int, typer.Argument(metavar="ENTRY", help="The entry's Nr in the log.")],
    player: Annotated[
        str | None,
        typer.Option("--player", metavar="PLAYER", help="The right player.", autocompletion=arguments.players),
    ] = None,
    country: Annotated[
        str | None,
        typer.Option("--country", metavar="COUNTRY", help="The right country.", autocompletion=arguments.countries),
    ] = None,
    category: Annotated[
        str | None,
        typer.Option("--category", metavar="CATEGORY", help="The right category.", autocompletion=arguments.categories),
    ] = None,
    value: Annotated[
        str | None,
        typer.Option(
            "--value", metavar="VALUE", help="The right number or amount. In a Juster entry it is added to the rating."
        ),
    ] = None,
) -> Answer:
    """Change an entry, which keeps its place in the order of play."""
    return session.change(moves.fix, entry, player, country, category, value)
