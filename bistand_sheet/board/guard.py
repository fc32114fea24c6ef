"""Who may use the board: a browser on this machine that has been given the link."""

from dataclasses import dataclass
from secrets import compare_digest

from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from bistand_sheet.board.pages import language_of
from bistand_sheet.text.messages import Voice, tr

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 64_000


@dataclass
class Guard:
    app: ASGIApp
    port: int
    token: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._stop(Request(scope)) or self.app)(scope, receive, send)

    def _stop(self, request: Request) -> Response | None:
        """The answer to a request that goes no further."""
        headers = request.headers
        cookie = f"board-{self.port}"  # a browser shares its cookies between ports

        def refusal(status: int, sentence: str) -> Response:
            return PlainTextResponse(Voice(language_of(request))(sentence), status)

        no_entry = refusal(403, tr("Open the board with the link in the program's window."))
        host = headers.get("host", "")
        if host.removesuffix(f":{self.port}") not in (HOST, "localhost"):
            return no_entry
        if request.method == "GET" and self._is_token(request.query_params.get("token", "")):
            welcome = RedirectResponse(str(request.url.remove_query_params("token")), 303)
            welcome.set_cookie(cookie, self.token, httponly=True, samesite="strict")
            return welcome
        if not self._is_token(request.cookies.get(cookie, "")):
            return no_entry
        if headers.get("origin") not in (None, f"http://{host}"):
            return no_entry
        # A request in chunks does not tell its size.
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
            return refusal(413, tr("That is too much text. Shorten it."))
        return None

    def _is_token(self, text: str) -> bool:
        return compare_digest(text.encode(), self.token.encode())
