"""Which language the terminal speaks."""

import locale
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import LANGUAGES, tr


def chosen(name: str) -> str:
    """The language that `--lang` names."""
    if _code(name) not in LANGUAGES:
        raise NotUnderstood(tr("There is no language '{text}'.", text=name), tr("Choose nb or en."))
    return LANGUAGES[_code(name)]


def by_default() -> str:
    """That of BISTAND_LANG, or else the system's. Of a list, such as `se_NO:nb_NO`, the first that we speak."""
    wanted = (os.environ.get("BISTAND_LANG") or _of_the_system()).split(":")
    return next((LANGUAGES[_code(name)] for name in wanted if _code(name) in LANGUAGES), "en")


def _of_the_system() -> str:
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    named = next(filter(None, settings), "")
    # Windows and macOS keep the language elsewhere, and their shells often set one of these for the encoding alone.
    if _code(named.lstrip(":")) in ("", "c", "posix") or (sys.platform == "darwin" and _code(named) == "en"):
        return _of_the_desktop()
    return named


def _of_the_desktop() -> str:
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError, LookupError):
            preferences = Path("~/Library/Preferences/.GlobalPreferences.plist").expanduser().read_bytes()
            return ":".join(plistlib.loads(preferences)["AppleLanguages"])
    return ""


def _code(name: str) -> str:
    """`nb` of `nb_NO.UTF-8`."""
    return re.split(r"[-_.:@]", name.strip().lower())[0]
