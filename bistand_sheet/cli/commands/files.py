"""The workbook itself. These take either game's."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from bistand_sheet.cli import answers
from bistand_sheet.cli.app import FILES, command
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import FBI_FILE, Session
from bistand_sheet.errors import FileTrouble, WrongGame
from bistand_sheet.wording import count

if TYPE_CHECKING:
    from bistand_sheet.fbi.game import FbiGame
    from bistand_sheet.game import Game
    from bistand_sheet.game.state import State
    from bistand_sheet.storage.store import Store

T = TypeVar("T")


def _either(session: Session, use: Callable[["Store", "Game | FbiGame"], T]) -> T:
    def there(file: Path) -> bool:
        return file.exists() or session.main_store(file).journal.path.exists()

    if not (session.named or session.at_table or there(session.file)) and there(FBI_FILE):
        session.named = FBI_FILE
    try:
        return use(session.main_store(), session.game())
    except WrongGame:
        session.named = session.file
        return use(session.fbi_store(), session.fbi_game())


@command(FILES, "open", name="open")
def open_workbook(session: Session) -> Answer:
    """Open the workbook in Excel or LibreOffice."""
    store = _either(session, lambda store, game: (store, store.read())[0])
    store.write()
    if sys.platform == "win32":
        try:
            os.startfile(store.path)
        except OSError:
            raise _no_program(store) from None
    else:
        openers = ("open",) if sys.platform == "darwin" else ("xdg-open", "soffice")
        has_screen = sys.platform == "darwin" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        if not (has_screen and (opener := next(filter(shutil.which, openers), None))):
            raise _no_program(store)
        quiet = subprocess.DEVNULL
        subprocess.Popen([opener, store.path], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
    return Answer({"file": str(store.path)}, [f"Opening {store.path}"])


def _no_program(store: "Store") -> FileTrouble:
    return FileTrouble(f"No program or screen was found to show {store.path}. Open it in Excel or LibreOffice.")


@command(FILES, "check")
def check(session: Session) -> Answer:
    """List what is wrong in the workbook, by cell. The exit status is 1 if anything is."""
    from bistand_sheet.game.state import State

    state = _either(session, lambda store, game: game.state())
    if isinstance(state, State):
        answers.unsettled(session, state.unsettled)
    lines = [count(len(state.problems), "problem") + ":" if state.problems else "No problems."]
    lines += [f"{problem.cell}: {problem.message}" for problem in state.problems]
    if session.main_store().office.in_use():
        session.notify("The workbook seems to be open. Only what is saved has been checked.")
    if state.waiting:
        lines.append(f"{count(state.waiting, 'change')} not yet in the workbook: `bistand-sheet sync` writes.")
    data = {"problems": [problem._asdict() for problem in state.problems], "waiting": state.waiting}
    return Answer(data, lines + session.where(session.file), status=int(bool(state.problems)))


@command(FILES, "sync")
def sync(session: Session) -> Answer:
    """Take over what was typed in the workbook, and write what is waiting."""
    from bistand_sheet.game.state import Outcome

    outcome = _either(session, lambda store, game: game.sync())
    state = outcome.state if isinstance(outcome, Outcome) else outcome
    line = f"Still waiting: {count(state.waiting, 'change')}." if state.waiting else "The workbook is up to date."
    data = {"waiting": state.waiting, "problems": [problem._asdict() for problem in state.problems]}
    if isinstance(outcome, Outcome):
        return answers.changed(session, outcome, [line], data)
    session.point_out(state.problems)
    return Answer(data, [line, *session.where(session.file)])


@command(FILES, "restore 1")
def restore(
    session: Session,
    number: Annotated[int | None, typer.Argument(metavar="[N]", help="The backup's number in the list.")] = None,
) -> Answer:
    """List the backups, or restore one. The game that it replaces is kept as a backup."""
    from bistand_sheet.storage import restoring

    if number is None:
        return _list_backups(session)
    before = _main_state(session)
    choice = _either(session, lambda store, game: restoring.restore(store, number))
    after, lines = _main_state(session), []
    if before and after and before.start_ratings == after.start_ratings:
        lines = answers.transfer_lines(
            {
                name: due
                for name, player in after.players.items()
                if name in before.players and (due := player.certificates - before.players[name].certificates)
            }
        )
    entries = count(len(choice.entries), "entry", "entries")
    lines.append(f"Restored the backup of {choice.time:%Y-%m-%d %H:%M:%S}, with {entries}.")
    return Answer({"restored": number, "entries": len(choice.entries)}, lines + session.where(session.file))


def _main_state(session: Session) -> "State | None":
    try:
        return session.game().state()
    except FileTrouble:
        return None


def _list_backups(session: Session) -> Answer:
    from bistand_sheet.cli import views
    from bistand_sheet.storage import restoring

    backups = [
        {
            "number": number,
            "time": choice.time.isoformat(" ", "seconds"),
            "entries": len(choice.entries),
            "last_entry": choice.entries[-1] if choice.entries else None,
            "kept": choice.kept,
            "file": str(choice.path),
        }
        for number, choice in enumerate(_either(session, lambda store, game: restoring.choices(store)), 1)
    ]
    if not backups:
        return Answer({"backups": []}, [f"There is no earlier state of {session.file} to restore."])
    rows = (
        (b["number"], b["time"], b["entries"], b["last_entry"], "kept for good" if b["kept"] else "") for b in backups
    )
    view = views.table((">N", "Time", ">Entries", "Last entry", ""), rows, widest=34)
    return Answer({"backups": backups}, ["`bistand-sheet restore N` restores one."], view)
