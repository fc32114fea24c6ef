"""Typesetting a printout with the `typst` wheel, which is loaded only then, and writing the PDF."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bistand_sheet.printing.printout import ROOT, Printout
from bistand_sheet.spreadsheet.package import is_workbook
from bistand_sheet.storage.files import write_whole, writing
from bistand_sheet.text.errors import FileTrouble, NotUnderstood
from bistand_sheet.text.messages import Message, all_of, tr

Notify = Callable[[str], None]
_RARE_LETTER = re.compile("[^\x00-\u017f–—‘’]")


def typeset(printout: Printout, notify: Notify | None = None) -> bytes:
    """The PDF. `notify` is told of names with letters that no font has."""
    import typst

    texts = printout.inputs["data"].split('"')  # every string in the JSON, and the punctuation between them
    rare = list(dict.fromkeys(text for text in texts if _RARE_LETTER.search(text)))
    # Without the system's fonts, the pages are the same on every machine.
    fonts = typst.Fonts(include_system_fonts=False)
    lacking = [name for name in rare if not _printable(name, fonts)]
    if lacking:
        fonts = typst.Fonts()
        lacking = [name for name in lacking if not _printable(name, fonts)]
    if lacking and notify:
        cause = tr("No font on this computer has all the letters in {names}.", names=all_of(lacking))
        notify(Message(cause, tr("They are printed as empty boxes, so write them in by hand.")))
    template = str(ROOT / printout.template)
    return typst.compile(template, root=str(ROOT), sys_inputs=printout.inputs, font_paths=fonts)


def write_printout(printout: Printout, out: Path, notify: Notify) -> None:
    with writing(out):
        _check(out)
    pdf = typeset(printout, notify)
    with writing(out):
        write_whole(out, pdf)


def refuse_workbook(out: Path) -> None:
    """A game may be kept under any name, so the suffix is not enough to go by."""
    if not out.is_file():
        return
    with out.open("rb") as file:
        if is_workbook(file.read(4)):
            raise FileTrouble(tr("{file} is a workbook, and would be lost.", file=out), tr("Give --out another name."))


def _printable(name: str, fonts: Any) -> bool:
    """Typst prints a missing letter as a box, and says so only when it is asked for an archive's PDF."""
    import typst

    try:
        typst.compile(b"#sys.inputs.name", sys_inputs={"name": name}, font_paths=fonts, pdf_standards="a-2b")
    except typst.TypstError as error:
        return "could not be displayed" not in str(error)
    return True


def _check(out: Path) -> None:
    if out.is_dir():
        cure = tr("Name a file in it, such as {file}.", file=out / "utskrift.pdf")
        raise FileTrouble(tr("{name} is a folder.", name=out), cure)
    if out.suffix.lower() != ".pdf":
        cure = tr("Give --out a name that does, such as {example}.", example="utskrift.pdf")
        raise NotUnderstood(tr("'{file}' does not end in .pdf.", file=out), cure)
    if not out.parent.is_dir():
        cure = tr("Make it first, or give --out another place.")
        raise FileTrouble(tr("There is no folder {folder}.", folder=out.parent), cure)
    refuse_workbook(out)
