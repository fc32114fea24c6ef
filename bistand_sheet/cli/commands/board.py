"""The board in the browser."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread
from typing import TYPE_CHECKING, Annotated

import typer

from bistand_sheet.cli.app import PLAY, command
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import Command, tr

if TYPE_CHECKING:
    from bistand_sheet.board.definition import Definition

Port = Annotated[int | None, typer.Option(metavar="N", help="The port to listen on. 0 is any free one.")]
NoOpen = Annotated[bool, typer.Option("--no-open", help="Only print the link.")]


@command(PLAY, "board")
def board(session: Session, port: Port = None, no_open: NoOpen = False) -> None:
    """Play in the browser, with the index on the big screen."""
    from bistand_sheet.board.bistand import DEFINITION

    serve(session, DEFINITION, port, no_open)


def serve(session: Session, definition: "Definition", port: int | None, no_open: bool) -> None:
    """Serve a game's board until it is stopped."""
    if session.at_table:
        cure = tr("Run {command} in a window of its own.", command=Command("board"))
        raise NotUnderstood(tr("The board runs until it is stopped."), cure)
    import webbrowser

    from bistand_sheet.board.app import Board
    from bistand_sheet.board.server import Server

    board = Board(session.file, session.voice.command, definition=definition)
    if session.file.exists():
        board.game.state()  # a file that is no game ends it here, with its diagnosis
    with Server(board, port) as server, _held_signals() as caught:
        with board.desk.keeper:
            stay = tr("Leave this window open while you play. Ctrl-C stops the board.")
            session.answer(Answer({"url": server.link}, [tr("The board is at this link:"), server.link, stay]))
            if not no_open:  # some browsers do not return until they are closed
                Thread(target=webbrowser.open, args=[server.link], daemon=True).start()
            while not caught:
                server.handle_request()
            board.desk.notices.clear()
        for notice in board.desk.notices:
            session.notify(notice)


@contextmanager
def _held_signals() -> Iterator[list[int]]:
    """The signals to stop that have come so far. They take effect on the way out, when the workbook is written."""
    caught: list[int] = []
    stops = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
    usual = {stop: signal.signal(stop, lambda number, frame: caught.append(number)) for stop in stops}
    try:
        yield caught
    finally:
        for stop, handler in usual.items():
            signal.signal(stop, handler)
    if caught and caught[0] != signal.SIGINT:  # Ctrl-C is the ordinary way to stop
        signal.raise_signal(caught[0])
