"""Help, and what is said of a command line that cannot be parsed. Typer translates neither."""

import re
import shutil
import textwrap
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import typer

from bistand_sheet.cli import vocabulary
from bistand_sheet.text import matching
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import PROGRAM, Command, Message, Voice, bilingual, joined, one_of, tr, translated

PLACEHOLDERS = {
    str(word): word
    for word in (
        tr("AMOUNT"), tr("CATEGORY"), tr("CITY"), tr("COMMAND"), tr("COUNTRY"), tr("ENTRY"), tr("FILE"), tr("FOCUS"),
        tr("KEY"), tr("NAME"), tr("NEW"), tr("PART"), tr("PATH"), tr("PLAYER"), tr("POINTS"), tr("TEXT"), tr("VALUE"),
    )
}  # fmt: skip
NOT_AT_THE_PROMPT = ("table", "board", "file", "json", "watch")  # commands and options, by their names


def columns(rows: Iterable[tuple[str, str]], indent: str = "  ") -> list[str]:
    rows = list(rows)
    left = max(len(name) for name, _ in rows) + 2
    width = max(left + 30, shutil.get_terminal_size().columns - 1)
    hanging = indent + " " * left
    return [
        textwrap.fill(
            text, width, initial_indent=indent + name.ljust(left), subsequent_indent=hanging, break_on_hyphens=False
        )
        for name, text in rows
    ]


def page(voice: Voice, path: Sequence[str], command: Any, at_table: bool) -> str:
    """The help of a command, or of a group of them."""

    def as_typed(*words: object) -> str:
        return voice(Command(*words)).strip("`")

    def table(rows: Iterable[tuple[str, str]]) -> list[str]:
        return [*columns((voice(name), voice(translated(text))) for name, text in rows), ""]

    hidden = NOT_AT_THE_PROMPT if at_table else ()
    parameters = [each for each in command.params if each.name not in hidden]
    inner = {name: each for name, each in getattr(command, "commands", {}).items() if name not in hidden}
    arguments = [_name(each) for each in parameters if each.param_type_name == "argument"]
    usage = joined((as_typed(*path) if path else PROGRAM, *arguments, PLACEHOLDERS["COMMAND"] if inner else None))
    lines = [voice(tr("Usage: {usage}", usage=usage)), "", voice(translated(command.help)), ""]
    if parameters:
        lines += table((_name(each), each.help) for each in parameters)
    for panel in dict.fromkeys(each.rich_help_panel for each in inner.values()):
        lines.append(voice(panel or tr("Commands")))
        lines += table((_words(name), each.help) for name, each in inner.items() if each.rich_help_panel == panel)
    if command.epilog:
        lines.append(voice(tr("Example: {example}", example=as_typed(*voice(command.epilog).split()))))
    return "\n".join(lines).rstrip()


def _words(command: str) -> str:
    if command == "adjust":  # its two Norwegian words do different things
        return bilingual(command, ", ".join(vocabulary.COMMANDS[command]))
    return vocabulary.shown(command)


def _name(parameter: Any) -> str:
    """`--focus COUNTRY`, or `[PLAYER]`."""
    parts = re.split("([A-Z]+)", parameter.metavar or "")
    value = joined((PLACEHOLDERS.get(part, part) for part in parts), "")
    if parameter.param_type_name == "argument":
        return value
    return joined((joined(map(vocabulary.shown, parameter.opts), ", "), value))


def see_help(path: Sequence[str], at_table: bool) -> str:
    return tr("See {help}.", help=Command("help", *path) if at_table else Command(*path, "--help"))


def in_quotes(word: str) -> str:
    return tr("'{text}'", text=word)


def did_you_mean(words: Sequence[str]) -> str:
    return tr("Did you mean {names}?", names=one_of(words)) if words else ""


def only_start(typed: str, among: Collection[str], see: str) -> str:
    """The one command's word that starts so, or an error. That never suggests a drastic command."""
    words = vocabulary.started(typed, among)
    if len(words) == 1 and not vocabulary.is_too_short(typed, words[0]):
        return words[0]
    if words:
        harmless = [word for word in words if vocabulary.command_of(word) not in vocabulary.DRASTIC]
        advice = did_you_mean([in_quotes(word) for word in harmless])
        raise NotUnderstood(tr("Type more of the word '{text}'.", text=typed), advice, see)
    harmless = [command for command in among if command not in vocabulary.DRASTIC]
    near = matching.slips(typed, harmless, also=vocabulary.COMMANDS)
    advice = did_you_mean([in_quotes(vocabulary.shown(command)) for command in near])
    raise NotUnderstood(tr("There is no command '{text}'.", text=typed), advice, see)


def usage_error(error: typer.TyperException, command: Any) -> str:
    if isinstance(error, typer.BadParameter) and error.param:
        name = _name(error.param)
        if not error.message:
            return tr("{name} is missing.", name=name)
        if error.param.type.name.startswith("int"):
            return tr("{name} must be a whole number.", name=name)
        return tr("{name} cannot be used as it is given.", name=name)
    option = getattr(error, "option_name", None)
    if option is None:
        return tr("The command is not complete.")
    flags = [flag for parameter in command.params for flag in parameter.opts if flag.startswith("-")]
    if option in flags:
        return tr("{name} lacks its value, or takes none.", name=vocabulary.shown(option))
    near = matching.slips(option, flags, also={flag: [word] for flag, word in vocabulary.OPTIONS.items()})
    unknown = tr("There is no option '{text}'.", text=vocabulary.shown(option))
    return Message(unknown, did_you_mean([vocabulary.shown(flag) for flag in near]))
