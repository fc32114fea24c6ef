"""Moved to `colours.py`."""

from bistand_sheet.workbook.colours import BAND_COLOURS

__all__ = ["BAND_COLOURS"]
