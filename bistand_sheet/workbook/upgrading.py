"""From format 1 to 2, which understands more of what is typed. The game must stay exactly as it was."""

from dataclasses import replace

from bistand_sheet.rules.replay import Replay
from bistand_sheet.storage.contents import FORMAT, Contents, Row
from bistand_sheet.text.messages import tr
from bistand_sheet.workbook.layout import LOG, SETUP
from bistand_sheet.workbook.model import Model
from bistand_sheet.workbook.setup import short_choices, understand


def upgrade(old: Contents) -> tuple[Contents, list[str]]:
    new = replace(old, rows=LOG.with_plain_marks(old), format=FORMAT)
    new, notices = SETUP.cleared(new, [*short_choices(new, understand(new)), *SETUP.norwegian_choices(new)])
    before, after = Model(old), Model(new)
    replay = Replay(before.setup)
    for was, line in zip(before.lines, after.lines, strict=True):
        if was.counts:
            replay.enter(was.entry)
        elif not was.undone and not replay.refusal(line.entry):
            new.rows[line.at] = Row(line.id, {**line.fields, "undone": "x"})
            notices.append(
                tr(
                    "Entry {nr} ({words}) has a short name, which did not count but would now. "
                    "It is marked in Angret, so the game is as it was.",
                    nr=was.nr,
                    words=was.words,
                )
            )
    return new, notices
