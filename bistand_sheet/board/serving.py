"""Starting and stopping the server."""

import asyncio
import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn

from bistand_sheet.board.desk import Desk
from bistand_sheet.board.guard import HOST, Guard
from bistand_sheet.board.pages import CommandWriter
from bistand_sheet.board.routes import Routes
from bistand_sheet.text.errors import GameError, NotUnderstood
from bistand_sheet.text.messages import Command, tr

USUAL_PORT = 8722
LAST_PORT = 65535


def serve(
    path: Path,
    port: int | None,
    listening: Callable[[str], None],
    notify: Callable[[str], None],
    command: CommandWriter,
) -> None:
    """Serve until Ctrl-C. `listening` gets the link, and `notify` what there is to say on the way out."""
    desk = Desk(path)
    if path.exists():
        desk.game.state()  # a file that is no game ends it here, with its diagnosis
    with _listen(port) as listener:
        port, token = listener.getsockname()[1], secrets.token_urlsafe(16)
        routes = Routes(desk, command, stopping=lambda: server.should_exit)
        config = uvicorn.Config(
            Guard(routes.app, port, token), lifespan="off", ws="none", log_config=None, log_level="error"
        )
        server: uvicorn.Server = uvicorn.Server(config)
        # With the signals held from out here, what waits is written before any of them takes effect.
        with suppress(KeyboardInterrupt), server.capture_signals(), desk.keeper:
            listening(f"http://{HOST}:{port}/?token={token}")
            # Windows' usual loop prints a traceback whenever a browser hangs up.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(server.serve([listener]))
            desk.notices.clear()
    for notice in desk.notices:
        notify(notice)


def _listen(port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((HOST, USUAL_PORT))
        port = 0
    cure = tr("{command} takes any free one.", command=Command("board", "--port", 0))
    if not 0 <= port <= LAST_PORT:
        raise NotUnderstood(tr("There is no port {port}.", port=port), cure)
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        raise GameError(tr("Port {port} is in use, or is not open to this program.", port=port), cure) from error
