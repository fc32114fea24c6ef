"""The board's addresses. A GET shows something, and a POST to /do/ changes the game."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import parse_qsl

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from bistand_sheet.answers import prompts
from bistand_sheet.board import pages
from bistand_sheet.board.actions import ACTIONS, BadField, Fields, Question
from bistand_sheet.board.desk import Desk
from bistand_sheet.game.asking import WouldEnd
from bistand_sheet.printing.pack import PARTS, write_pack
from bistand_sheet.text.errors import FileTrouble, GameError, Outdated

TICK_SECONDS = 0.15
REQUEST_SECONDS = 2  # a request that is left half sent must not hold up Ctrl-C
YEAR_SECONDS = 365 * 24 * 3600
HEADERS = {"Cache-Control": "no-store", "Content-Security-Policy": "frame-ancestors 'none'"}

# Windows takes these from its registry, where other programs leave wrong ones.
for ending, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
    mimetypes.add_type(kind, ending)


class Routes:
    def __init__(self, desk: Desk, command: pages.CommandWriter, stopping: Callable[[], bool]) -> None:
        self._desk, self._command, self._stopping = desk, command, stopping
        routes = [
            Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
            Route("/events", self.events),
            Route("/stamp", lambda request: PlainTextResponse(desk.look().stamp, headers=HEADERS)),
            Route("/print/{part}.pdf", self.printout),
            Route("/do/{action}", self.do, methods=["POST"]),
            Route("/", self.page),
            Route("/{page}", self.page),
        ]
        self.app = Starlette(routes=routes)

    def page(self, request: Request) -> Response:
        response = self._drawn(request, request.path_params.get("page", ""))
        if "lang" in request.query_params:
            response.set_cookie("lang", pages.language_of(request), YEAR_SECONDS)
        return response

    def _drawn(self, request: Request, page: str) -> Response:
        if page not in pages.PAGES:
            raise HTTPException(404)
        desk = self._desk
        return HTMLResponse(pages.draw(request, page, desk.look(), desk.game.path, self._command), headers=HEADERS)

    async def do(self, request: Request) -> Response:
        try:
            body = await asyncio.wait_for(request.body(), REQUEST_SECONDS)
        except (TimeoutError, ClientDisconnect):
            return Response(status_code=408)
        fields = Fields(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))
        return await run_in_threadpool(self._done, request, request.path_params["action"], fields)

    def _done(self, request: Request, action: str, fields: Fields) -> Response:
        """The page to show next, or else a question or a refusal as JSON."""
        say = pages.BoardVoice(pages.language_of(request), None)
        if fields["page"] not in pages.PAGES or action not in (*ACTIONS, "dismiss"):
            raise HTTPException(404)
        try:
            if action == "dismiss":
                self._desk.dismiss(fields.number("count"))
            else:
                self._desk.do(ACTIONS[action], fields)
        except WouldEnd as end:
            return JSONResponse({"question": [*map(say, prompts.before_the_end(end.before, end.after))]}, 428)
        except Question as question:
            return JSONResponse({"question": [*map(say, question.lines)]}, 428)
        except BadField as bad:
            return JSONResponse({"error": say(bad.message), "field": bad.field}, 422)
        except GameError as error:
            return JSONResponse(
                {"error": say(error.message)}, 409 if isinstance(error, Outdated | FileTrouble) else 422
            )
        return self._drawn(request, "" if self._desk.look().just_ended else fields["page"])

    async def events(self, request: Request) -> Response:
        """The stamp of what a page should show, over and over, so that silence means that the program is gone."""

        async def stamps() -> AsyncIterator[str]:
            while not self._stopping():
                yield f"data: {(await run_in_threadpool(self._desk.look)).stamp}\n\n"
                await asyncio.sleep(TICK_SECONDS)

        return StreamingResponse(stamps(), media_type="text/event-stream", headers=HEADERS)

    def printout(self, request: Request) -> Response:
        part, desk = request.path_params["part"], self._desk
        if part not in (*PARTS, "all"):
            raise HTTPException(404)
        with TemporaryDirectory() as folder:
            out = Path(folder, "printout.pdf")
            try:
                write_pack(desk.look().state, out, [part] if part in PARTS else [], desk.game.path.name, desk.notify)
            except GameError as error:
                return PlainTextResponse(pages.BoardVoice(pages.language_of(request), None)(error.message), 409)
            return Response(out.read_bytes(), media_type="application/pdf", headers=HEADERS)
