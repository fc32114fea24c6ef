"""Reports and export. pandas is slow to load, so each command imports what it needs."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bistand_sheet.answers import standing
from bistand_sheet.cli.app import PAPER, command
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.text.errors import FileTrouble, GameError
from bistand_sheet.text.messages import joined, tr, tr_n

if TYPE_CHECKING:
    from rich.console import RenderableType

    from bistand_sheet.game.state import State
    from bistand_sheet.reports.summary import Section


@command(PAPER, "report bord1.xlsx bord2.xlsx --out rapport.pdf")
def report(
    session: Session,
    workbooks: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="Workbooks to compare, or *.xlsx. By default, this game."),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="PDF", help="Also write the report as a PDF.")] = None,
    as_class: Annotated[
        bool, typer.Option("--class", help="Compare the tables of a school class. No player is named.")
    ] = False,
) -> Answer:
    """Show whether aid met the greatest need, with cards, loans and the race, or compare games."""
    from bistand_sheet.printing.pdf import write_printout
    from bistand_sheet.reports import classroom, printouts, summary

    if workbooks:
        games, lines = _games(session, workbooks, scored=not as_class), []
    else:
        games = {session.file.resolve().name: _look(session, scored=not as_class)}
        lines = session.where(session.file)
    if as_class:
        data = classroom.report(games)
        sections, on_paper = summary.class_sections(data), printouts.of_class
    else:
        from bistand_sheet.reports import statistics

        data = statistics.report(games)
        sections, on_paper = summary.sections(data), printouts.of_games
    if out:
        write_printout(on_paper(data), out, session.notify)
        data = data | {"out": str(out)}
        lines = [tr("Wrote {file}.", file=out), *lines]
    return Answer(data, lines, _view(session, sections))


@command(PAPER, "export --what score --out stilling.csv")
def export(
    session: Session,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write: .csv or .json.")],
    what: Annotated[str, typer.Option(metavar="log|index|score", help="The table.")] = "log",
    semicolons: Annotated[
        bool, typer.Option("--semicolons", help="Semicolons and decimal commas, for Norwegian Excel.")
    ] = False,
) -> Answer:
    """Write the log, the index or the score as CSV or JSON."""
    from bistand_sheet.reports import exporting, frames

    what = frames.table_name(what)
    frame = frames.to_frame(_look(session, scored=what == "score"), what)
    exporting.write_table(frame, out, semicolons)
    line = tr_n("Wrote {count} row to {file}.", "Wrote {count} rows to {file}.", count=len(frame), file=out)
    return Answer({"out": str(out), "what": what, "rows": len(frame)}, [line, *session.where(session.file)])


def _games(session: Session, workbooks: list[Path], scored: bool) -> dict[str, "State"]:
    """Each game by a name that tells it from the others. Among several, a workbook of another kind is passed over."""
    from bistand_sheet.reports.workbooks import OF_ANOTHER_KIND, by_label

    paths, games = by_label(workbooks), {}
    for label, path in paths.items():
        visit = _Visit(session, label)
        try:
            games[label] = _look(visit, path, scored)
        except GameError as error:
            cause = visit.labelled(error.message.cause)
            if len(paths) == 1 or not isinstance(error, OF_ANOTHER_KIND):
                session.about = path
                raise type(error)(cause, *error.message.cures) from error
            session.notify(tr("Left out: {cause}", cause=cause))
    if not games:
        cause = tr("{files} names no game of Bistandsspillet.", files=joined(workbooks))
        raise FileTrouble(cause, tr("Go to the folder that has the workbooks."))
    return games


class _Visit(Session):
    """A look at one of several workbooks, where each notice says which."""

    def __init__(self, session: Session, label: str) -> None:
        super().__init__()
        self._session, self._label = session, label

    def labelled(self, text: str) -> str:
        return text if text.startswith(self._label) else joined([self._label, text], ": ")

    def notify(self, notice: str, about: Path | None = None) -> None:
        self._session.notify(self.labelled(notice), about or self.about)


def _look(session: Session, path: Path | None = None, scored: bool = True) -> "State":
    """`scored` also says what belongs beside a score."""
    state = session.look(path)
    if scored:
        for warning in standing.score_warnings(state):
            session.notify(warning)
    return state


def _view(session: Session, sections: "list[Section]") -> "RenderableType":
    from rich.console import Group

    from bistand_sheet.cli import views

    voice = session.voice
    parts: list[RenderableType] = []
    for section in sections:
        if parts:
            parts.append(views.plain(voice, ""))
        parts.append(views.plain(voice, section.title, "bold"))
        if section.rows:
            align = "".join("<" if column in section.left else ">" for column in range(len(section.headers)))
            parts.append(views.table(voice, section.headers, align, section.rows, widest=22))
        parts += [views.plain(voice, line) for line in section.lines]
    return Group(*parts)
