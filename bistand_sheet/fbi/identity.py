"""Knowing a game again in a file that has no id, such as a copy of the template. It goes by the agents."""

from bistand_sheet.fbi.model import Model
from bistand_sheet.storage.contents import Contents
from bistand_sheet.storage.format import EarlierGame
from bistand_sheet.workbook.identity import looks_new


def fingerprint(contents: Contents) -> list[str]:
    return sorted(name.lower() for name in Model(contents).slots)


def continues(contents: Contents, earlier: EarlierGame) -> bool:
    if earlier.is_unwritten and not earlier.last_fingerprint:
        return True  # it was begun on a blank file, and no write has yet been able to give that an id
    agents = set(fingerprint(contents))
    has_the_agents = any(then and agents.issuperset(then) for then in earlier.fingerprints)
    return has_the_agents and not looks_new(earlier, Model(earlier.contents).ladder.final)
