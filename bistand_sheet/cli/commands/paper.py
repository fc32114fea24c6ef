"""Printing."""

from pathlib import Path
from typing import Annotated

import typer

from bistand_sheet.answers import standing
from bistand_sheet.cli.app import PAPER, command
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import MAIN_FILE, Session
from bistand_sheet.text.messages import Command, Message, all_of, tr


def _parts(incomplete: str) -> list[str]:
    from bistand_sheet.printing.pack import PARTS

    return [part for part in PARTS if part.startswith(incomplete)]


@command(PAPER, "print index quick --out bord.pdf", name="print")
def print_pack(
    session: Session,
    parts: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PART]...",
            help="By default setup, index, quick, cards, ledger and, after the game, result."
            " Only when named: money, teacher and account.",
            autocompletion=_parts,
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="PDF", help="By default NAME-utskrift.pdf, beside the workbook.")
    ] = None,
) -> Answer:
    """Make a PDF of what the table needs. With no game it has blanks."""
    from bistand_sheet.printing.pack import pack, part_name
    from bistand_sheet.printing.printout import write_printout

    state = None
    if session.named or session.file.exists():
        state = session.look()
    usual = session.file.with_name(f"{session.file.stem}-utskrift.pdf")
    replaces_the_pack = parts and not out and usual.exists()
    out = out or usual
    workbook = "" if session.file.name == MAIN_FILE.name else session.file.name
    printout = pack(state, parts or (), workbook)
    write_printout(printout, out, session.notify)
    printed = printout.data["parts"]
    lines = [tr("Wrote {file}: {parts}.", file=out, parts=all_of(map(part_name, printed)))]
    if replaces_the_pack:
        cure = tr(
            "{print} makes the whole pack again, and --out gives a part a file of its own.", print=Command("print")
        )
        session.notify(Message(tr("That took the place of the earlier {file}.", file=out), cure))
    if state is None:
        cure = tr("{new} starts one.", new=Command("new"))
        lines.append(Message(tr("There is no game here, so these are blanks."), cure))
    elif "result" in printed:
        for warning in standing.score_warnings(state):
            session.notify(warning)
    return Answer({"file": str(out), "parts": printed}, lines + session.where(session.file))
