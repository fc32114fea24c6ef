"""The colours of the payout bands, which the workbook, the printouts and the board share."""

from bistand_sheet.spreadsheet import styles

# Fill and ink for each band. They darken step by step, so that they need no colour vision.
BAND_COLOURS = (
    ("FFFFFF", "8A949B"),
    ("FFF4CF", styles.INK),
    ("FDCB6E", styles.INK),
    ("EC8532", styles.INK),
    ("8C2D04", styles.WHITE),
)
