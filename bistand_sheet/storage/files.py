"""Reading and replacing whole files, so that nobody ever sees half of one."""

import errno
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bistand_sheet.errors import FileTrouble
from bistand_sheet.limits import MAX_FILE_MB
from bistand_sheet.storage.contents import new_id

LOCK_WAIT_SECONDS = 60
LEFTOVER_SECONDS = 3600


def read_whole(path: Path) -> bytes | None:
    """The file's bytes, or None if there is no such file."""
    try:
        size = path.stat().st_size
    except (FileNotFoundError, NotADirectoryError):
        return None
    if not path.is_file():
        raise FileTrouble(f"{path} is not a file. Name the workbook itself, such as behovsindeks.xlsx.")
    if size > MAX_FILE_MB * 2**20:
        raise FileTrouble(
            f"{path.name} is over the limit of {MAX_FILE_MB} MB. Remove large pictures or sheets from it."
        )
    return path.read_bytes()


@contextmanager
def staged(data: bytes, folder: Path, like: Path | None = None) -> Iterator[Path]:
    """A temporary file with the data safely on disk, ready to be moved into place."""
    temporary = folder / f".bistand-{new_id()}.tmp"
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if like:
            with suppress(OSError):
                shutil.copymode(like, temporary)
        yield temporary
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_whole(path: Path, data: bytes) -> None:
    with staged(data, path.parent, like=path) as temporary:
        temporary.replace(path)


def remove_leftovers(folder: Path) -> None:
    """Remove the temporary files of processes that were killed."""
    for leftover in folder.glob(".bistand-*.tmp"):
        with suppress(OSError):
            if time.time() - leftover.stat().st_mtime > LEFTOVER_SECONDS:
                leftover.unlink()


def sync_folder(folder: Path) -> None:
    """Make a new name in the folder last through a power cut, where the system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Shut out other processes and threads. The system lets go of the lock if its holder is killed."""
    from filelock import FileLock, Timeout  # slow to import, and commands that only read never lock

    path.parent.mkdir(exist_ok=True)
    lock = FileLock(path)
    try:
        lock.acquire(timeout=LOCK_WAIT_SECONDS)
    except Timeout:
        raise FileTrouble("Another bistand-sheet is busy with this game. Close it, and try again.") from None
    try:
        yield
    finally:
        lock.release()


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


@contextmanager
def trouble(attempt: str) -> Iterator[None]:
    """Turn the system's refusal of an attempt, such as `read FILE`, into a message with a cure."""
    try:
        yield
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        cure = "Free some space" if full else "Close programs that hold it, or use a folder that you may write in"
        raise FileTrouble(f"Cannot {attempt}: {reason(error)}. Nothing was changed. {cure}.") from error
