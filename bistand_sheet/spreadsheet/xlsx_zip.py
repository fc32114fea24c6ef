"""A workbook as a zip of XML parts: is it one, and which parts does it have?"""

import html
import posixpath
import re
import zlib
from collections.abc import Iterator
from functools import cached_property, partial
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, XMLPullParser, fromstring
from zipfile import BadZipFile, ZipFile, ZipInfo

from bistand_sheet.limits import MAX_UNPACKED_MB
from bistand_sheet.text.errors import FileTrouble
from bistand_sheet.text.messages import Command, tr

RESTORE = tr("{restore} lists its backups.", restore=Command("restore"))
SAVE_AS = tr("Open it, and save it as an ordinary Excel Workbook (.xlsx).")
ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
LARGE_PART = 3 * 2**20
LAST_COLUMN, LAST_ROW = 16_384, 1_048_576
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINK_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"

_CHUNK = 2**18
_LONG_RUN = 2**16  # bytes of empty rows, which is about a thousand rows
# Rows that state their number and hold nothing but empty cells. The group is the last of them.
_EMPTY_ROWS = re.compile(
    rb"""( <(?:\w++:)?row\ r= [^>]*+
           (?: (?<=/)> | > (?: \s*+ <(?:\w++:)?c\ [^>]*+ (?<=/)> )*+ \s*+ </(?:\w++:)?row> ) \s*+ )++""",
    re.VERBOSE,
)
# A text holds what XML cannot as escapes: `_x000D_` is a carriage return, and `_x005F_` an underscore.
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}[_\x00-\x1f\ufffe\uffff])")


class Link(NamedTuple):
    """A relationship from one part to another. `part` is empty if it leads out of the file, or nowhere."""

    id: str
    kind: str
    part: str


class XlsxZip(ZipFile):
    """A part is found by any spelling of its name that the format allows, or that Excel puts up with."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._names = {_plain_name(name): name for name in self.namelist()}

    def find(self, part: str) -> str:
        """The part's name as the zip spells it. Empty if there is no such part."""
        return self._names.get(_plain_name(part), "")

    def __contains__(self, part: str) -> bool:
        return bool(self.find(part))

    def getinfo(self, name: str) -> ZipInfo:
        return super().getinfo(self.find(name) or name)

    def elements(self, part: str) -> Iterator[Element]:
        """Each element of a part as it ends, so that a large part need not be held whole."""
        parser: Any = XMLPullParser()
        for chunk in self.chunks(part):
            parser.feed(chunk)
            yield from (element for _, element in parser.read_events())
        parser.close()
        yield from (element for _, element in parser.read_events())

    def root(self, part: str) -> Element:
        return fromstring(b"".join(self.chunks(part)))

    def is_large(self, part: str) -> bool:
        return self.getinfo(part).file_size > LARGE_PART

    def chunks(self, part: str) -> Iterator[bytes]:
        """A part's XML. In a large one, a long run of empty rows is cut down to its last, before it costs anything."""

        def shortened(rows: re.Match[bytes]) -> bytes:
            return rows[0] if len(rows[0]) < _LONG_RUN else rows[1]

        with self.open(part) as source:
            for number, chunk in enumerate(iter(partial(source.read, _CHUNK), b"")):
                # Entities can swell a small part a hundredfold before expat stops them. defusedxml is far slower.
                if number == 0 and b"<!DOCTYPE" in chunk:
                    raise ParseError("a workbook has no document type")
                yield _EMPTY_ROWS.sub(shortened, chunk) if self.is_large(part) else chunk

    def links(self, part: str) -> list[Link]:
        if links_part(part) not in self:
            return []
        found = []
        for element in self.root(links_part(part)).iterfind("{*}Relationship"):
            folder, target = posixpath.dirname(_plain_name(part)), element.get("Target", "").replace("\\", "/")
            name = posixpath.normpath(posixpath.join("/", folder, target))
            inside = "" if element.get("TargetMode") == "External" else self.find(name)
            found.append(Link(element.get("Id", ""), element.get("Type", "").rpartition("/")[2], inside))
        return found

    @cached_property
    def main(self) -> str:
        """The part that lists the sheets."""
        return {link.kind: link.part for link in self.links("")}["officeDocument"]

    def listed(self, kind: str) -> list[tuple[Element, str]]:
        """The main part's elements of one kind, each with the part that it stands for."""
        parts = {link.id: link.part for link in self.links(self.main)}
        found = self.root(self.main).iterfind(f".//{{*}}{kind}")
        return [(element, parts.get(element.get(LINK_ID, ""), "")) for element in found]

    @cached_property
    def sheets(self) -> dict[str, str]:
        """Each sheet's part, by its title."""
        return {sheet.get("name", ""): part for sheet, part in self.listed("sheet") if part}

    def part_of_kind(self, kind: str) -> str | None:
        return next((link.part for link in self.links(self.main) if link.kind == kind), None)

    def seal(self, but: str) -> str:
        """A checksum of all parts but one. It tells that no program has saved the file since."""
        sums = sorted((part.filename, part.CRC) for part in self.infolist() if part.filename != but)
        return f"s{zlib.crc32(repr(sums).encode()):08x}"


def unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    units = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # an emoji takes two escapes


def escaped(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda letter: f"_x{ord(letter[0]):04X}_", text)


def xml_text(text: str) -> str:
    return html.escape(escaped(text), quote=False)


def _plain_name(part: str) -> str:
    return unquote(part).replace("\\", "/").lstrip("/").lower()


def links_part(part: str) -> str:
    folder, name = posixpath.split(part.replace("\\", "/"))
    return posixpath.join(folder, "_rels", f"{name}.rels")


def is_workbook(data: bytes) -> bool:
    """By its first four bytes: any zip, or the container of .xls and of encrypted files."""
    return data.startswith((ZIP, _OLE))


def is_strict(archive: XlsxZip) -> bool:
    return b"purl.oclc.org/ooxml" in archive.read("_rels/.rels")


def check_unpacked_size(archive: ZipFile, name: str) -> None:
    # zipfile never unpacks more than a part says it has, so the sum can be trusted.
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MB * 2**20:
        cause = tr("{file} is over the limit of {limit} MB unpacked.", file=name, limit=MAX_UNPACKED_MB)
        raise FileTrouble(cause, tr("Remove large sheets from it."))


def open_zip(data: bytes, name: str) -> XlsxZip:
    if not data:
        cure = tr("Or delete it, and start a new game.")
        raise FileTrouble(tr("{file} is empty (0 bytes).", file=name), RESTORE, cure)
    if data.startswith(_OLE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            cure = tr("Open it, and save it without one.")
            raise FileTrouble(tr("{file} is encrypted with a password.", file=name), cure)
        raise FileTrouble(tr("{file} is in the old Excel 97-2003 format (.xls).", file=name), SAVE_AS)
    try:
        archive = XlsxZip(BytesIO(data))
    except BadZipFile:
        if data.startswith(b"PK"):
            raise FileTrouble(tr("{file} is cut short or damaged.", file=name), RESTORE) from None
        raise FileTrouble(
            tr("{file} is not an xlsx workbook.", file=name),
            tr("If it is a table of countries, use {new}.", new=Command("new", "--from")),
            tr("If it was a game, {restore} lists its backups.", restore=Command("restore")),
        ) from None
    check_unpacked_size(archive, name)
    if "_rels/.rels" not in archive:  # such as an .ods
        raise FileTrouble(tr("{file} is not an xlsx workbook.", file=name), SAVE_AS)
    if is_strict(archive):
        raise FileTrouble(tr("{file} is saved as Strict Open XML.", file=name), SAVE_AS)
    return archive
