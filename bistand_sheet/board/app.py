"""The board answers a plain request with a plain response. It knows no server and no game, and starts no thread.

GET  /, /log, …       a page                    GET  /stamp           differs when a page must be drawn again
GET  /static/NAME     a script or a style       GET  /print/PART/…    a printout
GET  /earlier/KEY/…   an earlier workbook. In both, the … is only the name that the browser saves it as
POST /do/FORM         the next page, or JSON: {"error", "field"}, or with status 428 {"question", "sure"}
"""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple

from bistand_sheet.answers import questions, screen
from bistand_sheet.board.compare import Tables
from bistand_sheet.board.definition import Definition, Form
from bistand_sheet.board.earlier import Earlier, saved_name
from bistand_sheet.board.fields import BadField, Fields, key_of
from bistand_sheet.board.pages import Pages
from bistand_sheet.game import shared_moves
from bistand_sheet.printing.printout import Printout, typeset
from bistand_sheet.storage.draft import Draft
from bistand_sheet.storage.open_game import OpenGame, Snapshot
from bistand_sheet.text import system_errors
from bistand_sheet.text.errors import FileTrouble, GameError, Outdated, Question, WhichGame
from bistand_sheet.text.messages import Message, tr

Typeset = Callable[[Printout, Callable[[str], None]], bytes]

SHARED_PAGES = ("", "tv", "new", "log", "print", "earlier")  # "" is the front page, and "tv" the big screen
SHARED_FORMS: dict[str, Form[Any]] = {
    "undo": lambda draft, form: shared_moves.undo(draft, form.number("entry")),
    "redo": lambda draft, form: shared_moves.redo(draft, form.number("entry")),
}
HTML, TEXT, JSON = "text/html; charset=utf-8", "text/plain; charset=utf-8", "application/json"
PDF, XLSX = "application/pdf", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
STATIC = {
    f"/static/{file.name}": file for file in Path(__file__).with_name("static").iterdir() if file.suffix in STATIC_TYPES
}


