"""What to print, as a plain value, and making a PDF of it with the `typst` wheel. A browser has a Typst of its own."""

import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from bistand_sheet.spreadsheet.xlsx_zip import is_workbook
from bistand_sheet.storage.files import write_whole, writing
from bistand_sheet.text.errors import FileTrouble, NotUnderstood
from bistand_sheet.text.messages import Message, all_of, one_of, tr

ROOT = Path(__file__).parent.parent  # Typst's root: templates import each other by their paths from here
_RARE_LETTER = re.compile("[^\x00-\u017f–—‘’]")


class Printout(NamedTuple):
    """A Typst template, by its path from ROOT, such as "printing/pack.typ", and the data that it shows."""

    template: str
    data: Mapping[str, Any]

    @property
    def inputs(self) -> dict[str, str]:
        """Typst's `sys.inputs`. As JSON, nothing that a user has typed can be taken for markup."""
        return {"data": json.dumps(self.data, ensure_ascii=False)}


def typeset(printout: Printout, notify: Callable[[str], None]) -> bytes:
    """The PDF. `notify` is told of names with letters that no font has."""
    import typst

    texts = printout.inputs["data"].split('"')  # every string in the JSON, and the punctuation between them
    rare = [text for text in dict.fromkeys(texts) if _RARE_LETTER.search(text)]
    fonts = typst.Fonts(include_system_fonts=bool(rare))  # without them, the pages are the same on every machine
    if lacking := [name for name in rare if not _printable(name, fonts)]:
        cause = tr("No font on this computer has all the letters in {names}.", names=all_of(lacking))
        notify(Message(cause, tr("They are printed as empty boxes, so write them in by hand.")))
    return typst.compile(str(ROOT / printout.template), root=str(ROOT), sys_inputs=printout.inputs, font_paths=fonts)


def _printable(name: str, fonts: Any) -> bool:
    """Typst prints a missing letter as a box, and says so only when it is asked for an archive's PDF."""
    import typst

    try:
        typst.compile(b"#sys.inputs.name", sys_inputs={"name": name}, font_paths=fonts, pdf_standards="a-2b")
    except typst.TypstError as error:
        return "could not be displayed" not in str(error)
    return True


def write_printout(printout: Printout, out: Path, notify: Callable[[str], None]) -> None:
    write_output(out, typeset(printout, notify), ".pdf")


def write_output(out: Path, data: bytes, *suffixes: str) -> None:
    """Write the file that `--out` names. It never replaces a workbook, which may be kept under any name."""
    if out.suffix.lower() not in suffixes:
        cause = tr("'{file}' does not end in {suffixes}.", file=out, suffixes=one_of(suffixes))
        raise NotUnderstood(cause, tr("Give --out a name that does."))
    with writing(out):
        if out.is_file() and is_workbook(out.read_bytes()):
            raise FileTrouble(tr("{file} is a workbook, and would be lost.", file=out), tr("Give --out another name."))
        write_whole(out, data)
