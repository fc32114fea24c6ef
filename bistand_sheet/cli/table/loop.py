"""Reading lines and running them, from a terminal or a pipe."""

import sys
from collections.abc import Iterator

from bistand_sheet.cli.app import root, run
from bistand_sheet.cli.output import say
from bistand_sheet.cli.session import Session
from bistand_sheet.cli.table.keeper import Keeper
from bistand_sheet.cli.table.lines import LEAVING, command_line

INTERRUPTED = 130


def sit_down(session: Session) -> None:
    store = session.main_store()
    if store.path.exists():
        store.read()  # a file that is no game ends it here, with its diagnosis
    session.at_table = True
    if session.can_ask and not store.path.exists():
        from bistand_sheet.cli.table.guide import set_up

        set_up(session)
    with Keeper(session) as keeper:
        if session.can_ask:
            from bistand_sheet.cli.table.prompt import typed_lines

            say(f"At the table with {store.path}.", bold=True)
            say("A card is COUNTRY CATEGORY PLAYER, as in `som er tri`. Tab completes; `help` and `quit` work.")
        for line in typed_lines(session, keeper) if session.can_ask else _piped_lines():
            words = command_line(line, list(keeper.state.ratings) if keeper.state else [])
            if words and words[0] in LEAVING:
                break
            if words == ["--help"] and not session.json:
                say(short_help())
            elif words:
                if run(words, session) == INTERRUPTED:
                    if not session.can_ask:
                        break
                    session.fail("\nStopped. `bistand-sheet log` shows what counts.")
                keeper.poke()


def short_help() -> str:
    sections: dict[str, list[str]] = {}
    for name, command in root().commands.items():
        if name != "table":
            sections.setdefault(command.rich_help_panel, []).append(name)
    lines = [f"{section + ':':16}{', '.join(commands)}" for section, commands in sections.items()]
    return "\n".join([*lines, "A card is COUNTRY CATEGORY PLAYER. `help COMMAND` tells more, and `quit` leaves."])


def _piped_lines() -> Iterator[str]:
    for line in sys.stdin:
        yield line.removeprefix("\ufeff")
