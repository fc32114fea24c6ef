"""From a game as it stands to the bytes of its next version. This is the slow part of a write, and needs no lock."""

from bistand_sheet.storage.contents import new_id
from bistand_sheet.storage.format import Replayed, Rewritten, model_of
from bistand_sheet.storage.place import Place
from bistand_sheet.storage.reading import Reading


def render(place: Place, reading: Reading, known: Replayed | None = None) -> tuple[Rewritten, Replayed]:
    """The new version, and its model. `known` is the reading's model, if it is at hand."""
    changes = reading.version.changes + [change.id for change in reading.waiting]
    contents = reading.contents
    model = model_of(place.format, contents, known).carried_to(contents.laid_out(salt=new_id()))
    new = place.format.rewrite(reading.version, model, reading.game or new_id(), changes, place.name)
    return new, model
