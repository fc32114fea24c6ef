"""A date or a time in a cell is a number of days, with a style that shows it as one.

Few games hold any, so openpyxl, which is slow to load, is imported only where one is met.
"""

from contextlib import suppress
from datetime import datetime, time
from typing import Any

from bistand_sheet.spreadsheet.package import Package


def date_styles(package: Package) -> set[str]:
    """The styles that show a date or a time, as cells name them."""
    from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format

    codes: dict[Any, Any] = {str(number): code for number, code in BUILTIN_FORMATS.items()}
    try:
        styles = package.root(package.part_of_kind("styles") or "")
    except MemoryError:
        raise
    except Exception:  # missing or broken styles must not stop a game
        return set()
    codes |= {each.get("numFmtId"): each.get("formatCode") for each in styles.iterfind("{*}numFmts/{*}numFmt")}
    formats = (codes.get(style.get("numFmtId")) for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(number) for number, code in enumerate(formats) if is_date_format(code)}


def as_number(iso: str, from_1904: bool) -> float:
    from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_ISO8601, to_excel

    return float(to_excel(from_ISO8601(iso), MAC_EPOCH if from_1904 else WINDOWS_EPOCH))  # type: ignore[no-untyped-call]


def as_text(days: float, from_1904: bool) -> str:
    """As a Norwegian types it: `12.03.2026`, `20:15`, or both. Empty for a number that no calendar has."""
    from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

    with suppress(OverflowError, ValueError):
        moment: datetime | time = from_excel(days, MAC_EPOCH if from_1904 else WINDOWS_EPOCH)
        clock = f"{moment:%H:%M:%S}".removesuffix(":00")
        return clock if isinstance(moment, time) else f"{moment:%d.%m.%Y} {clock}".removesuffix(" 00:00")
    return ""
