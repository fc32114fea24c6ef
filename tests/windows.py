"""A file that is held as Windows programs hold one, and a Windows console to type in. It loads only on Windows.

A process has one console, so the test's own is left alone: this file, run as a program, sits in a new and hidden one.
"""

import ctypes
import json
import msvcrt
import os
import signal
import struct
import subprocess
import sys
import time
from ctypes.wintypes import _COORD, DWORD, HANDLE, LPCWSTR, LPVOID, SMALL_RECT

READ, WRITE, DELETE = 0x8000_0000, 0x4000_0000, 0x1_0000
SHARE_NOTHING, SHARE_READ = 0, 1
OPEN_EXISTING = 3
KEY_EVENT = 1
ENTER = 0x0D
PATIENCE_SECONDS = 90
COLUMNS, ROWS, KEPT_ROWS = 120, 30, 3000

kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
kernel32.CreateFileW.argtypes = (LPCWSTR, DWORD, DWORD, LPVOID, DWORD, DWORD, HANDLE)
kernel32.CreateFileW.restype = HANDLE


def succeed(result):
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())


def held(path, access=READ | WRITE, sharing=SHARE_READ):
    """The open file. By default it is held as Excel and LibreOffice hold a workbook."""
    handle = kernel32.CreateFileW(str(path), access, sharing, None, OPEN_EXISTING, 0, None)
    succeed(handle != HANDLE(-1).value)
    return os.fdopen(msvcrt.open_osfhandle(handle, 0), "r+b" if access & WRITE else "rb")


def desktop_language():
    """Such as `nb-NO`."""
    by_name, count, size, names = 8, DWORD(), DWORD(500), ctypes.create_unicode_buffer(500)
    succeed(kernel32.GetUserPreferredUILanguages(by_name, ctypes.byref(count), names, ctypes.byref(size)))
    return names.value


class Console:
    """A program in a console with the given code page. Leaving the block ends it."""

    def __init__(self, *command, code_page=850):
        self._seat = subprocess.Popen(
            [sys.executable, __file__, str(code_page), *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            creationflags=subprocess.CREATE_NO_WINDOW,
        )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._seat.communicate(timeout=PATIENCE_SECONDS)

    def _ask(self, *request):
        print(json.dumps(request), file=self._seat.stdin, flush=True)
        answer = self._seat.stdout.readline()
        assert answer.startswith("["), answer + self._seat.stdout.read()
        return json.loads(answer)[0]

    @property
    def screen(self):
        return self._ask("screen")

    def sees(self, *texts):
        """Wait until all of them are on the screen at once, however its lines are broken."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            ended, screen = self._ask("status") is not None, self.screen
            if all(text in " ".join(screen.split()) for text in texts):
                return
            assert not ended and time.monotonic() < deadline, screen
            time.sleep(0.5)

    def types(self, line, *then):
        self._ask("press", f"{line}\r")
        self.sees(*then)

    def ctrl_c(self):
        self._ask("ctrl_c")

    def ends(self):
        return self._ask("wait")


class Seat:
    """What a `Console` has done for it, from inside the console."""

    def __init__(self, code_page, command):
        succeed(kernel32.SetConsoleCP(code_page))
        succeed(kernel32.SetConsoleOutputCP(code_page))
        succeed(kernel32.SetConsoleCtrlHandler(None, False))  # a test runner may have passed on that Ctrl-C is ignored
        signal.signal(signal.SIGINT, lambda *_: None)  # it is meant for the program
        self.keyboard, display = os.open("CONIN$", os.O_RDWR), os.open("CONOUT$", os.O_RDWR)
        handle = HANDLE(msvcrt.get_osfhandle(display))
        succeed(kernel32.SetConsoleScreenBufferSize(handle, _COORD(COLUMNS, KEPT_ROWS)))
        succeed(kernel32.SetConsoleWindowInfo(handle, True, ctypes.byref(SMALL_RECT(0, 0, COLUMNS - 1, ROWS - 1))))
        sizeless = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES", "TERM")}
        self.program = subprocess.Popen(command, stdin=self.keyboard, stdout=display, stderr=display, env=sizeless)

    def screen(self):
        # Opened anew, as a program may have switched to another screen.
        with os.fdopen(os.open("CONOUT$", os.O_RDWR), "wb") as display:
            handle, facts = HANDLE(msvcrt.get_osfhandle(display.fileno())), ctypes.create_string_buffer(22)
            succeed(kernel32.GetConsoleScreenBufferInfo(handle, facts))
            width, *_, last_visible_row = struct.unpack_from("9h", facts)
            size = width * (last_visible_row + 1)
            cells = ctypes.create_unicode_buffer(size)
            succeed(kernel32.ReadConsoleOutputCharacterW(handle, cells, size, 0, ctypes.byref(DWORD())))
        rows = (cells[at : at + width].rstrip() for at in range(0, size, width))
        return "\n".join(filter(None, rows))

    def press(self, keys):
        handle = HANDLE(msvcrt.get_osfhandle(self.keyboard))
        for key in keys:
            for down in (True, False):
                input_record = struct.pack("HiHHHHI", KEY_EVENT, down, 1, ENTER if key == "\r" else 0, 0, ord(key), 0)
                succeed(kernel32.WriteConsoleInputW(handle, input_record, 1, ctypes.byref(DWORD())))

    def ctrl_c(self):
        succeed(kernel32.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0))

    def status(self):
        return self.program.poll()

    def wait(self):
        return self.program.wait(PATIENCE_SECONDS)


if __name__ == "__main__":
    seat = Seat(int(sys.argv[1]), sys.argv[2:])
    try:
        for request in sys.stdin:
            verb, *arguments = json.loads(request)
            print(json.dumps([getattr(seat, verb)(*arguments)]), flush=True)
    finally:
        seat.program.kill()
