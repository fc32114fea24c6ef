"""From what there is to see to a page, in the browser's language."""

import re
import time
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader
from starlette.requests import Request

from bistand_sheet import limits
from bistand_sheet.answers import changes, prompts, race, reference, standing
from bistand_sheet.board.desk import Sight
from bistand_sheet.rules import entries, prices, setup
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.naming import CATEGORY_WORDS, category_word
from bistand_sheet.rules.replay import Phase
from bistand_sheet.text.messages import LANGUAGES, Phrase, Voice, bilingual, joined, spaced, tr, tr_n, two_decimals
from bistand_sheet.workbook.colours import BAND_COLOURS

CommandWriter = Callable[[Sequence[str]], str] | None
PAGES = ("", "tv", "index", "loans", "cards", "log", "end", "prices", "setup", "print", "dice", "new")
# A terminal says these as they are typed. By identity, so that a player called helse is left alone.
_IN_FULL = {id(action): title for action, title in prompts.ACTION_TITLES.items()} | {
    id(word): bilingual(prompts.CATEGORY_TITLES[key].lower(), setup.CATEGORIES[key].lower())
    for key, word in CATEGORY_WORDS.items()
}


class BoardVoice(Voice):
    """In English it also translates the categories and the kinds of entry."""

    def __call__(self, text: object) -> str:
        return super().__call__(_IN_FULL.get(id(text), text))

    def format_field(self, value: object, format_spec: str) -> str:
        """No line may break inside 7 500."""
        said = super().format_field(value, format_spec)
        return said.replace(" ", "\N{NO-BREAK SPACE}") if format_spec else said


def language_of(request: Request) -> str:
    """By the switch, or else the first that the browser asks for and we have."""
    wishes = [request.query_params.get("lang", ""), request.cookies.get("lang", "")]
    wishes += re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
    return next((LANGUAGES[wish] for wish in wishes if wish in LANGUAGES), "en")


def draw(request: Request, page: str, sight: Sight, path: Path, command: CommandWriter) -> str:
    language, view = language_of(request), _view(page, sight)
    template = _templates(language).get_template(f"{view}.html")
    return template.render(
        vars(sight),
        stamp=sight.stamp,
        page=page,
        view=view,
        tv=page == "tv",
        path=path,
        query=request.query_params,
        trouble=Voice(language, command)(sight.trouble),  # only the terminal can cure that
    )


def _view(page: str, sight: Sight) -> str:
    """The front page and the TV show what matters most just now."""
    state = sight.state
    if state is None:
        return "no_game" if sight.trouble or page == "tv" else "new"
    if page not in ("", "tv"):
        return page
    if state.phase is Phase.OVER and state.players:
        return "result"
    return "dice" if page == "" and standing.is_unrated(state) and not state.log else "index"


@cache
def _templates(language: str) -> Environment:
    say = BoardVoice(language, None)
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: say(value) if isinstance(value, Phrase | Action) else value,
    )
    modules = (changes, entries, limits, prices, prompts, race, reference, setup, standing)
    for known in (*modules, Action, category_word, joined, tr, tr_n):
        templates.globals[known.__name__.rpartition(".")[2]] = known
    # `started` keeps a browser from using the style and the script of an earlier release.
    templates.globals |= {
        "language": language,
        "started": time.time_ns(),
        "bands": list(zip(prices.BANDS, BAND_COLOURS, strict=True)),
    }
    templates.filters |= {"spaced": spaced, "two_decimals": two_decimals}
    return templates
