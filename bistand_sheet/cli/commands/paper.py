"""Printing."""

from pathlib import Path
from typing import Annotated

import typer

from bistand_sheet.answers import standing
from bistand_sheet.cli.app import PAPER, command
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.wording import listed


def _parts(incomplete: str) -> list[str]:
    from bistand_sheet.printing.pack import PARTS

    return [part for part in PARTS if part.startswith(incomplete)]


@command(PAPER, "print index quick --out table.pdf", name="print")
def print_pack(
    session: Session,
    parts: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PART]...",
            help="setup, index, quick, cards, ledger or, once the game is over, result. By default all.",
            autocompletion=_parts,
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="PDF", help="By default NAME-utskrift.pdf, beside the workbook.")
    ] = None,
) -> Answer:
    """Make a PDF of what the table needs. With no game it has blanks."""
    from bistand_sheet.printing.pack import write_pack

    state = None
    if session.named or session.file.exists():
        state = session.look()
    out = out or session.file.with_name(f"{session.file.stem}-utskrift.pdf")
    printed = write_pack(state, out, parts or ())
    lines = [f"Wrote {out}: {listed(printed)}."]
    if state is None:
        lines.append("There is no game here, so these are blanks. `bistand-sheet new` starts one.")
    elif "result" in printed:
        for warning in standing.score_warnings(state):
            session.notify(warning)
    return Answer({"file": str(out), "parts": printed}, lines + session.where(session.file))
