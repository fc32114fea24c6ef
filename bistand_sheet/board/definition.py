"""What the board needs to know of a game."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple
from urllib.parse import quote

from bistand_sheet.board.fields import Fields
from bistand_sheet.printing.printout import Printout
from bistand_sheet.storage.contents import Contents
from bistand_sheet.storage.draft import Draft, Effect
from bistand_sheet.storage.model import ModelT
from bistand_sheet.text.messages import NORWEGIAN

Form = Callable[[Draft[ModelT], Fields], object]
"""Makes the moves that a form asks for. They are one change."""


class Part(NamedTuple):
    """A button on the print page."""

    title: str
    about: str
    is_ready: Callable[[Any], bool] = lambda state: True  # the state is None before the first game


@dataclass(frozen=True, kw_only=True)
class Definition(Generic[ModelT]):
    game: type[ModelT]

    pages: Collection[str]  # its own, besides `SHARED_PAGES`
    view: Callable[[str, ModelT], str]  # the template that shows a page, without ".html"
    templates: str = ""  # a folder in templates/. A template there replaces one here, and may extend "shared/NAME"
    names: Mapping[str, object]  # what its templates may use
    in_full: Callable[[object], object] = lambda word: word  # a word that a terminal says as it is typed

    forms: Mapping[str, Form[ModelT]]  # by what follows /do/
    new_game: Callable[[ModelT | None, Fields], Contents]  # from new.html, and the game that it would replace
    planned: Callable[[Fields], ModelT]  # what new.html says so far, to print before the game is started
    rematch: Callable[[ModelT], Contents]

    question: Callable[[Draft[ModelT]], list[str]]  # what the banker must agree to first, if anything
    news: Callable[[Effect[ModelT, Any]], list[str]]  # what edits in the workbook have led to. It is shown until OK
    summary: Callable[[ModelT], str]  # a line by which an earlier game is known

    parts: Mapping[str, Part]
    printout: Callable[[ModelT | None, str, str], Printout]  # of a state, a part, and the name of the workbook

    def address_of(self, part: str) -> str:
        """The printout is Norwegian, and so is the name that it is saved as."""
        return f"/print/{part}/{quote(NORWEGIAN(self.parts[part].title))}.pdf"
