"""The real program in a pseudo-terminal."""

import os
import sys
import time

import pexpect

# The program, on a system that refuses to replace the workbook while Excel's lock file is there.
LIKE_WINDOWS = """
import os
from bistand_sheet.cli import main
real = os.replace
def replace(source, target):
    if os.path.exists("~$" + os.path.basename(target)):
        raise PermissionError(13, "Access is denied")
    real(source, target)
os.replace = replace
main()
"""


class Terminal:
    def __init__(self, *words, size=(50, 160)):
        environment = os.environ | {"TERM": "xterm", "COLUMNS": str(size[1]), "LINES": str(size[0])}
        command = ["-c", LIKE_WINDOWS, *words]
        self.child = pexpect.spawn(
            sys.executable,
            command,
            encoding="utf-8",
            codec_errors="replace",
            timeout=60,
            dimensions=size,
            env=environment,
        )
        self.child.delaybeforesend = None

    def sees(self, *texts):
        for text in texts:
            while self.child.expect_exact([text, "\x1b[6n"]):
                self.child.send("\x1b[10;1R")  # a terminal says where its cursor is

    def types(self, line, *then):
        self.child.send(f"{line}\r")
        self.sees(*then)

    def presses_ctrl_c(self):
        time.sleep(0.5)  # input() misses one that comes between its question and its read
        self.child.sendintr()

    def ends(self):
        self.child.expect(pexpect.EOF)
        self.child.close()
        return self.child.exitstatus
