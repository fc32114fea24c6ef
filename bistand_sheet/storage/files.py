"""Reading and replacing whole files, so that nobody ever sees half of one."""

import errno
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from bistand_sheet.limits import MAX_FILE_MB
from bistand_sheet.storage.contents import new_id
from bistand_sheet.text import system_errors
from bistand_sheet.text.errors import FileTrouble
from bistand_sheet.text.messages import joined, tr

LOCK_WAIT_SECONDS = 60
LEFTOVER_SECONDS = 3600
_NO_LOCKS = (errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP)


def read_whole(path: Path) -> bytes | None:
    """The file's bytes, or None if there is no such file."""
    try:
        size = path.stat().st_size
    except (FileNotFoundError, NotADirectoryError):
        return None
    if not path.is_file():
        cure = tr("Name the workbook itself, such as behovsindeks.xlsx.")
        raise FileTrouble(tr("{file} is not a file.", file=path), cure)
    if size > MAX_FILE_MB * 2**20:
        cause = tr("{file} is over the limit of {limit} MB.", file=path.name, limit=MAX_FILE_MB)
        raise FileTrouble(cause, tr("Remove large pictures or sheets from it."))
    return _read_shared(path)


if sys.platform == "win32":

    def _read_shared(path: Path) -> bytes:
        """Python's `open` does not share the right to delete, so it fails where another program has taken that."""
        import ctypes
        import msvcrt
        from ctypes.wintypes import DWORD, HANDLE, LPCWSTR, LPVOID

        generic_read, share_everything, open_existing = 0x8000_0000, 0b111, 3
        create_file = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
        create_file.argtypes, create_file.restype = (LPCWSTR, DWORD, DWORD, LPVOID, DWORD, DWORD, HANDLE), HANDLE
        handle = create_file(str(path), generic_read, share_everything, None, open_existing, 0, None)
        if handle == HANDLE(-1).value:
            raise ctypes.WinError(ctypes.get_last_error())
        with os.fdopen(msvcrt.open_osfhandle(handle, os.O_RDONLY), "rb") as file:
            return file.read()

else:
    _read_shared = Path.read_bytes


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
    lock = FileLock(path, fallback_to_soft=False)  # a soft lock takes a lock file that is left over for a holder
    try:
        lock.acquire(timeout=LOCK_WAIT_SECONDS)
    except Timeout:
        cause = tr("Another bistand-sheet is busy with this game.")
        raise FileTrouble(cause, tr("Close it, and try again.")) from None
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise
        cause = tr("The disk cannot lock files, as on some network drives.")
        raise FileTrouble(cause, tr("Move the workbook to a folder on this computer.")) from error
    try:
        yield
    finally:
        lock.release()


@contextmanager
def trouble(failure: str) -> Iterator[None]:
    """Turn the system's refusal into an error that begins with the sentence `failure`, and has a cure."""
    try:
        yield
    except OSError as error:
        why = system_errors.explained(error)
        raise FileTrouble(joined([failure, why.cause, tr("Nothing was changed.")]), *why.cures) from error


def reading(path: Path) -> AbstractContextManager[None]:
    return trouble(tr("Cannot read {file}.", file=path))


def writing(path: Path) -> AbstractContextManager[None]:
    return trouble(tr("Cannot write {file}.", file=path))