class _NothingToDo(Exception):
    """A form was sent with nothing new in it."""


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

    The host must call `game.step` often, or nothing is written to the workbook. `on_disk` is whether the user can get
    at the folder. A host that can be handed files puts them in `tables`, which /compare shows.
    """

    def __init__(
        self,
        path: Path,
        definition: Definition[Any],
        typeset: Typeset = typeset,
        on_disk: bool = True,
        tables: Tables | None = None,
    ) -> None:
        self.notices: list[str] = []
        self.game: OpenGame[Any, Any] = OpenGame(path, definition.game, self.notify, on_screen=True)
        self._definition, self._typeset, self._tables = definition, typeset, tables
        self._addresses = {*SHARED_PAGES, *definition.pages, *(["compare"] if tables else [])}
        self._pages = Pages(definition, self.game.path, on_disk)
        self._earlier, self._on_disk = partial(Earlier, self.game, definition), on_disk
        self._forms: dict[str, Callable[[Fields], object]] = {
            "start": self._start,
            "rematch": self._rematch,
            "take-back": partial(self._change, lambda draft, fields: self.game.take_back(draft)),
            "bring-back": lambda fields: self._earlier().bring_back(fields),
            "remove-game": lambda fields: self._earlier().remove(fields),
            "which-game": self._which_game,
            "ok": self._ok,
            **({"table": tables.change} if tables else {}),
            **{name: partial(self._change, form) for name, form in (SHARED_FORMS | dict(definition.forms)).items()},
        }

    def notify(self, notice: str) -> None:
        """Show it on every page, until OK is clicked."""
        if notice not in self.notices:
            self.notices.append(notice)

    def respond(self, request: Request) -> Response:
        try:
            return self._route(request)
        except Exception as error:  # the next request must still be answered
            why = system_errors.unexpected(error)
            return self.refusal(HTTPStatus.INTERNAL_SERVER_ERROR, request.language, tr("Something went wrong."), why)

    def refusal(self, status: int, language: str, title: str, *lines: str) -> Response:
        """A page that says why there is nothing to see. It shows nothing of the game, and needs no other file."""
        return Response(status, HTML, self._pages.draw("refusal", language, title=title, lines=lines))

    def _route(self, request: Request) -> Response:
        path = request.path
        if path.startswith("/do/"):
            if request.method != "POST":
                return Response(HTTPStatus.METHOD_NOT_ALLOWED, TEXT, b"")
            return self._do(path.removeprefix("/do/"), request)
        if path == "/stamp":
            return Response(HTTPStatus.OK, TEXT, self._stamp(self.game.snapshot).encode())
        if file := STATIC.get(path):
            return Response(HTTPStatus.OK, STATIC_TYPES[file.suffix], file.read_bytes())
        if path.startswith("/print/"):
            return self._print(path.split("/")[2], request.language, Fields(request.fields))
        earlier = self._earlier_if_any() if path.startswith("/earlier/") else None
        if earlier and (workbook := earlier.workbook(path.split("/")[2])) is not None:
            return Response(HTTPStatus.OK, XLSX, workbook)
        if path[1:] in self._addresses:
            return self._page(path[1:], request)
        return self._not_found(request.language)

    def _earlier_if_any(self) -> Earlier | None:
        with suppress(FileTrouble):  # a workbook of the other game or of a later release must be left alone
            return self._earlier()
        return None

    def _not_found(self, language: str) -> Response:
        return self.refusal(HTTPStatus.NOT_FOUND, language, tr("There is no such page."))

    # Pages

    def _page(self, page: str, request: Request) -> Response:
        snapshot = self.game.snapshot
        view = self._view(page, snapshot)
        drawn = self._pages.draw(
            view,
            request.language,
            vars(snapshot),
            page=page,
            view=view,
            tv=page.startswith("tv"),
            query=request.fields,
            stamp=self._stamp(snapshot),
            trouble=self._trouble(snapshot),
            which_game=snapshot.trouble.revision if isinstance(snapshot.trouble, WhichGame) else "",
            earlier=self._earlier_if_any() if view in ("earlier", "no_game") else None,
            tables=self._tables,
            saved_name=partial(saved_name, self.game.path.name),
            other_day=snapshot.played.date() if snapshot.played and snapshot.played.date() < date.today() else None,
            waiting=screen.waiting(snapshot.waiting, self.game.office.in_excel()) if snapshot.stuck else "",
            news=self._news(snapshot),
            notices=tuple(self.notices),
        )
        return Response(HTTPStatus.OK, HTML, drawn)

    def _view(self, page: str, snapshot: Snapshot[Any, Any]) -> str:
        if page == "compare":
            return page
        if snapshot.state is not None:
            return self._definition.view(page, snapshot.state)
        if page == "earlier" or (page == "new" and not self.game.path.exists()):
            return page
        if self._trouble(snapshot) or page.startswith("tv"):
            return "no_game"
        return "print" if page == "print" else "new"

    def _trouble(self, snapshot: Snapshot[Any, Any]) -> str:
        """Why there is no state, unless it is only that no game has been started yet."""
        return snapshot.trouble.message if snapshot.trouble and self.game.was_played else ""

    def _news(self, snapshot: Snapshot[Any, Any]) -> list[str]:
        return self._definition.news(snapshot.pending) if snapshot.pending else []

    def _stamp(self, snapshot: Snapshot[Any, Any]) -> str:
        said = [self._trouble(snapshot), *snapshot.warnings, *self._news(snapshot), *self.notices]
        return key_of(repr([snapshot.revision, self.game.recorded, snapshot.effect is None, date.today(), said]))

    def _print(self, part: str, language: str, fields: Fields) -> Response:
        if part == "class" and self._tables and self._tables.by_name():
            return Response(HTTPStatus.OK, PDF, self._typeset(self._tables.printout(), self.notify))
        if part not in self._definition.parts:
            return self._not_found(language)
        snapshot = self.game.snapshot
        try:
            if trouble := self._trouble(snapshot):
                raise FileTrouble(trouble)
            state = self._definition.planned(fields) if fields["planned"] else snapshot.state
            printout = self._definition.printout(state, part, self.game.path.name)
            return Response(HTTPStatus.OK, PDF, self._typeset(printout, self.notify))
        except GameError as error:
            why = error.message if snapshot.state else error.message.cause  # with no game, its cures are a terminal's
            return self.refusal(HTTPStatus.CONFLICT, language, tr("This cannot be printed"), why)

    # Forms

    def _do(self, name: str, request: Request) -> Response:
        fields, say = Fields(request.fields), self._pages.voices[request.language]
        if name not in self._forms or fields["page"] not in self._addresses:
            return self._not_found(request.language)
        was_over = self._is_over()
        try:
            self._forms[name](fields)
        except Question as question:
            lines = question.lines
            return _json(HTTPStatus.PRECONDITION_REQUIRED, question=[*map(say, lines)], sure=key_of(*lines))
        except Outdated as error:
            return _json(HTTPStatus.CONFLICT, error=say(error.message))
        except GameError as error:
            status = HTTPStatus.CONFLICT if isinstance(error, FileTrouble) else HTTPStatus.UNPROCESSABLE_ENTITY
            field = {"field": error.field, "others": error.others} if isinstance(error, BadField) else {}
            return _json(status, error=say(Message(error.message, tr("Nothing was done."))), **field)
        return self._page("" if self._is_over() and not was_over else fields["page"], request)

    def _is_over(self) -> bool:
        return self._view("", self.game.snapshot) == "result"

    def _change(self, form: Form[Any], fields: Fields) -> None:
        def move(draft: Draft[Any]) -> None:
            form(draft, fields)
            if not draft.done:
                raise _NothingToDo  # or else what is pending would be taken as seen
            fields.confirm(self._definition.question(draft))

        with suppress(_NothingToDo):
            self.game.apply(move, fields["revision"])

    def _which_game(self, fields: Fields) -> None:
        self.game.answer(put_back=fields["answer"] == "put-back", expect=fields["question"])

    def _start(self, fields: Fields) -> None:
        contents = self._definition.new_game(self.game.snapshot.state, fields)
        if not self.game.create(contents):
            self.game.rematch(lambda last_game: contents, fields["revision"], self._on_disk)

    def _rematch(self, fields: Fields) -> None:
        fields.confirm(questions.BEFORE_A_NEW_GAME)
        self.game.rematch(self._definition.rematch, fields["revision"], self._on_disk)

    def _ok(self, fields: Fields) -> None:
        """What the page has shown is seen, but no notice that has come since."""
        if fields["news"]:
            self.game.acknowledge(fields["revision"])
        del self.notices[: fields.number("notices")]


def _json(status: int, **data: object) -> Response:
    return Response(status, JSON, json.dumps(data).encode())
