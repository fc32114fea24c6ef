"""The cause and the cure of an `OSError`.

Python gives Windows' errors a coarse `errno` (CPython's PC/errmap.h). EACCES may be a failing disk, and EINVAL is any
error that it does not list: a name with `?` in it, but also a OneDrive file that is only in the cloud.
"""

import errno

from bistand_sheet.text.messages import joined, tr

_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_INVALID_NAME = 123  # on Windows
# The Windows errors that their errno says the truth about: not found, access denied, held by another, disk full.
_TRUE_TO_ERRNO = (2, 3, 5, 32, 33, 112)


def _kind(error: OSError) -> int | None:
    """Its errno, where that can be trusted."""
    windows = getattr(error, "winerror", None)
    if windows == _INVALID_NAME:
        return errno.ENAMETOOLONG
    if windows in (None, *_TRUE_TO_ERRNO) or error.errno == errno.EINVAL:
        return error.errno
    return None


def reason(error: OSError) -> str:
    """A sentence of our own for the common errors, as the system's are in its language and not in the user's."""
    kind = _kind(error)
    if kind in _FULL:
        return tr("The disk is full.")
    if kind == errno.EROFS:
        return tr("It is read-only.")
    if kind in (errno.EACCES, errno.EPERM):
        return tr("Permission is denied.")
    if kind in (errno.ENOENT, errno.ENOTDIR):
        return tr("There is no such file or folder.")
    if kind == errno.EISDIR:
        return tr("It is a folder.")
    if kind == errno.ENAMETOOLONG:
        return tr("The name cannot be used for a file.")
    words = tr("The system says: {error}.", error=str(error.strerror or error).rstrip("."))
    if kind == errno.EINVAL:
        return joined([words, tr("If it is in OneDrive or the like, it may be only in the cloud.")])
    return words


def cure(error: OSError) -> str:
    kind = _kind(error)
    if kind in _FULL:
        return tr("Free some space.")
    if kind in (errno.EACCES, errno.EPERM, errno.EROFS):
        return tr("Close programs that hold it, or use a folder that you may write in.")
    if kind == errno.EINVAL:
        return tr("Check the name, and that the file is on this computer.")
    if kind in (errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG):
        return tr("Check the name and the folder.")
    return tr("Mend that, and try again.")


def unexpected(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return tr("The computer is out of memory.")
    return tr("There was an unexpected error: {error}.", error=repr(error))
