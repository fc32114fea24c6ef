"""Reading lines and running them, from a terminal or a pipe."""

import sys
from collections.abc import Iterator

from bistand_sheet.answers import changes
from bistand_sheet.cli.output import Answer, say
from bistand_sheet.cli.running import INTERRUPTED, run
from bistand_sheet.cli.session import Session
from bistand_sheet.cli.table import cheat_sheet, guide
from bistand_sheet.cli.table.lines import LEAVING, PAUSING, Names, command_line
from bistand_sheet.game.keeper import Keeper
from bistand_sheet.game.state import Outcome
from bistand_sheet.text.decoding import decode
from bistand_sheet.text.errors import GameError
from bistand_sheet.text.messages import Command, Message, tr


def sit_down(session: Session) -> None:
    game, file = session.game(), session.file
    if game.path.exists():
        game.state()  # a file that is no game ends it here, with its diagnosis

    def announce(outcome: Outcome) -> None:
        for line in changes.news_from_the_sheet(outcome):
            session.notify(line, file)

    session.at_table = True
    try:
        with Keeper(game, lambda notice: session.notify(notice, file), announce) as keeper:
            for line in _typed_lines(session, keeper) if session.can_ask else _piped_lines():
                if not _obey(line, session, keeper):
                    break
    finally:
        session.at_table = False


def _typed_lines(session: Session, keeper: Keeper) -> Iterator[str]:
    from bistand_sheet.cli.table.prompt import typed_lines

    guide.prepare(session)
    keeper.refresh()
    session.say(tr("At the table with {file}.", file=keeper.game.path), bold=True)
    session.say(cheat_sheet.welcome(keeper.state))
    if keeper.state and not keeper.state.players:
        session.say(Message(tr("This game has no players."), tr("{add} adds one.", add=Command("player", tr("NAME")))))
    yield from typed_lines(session, keeper)


def _piped_lines() -> Iterator[str]:
    for line in sys.stdin.buffer:
        yield line.decode() if line.isascii() else decode(line) or line.decode(errors="replace")


def _obey(line: str, session: Session, keeper: Keeper) -> bool:
    """False when it is time to leave."""
    if not session.can_ask:
        keeper.refresh()  # the line before may have brought a new name
    state = keeper.state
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
            keeper.poke()
            if status == INTERRUPTED:
                session.fail(tr("Stopped. {log} shows what counts.", log=Command("log")))
                return session.can_ask
            if words[0] == "new" and status == 0 and session.can_ask:
                guide.prepare(session)
    return True
