"""The board in the browser."""

from typing import Annotated

import typer

from bistand_sheet.cli.app import PLAY, command
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import Command, tr


@command(PLAY, "board")
def board(
    session: Session,
    port: Annotated[int | None, typer.Option(metavar="N", help="The port to listen on. 0 is any free one.")] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the link.")] = False,
) -> None:
    """Play in the browser, with the index on the big screen."""
    if session.at_table:
        cure = tr("Run {command} in a window of its own.", command=Command("board"))
        raise NotUnderstood(tr("The board runs until it is stopped."), cure)
    import webbrowser
    from threading import Thread

    from bistand_sheet.board.serving import serve

    def listening(url: str) -> None:
        stay = tr("Leave this window open while you play. Ctrl-C stops the board.")
        session.answer(Answer({"url": url}, [tr("The board is at this link:"), url, stay]))
        if not no_open:  # some browsers do not return until they are closed
            Thread(target=webbrowser.open, args=[url], daemon=True).start()

    serve(session.file, port, listening, session.notify, session.voice.command)
