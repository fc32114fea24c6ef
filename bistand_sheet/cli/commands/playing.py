"""The evening itself: the prompt, the board, the moves and their corrections, and the end."""

from contextlib import suppress
from threading import Thread
from typing import TYPE_CHECKING, Annotated, Any

from bistand_sheet.cli.app import (
    CORRECT,
    END,
    PLAY,
    Before,
    Category,
    Country,
    Entry,
    EntryToFix,
    Player,
    argument,
    command,
    option,
)
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.game import moves, setting_up, shared_moves
from bistand_sheet.rules import naming
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.replay import Status
from bistand_sheet.rules.setup import DEFAULT_COUNTRIES
from bistand_sheet.storage.restoring import Shelf
from bistand_sheet.text import matching
from bistand_sheet.text.errors import Declined, NotUnderstood, Refused
from bistand_sheet.text.messages import Command, bilingual, one_of, tr

if TYPE_CHECKING:
    from bistand_sheet.board.definition import Definition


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
    player: Annotated[str | None, argument("[PLAYER]", "Who plays it.")] = None,
    before: Before = None,
) -> Answer:
    """Play an aid card. In a folder with no game, this starts one."""
    if not session.has_game:
        _start_for_play(session, country, category, player)
    if player is None and session.can_ask:
        player = _ask_who(session, country, category, late=before is not None)
    return session.change(moves.enter, Action.PLAY, player, country, category, before=before)


def _start_for_play(session: Session, country: str, category: str, player: str | None) -> None:
    # A play that will fail must leave no game behind.
    no_game = tr("There is no game here yet: {new} starts one.", new=Command("new", "--player", tr("NAME")))
    unknown = tr("There is no country '{text}'.", text=country)
    matching.match(country, DEFAULT_COUNTRIES, unknown, no_game, also=naming.other_names(country, DEFAULT_COUNTRIES))
    naming.category(category)
    if player:
        raise NotUnderstood(tr("There is no player '{text}'.", text=player), no_game)
    game = session.game()
    question = tr("There is no game in {folder}. Start one with rolled ratings?", folder=game.path.parent)
    if session.can_ask and not session.confirm(question, default="yes"):
        raise Refused(tr("No game was started."), tr("Name one with --file, or use {new}.", new=Command("new")))
    if game.create(setting_up.new_game()):
        session.notify(tr("Started a new game with rolled ratings: {file}", file=game.path))


def _ask_who(session: Session, country: str, category: str, late: bool) -> str | None:
    game = session.game()
    game.office.save()
    state = game.state()
    pays = state.pays(naming.country(country, state.ratings), naming.category(category))
    players = [name for name, player in state.players.items() if player.status is Status.AWAY or late]
    if not players or (pays is None and not late):  # then the card will be refused, whoever plays it
        return None
    question = tr("Who plays it: {players}? (Enter: nobody, Ctrl-C: no card)", players=one_of(players))
    return session.ask(question, lambda text: naming.player(text, state.players) if text else None)


@command(PLAY, "adjust Haiti infrastruktur +2", negative=True)
def adjust(
    session: Session,
    country: Country,
    category: Category,
    value: Annotated[str, argument("VALUE", "9 sets the rating; +2 and -2 change it.")],
    before: Before = None,
) -> Answer:
    """Set or change a rating, as an action card says. It pays nothing."""
    return session.change(moves.adjust, country, category, value, before)


@command(PLAY, "award Trine 2", negative=True)
def award(
    session: Session,
    player: Player,
    number: Annotated[str, argument("N", "Certificates from the bank; -N gives them back.")],
    before: Before = None,
) -> Answer:
    """Give or take certificates, as an action card says."""
    return session.change(moves.enter, Action.AWARD, player, value=number, before=before)


@command(PLAY, "loan Petter 5000", negative=True)
def loan(
    session: Session,
    player: Player,
    dollars: Annotated[str, argument("AMOUNT", "Dollars.")],
    before: Before = None,
) -> Answer:
    """Lend a player money."""
    return session.change(moves.enter, Action.LOAN, player, value=dollars, before=before)


@command(PLAY, "repay Petter 2000", negative=True)
def repay(
    session: Session,
    player: Player,
    amount: Annotated[str, argument("AMOUNT", "Dollars, or all.")],
    before: Before = None,
) -> Answer:
    """Repay a loan, or part of it."""
    return session.change(moves.enter, Action.REPAY, player, value=amount, before=before)


@command(CORRECT, "undo")
def undo(session: Session, entry: Entry = None) -> Answer:
    """Take an entry out of the game: the last one, unless you say which."""
    if entry is None and session.at_the_prompt:
        # At the prompt, a finish can have made several entries: its repayments, and who is out.
        last = session.either_game().snapshot.effect
        if last and len(last.entered) > 1:
            return session.change(session.either_game().take_back)
    return session.change(shared_moves.undo, entry)


