"""The commands of FBI the boardgame."""

from pathlib import Path
from typing import Annotated

import typer

from bistand_sheet.cli import views
from bistand_sheet.cli.app import EntryToFix, Force, Rename, Rules, app, argument, command, option
from bistand_sheet.cli.commands import looking, playing, starting
from bistand_sheet.cli.commands.playing import NoOpen, Port, serve
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import FBI_FILE, Session
from bistand_sheet.fbi import answers, moves
from bistand_sheet.fbi.model import SETTINGS, Fbi
from bistand_sheet.fbi.rules import DEFAULT_TOP
from bistand_sheet.game import shared_moves
from bistand_sheet.house_rules import assignment
from bistand_sheet.printing.printout import write_printout
from bistand_sheet.text import matching
from bistand_sheet.text.messages import Command, Message, tr

fbi = typer.Typer(help="Keep the score of FBI the boardgame, in fbi.xlsx.")
app.add_typer(fbi, name="fbi", rich_help_panel=tr("Another game"))

Agent = Annotated[str, argument("PLAYER", "An agent, or the name's start.")]


@command(None, "fbi new --player Alf --player Rikke", group=fbi)
def new(
    session: Session,
    player: Annotated[list[str] | None, option("--player NAME", "An agent. Repeat for each.")] = None,
    rule: Rules = None,
    force: Force = False,
) -> Answer:
    """Start a game. The house rules are top=N and halves=down or up."""
    game = session.either_game()
    game.start(moves.new_game(player or [], matching.assignments(rule or ())), force)
    starting.point_out_commas(session, player or [])
    model = game.state()
    lines = [tr("New game in {file}. The top is step {top}.", file=session.file, top=model.ladder.top)]
    if model.ladder.top == DEFAULT_TOP:
        cure = tr("{rules} fits it to your board.", rules=Command("fbi", "rules", assignment("top", SETTINGS["top"])))
        lines.append(Message(tr("That is our guess."), cure))
    lines.append(tr("Type the ranks from the board into Oppsett, and promotions are announced."))
    return Answer({"file": str(session.file.absolute()), **answers.score_data(model)}, lines)


@command(None, "fbi board", group=fbi)
def board(session: Session, port: Port = None, no_open: NoOpen = False) -> None:
    """Play in the browser, with the ladder on the big screen."""
    from bistand_sheet.board.fbi import DEFINITION

    serve(session, DEFINITION, port, no_open)


command(None, "fbi rules top=12", group=fbi)(starting.rules)


@command(None, "fbi player Ronny", group=fbi)
def player(
    session: Session,
    name: Annotated[str, argument("PLAYER", "A new agent, or one to change.")],
    rename: Rename = None,
    remove: Annotated[bool, option("--remove", "Remove an agent who has no entries.")] = False,
) -> Answer:
    """Add an agent, or change one."""
    if remove:
        starting.refuse_other_changes(rename)
        return session.change(moves.remove_agent, name)
    if rename is None:
        return session.change(moves.add_agent, name)
    return session.change(shared_moves.rename_player, name, rename)


@command(None, "fbi solve Alf 3", group=fbi, negative=True)
def solve(
    session: Session,
    player: Agent,
    points: Annotated[str, argument("POINTS", "The points that count, at the agent's rank.")],
) -> Answer:
    """An agent solves a case, and climbs the ladder."""
    return session.change(moves.solve, player, points)


@command(None, "fbi hand Alf 2 3", group=fbi, negative=True)
def hand(
    session: Session,
    player: Agent,
    points: Annotated[list[str] | None, argument("[POINTS]...", "Of each unsolved case; 0 for an empty hand.")] = None,
) -> Answer:
    """Enter the cases that an agent has left at the end. Entering a hand again replaces it."""
    return session.change(moves.hand, player, points or [])


command(None, "fbi undo 12", group=fbi)(playing.undo)
command(None, "fbi redo", group=fbi)(playing.redo)


@command(None, "fbi fix 12 --points 4", group=fbi)
def fix(
    session: Session,
    entry: EntryToFix,
    player: Annotated[str | None, option("--player PLAYER", "The right agent.")] = None,
    points: Annotated[str | None, option("--points POINTS", "The right points.")] = None,
) -> Answer:
    """Change an entry, which keeps its place in the order of play."""
    return session.change(moves.fix, entry, player, points)


@command(None, "fbi score", group=fbi)
def score(session: Session) -> Answer:
    """Show the ladder and the score."""
    model: Fbi = session.look_at_either()
    ladder = model.ladder
    headers = ("#", tr("Agent"), tr("Step"), tr("Rank"), tr("Unsolved"), tr("Back"), tr("Points"))
    rows = (
        (agent.place, name, agent.step, agent.rank.name, agent.unsolved, agent.penalty or "", agent.points)
        for name, agent in ladder.standings()
    )
    lines = answers.what_next(ladder) or [tr("The game ends at step {top}.", top=ladder.top)]
    facts = answers.score_data(model) | {"other_winners": ladder.other_winners}
    return Answer(facts, lines + session.where(), views.table(session.voice, headers, "><><>>>", rows, widest=30))


@command(None, "fbi log", group=fbi)
def log(session: Session) -> Answer:
    """List the entries, in the order of play."""
    model: Fbi = session.look_at_either()
    entries = [answers.entry_data(model, line) for line in model.lines]
    rows = [
        (
            *(entry[key] for key in ("entry", "player", "action", "points", "cases")),
            "" if entry["before"] is None else f"{entry['before']} → {entry['after']}",
            tr("undone") if entry["undone"] else tr("does not count") if entry["problem"] or entry["lapsed"] else "",
        )
        for entry in entries
    ]
    headers = ("Nr", tr("Agent"), tr("Action"), tr("Points"), tr("Unsolved"), tr("Step"), "")
    return looking.log_answer(session, entries, views.table(session.voice, headers, "><<>>><", rows))


@command(None, "fbi print", name="print", group=fbi)
def print_page(
    session: Session, out: Annotated[Path, option("--out PDF", "The file to write.")] = Path("fbi.pdf")
) -> Answer:
    """Print one A4 page: set-up, a turn, the ladder and the scoring."""
    game = session.either_game().state() if session.has_game else None
    workbook = "" if session.file.name == FBI_FILE.name else session.file.name
    write_printout(answers.printout(game, workbook), out, session.notify)
    return Answer({"file": str(out.absolute())}, [tr("Wrote {file}.", file=out)])
