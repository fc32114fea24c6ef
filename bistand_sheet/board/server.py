"""The board's host on this machine. It answers only a browser here that has been given the link."""

import re
import secrets
import socket
from contextlib import suppress
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode

from bistand_sheet.board.app import HTML, Board, Request, Response
from bistand_sheet.text.errors import GameError, NotUnderstood
from bistand_sheet.text.messages import LANGUAGES, Command, tr

HOST = "127.0.0.1"
USUAL_PORT = 8722
LAST_PORT = 65535
MAX_REQUEST_BYTES = 64_000
YEAR_SECONDS = 365 * 24 * 3600


class Server(ThreadingHTTPServer):
    """Listens from when it is made. With no port, it takes the usual one or else any that is free."""

    def __init__(self, board: Board, port: int | None) -> None:
        listener = _listen(port)
        super().__init__(listener.getsockname(), _Handler, bind_and_activate=False)
        # The class's own way to bind looks up the machine's name, and on Windows it shares a port that is in use.
        self.socket.close()
        self.socket = listener
        self.board = board
        self.port: int = listener.getsockname()[1]
        self.token = secrets.token_urlsafe(16)

    @property
    def link(self) -> str:
        return f"http://{HOST}:{self.port}/?token={self.token}"

    def is_token(self, text: str) -> bool:
        return secrets.compare_digest(text.encode(), self.token.encode())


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


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 10  # for a request that is left half sent
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # a browser hangs up when it likes
            super().handle()

    def log_message(self, format: str, *arguments: object) -> None:
        """The terminal is the banker's."""

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        fields = _fields(query)
        language = self._language(fields)
        host = self.headers.get("Host", "")
        cookie = f"board-{self.server.port}"  # a browser shares its cookies between ports

        if host.removesuffix(f":{self.server.port}") not in (HOST, "localhost"):
            return self._refuse_entry(language)
        if self.command == "GET" and self.server.is_token(fields.pop("token", "")):
            onward = f"http://{host}{path}?{urlencode(fields)}".removesuffix("?")
            return self._send(_welcome(onward), f"{cookie}={self.server.token}; HttpOnly; SameSite=Strict")
        if not self.server.is_token(self._cookie(cookie)):
            return self._refuse_entry(language)
        if self.headers.get("Origin") not in (None, f"http://{host}"):
            return self._refuse_entry(language)

        size = self._size()
        if size is None:
            return self._refuse_size(language)
        body = self.rfile.read(size)
        if len(body) < size:  # half a form is not what the banker meant
            return None
        fields |= _fields(body.decode(errors="replace"))
        response = self.server.board.respond(Request(self.command, path, fields, language))
        is_chosen = "lang" in fields and self.command == "GET" and path != "/stamp"
        return self._send(response, f"lang={language}; Max-Age={YEAR_SECONDS}" if is_chosen else "")

    do_POST = do_GET

    def _cookie(self, name: str) -> str:
        """Not by `http.cookies`, which gives up at an odd cookie from some other program on this machine."""
        found = re.search(rf"(?:^|;)\s*{name}=([^;]*)", self.headers.get("Cookie", ""))
        return found[1] if found else ""

    def _language(self, query: dict[str, str]) -> str:
        """By the switch, or else the first that the browser asks for and we have."""
        wishes = [query.get("lang", ""), self._cookie("lang")]
        wishes += re.findall(r"(?:^|,)\s*([a-z]+)", self.headers.get("Accept-Language", "").lower())
        return next((LANGUAGES[wish] for wish in wishes if wish in LANGUAGES), "en")

    def _size(self) -> int | None:
        """Of the body. None if it is too large, or does not tell its size, as a request in chunks does not."""
        told = self.headers.get("Content-Length", "0")
        if "Transfer-Encoding" in self.headers or not re.fullmatch("[0-9]{1,9}", told):
            return None
        return int(told) if int(told) <= MAX_REQUEST_BYTES else None

    def _refuse_entry(self, language: str) -> None:
        title = tr("Open the board with the link in the program's window.")
        why = tr("The link is new each time the board is started. Copy all of it into the browser's address field.")
        self._send(self.server.board.refusal(HTTPStatus.FORBIDDEN, language, title, why))

    def _refuse_size(self, language: str) -> None:
        title = tr("That is too much text. Shorten it.")
        self._send(self.server.board.refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, language, title))
        # A browser reads no answer if the line is cut while it is still sending.
        while self.connection.recv(MAX_REQUEST_BYTES):
            pass

    def _send(self, response: Response, cookie: str = "") -> None:
        self.send_response(response.status)
        self.send_header("Content-Type", response.content_type)
        self.send_header("Content-Length", str(len(response.body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("Content-Security-Policy", "frame-ancestors 'none'")
        if cookie:
            self.send_header("Set-Cookie", f"{cookie}; Path=/")
        self.end_headers()
        self.wfile.write(response.body)


def _fields(encoded: str) -> dict[str, str]:
    return dict(parse_qsl(encoded, keep_blank_values=True))


def _welcome(onward: str) -> Response:
    """A page that goes on by itself. After a redirect from another site, a browser would hold back the cookie."""
    page = '<!doctype html><title>…</title><link rel="icon" href="data:,">'
    page += f'<meta http-equiv="refresh" content="0; url={escape(onward)}">'
    return Response(HTTPStatus.OK, HTML, page.encode())
