"""Help, and what is said of a command line that cannot be parsed. Typer translates neither."""

import re
import shutil
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from typer._click import exceptions

from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import PROGRAM, Command, Voice, joined, one_of, tr, translated

# A typo must never lead to one of these.
DRASTIC = ("endphase", "finish", "out", "sluttfase", "ute")
PLACEHOLDERS = {
    str(word): word
    for word in (
        tr("AMOUNT"), tr("CATEGORY"), tr("CITY"), tr("COMMAND"), tr("COUNTRY"), tr("ENTRY"), tr("FILE"), tr("FOCUS"),
        tr("KEY"), tr("NAME"), tr("NEW"), tr("PART"), tr("PATH"), tr("PLAYER"), tr("POINTS"), tr("TEXT"), tr("VALUE"),
    )
}  # fmt: skip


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


def page(voice: Voice, path: Sequence[str], command: Any, flags: Mapping[str, str] = {}) -> str:
    """The help of a command, or of a group of them. `flags` has other words to show for options."""

    def as_typed(*words: object) -> str:
        return voice(Command(*words)).strip("`")

    inner = getattr(command, "commands", {})
    arguments = [voice(_name(parameter)) for parameter in command.params if parameter.param_type_name == "argument"]
    usage = joined((as_typed(*path) if path else PROGRAM, *arguments, PLACEHOLDERS["COMMAND"] if inner else None))
    lines = [voice(tr("Usage: {usage}", usage=usage)), "", voice(translated(command.help)), ""]
    if command.params:
        rows = (
            (" ".join(flags.get(word, word) for word in voice(_name(each)).split()), voice(translated(each.help)))
            for each in command.params
        )
        lines += [*columns(rows), ""]
    for heading in dict.fromkeys(each.rich_help_panel for each in inner.values()):
        rows = ((name, voice(translated(each.help))) for name, each in inner.items() if each.rich_help_panel == heading)
        lines += [voice(heading or tr("Commands")), *columns(rows), ""]
    if command.epilog:
        lines.append(voice(tr("Example: {example}", example=as_typed(*command.epilog.split()))))
    return "\n".join(lines).rstrip()


def _name(parameter: Any) -> str:
    """`--focus COUNTRY`, or `[PLAYER]`."""
    value = joined((PLACEHOLDERS.get(part, part) for part in re.split("([A-Z]+)", parameter.metavar or "")), "")
    return joined((", ".join(parameter.opts), value)) if parameter.param_type_name == "option" else value


def see_help(path: Sequence[str], at_table: bool) -> str:
    return tr("See {help}.", help=Command("help", *path) if at_table else Command(*path, "--help"))


def unknown_command(word: str, known: Iterable[str], *cures: str) -> NotUnderstood:
    near = get_close_matches(word.lower(), [name for name in known if name not in DRASTIC], cutoff=0.7)
    advice = tr("Did you mean {names}?", names=one_of(f"'{name}'" for name in near)) if near else ""
    return NotUnderstood(tr("There is no command '{text}'.", text=word), advice, *cures)


def usage_error(error: Exception) -> str:
    match error:
        case exceptions.MissingParameter(param=parameter) if parameter:
            return tr("{name} is missing.", name=_name(parameter))
        case exceptions.BadParameter(param=parameter) if parameter and parameter.type.name.startswith("int"):
            return tr("{name} must be a whole number.", name=_name(parameter))
        case exceptions.BadParameter(param=parameter) if parameter:
            return tr("{name} cannot be used as it is given.", name=_name(parameter))
        case exceptions.NoSuchOption(option_name=option):
            return tr("There is no option '{text}'.", text=option)
        case exceptions.BadOptionUsage(option_name=option):
            return tr("{name} lacks its value, or takes none.", name=option)
    return tr("The command is not complete.")
