"""Reading lines and running them, from a terminal or a pipe."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from bistand_sheet.answers import changes, prompts
from bistand_sheet.cli.autosave import autosave
from bistand_sheet.cli.output import Answer, say
from bistand_sheet.cli.questions import confirm
from bistand_sheet.cli.running import INTERRUPTED, run
from bistand_sheet.cli.session import Session
from bistand_sheet.cli.table import cheat_sheet, guide
from bistand_sheet.cli.table.lines import LEAVING, PAUSING, Names, command_line
from bistand_sheet.game.deciding import BistandGame
from bistand_sheet.rules.consequences import Consequences
from bistand_sheet.text.decoding import decode
from bistand_sheet.text.errors import GameError
from bistand_sheet.text.messages import Command, Message, tr


def sit_down(session: Session) -> None:
    game, file = session.game(), session.file
    if game.path.exists():
        game.state()  # a file that is no game ends it here, with its diagnosis
    session.at_table = True
    session.confirm = partial(_agrees, session) if session.can_ask else None
    try:
        with autosave(game, partial(session.notify, about=file)):
            for line in _typed_lines(session, game) if session.can_ask else _piped_lines():
                if not _obey(line, session, game):
                    break
    finally:
        session.at_table, session.confirm = False, None
        session.say_notices()


def _agrees(session: Session, what: Consequences) -> bool:
    question, *consequences = prompts.question(what)
    for line in consequences:
        session.say(line)
    return confirm(session, question, default=True)


def tell_news(session: Session) -> None:
    """Answer what has been saved from a spreadsheet, as if it had been typed here."""
    game = session.game()
    snapshot = game.snapshot
    if snapshot.pending and (snapshot.pending._has_news or snapshot.pending._took_over):
        with suppress(GameError):  # it is still pending then, and the next command tells of the trouble
            for line in changes.news_from_the_sheet(game.acknowledge(snapshot.revision)):
                session.notify(line, session.file)


def _typed_lines(session: Session, game: BistandGame) -> Iterator[str]:
    from bistand_sheet.cli.table.prompt import typed_lines

    guide.prepare(session)
    state = game.snapshot.state
    session.say(tr("At the table with {file}.", file=game.path), bold=True)
    session.say(cheat_sheet.welcome(state))
    if state and not state.players:
        session.say(Message(tr("This game has no players."), tr("{add} adds one.", add=Command("player", tr("NAME")))))
    yield from typed_lines(session, game, partial(tell_news, session))


def _piped_lines() -> Iterator[str]:
    for line in sys.stdin.buffer:
        yield line.decode() if line.isascii() else decode(line) or line.decode(errors="replace")


def _obey(line: str, session: Session, game: BistandGame) -> bool:
    """False when it is time to leave."""
    state = game.snapshot.state
    try:
        words = command_line(line, Names(list(state.ratings), list(state.players)) if state else Names())
    except GameError as error:
        session.fail(error.message)
        return True
    match words:
        case []:
            pass
        case [word, *_] if word in LEAVING:
            return False
        case [word, *_] if word in PAUSING:
            leave = tr("{quit} leaves the table, and the game can go on another day.", quit=Command("quit"))
            finish = tr("{finish} ends the game as it stands, and names the winner.", finish=Command("finish"))
            session.answer(Answer({"saved": True}, [tr("Everything is saved."), leave, finish]))
        case ["help", *options] if session.json or "--json" in options:
            say(cheat_sheet.as_json(session.english, state), wrap=False)
        case ["help", *_]:
            say(cheat_sheet.page(session.voice, state))
        case _:
            status = run(words, session)
            if status == INTERRUPTED:
                session.fail(tr("Stopped. {log} shows what counts.", log=Command("log")))
                return session.can_ask
            if words[0] == "new" and status == 0 and session.can_ask:
                guide.prepare(session)
    return True
