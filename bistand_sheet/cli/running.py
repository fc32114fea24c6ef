"""Running one command line. Its exit status tells whether a change counts, whatever else goes wrong."""

import os
import sys
from collections.abc import Sequence
from typing import Any

import typer

from bistand_sheet.cli import help, vocabulary
from bistand_sheet.cli.app import CORRECT, END, LOOK, OUTPUT_LOST, PLAY, root
from bistand_sheet.cli.output import Answer, OutputLost, say
from bistand_sheet.cli.session import Session
from bistand_sheet.text import system_errors
from bistand_sheet.text.errors import FileTrouble, GameError, NotUnderstood, WhichGame
from bistand_sheet.text.messages import PROGRAM, Command, Message, joined, tr

INTERRUPTED = 130


def run(words: Sequence[str], session: Session, then_exit: bool = False) -> int:
    """Answer, then write, and return the exit status. `then_exit` tells that the process does nothing more."""
    session.about = None
    always_json = session.json
    session.json |= "--json" in words  # also for a line that cannot be parsed
    made = session.changes_made()
    try:
        status = _answer(list(words), session)
    except OutputLost:
        session.notify(OUTPUT_LOST)
        status = FileTrouble.exit_status
    finally:
        session.json, session.is_fbi = always_json, False
    if status == INTERRUPTED and session.changes_made() > made:
        session.notify(
            Message(tr("Stopped, but the change counts."), tr("{log} lists the entries.", log=Command("log")))
        )
        status = 0
    if then_exit:
        # openpyxl imports numpy if it can, only to accept its numbers, and that is half of what it takes to import.
        sys.modules.setdefault("numpy", None)  # type: ignore[arg-type]
    try:
        session.say_notices()
        for game in session.unwritten():
            game.write()
    except KeyboardInterrupt:
        session.notify(Message(tr("The change is safe in the journal."), tr("{sync} writes it.", sync=Command("sync"))))
    session.say_notices()
    return status


def _answer(words: list[str], session: Session) -> int:
    path: list[str] = []
    command = None
    try:
        words = _after_language(vocabulary.options_in_english(words), session)
        commands = root(only_playing=True)
        if not (words and vocabulary.whole(words[0], commands.commands)):
            commands = root()
        path, command, rest = _command_of(commands, words, session.at_table)
        is_bare = not words and "_BISTAND_SHEET_COMPLETE" not in os.environ
        if is_bare or vocabulary.asks_for_help(rest):
            _help(session, path, command)
            return 0
        while True:
            try:
                return int(commands.main([*path, *rest], PROGRAM, standalone_mode=False, obj=session) or 0)
            except WhichGame as question:
                if not session.can_ask or session.about != session.file:
                    raise
                session.ask_which_game(question)
    except GameError as error:
        session.fail(error.message)
        return error.exit_status
    except typer.Abort:
        session.fail(tr("Stopped. Nothing was changed."))
        return 1
    except typer.TyperException as error:
        session.fail(Message(help.usage_error(error, command), help.see_help(path, session.at_table)))
        return NotUnderstood.exit_status
    except MemoryError as error:
        session.fail(Message(system_errors.unexpected(error), tr("Close other programs, and try again.")))
        return FileTrouble.exit_status
    except OSError as error:
        what = tr("Cannot use {file}.", file=error.filename) if error.filename else tr("The command could not go on.")
        session.fail(joined([what, system_errors.explained(error)]))
        return FileTrouble.exit_status


def _after_language(words: list[str], session: Session) -> list[str]:
    """The line without its `--lang`. That is read first, so that the rest can be refused in the right language."""
    for at, word in enumerate(words):
        flag, equals, value = word.partition("=")
        if flag == "--lang" and at not in vocabulary.value_places(words):
            session.language = vocabulary.language_named(value if equals else "".join(words[at + 1 : at + 2]))
            return words[:at] + words[at + (1 if equals else 2) :]
    return words


def _command_of(command: Any, words: list[str], at_table: bool) -> tuple[list[str], Any, list[str]]:
    """The English names that lead to the command, the command, and the words that it gets."""
    path: list[str] = []
    while words and hasattr(command, "commands") and not words[0].startswith("-"):
        typed, *words = words
        among = [*command.commands, "help"]
        word = vocabulary.whole(typed, among) or help.only_start(typed, among, help.see_help(path, at_table))
        name, words = vocabulary.command_of(word), vocabulary.what_follows(word, words)
        if name == "help":
            words.append("--help")
        else:
            path.append(name)
            command = command.commands[name]
    return path, command, words


def _help(session: Session, path: list[str], command: Any) -> None:
    session.is_fbi = path[:1] == ["fbi"]
    session.about = session.file
    if session.at_table and not path:
        page = help.cheat_sheet(session.voice, command.commands, (PLAY, END, CORRECT, LOOK))
    else:
        page = help.page(session.voice, path, command, session.at_table)
    if session.json and session.at_table:
        session.answer(Answer({"help": page}))
    else:
        say(page)
