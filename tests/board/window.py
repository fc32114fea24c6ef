"""A window on the board, with no server and no browser."""

import json
import re
from html import unescape
from typing import NamedTuple

from bistand_sheet.board import bistand, fbi
from bistand_sheet.board.app import SHARED_PAGES, Board, Request
from tests.sheets import FILE

PAGES, FBI_PAGES = ((*SHARED_PAGES, *game.DEFINITION.pages) for game in (bistand, fbi))
FORMS = tuple(bistand.DEFINITION.forms)
CARD = {"country": "Somalia", "category": "ernaering", "player": "Trine"}


def words_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


class Reply(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def html(self):
        return self.body.decode()

    @property
    def words(self):
        return words_of(self.html)

    @property
    def answer(self):
        """What stands beside the page."""
        return words_of(re.search('<section id="answer".*?</section>', self.html, re.S)[0])

    @property
    def data(self):
        return json.loads(self.body)

    @property
    def question(self):
        assert self.status == 428, self
        return [" ".join(line.split()) for line in self.data["question"]]

    @property
    def error(self):
        assert self.status in (409, 422), self
        return " ".join(self.data["error"].split())

    def attribute(self, name):
        return unescape(re.search(f'{name}="(.*?)"', self.html)[1])

    def value(self, field):
        """Of the first input or button with this name."""
        return unescape(re.search(f'name="{re.escape(field)}" value="(.*?)"', self.html)[1])


def new_board(path=FILE, **options):
    return Board(path, bistand.DEFINITION, **options)


def fbi_board(path):
    return Board(path, fbi.DEFINITION)


class Window:
    def __init__(self, board=None, language="en"):
        self.board, self.language = board or new_board(), language

    def ask(self, method, path, fields):
        texts = {name: str(value) for name, value in fields.items()}
        response = self.board.respond(Request(method, path, texts, self.language))
        return Reply(*response)

    def get(self, path="/", **query):
        return self.ask("GET", path, query)

    def send(self, form, fields=(), /, **more):
        """Whatever the reply is. `fields` is for names that are no identifiers."""
        return self.ask("POST", f"/do/{form}", {"revision": self.revision, **dict(fields), **more})

    def do(self, form, fields=(), /, **more):
        """It must be taken, with a yes to any question."""
        reply = self.send(form, fields, **more)
        if reply.status == 428:
            reply = self.send(form, fields, **more, sure=reply.data["sure"])
        assert reply.status == 200, reply
        return reply

    def refused(self, form, fields=(), /, **more):
        """The field that is blamed, and why. It must say that nothing was done, and that must be true."""
        before = self.revision
        reply = self.send(form, fields, **more)
        assert reply.error.endswith(" Nothing was done.") and self.revision == before
        return reply.data.get("field"), reply.error.removesuffix(" Nothing was done.")

    def wait(self):
        """Let the board write to the workbook, if that is due."""
        self.board.game.step()

    @property
    def revision(self):
        return self.board.game.snapshot.revision

    @property
    def state(self):
        return self.board.game.snapshot.state