@command(CORRECT, "redo")
def redo(session: Session, entry: Entry = None) -> Answer:
    """Bring an entry back: the one last undone, unless you say which."""
    return session.change(shared_moves.redo, entry)


@command(CORRECT, "fix 12 --player Trine")
def fix(
    session: Session,
    entry: EntryToFix,
    player: Annotated[str | None, option("--player PLAYER", "The right player.")] = None,
    country: Annotated[str | None, option("--country COUNTRY", "The right country.")] = None,
    category: Annotated[str | None, option("--category CATEGORY", "The right category.")] = None,
    value: Annotated[
        str | None, option("--value VALUE", "The right number or amount. In a Juster entry it is added to the rating.")
    ] = None,
) -> Answer:
    """Change an entry, which keeps its place in the order of play."""
    return session.change(moves.fix, entry, player, country, category, value)


Port = Annotated[int | None, option("--port N", "The port to listen on. 0 is any free one.")]
NoOpen = Annotated[bool, option("--no-open", "Only print the link.")]


@command(PLAY, "board")
def board(session: Session, port: Port = None, no_open: NoOpen = False) -> None:
    """Play in the browser, with the index on the big screen."""
    from bistand_sheet.board.bistand import DEFINITION

    serve(session, DEFINITION, port, no_open)


def serve(session: Session, definition: "Definition[Any]", port: int | None, no_open: bool) -> None:
    """Serve a game's board until it is stopped."""
    if session.at_table:
        cure = tr("Run {command} in a window of its own.", command=definition.game.command("board"))
        raise NotUnderstood(tr("The board runs until it is stopped."), cure)
    import webbrowser

    from bistand_sheet.board.app import Board
    from bistand_sheet.board.server import Server
    from bistand_sheet.cli.autosave import autosave

    path = session.about = session.file
    board = Board(path, definition)
    if path.exists() and board.game.snapshot.trouble and not Shelf(board.game).backups():
        board.game.state()  # a file that is no game, and never was one, ends it here with its diagnosis
    with Server(board, port) as server, autosave(board.game, session.notify), suppress(KeyboardInterrupt):
        stay = tr("Leave this window open while you play. Ctrl-C stops the board.")
        session.answer(Answer({"url": server.link}, [tr("The board is at this link:"), server.link, stay]))
        if not no_open:  # some browsers do not return until they are closed
            Thread(target=webbrowser.open, args=[server.link], daemon=True).start()
        server.serve_forever()
    for notice in board.notices:
        session.notify(notice)


# The end

# By the house rule `debt_at_finish`: the question to a debtor at the bell, and the answer of one who does not repay.
AT_THE_BELL = {
    "out": (tr("Type repay if it is paid now, or out if not:"), {"out": ("ute", "konkurs")}),
    "stands": (tr("Type repay if it is paid now, or stand to let it stand:"), {"stand": ("la stå", "stå")}),
}


@command(END, "endphase")
def endphase(session: Session) -> Answer:
    """Begin the end phase, when the pile of aid cards is empty."""
    return session.change(moves.enter, Action.ENDPHASE)


@command(END, "home Trine")
def home(session: Session, player: Player) -> Answer:
    """A player has reached an I-land in the end phase."""
    return session.change(moves.enter, Action.HOME, player)


@command(END, "out Petter --reason konkurs")
def out(
    session: Session, player: Player, reason: Annotated[str, option("--reason TEXT", "For the log.")] = ""
) -> Answer:
    """Disqualify a player who is bankrupt or stranded."""
    return session.change(moves.enter, Action.OUT, player, note=reason)


@command(END, "finish")
def finish(session: Session) -> Answer:
    """End the game now. A player who has not repaid a loan is out, unless the house rules let it stand."""
    return session.change(moves.bell, _who_repays(session) if session.can_ask else [])


def _who_repays(session: Session) -> list[str]:
    state = session.game().state()
    if state.is_over:
        return []
    question, not_repaying = AT_THE_BELL[state.rules.debt_at_finish]
    answers = {"repay": ("betal", "betaler"), **not_repaying, "cancel": ("avbryt", "angre", "nei")}
    repaying = []
    for player, debt in state.debtors.items():
        session.say(tr("{player} owes {debt:,} dollars.", player=player, debt=debt), bold=True)
        answer = session.choose(question, answers)
        if answer == "cancel":
            raise Declined
        if answer == "repay":
            repaying.append(player)
    return repaying


@command(END, "count Trine 20", negative=True)
def count(
    session: Session,
    player: Player,
    number: Annotated[str, argument("N", "The certificates on the table.")],
) -> Answer:
    """Replace a player's tally with a count of the real certificates."""
    return session.change(moves.enter, Action.COUNT, player, value=number)
