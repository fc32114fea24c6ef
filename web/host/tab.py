"""The board of one game in a browser's tab, and the few requests that only the page has.

GET  /page/status       JSON: the workbook's name, and how many moves are in no saved workbook
POST /page/save         the workbook
POST /page/open?name=…  the body is a workbook, which becomes the game
POST /page/table?name=…&coming=…  the body is a workbook to compare
"""

import json
import time
from http import HTTPStatus
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import parse_qsl

from bistand_sheet.board.app import JSON, TEXT, XLSX, Board, Request, Response
from bistand_sheet.board.compare import Tables
from bistand_sheet.board.earlier import saved_name
from bistand_sheet.board.fields import key_of
from bistand_sheet.board.pages import ON_THE_BOARD
from bistand_sheet.spreadsheet.xlsx_zip import SAVE_AS
from bistand_sheet.storage.open_game import OpenGame
from bistand_sheet.text.errors import GameError, NewerFormat, WrongGame
from bistand_sheet.text.messages import LANGUAGES, Message, Voice, tr, tr_n
from web.host.printing import order_for_typst

# The workbook, and the module of the board. The games' and the workbooks' names are stored: see docs/web.md.
GAMES = {
    "bistand": ("behovsindeks.xlsx", "bistand_sheet.board.bistand"),
    "fbi": ("fbi.xlsx", "bistand_sheet.board.fbi"),
}
IDLE_SECONDS = 5  # a click must wait for a write of the workbook, so that is left for a pause in the game


class Tab:
    def __init__(self, game: str, folder: Path) -> None:
        workbook, board = GAMES[game]
        self._definition = import_module(board).DEFINITION
        self._path = folder / workbook
        self._tables = Tables()
        tables = self._tables if game == "bistand" else None
        self._board = Board(self._path, self._definition, order_for_typst, on_disk=False, tables=tables)
        self._used_at = time.monotonic()
        of_the_first_release = folder / "unsaved.txt"
        if of_the_first_release.exists() and self._board.game.snapshot.game:
            of_the_first_release.replace(self._counter())

    def respond(self, method: str, address: str, body: bytes, language: str) -> Response:
        """`language` is the window's, for an address that names none."""
        path, _, query = address.partition("?")
        form = body.decode() if path.startswith("/do/") else ""
        fields = dict(parse_qsl(f"{query}&{form}", keep_blank_values=True))
        request = Request(method, path, fields, LANGUAGES.get(fields.get("lang", ""), language))
        say = Voice(request.language, command=None)
        try:
            match method, path:
                case "GET", "/page/status":
                    return Response(HTTPStatus.OK, JSON, json.dumps(self._status(say)).encode())
                case "POST", "/page/save":
                    workbook = self._workbook()
                    self._counter().write_text("0")
                    return Response(HTTPStatus.OK, XLSX, workbook)
                case "POST", "/page/open":
                    self._open(fields["name"], body)
                    return Response(HTTPStatus.OK, TEXT, b"")
                case "POST", "/page/table":
                    self._tables.add(fields["name"], body, int(fields["coming"]))
                    return Response(HTTPStatus.OK, TEXT, b"")
        except GameError as error:
            return Response(HTTPStatus.UNPROCESSABLE_ENTITY, TEXT, say(error.message).encode())
        return self._ask_the_board(request)

    def _ask_the_board(self, request: Request) -> Response:
        game = self._board.game
        if request.path != "/stamp":
            self._used_at = time.monotonic()
        elif time.monotonic() - self._used_at > IDLE_SECONDS:  # the board's poll is our timer
            game.step()
        if request.method != "POST":
            return self._board.respond(request)
        before, response, after = game.snapshot, self._board.respond(request), game.snapshot
        is_brought_back = after.game != before.game and self._counter().exists()
        if after.revision != before.revision and not is_brought_back:
            self._counter().write_text(str(self._unsaved() + 1))
        return response

    def _counter(self) -> Path:
        """The file that counts the open game's moves since its last save."""
        game = self._board.game
        return game.path.with_name(f"unsaved-{key_of(game.snapshot.game)}.txt")

    def _unsaved(self) -> int:
        return int(self._counter().read_text()) if self._counter().exists() else 0

    def _status(self, say: Voice) -> dict[str, str]:
        count = self._unsaved()
        words = tr_n("{count} move is in no saved workbook.", "{count} moves are in no saved workbook.", count=count)
        name = saved_name(self._path.name, self._board.game.snapshot.game)
        return {"workbook": name if self._path.exists() else "", "unsaved": say(words) if count else ""}

    def _workbook(self) -> bytes:
        game = self._board.game
        game.state()  # refuses a game that a newer page has stored, as some of its moves would be left out
        still_waiting = game.write()
        return game.as_file() if still_waiting else self._path.read_bytes()

    def _open(self, name: str, data: bytes) -> None:
        """The file becomes the game just as it is, and the game that was open becomes an earlier game."""
        self._check(name, data)
        had_a_game = self._path.exists()
        self._board.notices.clear()  # they were about the last game
        self._board.game.put_in(data)
        self._counter().write_text("0")
        if had_a_game:
            kept = tr("{file} is open. The game that was open is kept.", file=name)
            self._board.notify(Message(kept, ON_THE_BOARD["restore"]))

    def _check(self, name: str, data: bytes) -> None:
        """Refuses a file that is no game of this kind. The package's own cures are for someone who has a folder."""
        try:
            with TemporaryDirectory() as folder:
                Path(folder, name).write_bytes(data)
                OpenGame(Path(folder, name), self._definition.game, lambda notice: None).state()
        except GameError as error:
            raise GameError(error.message.cause, tr("Nothing was changed."), _cure(error)) from error


def _cure(error: GameError) -> str:
    if isinstance(error, WrongGame):
        return tr("Click that game's name at the bottom of the page, and open the workbook there.")
    if isinstance(error, NewerFormat):
        return tr("Get the newest version of this page, and open it there.")
    return SAVE_AS if SAVE_AS in error.message.cures else tr("Choose a workbook that was saved from a game.")
