"""From what there is to see to a page, in the browser's language."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader

from bistand_sheet import limits
from bistand_sheet.board.definition import Definition
from bistand_sheet.text.messages import LANGUAGES, Message, Phrase, Voice, joined, spaced, tr, tr_n, two_decimals

TEMPLATES = Path(__file__).with_name("templates")
# What takes the place of a cure that names this command. Any other such cure is left out.
ON_THE_BOARD = {
    "rules": tr("You can change that under Set-up."),
    "restore": tr("You find it under Earlier games, on the Set-up page."),
    "roll": tr("Fill them in under The start ratings, on the Set-up page."),
    "count": tr("You can count the certificates under The end."),
    "out": tr("You can put a player out under The end."),
    "fix": tr("You can fix that in the Log."),
}


@dataclass(frozen=True, kw_only=True)
class BoardVoice(Voice):
    """Says a message with no command, and no word that only a terminal needs."""

    in_full: Callable[[object], object]
    on_disk: bool

    def __call__(self, text: object) -> str:
        if isinstance(text, Message):
            text = Message(text.cause, *map(_on_the_board, text.cures))
        if isinstance(text, Path) and not self.on_disk:
            text = text.name
        return super().__call__(self.in_full(text))

    def format_field(self, value: object, format_spec: str) -> str:
        """No line may break inside 7 500."""
        said = super().format_field(value, format_spec)
        return said.replace(" ", "\N{NO-BREAK SPACE}") if format_spec else said


def _on_the_board(cure: str) -> str:
    if not (isinstance(cure, Phrase) and cure.commands):
        return cure
    name = next((str(word) for word in cure.commands[0].words if word != "fbi"), "")
    return ON_THE_BOARD.get(name, "")


class Pages:
    """Draws the pages of one board."""

    def __init__(self, definition: Definition[Any], path: Path, on_disk: bool) -> None:
        self.voices = {
            language: BoardVoice(language, command=None, in_full=definition.in_full, on_disk=on_disk)
            for language in set(LANGUAGES.values())
        }
        self._place = {"path": path, "on_disk": on_disk}
        self._templates = {language: _templates(definition, voice) for language, voice in self.voices.items()}

    def draw(self, template: str, language: str, facts: Mapping[str, Any] = {}, /, **more: object) -> bytes:
        return self._templates[language].get_template(f"{template}.html").render(facts, **self._place, **more).encode()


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
