"""Reports and export. pandas is slow to load, so each command imports what it needs."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bistand_sheet.cli import answers
from bistand_sheet.cli.app import PAPER, command
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.errors import GameError
from bistand_sheet.wording import argument, count

if TYPE_CHECKING:
    from rich.console import RenderableType

    from bistand_sheet.game.state import State
    from bistand_sheet.reports.summary import Section

TEMPLATE = Path(__file__).parents[2] / "reports" / "report.typ"


@command(PAPER, "report bord1.xlsx bord2.xlsx --out rapport.pdf")
def report(
    session: Session,
    workbooks: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE]...", help="Workbooks to compare. By default, this game.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="PDF", help="Also write the report as a PDF.")] = None,
) -> Answer:
    """Sum up cards, loans, help and the race, or compare games."""
    from bistand_sheet.reports import exporting, statistics, summary

    paths = {Path(os.path.realpath(path)): path for path in workbooks or [session.file]}
    states = {
        label: _look(_Visit(session, path, label) if workbooks else session)
        for label, path in zip(statistics.labels(list(paths)), paths.values(), strict=True)
    }
    data = statistics.report(states)
    lines = [] if workbooks else session.where(session.file)
    if out:
        from bistand_sheet.printing.pdf import write_pdf

        exporting.refuse_workbook(out)
        write_pdf(TEMPLATE, data, out)
        data, lines = data | {"out": str(out)}, [f"Wrote {out}.", *lines]
    return Answer(data, lines, _view(summary.sections(data)))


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
    line = f"Wrote the {what} to {out}: {count(len(frame), 'row')}."
    return Answer({"out": str(out), "what": what, "rows": len(frame)}, [line, *session.where(session.file)])


class _Visit(Session):
    """A look at one of several workbooks. What is said names that file, and so do the commands that it suggests."""

    def __init__(self, session: Session, path: Path, label: str) -> None:
        super().__init__()
        self.named, self._session, self._label = path, session, label

    def about(self, text: str) -> str:
        text = re.sub(
            r"`bistand-sheet (?![^`]*--from)([^`]+)`",
            lambda found: f"`bistand-sheet {found[1]} --file {argument(str(self.file))}`",
            text,
        )
        return text if self._label in text.split("`")[0] else f"{self._label}: {text}"

    def notify(self, notice: str) -> None:
        self._session.notify(self.about(notice))


def _look(session: Session, scored: bool = True) -> "State":
    try:
        state = session.game().state()
    except GameError as error:
        if isinstance(session, _Visit):
            raise type(error)(session.about(str(error))) from error
        raise
    answers.looked(session, state)
    for warning in answers.score_warnings(state) if scored else ():
        session.notify(warning)
    return state


def _view(sections: "list[Section]") -> "RenderableType":
    from rich.console import Group

    from bistand_sheet.cli import views

    parts: list[RenderableType] = []
    for section in sections:
        parts += [views.plain(""), views.plain(section.title, "bold")]
        parts += [views.table(section.headers, section.rows, widest=22)] if section.rows else []
        parts += map(views.plain, section.lines)
    return Group(*parts[1:])
