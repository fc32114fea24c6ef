"""How a workbook's text holds what XML cannot: `_x000D_` is a carriage return, and `_x005F_` an underscore."""

import re

_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}[_\x00-\x1f\ufffe\uffff])")


def unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    units = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # an emoji takes two escapes


def escaped(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda letter: f"_x{ord(letter[0]):04X}_", text)
