"""The workbook itself. These take either game's."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from bistand_sheet.answers import changes, data, standing
from bistand_sheet.cli import views
from bistand_sheet.cli.app import FILES, argument, command, option
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import FBI_FILE, Session
from bistand_sheet.storage.draft import Effect
from bistand_sheet.storage.open_game import OpenGame
from bistand_sheet.storage.restoring import Shelf
from bistand_sheet.text.errors import FileTrouble, NotUnderstood, WrongGame
from bistand_sheet.text.messages import Command, joined, tr

T = TypeVar("T")


def _either(session: Session, use: Callable[[OpenGame[Any, Any]], T]) -> T:
    """Use the game that the workbook holds. With none named, fbi.xlsx is taken if it is the only one here."""
    is_chosen = session.named or session.at_table or session.game().was_played
    if not is_chosen and session.game(FBI_FILE).was_played:
        session.named = FBI_FILE
    try:
        return use(session.either_game())
    except WrongGame:
        session.named, session.is_fbi = session.file, True
        return use(session.either_game())


@command(FILES, "open", name="open")
def open_workbook(session: Session) -> Answer:
    """Open the workbook in Excel or LibreOffice."""
    game, _ = _either(session, lambda game: (game, game.state()))
    game.write()
    if not _launched(game.path):
        no_program = tr("No program or screen was found to show {file}.", file=game.path)
        raise FileTrouble(no_program, tr("Open it in Excel or LibreOffice."))
    return Answer({"file": str(game.path)}, [tr("Opening {file}", file=game.path)])


def _launched(path: Path) -> bool:
    if sys.platform == "win32":  # there Typer runs `start` with no shell, and only a shell has it
        with suppress(OSError):
            os.startfile(path)
            return True
    return typer.launch(str(path)) == 0


@command(FILES, "check")
def check(session: Session) -> Answer:
    """List what is wrong in the workbook, by cell. The exit status is 1 if anything is."""
    game, state = _either(session, lambda game: (game, game.state()))
    if game.snapshot.unreadable:
        raise FileTrouble(
            tr("{file} cannot be checked until it can be read.", file=game.path.name), tr("Close it in other programs.")
        )
    if not session.is_fbi:
        session.notify(*changes.unsettled(game.preview()))
    lines = [joined((standing.problems(len(state.problems)), ":"), "") if state.problems else tr("No problems.")]
    lines += [joined(problem, ": ") for problem in state.problems]
    if game.office.holder():
        session.notify(tr("The workbook seems to be open. Only what is saved has been checked."))
    if state.waiting:
        lines.append(standing.not_written(state.waiting))
    facts = data.of_file(state.waiting, state.problems)
    return Answer(facts, lines + session.where(), status=int(bool(state.problems)))


@command(FILES, "sync")
def sync(
    session: Session,
    put_back: Annotated[bool, option("--put-back", "If it is asked: put back the moves it lacks.")] = False,
    as_it_is: Annotated[bool, option("--as-it-is", "If it is asked: take the file as it is.")] = False,
) -> Answer:
    """Take over what was typed in the workbook, and write what is waiting."""
    if put_back and as_it_is:
        raise NotUnderstood(tr("Those are two different answers."), tr("Leave one of them out."))

    def take_over(game: OpenGame[Any, Any]) -> Effect[Any, Any]:
        if put_back or as_it_is:
            game.answer(put_back)
        effect = game.acknowledge()
        effect.state.waiting = game.write(always=True)
        return effect

    return session.changed(_either(session, take_over))


@command(FILES, "restore 1")
def restore(
    session: Session,
    number: Annotated[int | None, argument("[N]", "The backup's number in the list.")] = None,
) -> Answer:
    """List the backups, or restore one. The game that it replaces is kept as a backup."""
    shelf = _either(session, Shelf)
    if number is not None:
        return session.changed(shelf.restore(number))
    backups = shelf.backups()
    facts = {"backups": [data.of_backup(backup) for backup in backups]}
    if not backups:
        return Answer(facts, [tr("There is no earlier state of {file} to restore.", file=session.file)])
    headers = ("N", tr("Time"), tr("Entries"), tr("Last entry"), "")
    kept = tr("kept for good")
    rows = (
        (each.number, f"{each.time:%Y-%m-%d %H:%M:%S}", each.entries, each.last_entry, kept if each.kept else "")
        for each in backups
    )
    view = views.table(session.voice, headers, "><><<", rows, widest=34)
    return Answer(facts, [tr("{restore} restores one.", restore=Command("restore", "N"))], view)
