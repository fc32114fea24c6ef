"""From a line that is typed at the table to a command line.

`readings.py` finds what its words stand for, and `slips.py` explains a line that has no meaning.
"""

import re

from bistand_sheet.cli import vocabulary
from bistand_sheet.cli.table import readings, slips
from bistand_sheet.cli.table.roles import Names
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import PROGRAM, Command, one_of, tr


def split(line: str) -> list[str]:
    """Words, with quotes only around whole ones, so that d'Ivoire and C:\\spill need no care."""
    return ["".join(word) for word in re.findall(r""""([^"]*)"|'([^']*)'(?!\S)|(\S+)""", line)]


def command_line(line: str, names: Names) -> list[str]:
    """The English command line that a typed line stands for. It may also be one of the prompt's own commands."""
    words = split(line)
    if words[:1] == [PROGRAM]:
        del words[0]
    if not words or words[0].startswith("#"):
        return []
    if len(words) > 3 and words[-2].lower() == "før":
        words[-2] = "--before"
    end = next((at for at, word in enumerate(words) if vocabulary.is_option(word)), len(words))
    words, options = words[:end], [vocabulary.option_in_english(word) for word in words[end:]]
    if not words:
        return ["help"] if options in (["--help"], ["-h"]) else options
    if found := readings.command_lines(words, names):
        return [*_only(found), *options]
    if vocabulary.asks_for_help(options) or vocabulary.argument_places(options):  # it is written as in the shell
        reading = readings.by_whole_verbs(words)[-1]
        return [reading.verb, *reading.words, *options]
    return [*slips.explain(words, names), *options]


def _only(found: list[list[str]]) -> list[str]:
    if len(found) > 1:
        meanings = one_of(Command(*each) for each in found[:4])
        raise NotUnderstood(tr("That line can mean {meanings}.", meanings=meanings), tr("Type more of each word."))
    return found[0]
