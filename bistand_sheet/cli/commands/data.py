"""Reports and export. pandas is slow to load, so each command imports what it needs."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bistand_sheet.answers import standing
from bistand_sheet.cli.app import PAPER, command
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.wording import count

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
        label: _look(session, path) for label, path in zip(statistics.labels(list(paths)), paths.values(), strict=True)
    }
    data = statistics.report(states)
    lines = [] if workbooks else session.where(session.file)
    if out:
        from bistand_sheet.printing.pdf import write_pdf

        exporting.refuse_workbook(out)
        write_pdf(TEMPLATE, data, out)
        data, lines = data | {"out": str(out)}, [f"Wrote {out}.", *lines]
    return Answer(data, lines, _view(session, summary.sections(data)))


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


def _look(session: Session, path: Path | None = None, scored: bool = True) -> "State":
    state = session.look(path)
    for warning in standing.score_warnings(state) if scored else ():
        session.notify(warning)
    return state


def _view(session: Session, sections: "list[Section]") -> "RenderableType":
    from rich.console import Group

    from bistand_sheet.cli import views

    parts: list[RenderableType] = []
    for section in sections:
        headers = [header.lstrip(">") for header in section.headers]
        align = "".join(">" if header.startswith(">") else "<" for header in section.headers)
        parts += [views.plain(session.voice, ""), views.plain(session.voice, section.title, "bold")]
        parts += [views.table(session.voice, headers, align, section.rows, widest=22)] if section.rows else []
        parts += [views.plain(session.voice, line) for line in section.lines]
    return Group(*parts[1:])
