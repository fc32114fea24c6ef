"""The prompt, with its completion, history and status line."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from bistand_sheet.answers import changes, standing
from bistand_sheet.cli import help, vocabulary
from bistand_sheet.cli.app import names_for, root
from bistand_sheet.cli.output import harmless
from bistand_sheet.cli.session import Session
from bistand_sheet.cli.table.guide import prepare
from bistand_sheet.cli.table.lines import COMMANDS, split, whole_command
from bistand_sheet.game.model import Bistand, BistandGame
from bistand_sheet.house_rules import rule_word
from bistand_sheet.rules.setup import CATEGORY_WORDS, SETTINGS
from bistand_sheet.text import matching
from bistand_sheet.text.errors import GameError
from bistand_sheet.text.messages import Command, Voice, joined, tr


def choices(before: list[str], state: Bistand | None, voice: Voice) -> list[str]:
    """What may follow these words, by the commands' own parameters."""
    if not before:
        verbs = [command for command in COMMANDS if command not in help.NOT_AT_THE_PROMPT]
        if voice.language == "nb":
            verbs = [word for command in verbs for word in vocabulary.COMMANDS[command]]
        return [*names_for("COUNTRY", state), *names_for("PLAYER", state), *verbs]
    commands = root().commands
    verb = vocabulary.command_of(whole_command(before[0]) or "")
    command, given = (verb, before[1:]) if verb in commands else ("play", before)
    if command == "rules":
        return [f"{voice(rule_word(key, setting))}=" for key, setting in SETTINGS.items()]
    given = vocabulary.options_in_english(given)
    parameters = [each for each in commands[command].params if each.name not in help.NOT_AT_THE_PROMPT]
    options = {each.opts[0]: each.metavar for each in parameters if each.param_type_name == "option"}
    if given and given[-1] in options:
        return list(map(voice, names_for(options[given[-1]], state)))
    arguments = [each.metavar for each in parameters if each.param_type_name == "argument"]
    if len(given) < len(arguments):
        return list(map(voice, names_for(arguments[len(given)], state)))
    return [voice(vocabulary.shown(flag)) for flag in options if flag not in given]


class Words(Completer):
    def __init__(self, game: BistandGame, voice: Voice) -> None:
        self.game, self.voice = game, voice

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        word = document.get_word_before_cursor(WORD=True)
        before = split(document.text_before_cursor.removesuffix(word))
        typed = word.lstrip('"')
        possible = choices(before, self.game.snapshot.state, self.voice)
        for choice in matching.starting(typed, possible) if typed.strip("-") else possible:
            yield Completion(f'"{choice}"' if " " in choice else choice, -len(word), harmless(choice))


def tell_news(session: Session) -> None:
    """Answer what has been saved from a spreadsheet, as if it had been typed here."""
    game = session.game()
    snapshot = game.snapshot
    if snapshot.pending and (snapshot.pending.news.is_any or snapshot.pending.notices):
        with suppress(GameError):  # it is still pending then, and the next command tells of the trouble
            session.notify(*changes.news_from_the_sheet(game.acknowledge(snapshot.revision)), about=session.file)


def _welcome(state: Bistand | None) -> str:
    countries, players = list(names_for("COUNTRY", state)), list(names_for("PLAYER", state))
    country = "Somalia" if "Somalia" in countries or not countries else countries[0]
    return tr(
        "Play a card as in `{card}`. The start of each word will do, in any order. Tab completes, and {help} has more.",
        card=joined((country, CATEGORY_WORDS["ernaering"], *players[:1])),
        help=Command("help"),
    )


def typed_lines(session: Session, game: BistandGame) -> Iterator[str]:
    prepare(session)
    state = game.snapshot.state
    session.say(tr("At the table with {file}.", file=game.path), bold=True)
    session.say(_welcome(state))
    if state and not state.players:
        session.say(standing.NO_PLAYERS)

    def status() -> str:
        state = game.snapshot.state
        line = tr("No game: {new} starts one", new=Command("new"))
        if state:
            debts = [f"{name} {standing.debt(state, name)}" for name in state.debtors if state.end_near]
            line = joined([standing.status(state), *debts], " · ")
        return f" {harmless(session.voice(line))}"

    async def follow() -> None:
        """News is shown from here, so that nothing prints over a half-typed line."""
        shown, trouble = status(), game.snapshot.trouble
        while True:
            await asyncio.sleep(0.2)
            tell_news(session)
            snapshot = game.snapshot
            if snapshot.state:
                session.point_out(snapshot.state.problems)
            elif snapshot.trouble and str(snapshot.trouble) != str(trouble):
                session.notify(snapshot.trouble.message)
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
