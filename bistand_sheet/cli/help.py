"""Help, and what is said of a command line that cannot be parsed. Typer translates neither."""

import re
import shutil
import textwrap
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import typer

from bistand_sheet.cli import vocabulary
from bistand_sheet.text import matching
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import (
    PROGRAM,
    Command,
    Message,
    Voice,
    all_of,
    bilingual,
    joined,
    one_of,
    tr,
    translated,
)

PLACEHOLDERS = {
    str(word): word
    for word in (
        tr("AMOUNT"), tr("CATEGORY"), tr("CITY"), tr("COMMAND"), tr("COUNTRY"), tr("ENTRY"), tr("FILE"), tr("FOCUS"),
        tr("KEY"), tr("NAME"), tr("NEW"), tr("PART"), tr("PATH"), tr("PLAYER"), tr("POINTS"), tr("TEXT"), tr("VALUE"),
    )
}  # fmt: skip
NOT_AT_THE_PROMPT = ("table", "board", "file", "json", "watch")  # commands and options, by their names
SHORT_CARDS = tr("A card needs no command, and e, h, i and u are the categories.")


def _columns(voice: Voice, rows: Iterable[tuple[str, str]]) -> list[str]:
    said = [(f"  {voice(name)}  ", voice(text)) for name, text in rows]
    left = max(len(name) for name, _ in said)
    width = max(left + 30, shutil.get_terminal_size().columns - 1)
    wrapper = textwrap.TextWrapper(width, subsequent_indent=" " * left, break_on_hyphens=False)
    return [wrapper.fill(name.ljust(left) + text) for name, text in said]


def _as_typed(voice: Voice, *words: object) -> str:
    return voice(Command(*words)).strip("`")


def _example(voice: Voice, command: Any) -> str:
    return _as_typed(voice, *voice(command.epilog).split())


def cheat_sheet(voice: Voice, commands: Mapping[str, Any], panels: Collection[str]) -> str:
    """The prompt's own help: the example and the gist of each command in `panels`, and the others' names."""
    rows, others = [], []
    for name, command in commands.items():
        if name in NOT_AT_THE_PROMPT:
            continue
        if command.rich_help_panel in panels:
            first_clause = re.split("[.,:]", voice(translated(command.help)))[0]
            rows.append((_example(voice, command), first_clause))
        else:
            others.append(vocabulary.shown(name))
    rows.append((_as_typed(voice, "quit"), tr("Leave the table. Everything is saved.")))
    more = tr(
        "There is also {commands}. {help} tells more about one.",
        commands=all_of(others),
        help=Command("help", tr("COMMAND")),
    )
    return "\n".join([*_columns(voice, rows), voice(SHORT_CARDS), voice(more)])


def page(voice: Voice, path: Sequence[str], command: Any, at_table: bool) -> str:
    """The help of a command, or of a group of them."""
    hidden = NOT_AT_THE_PROMPT if at_table else ()
    parameters = [each for each in command.params if each.name not in hidden]
    inner = {name: each for name, each in getattr(command, "commands", {}).items() if name not in hidden}
    arguments = [_name(each) for each in parameters if each.param_type_name == "argument"]
    usage = joined(
        (_as_typed(voice, *path) if path else PROGRAM, *arguments, PLACEHOLDERS["COMMAND"] if inner else None)
    )
    lines = [voice(tr("Usage: {usage}", usage=usage)), "", voice(translated(command.help)), ""]
    if parameters:
        lines += [*_columns(voice, ((_name(each), translated(each.help)) for each in parameters)), ""]
    for panel in dict.fromkeys(each.rich_help_panel for each in inner.values()):
        rows = [(_words(name), translated(each.help)) for name, each in inner.items() if each.rich_help_panel == panel]
        lines += [voice(panel or tr("Commands")), *_columns(voice, rows), ""]
    if command.epilog:
        lines.append(voice(tr("Example: {example}", example=_example(voice, command))))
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
