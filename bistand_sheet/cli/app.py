"""The Typer application: how a command is declared, and how a command line is run."""

import inspect
from collections.abc import Callable, Sequence
from functools import cache, wraps
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.errors import GameError, NotUnderstood

START, PLAY, END, CORRECT = "1. Setting up", "2. Playing", "3. The end", "Mistakes"
LOOK, PAPER, FILES = "Looking", "Paper and data", "The workbook"

app = typer.Typer(
    name="bistand-sheet",
    help="The banker's companion for Bistandsspillet. The game is kept in an xlsx workbook.\n\n"
    "Start with: bistand-sheet table",
    context_settings={"help_option_names": ["--help", "-h"]},
    pretty_exceptions_enable=False,
    rich_markup_mode="rich",
)

File = Annotated[
    Path | None, typer.Option("--file", "-f", envvar="BISTAND_FILE", metavar="PATH", help="The game's workbook.")
]
Json = Annotated[bool, typer.Option("--json", help="Answer with one JSON object.")]
Command = TypeVar("Command", bound=Callable[..., Answer | None])


def command(
    panel: str | None, example: str, name: str | None = None, negative: bool = False, group: typer.Typer = app
) -> Callable[[Command], Command]:
    """Declare a command. It takes the session first, and gets --file and --json added.

    `negative` lets an argument such as -2 through, which would otherwise be taken for an option.
    """

    def declare(function: Command) -> Command:
        @wraps(function)
        def wrapper(context: typer.Context, file: Path | None, json: bool, **arguments: Any) -> int:
            session: Session = context.obj
            if not session.at_table:
                session.named = file
            elif file and context.get_parameter_source("file").name == "COMMANDLINE":  # type: ignore[union-attr]
                raise NotUnderstood("The table plays one file. Leave it with `quit` to play another.")
            session.json |= json
            if answer := function(session, **arguments):
                session.answer(answer)
            return answer.status if answer else 0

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
            epilog=f"Example: bistand-sheet {example}",
            context_settings={"ignore_unknown_options": negative},
        )(wrapper)
        return function

    return declare


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"bistand-sheet {version('bistand-sheet')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def help_by_default(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


@cache
def root() -> Any:
    return typer.main.get_command(app)


def run(words: Sequence[str], session: Session) -> int:
    """Run one command line, answer, and return the exit status."""
    always_json = session.json
    session.json |= "--json" in words  # also for a line that cannot be parsed
    try:
        status = root().main(list(words), "bistand-sheet", standalone_mode=False, obj=session) or 0
    except GameError as error:
        session.fail(str(error))
        status = error.exit_status
    except typer.TyperException as error:
        path = getattr(getattr(error, "ctx", None), "command_path", "bistand-sheet")
        message, help = error.format_message(), f"{path} --help"
        if session.at_table:
            help = path.replace("bistand-sheet", "help")
        session.fail(f"{message}{'' if message.endswith(('.', '?')) else '.'} See `{help}`.")
        status = NotUnderstood.exit_status
    except typer.Abort:
        session.fail("Stopped. Nothing was changed.")
        status = 1
    finally:
        session.json = always_json
    session.say_notices()
    if not session.at_table:
        try:
            session.write()
        except KeyboardInterrupt:
            session.notify("The change is safe in the journal. `bistand-sheet sync` writes it.")
        session.say_notices()
    return int(status)
