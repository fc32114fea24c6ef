"""A workbook that another program has saved is always written, and that save is kept."""

import re
import shutil
import subprocess
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image
from openpyxl.worksheet.table import Table
from PIL import Image as Picture

from bistand_sheet import Game
from bistand_sheet.game.model import Bistand
from bistand_sheet.spreadsheet.xlsx_zip import MAIN
from tests.conftest import need
from tests.sheets import (
    FILE,
    editing,
    kept_backups,
    libreoffice,
    logged,
    patch,
    rewrite,
    type_row,
    values,
)

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
BOOK, BOOK_LINKS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
LOG, MINE, MY_LINKS = "xl/worksheets/sheet2.xml", "xl/worksheets/sheet8.xml", "xl/worksheets/_rels/sheet8.xml.rels"
X14 = 'xmlns:x14="http://schemas.microsoft.com/office/spreadsheetml/2009/9/main"'


def link(kind, target, id="rId99", mode="Internal"):
    return f'<Relationship Id="{id}" Type="{OFFICE}/{kind}" Target="{target}" TargetMode="{mode}"/>'


def links(*each):
    return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{"".join(each)}</Relationships>'


def before(end, xml):
    return end, xml + end


def after(start, xml):
    return start, start + xml


def part(name):
    return ZipFile(FILE).read(name).decode()


@pytest.fixture(scope="module")
def with_own_sheet(fresh_games, tmp_path_factory):
    path = shutil.copy(fresh_games / "small" / FILE, tmp_path_factory.mktemp("own"))
    with editing(path) as book:
        book.create_sheet("Mitt")["A1"] = "mitt"
    return path


@pytest.fixture
def mine(with_own_sheet):
    """A mailed game with a sheet of the user's own."""
    shutil.copy(with_own_sheet, FILE)


def play(cli):
    """The card lands, and the save is kept for good and named. Returns what else was said."""
    saved = FILE.read_bytes()
    kept, *other_notices = cli("play Mali helse").err.splitlines()
    assert (logged()[-1], kept_backups()[-1], "-kept.xlsx" in kept) == ("Mali", saved, True)
    return " ".join(other_notices)


GROUPED_PIVOT = {
    BOOK: before("</workbook>", '<pivotCaches><pivotCache cacheId="1" r:id="rId99"/></pivotCaches>'),
    BOOK_LINKS: before("</Relationships>", link("pivotCacheDefinition", "cache.xml")),
    MY_LINKS: links(link("pivotTable", "../pivot.xml")),
    "xl/pivot.xml": f'<pivotTableDefinition xmlns="{MAIN}" name="P" cacheId="1" dataCaption="V">'
    '<location ref="D1:E5" firstHeaderRow="1" firstDataRow="1" firstDataCol="1"/></pivotTableDefinition>',
    "xl/cache.xml": f'<pivotCacheDefinition xmlns="{MAIN}"><cacheSource type="worksheet"/><cacheFields>'
    '<cacheField name="A"><fieldGroup><discretePr count="2"><x v="1"/><x v="0"/></discretePr></fieldGroup>'
    "</cacheField></cacheFields></pivotCacheDefinition>",
}
TEXT_BOX = '<absoluteAnchor><pos x="0" y="0"/><ext cx="9" cy="9"/><sp macro=""/><clientData/></absoluteAnchor>'


def extension(xml):
    return before("</worksheet>", f'<extLst><ext uri="x" {X14}>{xml}</ext></extLst>')


def merge(reference):
    return after("</sheetData>", f'<mergeCells count="1"><mergeCell ref="{reference}"/></mergeCells>')


LOSSES = {
    "pivot tables": GROUPED_PIVOT,
    "some formatting": {
        "xl/styles.xml": ('"gray125" />', '"gray125"><extLst><ext uri="x"/></extLst></patternFill>'),
    },
    "formulas that spill": {
        BOOK_LINKS: before("</Relationships>", link("sheetMetadata", "metadata.xml")),
        "xl/metadata.xml": f'<metadata xmlns="{MAIN}"/>',
    },
    "a program's own bookkeeping": {
        BOOK_LINKS: before("</Relationships>", link("workbookmetadata", "metadata")),
        "xl/metadata": "?",
    },
    "text boxes or shapes": {"xl/drawings/drawing1.xml": before("</wsDr>", TEXT_BOX)},
    "sparklines": {MINE: extension("<x14:sparklineGroups><x14:sparklineGroup/></x14:sparklineGroups>")},
    "drop-downs": {MINE: extension("<x14:dataValidations><x14:dataValidation/></x14:dataValidations>")},
    "the kind 'inventedNextYear'": {MY_LINKS: links(link("inventedNextYear", "../new.bin")), "xl/new.bin": "?"},
    "links": {MINE: after("</sheetData>", '<hyperlinks><hyperlink ref="A1:XFD1048576" location="A1"/></hyperlinks>')},
    "a part that cannot be read": {MY_LINKS: links(link("drawing", "../broken.xml")), "xl/broken.xml": "<"},
}


@pytest.mark.parametrize(
    "lost", [*list(LOSSES)[:3], *(pytest.param(lost, marks=pytest.mark.slow) for lost in list(LOSSES)[3:])]
)
def test_what_cannot_be_carried_over_is_in_the_kept_copy_and_the_rest_is_carried_over(mine, cli, lost):
    patch(LOSSES[lost])
    assert play(cli) == ""
    assert values(FILE)["Mitt"]["A1"].value == "mitt"


