"""The commands of FBI the boardgame. Each imports what it needs, so that the main game never waits for this one."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bistand_sheet.cli import arguments
from bistand_sheet.cli.app import app, command
from bistand_sheet.cli.arguments import Force, Rules
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import FBI_FILE, Session
from bistand_sheet.house_rules import understand_rules
from bistand_sheet.text import matching
from bistand_sheet.text.messages import Command, Message, tr

if TYPE_CHECKING:
    from bistand_sheet.fbi.game import FbiState

fbi = typer.Typer(help="Keep the score of FBI the boardgame, in fbi.xlsx.")
app.add_typer(fbi, name="fbi", rich_help_panel=tr("Another game"))

Agent = Annotated[
    str, typer.Argument(metavar="PLAYER", help="An agent, or the name's start.", autocompletion=arguments.agents)
]


def _answer(session: Session, state: "FbiState", lines: list[str], **facts: Any) -> Answer:
    from bistand_sheet.fbi import answers

    session.point_out(state.problems)
    if state.line:
        facts = {"entry": state.line.nr, "player": state.line.entry.player, **facts}
    lines = [*lines, *answers.what_next(state.model), *session.where(session.fbi_file, FBI_FILE)]
    return Answer(facts | answers.score_data(state.model), lines)


@command(None, "fbi new --player Alf --player Rikke", group=fbi)
def new(
    session: Session,
    player: Annotated[list[str] | None, typer.Option(metavar="NAME", help="An agent. Repeat for each.")] = None,
    rule: Rules = None,
    force: Force = False,
) -> Answer:
    """Start a game. The house rules are top=N and halves=down or up."""
    from bistand_sheet.fbi import answers
    from bistand_sheet.fbi.rules import DEFAULT_TOP

    game = session.fbi_game()
    game.start(player or [], matching.assignments(rule or ()), force)
    model = game.state().model
    lines = [tr("New game in {file}. The top is step {top}.", file=session.fbi_file, top=model.ladder.top)]
    if model.ladder.top == DEFAULT_TOP:
        cure = tr("{rules} fits it to your board.", rules=Command("fbi", "rules", "top=N"))
        lines.append(Message(tr("That is our guess."), cure))
    lines.append(tr("Type the ranks from the board into Oppsett, and promotions are announced."))
    return Answer({"file": str(session.fbi_file.absolute()), **answers.score_data(model)}, lines)


@command(None, "fbi rules top=12", group=fbi)
def rules(
    session: Session,
    settings: Annotated[list[str] | None, typer.Argument(metavar="[KEY=VALUE]...", help="Rules to set.")] = None,
) -> Answer:
    """Show or set the house rules."""
    from bistand_sheet.answers import reference
    from bistand_sheet.cli import views
    from bistand_sheet.fbi import answers
    from bistand_sheet.fbi.model import SETTINGS

    wanted = understand_rules(matching.assignments(settings or ()), SETTINGS)
    state = session.fbi_game().set_rules(wanted) if wanted else session.fbi_game().state()
    values = answers.rules_data(state.model.ladder)
    rows = reference.house_rules(values, {key: SETTINGS[key] for key in wanted or SETTINGS})
    if wanted:
        lines = [tr("{rule} is now {value}.", rule=rule, value=value) for rule, value, _, _ in rows]
        return _answer(session, state, lines + answers.at_the_top(state.model.ladder), rules=values)
    session.point_out(state.problems)
    return Answer({"rules": values}, session.where(session.fbi_file, FBI_FILE), views.house_rules(session.voice, rows))


@command(None, "fbi solve Alf 3", group=fbi, negative=True)
def solve(
    session: Session,
    player: Agent,
    points: Annotated[str, typer.Argument(metavar="POINTS", help="The points that count, at the agent's rank.")],
) -> Answer:
    """An agent solves a case, and climbs the ladder."""
    from bistand_sheet.fbi import answers

    state = session.fbi_game().solve(player, points)
    assert state.line
    ladder, line = state.model.ladder, state.line
    facts = {"before": line.result.before, "after": line.result.after, "promotion": answers.promotion(ladder, line)}
    return _answer(session, state, answers.solved(ladder, line), **facts)


@command(None, "fbi hand Alf 2 3", group=fbi, negative=True)
def hand(
    session: Session,
    player: Agent,
    points: Annotated[
        list[str] | None, typer.Argument(metavar="[POINTS]...", help="Of each unsolved case; 0 for an empty hand.")
    ] = None,
) -> Answer:
    """Enter the cases that an agent has left at the end. Entering a hand again replaces it."""
    from bistand_sheet.fbi import answers

    state = session.fbi_game().hand(player, points or [])
    assert state.line
    return _answer(session, state, answers.handed_in(state.model.ladder, state.line.entry.player or ""))


@command(None, "fbi undo", group=fbi)
def undo(session: Session) -> Answer:
    """Take back the last entry."""
    state = session.fbi_game().undo()
    assert state.line
    who = state.line.entry.player or ""
    lines = [
        tr("{agent} is on step {step}", agent=who, step=state.model.ladder.steps[who]),
        tr("Entry {nr} is undone: {entry}", nr=state.line.nr, entry=state.line.words),
    ]
    return _answer(session, state, lines)


@command(None, "fbi score", group=fbi)
def score(session: Session) -> Answer:
    """Show the ladder and the score."""
    from bistand_sheet.cli import views

    state = session.fbi_game().state()
    ladder = state.model.ladder
    agents = sorted(ladder.agents().items(), key=lambda agent: agent[1].place)
    rows = ((a.place, name, a.step, a.rank.name, a.unsolved, a.penalty or "", a.points) for name, a in agents)
    headers = ("#", tr("Agent"), tr("Step"), tr("Rank"), tr("Unsolved"), tr("Back"), tr("Points"))
    answer = _answer(session, state, [] if ladder.ended else [tr("The game ends at step {top}.", top=ladder.top)])
    answer.data["other_winners"] = ladder.other_winners
    answer.view = views.table(session.voice, headers, "><><>>>", rows, widest=30)
    return answer


@command(None, "fbi log", group=fbi)
def log(session: Session) -> Answer:
    """List the entries, in the order of play."""
    from bistand_sheet.cli import views
    from bistand_sheet.fbi import answers

    model = session.fbi_game().state().model
    session.point_out(model.problems)
    entries = [answers.entry_data(model, line) for line in model.lines]
    where = session.where(session.fbi_file, FBI_FILE)
    if not entries:
        return Answer({"entries": []}, [tr("The log is empty."), *where])
    rows = [
        (
            *(entry[key] for key in ("entry", "player", "action", "points", "cases")),
            "" if entry["before"] is None else f"{entry['before']} → {entry['after']}",
            tr("undone") if entry["undone"] else tr("does not count") if entry["problem"] else "",
        )
        for entry in entries
    ]
    headers = ("Nr", tr("Agent"), tr("Action"), tr("Points"), tr("Unsolved"), tr("Step"), "")
    return Answer({"entries": entries}, where, views.table(session.voice, headers, "><<>>><", rows))


@command(None, "fbi print", name="print", group=fbi)
def print_page(
    session: Session, out: Annotated[Path, typer.Option(metavar="PDF", help="The file to write.")] = Path("fbi.pdf")
) -> Answer:
    """Print one A4 page: set-up, a turn, the ladder and the scoring."""
    from bistand_sheet.fbi.page import printout
    from bistand_sheet.printing.pdf import write_printout

    has_game = session.named or session.fbi_file.exists()
    ladder = session.fbi_game().state().model.ladder if has_game else None
    workbook = "" if session.fbi_file.name == FBI_FILE.name else session.fbi_file.name
    write_printout(printout(ladder, workbook), out, session.notify)
    return Answer({"file": str(out.absolute())}, [tr("Wrote {file}.", file=out)])
