"""The look that both games' workbooks share."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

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
    indent: int = 1


class Highlight(NamedTuple):
    """The look of a conditional format."""

    fill: str | None = None
    color: str | None = None
    box: str | None = None
    bold: bool = False
    italic: bool = False
    strike: bool = False
    number: str | None = None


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

ALARM = Highlight(ALARM_FILL, ALARM_INK, bold=True)
LONG_ALARM = Highlight(ALARM_FILL, ALARM_INK)  # for a sentence that would shrink in bold
NOTICE = Highlight(GOLD, INK)
DARK = Highlight(NAVY, WHITE, bold=True)
