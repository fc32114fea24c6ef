"""Reading lines and running them, from a terminal or a pipe."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from bistand_sheet.cli import vocabulary
from bistand_sheet.cli.autosave import autosave
from bistand_sheet.cli.output import Answer, display
from bistand_sheet.cli.running import INTERRUPTED, run
from bistand_sheet.cli.session import Session
from bistand_sheet.cli.table.lines import command_line
from bistand_sheet.cli.table.meanings import Names
from bistand_sheet.game.model import Bistand, BistandGame
from bistand_sheet.reports import blackboard
from bistand_sheet.rules.setup import DEFAULT_COUNTRIES
from bistand_sheet.text.decoding import decode
from bistand_sheet.text.errors import GameError, WhichGame
from bistand_sheet.text.messages import Command, joined, tr

NOT_TEXT = "\N{REPLACEMENT CHARACTER}"


def sit_down(session: Session) -> None:
    game, file = session.game(), session.file
    if game.path.exists():
        game.state()  # a file that is no game ends it here, with its diagnosis
    session.at_table, session.at_the_prompt = True, session.can_ask
    try:
        with autosave(game, partial(session.notify, about=file)):
            for line in _lines(session, game):
                if not _obey(line, session, game):
                    break
    finally:
        session.at_table = session.at_the_prompt = False
        session.say_notices()


def _lines(session: Session, game: BistandGame) -> Iterator[str]:
    if not session.can_ask:
        # `decode` is slow to load, and most lines do not need it.
        return (line.decode() if line.isascii() else decode(line) or NOT_TEXT for line in sys.stdin.buffer)
    from bistand_sheet.cli.table.prompt import typed_lines  # slow to load

    return typed_lines(session, game)


def _obey(line: str, session: Session, game: BistandGame) -> bool:
    """False when it is time to leave."""
    session.about = None
    question = game.snapshot.trouble if isinstance(game.snapshot.trouble, WhichGame) else None
    if question and session.can_ask:  # first, as the line is read by the game's names
        with suppress(GameError):
            session.ask_which_game(question)
            question = None
    state = game.snapshot.state
    # With no game, a card starts one that has our countries.
    names = Names(tuple(state.ratings), tuple(state.players)) if state else Names(tuple(DEFAULT_COUNTRIES))
    try:
        words = command_line(line, names)
    except GameError as error:
        session.fail((question or error).message)
        return True
    match words:
        case []:
            pass
        case ["quit", *_]:
            if session.can_ask:
                _say_goodbye(session, state)
            return False
        case ["pause", *_]:
            leave = tr("{quit} leaves the table, and the game can go on another day.", quit=Command("quit"))
            finish = tr("{finish} ends the game as it stands, and names the winner.", finish=Command("finish"))
            session.answer(Answer({"saved": True}, [tr("Everything is saved."), leave, finish]))
        case ["help", word] if vocabulary.whole(word, ("quit", "pause")):  # these have no page of their own
            return _run(["help"], session, game)
        case _:
            return _run(words, session, game)
    return True


def _run(words: list[str], session: Session, game: BistandGame) -> bool:
    before = game.snapshot.state
    status = run(words, session)
    after = game.snapshot.state
    if status == INTERRUPTED:
        session.fail(tr("Stopped. {log} shows what counts.", log=Command("log")))
        return session.can_ask
    if status != 0 or session.json or "--json" in words or vocabulary.asks_for_help(words):
        return True
    if words[0] == "new" and session.can_ask:
        from bistand_sheet.cli.table.guide import prepare  # slow to load

        prepare(session)
    elif before and after and not before.is_over and after.is_over:
        _show_the_result(session, after)
    return True


def _show_the_result(session: Session, state: Bistand) -> None:
    """The standings, and the figures that a class writes on the blackboard."""
    from bistand_sheet.cli import views  # Rich is slow to load

    if state.players:
        display(views.standings(session.voice, state, ranked=True))
    figures = blackboard.figures(state)
    session.say(tr("For the blackboard"), bold=True)
    display(views.table(session.voice, blackboard.HEADERS, ">>>", [blackboard.row(figures)], widest=26))
    session.say(joined([blackboard.QUESTION, *blackboard.verdict(figures["need"])]))


def _say_goodbye(session: Session, state: Bistand | None) -> None:
    session.at_table = False  # what is suggested now is typed in the shell
    session.say(tr("Everything is saved."), bold=True)
    if state and not state.is_over:
        same_language = () if session.language == vocabulary.default_language() else ("--lang", session.language)
        session.say(tr("The game is not over: {table} takes it up again.", table=Command("table", *same_language)))
        session.say(
            tr("To end it as it stands and name the winner, type `{finish}` there.", finish=vocabulary.shown("finish"))
        )
