"""The board of one game in a browser's tab, and the few requests that only the page has.

GET  /page/status       JSON: the workbook's name, and how many moves are in no saved workbook
POST /page/save         the workbook
POST /page/open?name=…  the body is a workbook, which becomes the game
"""

import json
import time
from http import HTTPStatus
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import parse_qsl

from bistand_sheet.board.app import JSON, TEXT, XLSX, Board, Request, Response
from bistand_sheet.board.voice import ON_THE_BOARD
from bistand_sheet.storage import files, writing
from bistand_sheet.storage.open_game import OpenGame
from bistand_sheet.storage.place import Place
from bistand_sheet.storage.reading import read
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
        self._counter = folder / "unsaved.txt"
        self._board = self._new_board()
        self._used_at = time.monotonic()
        self._about_the_opening: list[str] = []  # notices that hold until the next move

    def _new_board(self) -> Board:
        return Board(self._path, self._definition, order_for_typst, on_disk=False)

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
                    self._counter.write_text("0")
                    return Response(HTTPStatus.OK, XLSX, workbook)
                case "POST", "/page/open":
                    self._open(fields["name"], body)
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
        before = game.recorded, self._path.exists()
        response = self._board.respond(request)
        if before != (game.recorded, self._path.exists()):
            self._counter.write_text(str(self._unsaved() + 1))
            self._board.notices[:] = [each for each in self._board.notices if each not in self._about_the_opening]
        return response

    def _unsaved(self) -> int:
        return int(self._counter.read_text()) if self._counter.exists() else 0

    def _status(self, say: Voice) -> dict[str, str]:
        count = self._unsaved()
        words = tr_n("{count} move is in no saved workbook.", "{count} moves are in no saved workbook.", count=count)
        return {"workbook": self._path.name if self._path.exists() else "", "unsaved": say(words) if count else ""}

    def _workbook(self) -> bytes:
        game = self._board.game
        game.state()  # refuses a game that a newer page has stored, as some of its moves would be left out
        still_waiting = game.write()
        return game.as_file() if still_waiting else self._path.read_bytes()

    def _open(self, name: str, data: bytes) -> None:
        """The file becomes the game just as it is, and the game that was open becomes an earlier game."""
        game, place = self._board.game, self._board.game.place
        notices: list[str] = []
        hand_overs: list[str] = []
        with TemporaryDirectory() as folder:
            offered = Path(folder, name)
            offered.write_bytes(data)
            self._check(offered)
            if self._path.exists():
                files.write_whole(writing.free_name(place), self._workbook())
                kept = tr("{file} is open. The game that was open is kept.", file=name)
                notices.append(Message(kept, ON_THE_BOARD["restore"]))
                if lacking := _moves_lacking(place, name, data):
                    notices.append(
                        tr_n(
                            "{file} was saved earlier in the game, and lacks the last move.",
                            "{file} was saved earlier in the game, and lacks the last {count} moves.",
                            count=lacking,
                            file=name,
                        )
                    )
                    hand_overs = self._definition.news(game.reopen(offered))
        # With these, the file would be taken for a save from a window that is behind, and get the moves that it lacks.
        place.journal.path.unlink(missing_ok=True)
        for backup in place.backups.newest_first("recent"):
            backup.path.unlink()
            backup.path.with_suffix(".json").unlink(missing_ok=True)
        files.write_whole(self._path, data)
        self._counter.write_text("0")
        self._board = self._new_board()
        if self._definition.news(self._board.game.snapshot.pending):
            hand_overs = []  # the file was edited too, and some would be said twice
        self._about_the_opening = [*notices, *hand_overs]
        for notice in self._about_the_opening:
            self._board.notify(notice)

    def _check(self, offered: Path) -> None:
        """Refuses a file that is no game of this kind. The package's own cures are for someone who has a folder."""
        try:
            OpenGame(offered, self._definition.game, lambda notice: None).state()
        except GameError as error:
            raise GameError(error.message.cause, tr("Nothing was changed."), _cure(error)) from error


def _moves_lacking(place: Place, name: str, data: bytes) -> int:
    """How many moves of the open game a file lacks, if it is an earlier save of that game."""
    now, offered = read(place), place.load(data, name)
    made = {*now.version.changes, *(change.id for change in now.waiting)}
    if offered.game == now.game and made.issuperset(offered.changes):
        return len(made) - len(offered.changes)
    return 0


def _cure(error: GameError) -> str:
    if isinstance(error, WrongGame):
        return tr("Click that game's name at the bottom of the page, and open the workbook there.")
    if isinstance(error, NewerFormat):
        return tr("Get the newest version of this page, and open it there.")
    return tr("Choose a workbook that was saved from a game.")
