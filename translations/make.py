"""Brings nb.po up to date with the code, and compiles it. Run it from the top: python -m translations.make"""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from bistand_sheet.cli.app import root
from bistand_sheet.text.messages import LOCALE

SOURCE = Path(__file__).with_name("nb.po")
COMPILED = LOCALE / "nb" / "LC_MESSAGES" / "messages.mo"
PACKAGE = LOCALE.parents[1]
WEB = Path(__file__).parent.parent / "web"
TEMPLATES = [("**.html", "jinja2.ext:babel_extract")]
Sentence = str | tuple[str, str]


def help_texts(command: Any) -> Iterator[str]:
    """Typer takes these from docstrings and annotations, where they are not marked."""
    yield from filter(None, [command.help, *(getattr(parameter, "help", None) for parameter in command.params)])
    for inner in getattr(command, "commands", {}).values():
        yield from help_texts(inner)


def marked(source: str) -> Iterator[Sentence]:
    """The sentences of each `tr` and `tr_n`. Babel's own reader misses some that are nested."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name("tr"), [sentence]):
                yield ast.literal_eval(sentence)
            case ast.Call(ast.Name("tr_n"), [one, many]):
                yield ast.literal_eval(one), ast.literal_eval(many)


def sentences() -> dict[Sentence, str]:
    """Everything that needs a translation, with a file that has it."""
    found: dict[Sentence, str] = dict.fromkeys(help_texts(root()), "help")
    for folder in (WEB, PACKAGE):
        for file, _, sentence, *_ in extract_from_dir(folder, TEMPLATES, keywords={"tr": (1,), "tr_n": (1, 2)}):
            found[sentence] = Path(file).as_posix()
        for path in sorted(folder.rglob("*.py")):
            found |= dict.fromkeys(marked(path.read_text("utf-8")), path.relative_to(folder).as_posix())
    return found


def catalogue() -> Catalog:
    with SOURCE.open("rb") as file:
        return read_po(file)


def compile_catalogue(translated: Catalog) -> None:
    COMPILED.parent.mkdir(parents=True, exist_ok=True)
    with COMPILED.open("wb") as file:
        write_mo(file, translated)


def main() -> None:
    translated, wanted = catalogue(), Catalog()
    for sentence, file in sentences().items():
        wanted.add(sentence, locations=[(file, 0)])
    translated.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
    with SOURCE.open("wb") as file:
        write_po(file, translated, width=120, sort_by_file=True, ignore_obsolete=True, include_lineno=False)
    compile_catalogue(translated)


if __name__ == "__main__":
    main()
