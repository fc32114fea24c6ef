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


@lru_cache(maxsize=4096)
def meaning(text: str) -> str | None:
    """A category's key, COUNTRY or TOTAL, if that is what the header says."""
    # What stands in brackets is a remark, as in `Helse (2d6)`.
    for spelling in sorted(spellings(re.sub(r"[(\[].*", "", text[:80]))):
        words = re.findall(r"[^\W_]+", spelling)
        whole = " ".join(words)
        for kind, known in _OTHERS.items():
            if whole in known.split("|"):
                return kind
        found = [key for key, known in _CATEGORIES.items() if _fits(words, known.split())]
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
