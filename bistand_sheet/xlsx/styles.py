"""The look that both games' workbooks share."""

from dataclasses import dataclass, replace
from typing import Literal

from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.styles.differential import DifferentialStyle

NAVY, INK, GREY, WHITE = "1F3A4D", "1B1B1B", "5F6B73", "FFFFFF"
LINE, PANEL = "C9D1D6", "EEF1F3"
TYPED_FILL, TYPED_INK, TYPED_LINE = "EAF4FF", "0B3D91", "A9C6E8"
ALARM_FILL, ALARM_INK = "FFD9D4", "9C1500"
GOLD = "FFE9A8"


@dataclass(frozen=True)
class Style:
    size: int = 11
    bold: bool = False
    color: str = INK
    fill: str | None = None
    align: Literal["left", "center", "right"] = "left"
    wrap: bool = False
    shrink: bool = False
    number: str = "General"
    box: str | None = None

    @property
    def font(self) -> Font:
        return Font(name="Calibri", size=self.size, bold=self.bold, color=f"FF{self.color}")

    @property
    def alignment(self) -> Alignment:
        return Alignment(
            horizontal=self.align,
            vertical="center",
            wrap_text=self.wrap or None,
            shrink_to_fit=self.shrink or None,
            indent=0 if self.align == "center" else 1,
        )


def fill(color: str | None) -> PatternFill:
    return PatternFill("solid", f"FF{color}", f"FF{color}") if color else PatternFill()


def box(color: str | None) -> Border:
    side = Side("thin", f"FF{color}") if color else Side()
    return Border(left=side, right=side, top=side, bottom=side)


def highlight(
    background: str | None = None, ink: str | None = None, line: str | None = None, **font: object
) -> DifferentialStyle:
    """The look of a conditional format."""
    return DifferentialStyle(
        fill=fill(background) if background else None,
        font=Font(color=f"FF{ink}", **font) if ink else None,  # type: ignore[arg-type]
        border=box(line) if line else None,
    )


PLAIN = Style()
CENTRED = Style(align="center")
TITLE = Style(size=20, bold=True, color=NAVY)
HEADING = Style(size=14, bold=True, color=NAVY)
HINT = Style(size=10, color=GREY, wrap=True)
HEADER = Style(size=12, bold=True, color=WHITE, fill=NAVY, align="center")
LEFT_HEADER = replace(HEADER, align="left")
CHECK = Style(size=10, color=GREY, wrap=True)
# The text format keeps a name such as 007 or 1/2 from turning into a number or a date.
TYPED_TEXT = Style(color=TYPED_INK, fill=TYPED_FILL, box=TYPED_LINE, number="@", shrink=True)
TYPED_NUMBER = replace(TYPED_TEXT, align="center", number="General")


def alarm() -> DifferentialStyle:
    return highlight(ALARM_FILL, ALARM_INK, bold=True)
