"""From what there is to see to a page, in the browser's language."""

from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader

from bistand_sheet import limits
from bistand_sheet.answers import prompts
from bistand_sheet.board.definition import Definition
from bistand_sheet.rules import setup
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.naming import CATEGORY_WORDS
from bistand_sheet.text.messages import LANGUAGES, Phrase, Voice, bilingual, joined, spaced, tr, tr_n, two_decimals

TEMPLATES = Path(__file__).with_name("templates")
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


class Pages:
    """Draws the pages of one board."""

    def __init__(self, definition: Definition[Any, Any, Any], path: Path, on_disk: bool) -> None:
        self._place = {"path": path if on_disk else Path(path.name), "on_disk": on_disk}
        self._templates = {language: _templates(definition, language) for language in set(LANGUAGES.values())}

    def draw(self, template: str, language: str, /, **values: object) -> bytes:
        return self._templates[language].get_template(f"{template}.html").render(self._place | values).encode()


def _templates(definition: Definition[Any, Any, Any], language: str) -> Environment:
    say, shared = BoardVoice(language, None), FileSystemLoader(TEMPLATES)
    own = FileSystemLoader(TEMPLATES / definition.templates)
    templates = Environment(
        loader=ChoiceLoader([own, shared, PrefixLoader({"shared": shared})]),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: say(value) if isinstance(value, Phrase | Action) else value,
    )
    templates.globals |= {"language": language, "limits": limits, "joined": joined, "tr": tr, "tr_n": tr_n}
    templates.globals.update(definition.names, parts=definition.parts)
    templates.filters |= {"spaced": spaced, "two_decimals": two_decimals}
    return templates
