"""A game's folder, which lives in memory, and what the browser must store so that it outlives the tab."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class StoredFile(NamedTuple):
    name: str  # its path in the folder
    data: bytes | None  # None once it has been removed
    modified: float  # in milliseconds since 1970


class Folder:
    def __init__(self, path: Path, stored: Iterable[StoredFile]) -> None:
        self.path = path
        path.mkdir(parents=True, exist_ok=True)
        for name, data, modified in stored:
            file = path / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data or b"")
            os.utime(file, (modified / 1000, modified / 1000))  # the list of backups shows it
        self._known = self._files()

    def changes(self) -> list[StoredFile]:
        """The files that have been written or removed since the last call."""
        before, now = self._known, self._files()
        self._known = now
        removed = [StoredFile(name, None, 0) for name in before.keys() - now.keys()]
        written = [name for name in now if now[name] != before.get(name)]
        return removed + [StoredFile(name, (self.path / name).read_bytes(), now[name][0]) for name in written]

    def _files(self) -> dict[str, tuple[float, int, int]]:
        """By name: the time of each, and what else differs if it is changed twice in a millisecond."""
        found = {}
        for folder, _, names in os.walk(self.path):
            for file in (Path(folder, name) for name in names if not name.endswith(".lock")):
                facts = file.stat()
                found[file.relative_to(self.path).as_posix()] = (facts.st_mtime * 1000, facts.st_size, facts.st_ino)
        return found
