"""What a write has dropped: whatever a file held before it, and does not hold after it."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from io import BytesIO
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from openpyxl import Workbook

from bistand_sheet.spreadsheet import engine, logsheet, typed_cells
from bistand_sheet.spreadsheet.loading import area, is_wide
from bistand_sheet.spreadsheet.opening import Cell, Opened, some_cells
from bistand_sheet.spreadsheet.package import MAIN, Package, tag
from bistand_sheet.spreadsheet.retired import RETIRED
from bistand_sheet.storage.contents import Value, is_id
from bistand_sheet.text.messages import tr

# What programs add for themselves whenever they save, or what only holds things that are counted one by one.
_HOUSEKEEPING = {
    *("calcChain", "sharedStrings", "theme", "styles", "thumbnail", "person", "printerSettings", "worksheet"),
    *("core-properties", "extended-properties", "custom-properties", "chartStyle", "chartColorStyle"),
    *("drawing", "vmlDrawing", "legacyDrawing", "extLst", "ext", "AlternateContent", "Choice", "Fallback"),
    *("sheetPr", "dimension", "sheetViews", "sheetFormatPr", "cols", "sheetData", "sheetCalcPr", "mergeCells"),
    *("phoneticPr", "ignoredErrors", "printOptions", "pageMargins", "pageSetup", "headerFooter"),
}
# On our sheets. A drop-down or colour rule in an extension is not among them: none of ours needs one.
_REDRAWN = {f"{{{MAIN}}}{kind}" for kind in ("conditionalFormatting", "dataValidations", "autoFilter", "sortState")}
_BUILT_IN_NAMES = ("_xl", "Print_Titles")  # Gnumeric leaves the prefix off that one
_DRAWN = ("sp", "cxnSp", "grpSp", "pic", "graphicFrame", "contentPart")
_WRAPPERS = ("extLst", "ext", "AlternateContent", "Choice")

# Only the wording: a kind that is not here is found all the same, and goes by its technical name.
_NAMES = {
    "sp|cxnSp|grpSp|contentPart": tr("text boxes or shapes"),
    "pic|image|picture|hdphoto|legacyDrawingHF": tr("pictures"),
    "richValue.*|rdRich.*|cellImage": tr("pictures in cells"),
    "chart.*|graphicFrame|diagram.*": tr("charts or diagrams"),
    "pivot.*": tr("pivot tables"),
    "sheetMetadata": tr("formulas that spill or other extra data in cells"),
    "comments|threadedComment": tr("comments"),
    "vba.*": tr("macros"),
    "slicer.*|timeline.*": tr("slicers"),
    "sparkline.*": tr("sparklines"),
    "ctrlProp|controls?|activeX.*": tr("form controls"),
    "oleObjects?|package": tr("embedded files"),
    "connections|queryTable|externalLink": tr("data connections"),
    "conditionalFormattings?|dataValidations": tr("drop-downs or colour rules"),
    "table|tableParts": tr("tables"),
    "hyperlinks?": tr("links"),
    "mergeCell": tr("merged cells"),
    "format|featurePropertyBag": tr("some formatting"),
    "definedName": tr("names of cells"),
}


class Ours(NamedTuple):
    """What a write makes anew, so that it is no loss however another program has saved it."""

    sheets: Collection[str]  # shared with the user
    hidden: Collection[str]  # wholly ours
    charts: int
    drawn: Callable[[], Workbook] | None  # our part of the old file, alone; None if its layout was another


def has_every_part(before: bytes, after: bytes) -> bool:
    """What we have written once goes through again, unless a library is missing now: pictures need Pillow."""
    return set(Package(BytesIO(before)).namelist()).issubset(Package(BytesIO(after)).namelist())


def losses(before: Opened, after: Opened, ours: Ours) -> list[str]:
    found: list[str] = [tr("the sheet {sheet}", sheet=title) for title in before.parts if title not in after.parts]
    alone = ours.drawn() if ours.drawn else None
    try:
        lost = _inventory(before.package, ours) - _inventory(after.package, ours)
        found += [_name(kind) for _, kind in lost]
        if before.package.shortened:
            found.append(tr("the look of a thousand or more empty rows"))
        if _charts_changed(before.package, after.package, ours.charts):
            found.append(tr("the look of your own charts"))
        if alone:
            found += _lost_values(before, after, [alone[title] for title in ours.sheets])
    except Exception:  # a part that is broken, in any way, in a file whose game is whole
        found.append(tr("a part that cannot be read"))
    return list(dict.fromkeys(found))


def _lost_values(before: Opened, after: Opened, drawn: list[Any]) -> list[str]:
    if not any(before.has_formulas(sheet.title) for sheet in drawn):
        return [tr("the values that stood in place of our formulas")]
    cells = [cell for sheet in drawn for cell in _lost_cells(before, after, sheet)]
    return [tr("what was typed in {cells}", cells=some_cells(cells))] if cells else []


def _name(kind: str) -> str:
    for pattern, name in _NAMES.items():
        if re.fullmatch(pattern, kind):
            return name
    return tr("something of the kind '{kind}'", kind=kind)


def _inventory(package: Package, ours: Ours) -> Counter[tuple[str, str]]:
    """How many things of each kind the file has, by their place and kind."""
    things: Counter[tuple[str, str]] = Counter()
    titles = {part: title for title, part in package.sheets.items()}
    queue = [""]
    for part in queue:
        for link in package.links(part):
            if link.part in queue or titles.get(link.part) in ours.hidden:
                continue
            queue.append(link.part)
            things["", link.kind] += 1
            if link.kind == "drawing":
                things.update(("", tag(each)) for each in package.elements(link.part) if tag(each) in _DRAWN)
            elif link.kind == "comments":
                things["", "comments"] += sum(tag(each) == "comment" for each in package.elements(link.part))
            elif link.kind == "styles":
                things["", "format"] += _extended_styles(package, link.part)
            elif link.kind == "worksheet" and link.part in titles:
                things.update(_sheet_features(package, titles[link.part], ours))
    if ours.drawn:
        names = (name.get("name", "") for name, _ in package.listed("definedName"))
        things.update((name.lower(), "definedName") for name in names if not name.startswith(_BUILT_IN_NAMES))
    return Counter({(place, kind): count for (place, kind), count in things.items() if kind not in _HOUSEKEEPING})


def _extended_styles(package: Package, part: str) -> int:
    """Extensions to single styles. Those of the whole list are defaults that Excel always adds."""
    return sum(tag(each) == "ext" for group in package.root(part) if tag(group) != "extLst" for each in group.iter())


def _sheet_features(package: Package, title: str, ours: Ours) -> set[tuple[str, str]]:
    """What a sheet has beside its cells. Merges go by their size, as rows and columns may have moved."""
    found: set[tuple[str, str]] = set()
    shared = title in ours.sheets
    for element in package.elements(package.sheets[title]):
        kind, reference = tag(element), element.get("ref", "A1")
        if kind == "row":
            element.clear()
        elif kind == "mergeCell" and (ours.drawn or not shared or is_wide(reference)):
            found.add((f"{title} {area(reference).size}", "mergeCell"))
        elif kind == "hyperlink" and is_wide(reference):
            found.add((title, "hyperlink"))
    features = list(element)  # the last to end is the sheet itself
    for feature in features:
        if tag(feature) in _WRAPPERS:
            features += feature
        elif _is_set(feature) and not (shared and feature.tag in _REDRAWN):
            found.add((f"{title} {feature.tag}", tag(feature)))
    return found


def _is_set(feature: Element) -> bool:
    if tag(feature) == "sheetProtection":
        return feature.get("sheet") in ("1", "true")
    return bool(len(feature) or set(feature.attrib) - {"count", "manualBreakCount"})


def _lost_cells(before: Opened, after: Opened, drawn: Any) -> list[tuple[str, int, int]]:
    """The cells of one of our sheets whose contents we did not draw, and that are nowhere on it any more."""
    old, new = (dict(_typed(file, drawn.title)) for file in (before, after))
    ours = [Cell(None, each.value) if each.data_type == "f" else Cell(each.value) for each in drawn._cells.values()]
    formulas = {_functions(cell.formula) for cell in (*new.values(), *ours) if cell.formula}
    values = Counter(_plain(cell.value) for cell in new.values()) | Counter(_plain(cell.value) for cell in ours)

    def has_moved(place: tuple[int, int]) -> bool:
        return place not in new or (new[place].value, new[place].formula) != (old[place].value, old[place].formula)

    lost = []
    for place in sorted(old, key=has_moved):  # those that are in their place first, so that the right ones are named
        cell = old[place]
        value = _plain(cell.value)
        if cell.formula and _functions(cell.formula) in formulas:
            continue
        if not (cell.formula or value):  # only spaces
            continue
        if drawn.title == logsheet.SHEET and cell.value == 0 and cell.formula in ("", "=FALSE()"):  # an unticked box
            continue
        if values[value] <= 0:
            value = _plain(before.shown(cell))  # a date in a note is written back as text
        values[value] -= 1
        if values[value] < 0 or not value:
            lost.append((drawn.title, *place))
    return lost


def _typed(file: Opened, title: str) -> Iterator[tuple[tuple[int, int], Cell]]:
    for row, cells in file.rows(title):
        for column, cell in cells.items():
            if cell.value in RETIRED.get(title, ()):
                continue
            if f"{engine.SHEET}!".lower() not in cell.formula.lower() and not is_id(cell.value):
                yield (row, column), cell


def _plain(value: Value) -> str:
    return typed_cells.text(round(value, 6) if isinstance(value, float) else value)


def _functions(formula: str) -> tuple[str, ...]:
    """What is left of a formula however it is moved, and whichever program writes it."""
    return tuple(re.findall(r"\w+(?=\()", formula.upper()))


def _charts_changed(before: Package, after: Package, our_charts: int) -> bool:
    """Whether more charts than ours have lost elements."""
    old, new = _charts(before), _charts(after)
    ours_before = our_charts - max(0, len(new) - len(old))
    return len(new) > our_charts and sum(not any(chart <= kept for kept in new) for chart in old) > ours_before


def _charts(package: Package) -> list[set[str]]:
    parts = [part for part in package.namelist() if re.fullmatch(r"xl.charts.chart\d*\.xml", part.lower())]
    return [set(map(tag, package.elements(part))) for part in parts]
