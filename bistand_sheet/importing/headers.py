"""What people write over the columns of an index, and beside its sums."""

import re
from collections.abc import Collection
from functools import lru_cache

from bistand_sheet.text.matching import spellings

COUNTRY, TOTAL = "country", "total"

# Norwegian, English, Swedish, Danish, German, French and Spanish, as `spellings` gives them.
_CATEGORIES = {
    "ernaering": "ernaering ernaring naering mat nutrition food naring ernahrung nutricion",
    "helse": "helse health halsa sundhed gesundheit sante salud",
    "infrastruktur": "infrastruktur infrastructure infraestructura",
    "utdanning": "utdanning utdannelse education utbildning uddannelse bildung educacion",
}
_OTHERS = {
    COUNTRY: "land|u land|uland|utviklingsland|landnavn|navn|country|countries|country name|developing country"
    "|developing countries|nation|name|pays|pais|entity|economy|location|territory|country territory|country region"
    "|country or area|country or territory|countries and areas|country area|land omrade|land eller omrade",
    TOTAL: "sum|summer|total|totalt|totals|subtotal|grand total|i alt|til sammen|snitt|gjennomsnitt|gj snitt"
    "|average|avg|mean",
}
_MAY_HEAD_ANYTHING = ("navn", "name", "entity", "location", "economy", "territory")
_TITLE = r"sep=.?|(tabell|table|ark|sheet) ?\d.*|notes?|.*(behovsindeks|bistandsspill).*"
_REMARK = re.compile(rf"{_TITLE}|(# |//|\*+ |```).*|.*:( .*)?", re.IGNORECASE)


def is_remark(text: str) -> bool:
    """A title, a comment or a source, such as `Tabell 1`, `# kladd` or `Kilde: FN`."""
    return bool(_REMARK.fullmatch(text[:100]))


def is_plain(header: str) -> bool:
    """Whether a header leaves no doubt: `Land` and `Helse` do, where `Navn`, `H` and `Helse i fjor` may not."""
    words = {_words(spelling) for spelling in _spellings(header)}
    if meaning(header) == COUNTRY:
        return words.isdisjoint(_MAY_HEAD_ANYTHING)
    return any(not words.isdisjoint(known.split()) for known in _CATEGORIES.values())


def _spellings(header: str) -> list[str]:
    """What stands in brackets is a remark, as in `Helse (2d6)`."""
    return sorted(spellings(re.sub(r"[(\[].*", "", header[:80])))


def _words(spelling: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", spelling))


@lru_cache(maxsize=4096)
def meaning(text: str) -> str | None:
    """A category's key, COUNTRY or TOTAL, if that is what the header says."""
    for whole in map(_words, _spellings(text)):
        for kind, known in _OTHERS.items():
            if whole in known.split("|"):
                return kind
        found = [key for key, known in _CATEGORIES.items() if _fits(whole.split(), known.split())]
        if len(found) == 1:
            return found[0]
    return None


def _fits(words: list[str], known: list[str]) -> bool:
    """`Helse`, `Behov helse`, `Infra.`, or the Norwegian initial."""
    if len(words) != 1:
        return len(words) <= 3 and any(word in known for word in words)
    return words[0] == known[0][0] or (len(words[0]) >= 3 and any(each.startswith(words[0]) for each in known))


def weight(cells: Collection[str]) -> tuple[int, int]:
    """How many of our columns a row names in words, and how many with initials, which may be footnotes, too."""
    named = {meaning(text) for text in cells} - {None, TOTAL}
    in_words = named & {meaning(text) for text in cells if len(text) > 1}
    is_header = len(named) > 1 or COUNTRY in named  # one category alone is more likely a title
    return (len(in_words), len(named)) if is_header else (0, 0)
