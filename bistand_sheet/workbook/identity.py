"""Knowing a game again in a file that has no id, such as a copy of the template."""

from bistand_sheet.rules.setup import average
from bistand_sheet.storage.contents import Contents, derived_id
from bistand_sheet.workbook.setup import understand


def fingerprint(contents: Contents) -> str:
    countries = understand(contents).setup.countries
    return "" if not countries or None in map(average, countries.values()) else derived_id(countries)
