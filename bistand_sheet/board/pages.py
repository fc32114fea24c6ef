"""From what there is to see to a page, in the browser's language."""

from enum import Enum
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader

from bistand_sheet import limits
from bistand_sheet.board.definition import Definition
from bistand_sheet.board.voice import BoardVoice
from bistand_sheet.text.messages import LANGUAGES, Phrase, joined, spaced, tr, tr_n, two_decimals

TEMPLATES = Path(__file__).with_name("templates")


class Pages:
    """Draws the pages of one board."""

    def __init__(self, definition: Definition[Any], path: Path, on_disk: bool) -> None:
        self.voices = {
            language: BoardVoice(language, command=None, in_full=definition.in_full, on_disk=on_disk)
            for language in set(LANGUAGES.values())
        }
        self._place = {"path": path, "on_disk": on_disk}
        self._templates = {language: _templates(definition, voice) for language, voice in self.voices.items()}

    def draw(self, template: str, language: str, /, **values: object) -> bytes:
        return self._templates[language].get_template(f"{template}.html").render(self._place | values).encode()


def _templates(definition: Definition[Any], say: BoardVoice) -> Environment:
    shared = FileSystemLoader(TEMPLATES)
    own = FileSystemLoader(TEMPLATES / definition.templates)
    templates = Environment(
        loader=ChoiceLoader([own, shared, PrefixLoader({"shared": shared})]),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: say(value) if isinstance(value, Phrase | Enum) else value,
    )
    templates.globals |= {"language": say.language, "limits": limits, "joined": joined, "tr": tr, "tr_n": tr_n}
    templates.globals.update(definition.names, parts=definition.parts, address_of=definition.address_of)
    templates.filters |= {"minute": "{:%Y-%m-%d %H:%M}".format, "spaced": spaced, "two_decimals": two_decimals}
    return templates
