"""The cause and the cure of an `OSError`.

Python gives Windows' errors a coarse `errno` (CPython's PC/errmap.h). EACCES may be a failing disk, and EINVAL is any
error that it does not list: a name with `?` in it, but also a OneDrive file that is only in the cloud.
"""

import errno

from bistand_sheet.text.messages import Message, joined, tr

_INVALID_NAME = 123  # on Windows
# The Windows errors that their errno says the truth about: not found, access denied, held by another, disk full.
_TRUE_TO_ERRNO = (2, 3, 5, 32, 33, 112)
_LET_GO = tr("Close programs that hold it, or use a folder that you may write in.")
_CHECK = tr("Check the name and the folder.")
# Sentences of our own for the common errors, as the system's are in its language and not in the user's.
_COMMON = {
    (errno.ENOSPC, errno.EDQUOT, errno.EFBIG): (tr("The disk is full."), tr("Free some space.")),
    (errno.EROFS,): (tr("It is read-only."), _LET_GO),
    (errno.EACCES, errno.EPERM): (tr("Permission is denied."), _LET_GO),
    (errno.ENOENT, errno.ENOTDIR): (tr("There is no such file or folder."), _CHECK),
    (errno.EISDIR,): (tr("It is a folder."), _CHECK),
    (errno.ENAMETOOLONG,): (tr("The name cannot be used for a file."), _CHECK),
}


def explained(error: OSError) -> Message:
    windows = getattr(error, "winerror", None)
    number = errno.ENAMETOOLONG if windows == _INVALID_NAME else error.errno
    for numbers, sentences in _COMMON.items():
        if number in numbers and windows in (None, _INVALID_NAME, *_TRUE_TO_ERRNO):
            return Message(*sentences)
    words = tr("The system says: {error}.", error=str(error.strerror or error).rstrip("."))
    if number == errno.EINVAL:
        cloud = tr("If it is in OneDrive or the like, it may be only in the cloud.")
        return Message(joined([words, cloud]), tr("Check the name, and that the file is on this computer."))
    return Message(words, tr("Mend that, and try again."))


def unexpected(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return tr("The computer is out of memory.")
    return tr("There was an unexpected error: {error}.", error=repr(error))
