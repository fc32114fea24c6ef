"""Making a decided change last: one record in the journal."""

from contextlib import suppress
from typing import Any

from bistand_sheet.limits import MAX_ENTRIES
from bistand_sheet.storage import keeping, writing
from bistand_sheet.storage.contents import new_id
from bistand_sheet.storage.journal import Change
from bistand_sheet.storage.place import Place
from bistand_sheet.storage.planning import Draft
from bistand_sheet.storage.reading import Reading, adoption
from bistand_sheet.text.errors import FileTrouble
from bistand_sheet.text.messages import tr


def record(place: Place, draft: Draft[Any], notify: writing.Notify) -> Reading:
    """Returns the game with the change, which is the last that waits. The caller holds the lock."""
    reading = draft.reading
    if len(draft.model.lines) > MAX_ENTRIES:
        cause = tr("The log is at its limit of {limit} entries.", limit=MAX_ENTRIES)
        raise FileTrouble(cause, tr("Delete undone rows in Logg."))
    game = reading.game or new_id()
    change = Change(new_id(), draft.other_game or game, draft.summary(), draft.ops, game if draft.other_game else "")
    with suppress(OSError):  # the change may wait for long, and means nothing without the file that it was made to
        for notice in keeping.back_up_found(place, reading):
            notify(notice)
    keeping.keep_earlier_game(place, reading)
    if change.replaces:
        keeping.keep_game(place, reading)
    for plan in draft.plans:
        if plan.copy:
            writing.write_copy(place, reading, plan.copy)
    place.journal.add(change, adoption(place, reading, game))
    return reading._replace(
        game=change.game,
        waiting=[*reading.waiting, change],
        contents=draft.contents,
        file_game=reading.file_game or game,
    )
