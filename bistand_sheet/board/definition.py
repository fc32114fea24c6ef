"""What the board needs to know of a game."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from bistand_sheet.printing.printout import Printout


@dataclass(frozen=True, kw_only=True)
class Definition:
    pages: Collection[str]  # their addresses. "" is the front page, and "tv" the big screen
    view: Callable[[str, Any], str]  # the template that shows a page of this state, without ".html"
    templates: str = ""  # a folder in templates/, which is searched before templates/ itself
    names: Mapping[str, object]  # what its templates may use
    forms: Mapping[str, Any]  # by what follows /do/
    parts: Collection[str]  # what can be printed
    printout: Callable[[Any, str, str], Printout]  # of a state, a part, and the name of the workbook
