"""From a Typst template and its data to a PDF file."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bistand_sheet.errors import FileTrouble, NotUnderstood
from bistand_sheet.storage.files import trouble, write_whole

ROOT = Path(__file__).parent.parent
# Anything but the Latin, Greek and Cyrillic letters and the common signs that Typst's own fonts have.
_OTHER_SCRIPT = re.compile("[^\x00-\u052f\u1e00-\u22ff]")


def write_pdf(template: Path, data: Mapping[str, Any], out: Path) -> None:
    """Typeset `template`, a file in this package, which reads `data` with `json(bytes(sys.inputs.data))`.

    As JSON, nothing that a user has typed can be taken for Typst's markup.
    """
    with trouble(f"write {out}"):
        _check(out)
    import typst  # slow to load, and most commands never print

    text = json.dumps(data, ensure_ascii=False)
    pdf = typst.compile(
        str(template),
        root=str(ROOT),
        sys_inputs={"data": text},
        # Without the system's fonts, the pages are the same on every machine.
        ignore_system_fonts=not _OTHER_SCRIPT.search(text),
    )
    with trouble(f"write {out}"):
        write_whole(out, pdf)


def _check(out: Path) -> None:
    if out.is_dir():
        raise FileTrouble(f"{out} is a folder. Name a file in it, such as {out / 'utskrift.pdf'}.")
    if out.suffix.lower() != ".pdf":
        raise NotUnderstood(f"'{out}' does not end in .pdf. Give --out a name that does, such as utskrift.pdf.")
    if not out.parent.is_dir():
        raise FileTrouble(f"There is no folder {out.parent}. Make it first, or give --out another place.")
