"""The board answers a plain request with a plain response. It knows no server, and starts no thread.

GET  /, /log, …       a page                    GET  /stamp           differs when a page must be drawn again
GET  /static/NAME     a script or a style       GET  /print/PART.pdf  a printout
POST /do/FORM         the next page, or JSON: {"error", "field"}, or with status 428 {"question", "sure"}
"""

import json
from collections.abc import Callable, Mapping
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from bistand_sheet.answers import prompts
from bistand_sheet.board import bistand
from bistand_sheet.board.definition import Definition
from bistand_sheet.board.desk import Desk
from bistand_sheet.board.fields import BadField, Fields, Question
from bistand_sheet.board.pages import BoardVoice, CommandWriter, Pages
from bistand_sheet.game.asking import WouldEnd
from bistand_sheet.printing import pdf
from bistand_sheet.printing.printout import Printout
from bistand_sheet.text.errors import FileTrouble, GameError, Outdated
from bistand_sheet.text.messages import tr

Typeset = Callable[[Printout, Callable[[str], None]], bytes]

HTML, TEXT, JSON = "text/html; charset=utf-8", "text/plain; charset=utf-8", "application/json"
STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
STATIC = {
    f"/static/{file.name}": file for file in Path(__file__).with_name("static").iterdir() if file.suffix in STATIC_TYPES
}


class Request(NamedTuple):
    method: str
    path: str  # with no query
    fields: Mapping[str, str]  # of the query and of the form
    language: str  # "nb" or "en"


class Response(NamedTuple):
    status: int
    content_type: str
    body: bytes


class Board:
    """The pages and forms of the game in `path`, which need not be there yet.

    `command` writes a command as it is typed where the board was started. With none, no message names a command or a
    folder. The host must call `game.step` often, or nothing is written to the workbook.
    """

    def __init__(
        self,
        path: Path,
        command: CommandWriter = None,
        typeset: Typeset = pdf.typeset,
        definition: Definition = bistand.DEFINITION,
    ) -> None:
        self.desk = Desk(path)
        self.game = self.desk.game
        self._definition, self._typeset = definition, typeset
        self._pages = Pages(definition, self.game.path, command)

    def notify(self, notice: str) -> None:
        """Show it on every page, until OK is clicked."""
        self.desk.notify(notice)

    def respond(self, request: Request) -> Response:
        path = request.path
        if path.startswith("/do/"):
            if request.method != "POST":
                return Response(HTTPStatus.METHOD_NOT_ALLOWED, TEXT, b"")
            return self._do(path.removeprefix("/do/"), request)
        if path == "/stamp":
            return Response(HTTPStatus.OK, TEXT, self.desk.look().stamp.encode())
        if file := STATIC.get(path):
            return Response(HTTPStatus.OK, STATIC_TYPES[file.suffix], file.read_bytes())
        if path.startswith("/print/") and path.endswith(".pdf"):
            return self._print(path.removeprefix("/print/").removesuffix(".pdf"), request.language)
        if path[1:] in self._definition.pages:
            return self._page(path[1:], request)
        return self._not_found(request.language)

    def refusal(self, status: int, language: str, title: str, *lines: str) -> Response:
        """A page that says why there is nothing to see. It shows nothing of the game, and needs no other file."""
        return Response(status, HTML, self._pages.refusal(language, title, lines).encode())

    def _not_found(self, language: str) -> Response:
        return self.refusal(HTTPStatus.NOT_FOUND, language, tr("There is no such page."))

    def _page(self, page: str, request: Request) -> Response:
        drawn = self._pages.draw(page, self.desk.look(), request.fields, request.language)
        return Response(HTTPStatus.OK, HTML, drawn.encode())

    def _do(self, name: str, request: Request) -> Response:
        fields, say = Fields(request.fields), BoardVoice(request.language, None)
        if fields["page"] not in self._definition.pages or name not in (*self._definition.forms, "dismiss"):
            return self._not_found(request.language)
        try:
            if name == "dismiss":
                self.desk.dismiss(fields.number("count"))
            else:
                self.desk.do(self._definition.forms[name], fields)
        except WouldEnd as end:
            lines = prompts.before_the_end(end.before, end.after)
            return _json(HTTPStatus.PRECONDITION_REQUIRED, question=[*map(say, lines)], sure="yes")
        except Question as question:
            return _json(HTTPStatus.PRECONDITION_REQUIRED, question=[*map(say, question.lines)], sure="yes")
        except BadField as bad:
            return _json(HTTPStatus.UNPROCESSABLE_ENTITY, error=say(bad.message), field=bad.field)
        except (Outdated, FileTrouble) as error:
            return _json(HTTPStatus.CONFLICT, error=say(error.message))
        except GameError as error:
            return _json(HTTPStatus.UNPROCESSABLE_ENTITY, error=say(error.message))
        return self._page("" if self.desk.look().just_ended else fields["page"], request)

    def _print(self, part: str, language: str) -> Response:
        if part not in self._definition.parts:
            return self._not_found(language)
        sight = self.desk.look()
        try:
            if sight.trouble:
                raise FileTrouble(sight.trouble)
            printout = self._definition.printout(sight.state, part, self.game.path.name)
            return Response(HTTPStatus.OK, "application/pdf", self._typeset(printout, self.notify))
        except GameError as error:
            return self.refusal(HTTPStatus.CONFLICT, language, tr("This cannot be printed"), error.message)


def _json(status: int, **data: object) -> Response:
    return Response(status, JSON, json.dumps(data).encode())
