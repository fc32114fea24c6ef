"""The Typer application, and how a command and its arguments are declared."""

import inspect
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, wraps
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from bistand_sheet.cli import help
from bistand_sheet.cli.output import Answer, OutputLost, say
from bistand_sheet.cli.session import Session
from bistand_sheet.rules.setup import CATEGORY_WORDS, CITIES, DEFAULT_COUNTRIES
from bistand_sheet.text import matching
from bistand_sheet.text.errors import GameError, NotUnderstood
from bistand_sheet.text.messages import PROGRAM, Command, tr

START, PLAY, END, CORRECT = tr("1. Setting up"), tr("2. Playing"), tr("3. The end"), tr("Mistakes")
LOOK, PAPER, FILES = tr("Looking"), tr("Paper and data"), tr("The workbook")
OUTPUT_LOST = tr("The answer could not be shown, as the output is closed or full.")
PANELS = (START, PLAY, END, CORRECT, LOOK, PAPER, FILES)  # in the order of the help
# Importing a module adds its commands.
MODULES = ("playing", "starting", "looking", "paper", "files", "fbi")

app = typer.Typer(
    name=PROGRAM,
    help="The banker's companion for Bistandsspillet. The game is kept in an xlsx workbook.",
    epilog="table",
    pretty_exceptions_enable=False,
)


def argument(metavar: str, help: str) -> Any:
    return typer.Argument(metavar=metavar, help=help, autocompletion=_completion(metavar))


def option(usage: str, help: str) -> Any:
    """`usage` is as in the help: `--force`, or `--focus COUNTRY`."""
    flag, _, metavar = usage.partition(" ")
    return typer.Option(flag, metavar=metavar or None, help=help, autocompletion=_completion(metavar))


def names_for(metavar: str | None, state: Any) -> Iterable[str]:
    """What Tab offers for an argument, in the shell and at the prompt. `state` is either game's, or None."""
    names: dict[str, Iterable[str]] = {
        "COUNTRY": getattr(state, "ratings", DEFAULT_COUNTRIES),
        "PLAYER": state.players if state else (),
        "CATEGORY": CATEGORY_WORDS.values(),
        "CITY": CITIES,
    }
    return [name for kind in (metavar or "").strip("[]").split("|") for name in names.get(kind, ())]


def _completion(metavar: str) -> Callable[[typer.Context, str], list[str]]:
    def complete(ctx: typer.Context, incomplete: str) -> list[str]:
        session, state = Session(), None
        file = ctx.params.get("file") or os.environ.get("BISTAND_FILE")
        session.named, session.is_fbi = Path(file) if file else None, "fbi" in ctx.command_path.split()
        with suppress(GameError):
            state = session.either_game().state()
        return [spelling for name in names_for(metavar, state) if (spelling := _spelt_as(incomplete, name))]

    return complete


def _spelt_as(typed: str, name: str) -> str | None:
    """The shell keeps only what starts with the very letters that were typed. A hyphen matches a space."""
    words = (spelling.replace(" ", "-") for spelling in (name, name.lower(), *sorted(matching.spellings(name))))
    return next((word for word in words if word.startswith(typed)), None)


File = Annotated[
    Path | None, typer.Option("--file", "-f", envvar="BISTAND_FILE", metavar="PATH", help="The game's workbook.")
]
Json = Annotated[bool, option("--json", "Answer with one JSON object.")]
Country = Annotated[str, argument("COUNTRY", "A country, or its start.")]
Category = Annotated[
    str,
    argument("CATEGORY", "ernaering, helse, infrastruktur or utdanning."),
]
Player = Annotated[str, argument("PLAYER", "A player, or the name's start.")]
Seed = Annotated[int | None, option("--seed N", "Makes the dice fall the same way each time.")]
Rules = Annotated[list[str] | None, option("--rule KEY=VALUE", "A house rule. Repeat for more.")]
Before = Annotated[int | None, option("--before ENTRY", "A forgotten entry: put it in front of this Nr.")]
Entry = Annotated[int | None, argument("[ENTRY]", "The entry's Nr in the log.")]
EntryToFix = Annotated[int, argument("ENTRY", "The entry's Nr in the log.")]
Rename = Annotated[str | None, option("--rename NEW", "A new name, in the log too.")]
Force = Annotated[bool, option("--force", "Replace the game that is there, and keep a backup.")]
Function = TypeVar("Function", bound=Callable[..., Answer | None])


def command(
    panel: str | None, example: str, name: str | None = None, negative: bool = False, group: typer.Typer = app
) -> Callable[[Function], Function]:
    """Declare a command. It takes the session first, and gets --file and --json added.

    `negative` lets an argument such as -2 through, which would otherwise be taken for an option.
    """

    def declare(function: Function) -> Function:
        @wraps(function)
        def wrapper(context: typer.Context, file: Path | None, json: bool, **arguments: Any) -> int:
            session: Session = context.obj
            if context.args:
                extra = tr("'{text}' is more than the command takes.", text=" ".join(context.args))
                raise NotUnderstood(extra, help.see_help(context.command_path.split()[1:], session.at_table))
            if not session.at_table:
                session.named = _at_home(file)
            elif file and context.get_parameter_source("file").name == "COMMANDLINE":  # type: ignore[union-attr]
                raise NotUnderstood(
                    tr("The table plays one file."), tr("Leave it with {quit} to play another.", quit=Command("quit"))
                )
            session.json |= json
            session.is_fbi |= group is not app
            answer = function(session, **{name: _at_home(value) for name, value in arguments.items()})
            if answer is None:
                return 0
            try:
                session.answer(answer)
            except OutputLost:
                if panel == LOOK:
                    raise
                session.notify(OUTPUT_LOST)  # but the command's work is done
            return answer.status

        keyword = inspect.Parameter.KEYWORD_ONLY
        parameters = [
            inspect.Parameter("context", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=typer.Context),
            *list(inspect.signature(function).parameters.values())[1:],
            inspect.Parameter("file", keyword, default=None, annotation=File),
            inspect.Parameter("json", keyword, default=False, annotation=Json),
        ]
        wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        group.command(
            name,
            rich_help_panel=panel,
            epilog=example,
            context_settings={"ignore_unknown_options": negative, "allow_extra_args": True},
        )(wrapper)
        return function

    return declare


def _at_home(value: Any) -> Any:
    """A path with its `~` expanded, which the shells of Windows leave to the program."""
    if isinstance(value, list):
        return [_at_home(each) for each in value]
    is_home = isinstance(value, Path) and value.parts[:1] == ("~",)
    return value.expanduser() if is_home else value


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"{PROGRAM} {version(PROGRAM)}")
        raise typer.Exit


@app.callback()
def options(
    lang: Annotated[
        str | None, option("--lang nb|en", "The language. BISTAND_LANG sets it too. By default the system's.")
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """`running` reads --lang before Typer does, so it is only declared here."""


@cache
def root(only_playing: bool = False) -> Any:
    """The group of all commands. Loading them all would add a sixth to the time of a move, which needs one module."""
    for module in ["playing"] if only_playing else MODULES:
        import_module(f"{__package__}.commands.{module}")
    app.registered_commands.sort(key=lambda info: PANELS.index(info.rich_help_panel))
    return typer.main.get_command(app)
