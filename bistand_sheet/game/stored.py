"""What either game has by being kept in a file."""

from pathlib import Path

from bistand_sheet.game.plans import Backup
from bistand_sheet.storage import restoring
from bistand_sheet.storage.store import Store


class StoredGame:
    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def path(self) -> Path:
        return self._store.path

    def backups(self) -> list[Backup]:
        """The earlier states that can be restored, newest first."""
        return [described(choice, number) for number, choice in enumerate(restoring.choices(self._store), 1)]


def described(choice: restoring.Choice, number: int) -> Backup:
    last = choice.entries[-1] if choice.entries else None
    return Backup(
        number=number,
        time=choice.time,
        entries=len(choice.entries),
        last_entry=last,
        kept=choice.kept,
        path=choice.path,
    )
