"""The board in the browser."""

from contextlib import suppress
from threading import Thread
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bistand_sheet.cli.app import PLAY, command
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import tr

if TYPE_CHECKING:
    from bistand_sheet.board.definition import Definition

Port = Annotated[int | None, typer.Option(metavar="N", help="The port to listen on. 0 is any free one.")]
NoOpen = Annotated[bool, typer.Option("--no-open", help="Only print the link.")]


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
    if path.exists() and board.game.snapshot.trouble and not board.game.backups():
        board.game.state()  # a file that is no game, and never was one, ends it here with its diagnosis
    with Server(board, port) as server, autosave(board.game, session.notify), suppress(KeyboardInterrupt):
        stay = tr("Leave this window open while you play. Ctrl-C stops the board.")
        session.answer(Answer({"url": server.link}, [tr("The board is at this link:"), server.link, stay]))
        if not no_open:  # some browsers do not return until they are closed
            Thread(target=webbrowser.open, args=[server.link], daemon=True).start()
        server.serve_forever()
    for notice in board.notices:
        session.notify(notice)
