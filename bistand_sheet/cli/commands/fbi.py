"""The commands of FBI the boardgame."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bistand_sheet import matching
from bistand_sheet.cli import arguments
from bistand_sheet.cli.app import app, command
from bistand_sheet.cli.arguments import Force, Rules
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import FBI_FILE, Session
from bistand_sheet.messages import tr
from bistand_sheet.wording import argument, count, listed

if TYPE_CHECKING:
    from bistand_sheet.fbi.game import FbiState

fbi = typer.Typer(help="Keep the score of FBI the boardgame, in fbi.xlsx.")
app.add_typer(fbi, name="fbi", rich_help_panel=tr("Another game"))

Agent = Annotated[
    str, typer.Argument(metavar="PLAYER", help="An agent, or the name's start.", autocompletion=arguments.agents)
]


def _score_data(state: "FbiState") -> dict[str, Any]:
    ladder = state.position.ladder
    players = {
        name: {"step": a.step, "penalty": a.penalty, "points": a.points, "unsolved": a.unsolved, "rank": a.rank.name}
        for name, a in ladder.agents().items()
    }
    return {"final": ladder.final, "ended": ladder.ended, "winners": state.position.winners, "players": players}


def _what_next(state: "FbiState") -> list[str]:
    ladder, winners = state.position.ladder, state.position.winners
    if ladder.final:
        agents = ladder.agents()
        best = agents[winners[0]].points
        tie = sum(agent.points == best for agent in agents.values()) > len(winners)
        verb = "wins" if len(winners) == 1 else "share the win"
        return [f"{listed(winners)} {verb} with {count(best, 'point')}{', on fewest unsolved cases' * tie}."]
    if ladder.ended:
        missing = [name for name in ladder.steps if name not in ladder.hands]
        return [f"Enter the hand of {listed(missing)}: `bistand-sheet fbi hand {argument(missing[0])} POINTS...`."]
    return []


def _answer(session: Session, state: "FbiState", lines: list[str], **facts: Any) -> Answer:
    session.point_out(state.problems)
    if state.line:
        facts = {"entry": state.line.nr, "player": state.line.entry.player, **facts}
    where = session.where(session.fbi_file, FBI_FILE)
    return Answer(facts | _score_data(state), lines + _what_next(state) + where)


@command(None, "fbi new --player Alf --player Rikke", group=fbi)
def new(
    session: Session,
    player: Annotated[list[str] | None, typer.Option(metavar="NAME", help="An agent. Repeat for each.")] = None,
    rule: Rules = None,
    force: Force = False,
) -> Answer:
    """Start a game. The house rules are top=N and halves=down or up."""
    game, rules = session.fbi_game(), matching.assignments(rule or ())
    game.start(player or [], rules, force)
    state = game.state()
    lines = [
        f"New game in {session.fbi_file}. The top is step {state.position.ladder.top}.",
        *([] if rules else ["That is our guess: --rule top=N, or the sheet Oppsett, changes it."]),
        "Type the ranks from the board into Oppsett, and promotions are announced.",
    ]
    return Answer({"file": str(session.fbi_file.absolute()), **_score_data(state)}, lines)


@command(None, "fbi solve Alf 3", group=fbi, negative=True)
def solve(
    session: Session,
    player: Agent,
    points: Annotated[str, typer.Argument(metavar="POINTS", help="The points that count, at the agent's rank.")],
) -> Answer:
    """An agent solves a case, and climbs the ladder."""
    state = session.fbi_game().solve(player, points)
    assert state.line
    ladder, who = state.position.ladder, state.line.entry.player
    before, after = state.line.result.before or 0, state.line.result.after or 0
    rank, promoted = ladder.rank(after), ladder.rank(after) != ladder.rank(before)
    news = [f"{who} is promoted to {rank.name}" + (f": {rank.note}" if rank.note else ".")] if promoted else []
    news += [f"{who} has reached the top, and the game ends."] if ladder.ended else []
    lines = [f"{who} moves from step {before} to step {after}", *news]
    return _answer(session, state, lines, before=before, after=after, promotion=rank.name if promoted else None)


@command(None, "fbi hand Alf 2 3", group=fbi, negative=True)
def hand(
    session: Session,
    player: Agent,
    points: Annotated[
        list[str] | None, typer.Argument(metavar="[POINTS]...", help="Of each unsolved case; none for an empty hand.")
    ] = None,
) -> Answer:
    """Enter the cases that an agent has left at the end. Entering a hand again replaces it."""
    state = session.fbi_game().hand(player, points or [])
    assert state.line
    who = state.line.entry.player or ""
    agent = state.position.ladder.agents()[who]
    line = f"{who} steps back {agent.penalty} for {count(agent.unsolved or 0, 'unsolved case')}, to {agent.points}"
    early = ["The game has not ended. This hand will count then, unless you enter it again."]
    return _answer(session, state, [line] if state.position.ladder.ended else [line, *early])


@command(None, "fbi undo", group=fbi)
def undo(session: Session) -> Answer:
    """Take back the last entry."""
    state = session.fbi_game().undo()
    assert state.line
    who = state.line.entry.player or ""
    lines = [
        f"{who} is on step {state.position.ladder.steps[who]}",
        f"Entry {state.line.nr} is undone: {state.line.words}",
    ]
    return _answer(session, state, lines)


@command(None, "fbi score", group=fbi)
def score(session: Session) -> Answer:
    """Show the ladder and the score."""
    from bistand_sheet.cli import views

    state = session.fbi_game().state()
    ladder = state.position.ladder
    agents = sorted(ladder.agents().items(), key=lambda agent: agent[1].place)
    rows = ((a.place, name, a.step, a.rank.name, a.unsolved, a.penalty or "", a.points) for name, a in agents)
    answer = _answer(session, state, [] if ladder.ended else [f"The game ends at step {ladder.top}."])
    answer.view = views.table(
        session.voice, ("#", "Agent", "Step", "Rank", "Unsolved", "Back", "Points"), "><><>>>", rows, widest=30
    )
    return answer


@command(None, "fbi print", name="print", group=fbi)
def print_page(
    session: Session, out: Annotated[Path, typer.Option(metavar="PDF", help="The file to write.")] = Path("fbi.pdf")
) -> Answer:
    """Print one A4 page: set-up, a turn, the ladder and the scoring."""
    from bistand_sheet.fbi.page import write_page

    has_game = session.named or session.fbi_file.exists()
    write_page(session.fbi_game().state().position if has_game else None, out)
    return Answer({"file": str(out.absolute())}, [f"Wrote {out}"])