def test_the_game_is_written_alone_if_nothing_else_can_be(mine, cli):
    patch({"xl/styles.xml": ('"gray125"', '"no such pattern"')})
    assert "holds the game alone" in play(cli)
    assert "Mitt" not in values(FILE)
    assert cli("play Mali helse").err == ""


@pytest.mark.parametrize("reference, whole", [("3:3", "A3:XFD3"), ("C:D", "C1:D1048576"), ("B2:XFD1048576",) * 2])
def test_a_merge_of_any_size_is_kept(mine, cli, reference, whole):
    patch({MINE: merge(reference)})
    play(cli)
    assert (f'<mergeCell ref="{whole}"' in part(MINE), part(MINE).count("<c ")) == (True, 1)


def test_a_merge_across_our_cells_stops_no_card(game, cli):
    with editing() as book:
        book["Logg"].merged_cells.ranges.clear()
    patch({LOG: merge("50:50")})
    play(cli)


def test_a_file_with_no_calculation_settings_or_views(mine, cli):
    bare = re.compile(rb"<calcPr[^>]*>|<bookViews>.*</bookViews>")
    FILE.write_bytes(rewrite(FILE.read_bytes(), lambda name, xml: bare.sub(b"", xml)))
    play(cli)


def test_a_link_to_another_workbook_stays_whole(mine, cli):
    paths = links(*(link("externalLinkPath", "klasse.xlsx", id, "External") for id in ("rId2", "rId1")))
    patch(
        {
            BOOK: after("</sheets>", '<externalReferences><externalReference r:id="rId99"/></externalReferences>'),
            BOOK_LINKS: before("</Relationships>", link("externalLink", "externalLinks/other.xml")),
            "xl/externalLinks/other.xml": f'<externalLink xmlns="{MAIN}"><externalBook xmlns:r="{OFFICE}" r:id="rId1"/>'
            "</externalLink>",
            "xl/externalLinks/_rels/other.xml.rels": paths,
        }
    )
    play(cli)
    assert 'r:id="rId1"' in part("xl/externalLinks/externalLink1.xml")
    assert part("xl/externalLinks/_rels/externalLink1.xml.rels") == paths


def add_own_things(book):
    sheet, picture, chart = book["Mitt"], BytesIO(), BarChart()
    Picture.new("RGB", (4, 4)).save(picture, "png")
    chart.add_data(Reference(sheet, 1, 2, 1, 3))
    sheet["A2"], sheet["A3"], sheet["A1"].comment = 1, 2, Comment("husk", "Trine")
    sheet["C1"] = CellRichText(TextBlock(InlineFont(b=True), "Husk"), TextBlock(InlineFont(i=True), " "), "terninger")
    sheet["C2"].hyperlink = "https://example.org/"
    sheet.add_image(Image(picture), "E1")
    sheet.add_chart(chart, "E5")
    sheet.add_table(Table(displayName="Tall", ref="A1:A3"))
    book["Stilling"]["M1"] = "=Mitt!A2+1"


def test_pictures_notes_charts_tables_and_rich_text_survive(mine, cli):
    with editing() as book:
        add_own_things(book)
    play(cli)
    assert cli("play Mali helse").err == ""
    sheet = values(FILE)["Mitt"]
    assert (len(sheet._images), len(sheet._charts), list(sheet.tables)) == (1, 1, ["Tall"])
    assert (sheet["A1"].comment.text, sheet["C2"].hyperlink.target) == ("husk", "https://example.org/")
    assert '<t xml:space="preserve"> </t>' in part(MINE)


@pytest.mark.full_size
def test_cells_read_the_same_however_they_are_stored(game):
    cells = (
        '<row><c/><c t="str"><f t="shared" si="0">"Tri"&amp;"ne"</f><v>Trine</v></c><c/>'
        '<c t="inlineStr"><is><r><t>Ma</t></r><r><t>li</t></r><rPh><t>lyd</t></rPh></is></c>'
        '<c><f t="shared" si="0"/></c><c t="d"><v>1900-01-05</v></c><c t="b"><v>0</v></c><c t="e"><v>#N/A</v></c></row>'
    )
    patch({LOG: before("</sheetData>", cells)})
    assert Bistand.load(FILE.read_bytes(), "test").contents.rows[300].fields == {
        **{"player": "Trine", "country": "Mali", "category": '="Tri"&"ne"'},
        **{"value": 5, "undone": False, "note": "#FEIL"},
    }


def gnumeric(paths, folder):
    Path(folder).mkdir()
    for path in paths:
        command = [need(shutil.which("ssconvert"), "Gnumeric"), "-T", "Gnumeric_Excel:xlsx2", path, Path(folder, path)]
        subprocess.run(command, check=True, capture_output=True, timeout=600)
    return [Path(folder, path) for path in paths]


@pytest.mark.slow
@pytest.mark.parametrize("program", [libreoffice, gnumeric])
def test_a_round_trip_through_another_program_is_kept_and_loses_no_entry(game, cli, program):
    game.play("Somalia", "ernaering", "Trine")
    game.loan("Petter", 5000)
    cli("fbi new --player Alf --player Rikke")
    with editing(whole=True) as book:
        type_row(book, 4, player="Petter", country="Nepal", category="Helse")
    for saved in program([FILE, Path("fbi.xlsx")], "saved"):
        shutil.copy(saved, saved.name)
    said = cli("rules certificates=80").err + cli("sync -f fbi.xlsx").err
    assert (len(said.splitlines()), len(kept_backups()), len(Game.open().state().log)) == (2, 2, 3)
