"""The prompt, with its completion, history and status line."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Mapping

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from bistand_sheet.answers import standing
from bistand_sheet.cli import vocabulary
from bistand_sheet.cli.app import root
from bistand_sheet.cli.output import harmless
from bistand_sheet.cli.session import Session
from bistand_sheet.cli.table.lines import command_of, split
from bistand_sheet.game.deciding import BistandGame
from bistand_sheet.game.state import State
from bistand_sheet.house_rules import rule_word
from bistand_sheet.rules import naming
from bistand_sheet.rules.setup import CITIES, SETTINGS
from bistand_sheet.text import matching
from bistand_sheet.text.messages import Command, Voice, joined, tr


def choices(before: list[str], state: State | None, voice: Voice) -> list[str]:
    """What may follow these words. It goes by the names of the commands' own parameters."""
    countries, players = (list(state.ratings), list(state.players)) if state else ([], [])
    by_name: Mapping[str, Iterable[str]] = {
        **dict.fromkeys(("country", "focus"), countries),
        **dict.fromkeys(("player", "name"), players),
        "category": map(voice, naming.CATEGORY_WORDS.values()),
        "city": CITIES,
        "settings": [f"{voice(rule_word(key, setting))}=" for key, setting in SETTINGS.items()],
    }
    commands = root().commands
    if not before:
        words = vocabulary.COMMANDS if voice.language == "nb" else [*commands, "help"]
        return [*countries, *players, *(word for word in words if word != "table"), "quit"]
    verb = command_of(before[0])
    command, given = (verb, before[1:]) if verb in commands else ("play", before)
    parameters = commands[command].params
    options = {flag: parameter.name for parameter in parameters for flag in parameter.opts if flag.startswith("--")}
    if given and given[-1] in options:
        return list(by_name.get(options[given[-1]], ()))
    arguments = [parameter.name for parameter in parameters if parameter.param_type_name == "argument"]
    if len(given) < len(arguments):
        return list(by_name.get(arguments[len(given)], ()))
    return [flag for flag in options if flag not in ("--file", "--json", *given)]


class Words(Completer):
    def __init__(self, game: BistandGame, voice: Voice) -> None:
        self.game, self.voice = game, voice

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        word = document.get_word_before_cursor(WORD=True)
        before = split(document.text_before_cursor.removesuffix(word))
        typed = tuple(matching.spellings(word.lstrip('"')))
        for choice in choices(before, self.game.snapshot.state, self.voice):
            if any(way.startswith(typed) for way in matching.spellings(choice)):
                yield Completion(f'"{choice}"' if " " in choice else choice, -len(word), harmless(choice))


def status_line(state: State) -> str:
    """When the end is near, it has the debts too."""
    debts = state._debtors if state.end_near else {}
    owed = [f"{name} {standing.debt(state, name)}" for name in debts]
    return joined([standing.status(state), *owed], " · ")


def typed_lines(session: Session, game: BistandGame, tell_news: Callable[[], None]) -> Iterator[str]:
    def status() -> str:
        state = game.snapshot.state
        line = status_line(state) if state else tr("No game: {new} starts one", new=Command("new"))
        return f" {harmless(session.voice(line))}"

    async def follow() -> None:
        """News is shown from here, so that nothing prints over a half-typed line."""
        shown, trouble = status(), game.snapshot.trouble
        while True:
            await asyncio.sleep(0.2)
            tell_news()
            snapshot = game.snapshot
            if snapshot.state:
                session.point_out(snapshot.state.problems)
            elif snapshot.trouble != trouble:
                session.notify(snapshot.trouble)
            if session.has_notices:
                await run_in_terminal(session.say_notices)
            if status() != shown:
                prompt.app.invalidate()
            shown, trouble = status(), snapshot.trouble

    def start_following() -> None:
        prompt.app.create_background_task(follow())

    prompt: PromptSession[str] = PromptSession(
        "> ",
        completer=Words(game, session.voice),
        complete_while_typing=False,
        bottom_toolbar=status,
        reserve_space_for_menu=4,
    )
    while True:
        try:
            yield prompt.prompt(pre_run=start_following)
        except KeyboardInterrupt:
            session.say(tr("The game goes on. {quit} or Ctrl-D leaves the table.", quit=Command("quit")))
        except EOFError:
            return
