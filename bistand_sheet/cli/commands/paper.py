"""The printouts, the reports and export. Each imports its own slow library: Typst or pandas."""

import glob
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rich.console import Group, RenderableType

from bistand_sheet.answers import standing
from bistand_sheet.cli import views
from bistand_sheet.cli.app import PAPER, argument, command, option
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import MAIN_FILE, Session
from bistand_sheet.text.messages import Command, Message, all_of, joined, tr, tr_n

if TYPE_CHECKING:
    from bistand_sheet.reports.summary import Section


@command(PAPER, "print index quick --out bord.pdf", name="print")
def print_pack(
    session: Session,
    parts: Annotated[
        list[str] | None,
        argument(
            "[PART]...",
            "By default setup, map, index, quick, cards and, after the game, result."
            " Only when named: ledger, money, teacher and account.",
        ),
    ] = None,
    out: Annotated[Path | None, option("--out PDF", "By default NAME-utskrift.pdf, beside the workbook.")] = None,
) -> Answer:
    """Make a PDF of what the table needs. With no game it has blanks."""
    from bistand_sheet.printing.pack import pack, part_name
    from bistand_sheet.printing.printout import write_printout

    state = session.look() if session.has_game else None
    out = out or session.file.with_name(f"{session.file.stem}-utskrift.pdf")
    workbook = "" if session.file.name == MAIN_FILE.name else session.file.name
    printout = pack(state, parts or (), workbook)
    write_printout(printout, out, session.notify)
    printed = printout.data["parts"]
    lines = [tr("Wrote {file}: {parts}.", file=out, parts=all_of(map(part_name, printed)))]
    if state is None:
        cure = tr("{new} starts one.", new=Command("new"))
        lines.append(Message(tr("There is no game here, so these are blanks."), cure))
    elif "result" in printed:
        session.notify(*standing.score_warnings(state))
    return Answer({"file": str(out), "parts": printed}, lines + session.where())


@command(PAPER, "report bord1.xlsx bord2.xlsx --out rapport.pdf")
def report(
    session: Session,
    workbooks: Annotated[
        list[Path] | None, argument("[FILE]...", "Workbooks to compare, or *.xlsx. By default, this game.")
    ] = None,
    out: Annotated[Path | None, option("--out PDF", "Also write the report as a PDF.")] = None,
    as_class: Annotated[bool, option("--class", "Compare the tables of a school class. No player is named.")] = False,
) -> Answer:
    """Show whether aid met the greatest need, with cards, loans and the race, or compare games."""
    from bistand_sheet.printing.printout import write_printout
    from bistand_sheet.reports import figures, summary

    files = figures.by_label(_expanded(workbooks) if workbooks else [session.file])
    if len(files) == 1:
        games = {label: session.look(path) for label, path in files.items()}
    else:
        games = figures.games_that_count(files, lambda notice, file: session.notify(notice, about=file))
    for label, state in games.items():
        warnings = [] if as_class else standing.score_warnings(state)
        if len(files) > 1 and state.problems:
            cure = tr("{check} lists them.", check=Command("check"))
            warnings.append(joined([standing.problems(len(state.problems)), cure], ". "))
        for warning in warnings:
            session.notify(joined([label, warning], ": ") if len(files) > 1 else warning, about=files[label])
    lines = [] if workbooks else session.where()
    if as_class:
        data = figures.of_class(games)
        sections, on_paper = list(summary.of_class(data)), summary.class_on_paper
    else:
        data = figures.of_games(games)
        sections, on_paper = list(summary.of_games(data)), summary.games_on_paper
        if len(games) == 1 and summary.has_leader(data["games"][0]):
            sections += [summary.Section(standing.winner(state)) for state in games.values()]
    if out:
        write_printout(on_paper(data), out, session.notify)
        data = data | {"out": str(out)}
        lines.append(tr("Wrote {file}.", file=out))
    return Answer(data, lines, _view(session, sections))


@command(PAPER, "export --what score --out stilling.csv")
def export(
    session: Session,
    out: Annotated[Path, option("--out FILE", "The file to write: .csv or .json.")],
    what: Annotated[str, option("--what log|index|score", "The table.")] = "log",
    semicolons: Annotated[bool, option("--semicolons", "Semicolons and decimal commas, for Norwegian Excel.")] = False,
) -> Answer:
    """Write the log, the index or the score as CSV or JSON."""
    from bistand_sheet.reports.export import table_name, write_table

    what, state = table_name(what), session.look()
    if what == "score":
        session.notify(*standing.score_warnings(state))
    rows = write_table(state, what, out, semicolons)
    line = tr_n("Wrote {count} row to {file}.", "Wrote {count} rows to {file}.", count=rows, file=out)
    return Answer({"out": str(out), "what": what, "rows": rows}, [line, *session.where()])


def _expanded(paths: Iterable[Path]) -> Iterable[Path]:
    """The prompt and the shells of Windows leave `*` and `?` to the program."""
    for path in paths:
        if {"*", "?"} & set(str(path)) and not path.exists():
            pattern = str(path).replace("[", "[[]")  # a bracket is only a letter of the name
            yield from map(Path, sorted(glob.glob(pattern)))  # noqa: PTH207
        else:
            yield path


def _view(session: Session, sections: "Iterable[Section]") -> RenderableType:
    voice = session.voice
    parts: list[RenderableType] = []
    for section in sections:
        parts += ["", views.plain(voice, section.title, "bold")]
        if section.rows:
            align = "".join("<" if column in section.left else ">" for column in range(len(section.headers)))
            parts.append(views.table(voice, section.headers, align, section.rows, widest=22))
        parts += [views.plain(voice, line) for line in section.lines]
    return Group(*parts[1:])
