"""From what there is to see to a page, in the browser's language."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from bistand_sheet import limits
from bistand_sheet.answers import prompts
from bistand_sheet.board.definition import Definition
from bistand_sheet.board.desk import Sight
from bistand_sheet.rules import setup
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.naming import CATEGORY_WORDS
from bistand_sheet.text.messages import LANGUAGES, Phrase, Voice, bilingual, joined, spaced, tr, tr_n, two_decimals

CommandWriter = Callable[[Sequence[str]], str] | None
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

    def __init__(self, definition: Definition, path: Path, command: CommandWriter) -> None:
        self._definition, self._command = definition, command
        self._path = path if command else Path(path.name)
        self._templates = {language: _templates(definition, language) for language in set(LANGUAGES.values())}

    def draw(self, page: str, sight: Sight, query: Mapping[str, str], language: str) -> str:
        if sight.state is not None:
            view = self._definition.view(page, sight.state)
        else:
            view = "no_game" if sight.trouble or page == "tv" else "new"
        template = self._templates[language].get_template(f"{view}.html")
        return template.render(
            vars(sight),
            stamp=sight.stamp,
            page=page,
            view=view,
            tv=page == "tv",
            path=self._path,
            query=query,
            trouble=Voice(language, self._command)(sight.trouble),  # only the terminal can cure that
        )

    def refusal(self, language: str, title: str, lines: Sequence[str]) -> str:
        return self._templates[language].get_template("refusal.html").render(title=title, lines=lines)


def _templates(definition: Definition, language: str) -> Environment:
    say = BoardVoice(language, None)
    templates = Environment(
        loader=FileSystemLoader([TEMPLATES / definition.templates, TEMPLATES]),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: say(value) if isinstance(value, Phrase | Action) else value,
    )
    templates.globals |= {"language": language, "limits": limits, "joined": joined, "tr": tr, "tr_n": tr_n}
    templates.globals.update(definition.names)
    templates.filters |= {"spaced": spaced, "two_decimals": two_decimals}
    return templates
