"""Packing given cells into a workbook, with a random one of the format's ways wherever it has several."""

import re
from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl.utils import get_column_letter

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"


class Packer:
    """With `odd_names`, the zip spells a part's name in another way than the links to it do."""

    def __init__(self, random, odd_names):
        self.random, self.odd_names = random, odd_names
        self.strings = []
        self.prefix = random.choice(["", "", "x:"])
        self.space = random.choice(["", "\n  "])

    def maybe(self):
        return self.random.random() < 0.5

    def pack(self, sheets):
        """`sheets` has the values by title, row and column."""
        names = {title: f"worksheets/{self.random.choice(['sheet', 'Ark_'])}{n}.xml" for n, title in enumerate(sheets)}
        parts = {f"xl/{names[title]}": self.sheet(rows) for title, rows in sheets.items()}
        parts["xl/sharedStrings.xml"] = self.xml("sst", "".join(f"<si>{text}</si>" for text in self.strings))
        listed = (f'<sheet name="{title}" sheetId="{n}" r:id="r{n}"/>' for n, title in enumerate(sheets, 1))
        parts["xl/workbook.xml"] = self.xml("workbook", f"<sheets>{''.join(listed)}</sheets>")
        kinds = {**dict.fromkeys(names.values(), "worksheet"), "sharedStrings.xml": "sharedStrings"}
        root = self.random.choice(["", "/xl/"])
        parts["xl/_rels/workbook.xml.rels"] = links({root + name: kind for name, kind in kinds.items()})
        parts["_rels/.rels"] = links({"xl/workbook.xml": "officeDocument"})
        parts["[Content_Types].xml"] = content_types(kinds | {"workbook.xml": "sheet.main"})
        packed = BytesIO()
        with ZipFile(packed, "w", self.random.choice([ZIP_STORED, ZIP_DEFLATED])) as package:
            for name in self.random.sample(list(parts), len(parts)):
                package.writestr(self.spelling(name), parts[name])
        return packed.getvalue()

    def spelling(self, name):
        spellings = [name, name.upper(), name.replace("/s", "/S"), name.replace("/", "\\")]
        return self.random.choice(spellings) if self.odd_names else name

    def xml(self, root, inside):
        namespace = f'xmlns{":x" * bool(self.prefix)}="{MAIN}" xmlns:r="{OFFICE}"'
        text = re.sub(r"<(/?)(?=[a-z])", rf"<\1{self.prefix}", f"<{root} {namespace}>{inside}</{root}>")
        return self.random.choice(["", "\ufeff", '<?xml version="1.0" encoding="UTF-8"?>\r\n']) + text

    def sheet(self, rows):
        xml, last = [], 0
        for number, cells in rows.items():
            if number > last + 1 and self.maybe():
                last += 1
                xml.append(f'<row r="{last}" ht="20" customHeight="1"/>')
            place = "" if number == last + 1 and self.maybe() else f' r="{number}"'
            xml.append(f"<row{place}>{self.space}{self.cells(number, cells)}</row>")
            last = number
        return self.xml("worksheet", f"<sheetData>{self.space.join(xml)}</sheetData>")

    def cells(self, row, cells):
        xml, last = [], 0
        for column, value in cells.items():
            place = "" if column == last + 1 and self.maybe() else f' r="{get_column_letter(column)}{row}"'
            kind, inside = self.value(value)
            xml.append(f"<c{place}{kind}>{inside}</c>")
            last = column
        return self.space.join(xml)

    def value(self, value):
        if isinstance(value, bool):
            return ' t="b"', f"<v>{value:d}</v>"
        if not isinstance(value, str):
            number = self.random.choice([str(value), str(float(value)), f"{value:.15E}"])
            return self.random.choice(["", ' t="n"']), f"{self.random.choice(['', '<f>0+1</f>'])}<v>{number}</v>"
        if self.maybe():
            return ' t="inlineStr"', f"<is>{self.text(value)}</is>"
        self.strings.append(self.text(value))
        return ' t="s"', f"<v>{len(self.strings) - 1}</v>"

    def text(self, text):
        cut = self.random.randrange(len(text))
        if cut == 0 or self.maybe():
            return self.letters(text) + self.random.choice(["", '<rPh sb="0" eb="1"><t>lyd</t></rPh>'])
        return f"<r><rPr><b/></rPr>{self.letters(text[:cut])}</r><r>{self.letters(text[cut:])}</r>"

    def letters(self, text):
        return f'<t xml:space="preserve">{"".join(map(self.letter, text))}</t>'

    def letter(self, letter):
        chance = self.random.random()
        if letter in "_\r" or (chance < 0.05 and letter.isascii()):
            return f"_x{ord(letter):04X}_"
        return f"&#{ord(letter)};" if chance > 0.95 else escape(letter)


def links(kinds):
    each = (
        f'<Relationship Id="r{n}" Type="{OFFICE}/{kind}" Target="{target}"/>'
        for n, (target, kind) in enumerate(kinds.items(), 1)
    )
    return f'<Relationships xmlns="{PACKAGE}/relationships">{"".join(each)}</Relationships>'


def content_types(kinds):
    each = (f'<Override PartName="/xl/{name}" ContentType="{TYPE}.{kind}+xml"/>' for name, kind in kinds.items())
    rels = '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    return f'<Types xmlns="{PACKAGE}/content-types">{rels}{"".join(each)}</Types>'
