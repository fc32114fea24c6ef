"""The office program that has the workbook open.

Its lock file outlives a crash, so that only decides what is said and tried, never what is allowed.
"""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock

from bistand_sheet.storage.contents import derived_id
from bistand_sheet.text.messages import Command, Message, tr

TIME_LIMIT_SECONDS = 15
CATCH_UP_SECONDS = 2  # between tries, as each starts a process
SCRIPT = Path(__file__).with_name("uno_script.py")
FAILED, NOT_LISTENING, BUSY = 1, 3, 4  # the script's exit statuses
# These come before the PATH: Homebrew's `soffice` is a wrapper, with no Python beside it.
USUAL_PLACES = (
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
)


class Office:
    def __init__(self, path: Path, folder: Path, notify: Callable[[str], None]) -> None:
        self.path = path
        self.hinted = folder / f"{path.name}.hinted"
        self.notify = notify
        self._saving = Lock()  # the table's prompt and its writer may both ask
        self._reloading = False
        self._next_try: float | None = None  # while a window is behind because it was busy

    def in_excel(self) -> bool:
        with suppress(OSError):
            return self.path.with_name(f"~${self.path.name}").exists()
        return False

    def holder(self) -> str | None:
        """The program whose lock file is there. LibreOffice may leave one like Excel's beside its own."""
        if self._window():
            return "LibreOffice"
        return "Excel" if self.in_excel() else None

    def save(self) -> None:
        """Have a LibreOffice window save its unsaved edits, so that they are read."""
        if not self._reloading and (window := self._window()):  # a window that is reloading has none
            with self._saving:
                self._ask("save", window)

    def reload(self) -> None:
        """Have a LibreOffice window show what was just written, or else tell the user how, once."""
        name = self.path.name
        if window := self._window():
            status = self._bring_along("reload", window)
            if status == BUSY:
                cause = tr("LibreOffice is in use, so its window was left as it is.")
                self.notify(Message(cause, tr("It catches up later.")))
            elif status:
                hint = tr("If LibreOffice shows the old {file}, choose File → Reload there.", file=name)
                self._hint(Message(hint), window)
        elif self.in_excel():
            with suppress(OSError):
                since = self.path.with_name(f"~${name}").stat().st_mtime
                cause = tr("Excel shows the old {file} until you open it again.", file=name)
                cure = tr("{watch} is a live index.", watch=Command("show", "--watch"))
                self._hint(Message(cause, cure), str(since))

    def catch_up(self) -> None:
        """Reload a window that was busy at the last write, if it is free now.

        One with unsaved edits is saved instead, and the write that puts the game right then reloads it.
        """
        if self._next_try is not None and time.monotonic() >= self._next_try:
            self._next_try = None
            if window := self._window():
                with self._saving:
                    self._bring_along("catch-up", window)

    def _bring_along(self, verb: str, window: str) -> int:
        self._reloading = verb == "reload"
        try:
            status = self._ask(verb, window)
        finally:
            self._reloading = False
        self._next_try = time.monotonic() + CATCH_UP_SECONDS if status == BUSY else None
        return status

    def _window(self) -> str:
        """LibreOffice's lock file: name, user, host, time and profile, with commas between."""
        try:
            return self.path.with_name(f".~lock.{self.path.name}#").read_text("utf-8", "replace") or "?"
        except OSError:
            return ""

    def _hint(self, hint: str, window: str) -> None:
        # A save changes the time in the lock file, though the window is the same.
        window = derived_id(re.sub(r" \d+:\d+,", ",", window))
        with suppress(OSError):
            if not self.hinted.exists() or self.hinted.read_text() != window:
                self.notify(hint)
                self.hinted.write_text(window)

    def _ask(self, verb: str, window: str) -> int:
        soffice = next(filter(os.path.exists, USUAL_PLACES), None) or shutil.which("soffice")
        profile = re.search(r",(file:[^,;]+);", window)
        if not (soffice and profile and (python := _python_with_uno(Path(soffice)))):
            return FAILED
        pipe = f"bistand-sheet-{derived_id(profile[1])}"
        script = [python, "-I", str(SCRIPT), pipe, verb, str(self.path)]
        try:
            status = _run(script)
            if status == NOT_LISTENING and _is_running(profile[1]):
                # A second soffice hands its arguments to the first, and exits.
                accept = f"--accept=pipe,name={pipe};urp;"
                _run([soffice, f"-env:UserInstallation={profile[1]}", accept, "--nodefault", "--nologo"])
                status = _run([*script, "wait"])
        except (OSError, subprocess.SubprocessError):
            return FAILED
        return status


def _run(command: list[str]) -> int:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True) as process:
        try:
            return process.wait(TIME_LIMIT_SECONDS)
        except BaseException:
            if sys.platform != "win32":
                os.killpg(process.pid, 9)  # soffice is a script with children
            process.kill()
            raise


def _python_with_uno(soffice: Path) -> str | None:
    """LibreOffice's own Python, or else the system's, which Linux distributions give `uno`."""
    program = soffice.resolve().parent
    places = (program / "python.exe", program / "python", program / "../Resources/python", "/usr/bin/python3")
    return next((str(place) for place in places if Path(place).is_file()), None)


def _is_running(profile: str) -> bool:
    """Whether a LibreOffice runs here with that profile. If none does, `soffice` would start one."""
    from urllib.request import url2pathname

    if not Path(url2pathname(profile.removeprefix("file://")), ".lock").exists():
        return False
    listing = ["tasklist"] if sys.platform == "win32" else ["ps", "-A", "-o", "stat=,comm="]
    processes = subprocess.run(listing, capture_output=True, timeout=TIME_LIMIT_SECONDS).stdout
    return any(b"soffice" in line and not line.startswith(b"Z") for line in processes.splitlines())
