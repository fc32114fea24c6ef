"""A real LibreOffice window under Xvfb, and a way to work in it as its user."""

import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from tests.conftest import need

UNO_PYTHON = "/usr/bin/python3"
PRELUDE = """
import sys, time, uno
local = uno.getComponentContext()
resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
for attempt in range(900):
    try:
        context = resolver.resolve("uno:pipe,name=%s;urp;StarOffice.ComponentContext" % sys.argv[1])
        desktop = context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
        document = desktop.Components.createEnumeration().nextElement()
        controller = document.CurrentController
        controller.ActiveSheet
        break
    except Exception:
        if attempt == 899:
            raise
        time.sleep(0.1)
def sheet(name): return document.Sheets.getByName(name)
def cells(name, where): return sheet(name).getCellRangeByName(where)
def option(name, value): return uno.createUnoStruct("com.sun.star.beans.PropertyValue", Name=name, Value=value)
"""
ENDING = "\nimport os; sys.stdout.flush(); os._exit(0)"  # pyuno sometimes crashes while Python shuts down
NO_DIALOGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Setup/Product"><prop oor:name="ooSetupLastVersion"><value>99.9</value></prop></item>
<item oor:path="/org.openoffice.Office.Calc/Input"><prop oor:name="ReplaceCellsWarning"><value>false</value></prop>
</item>
<item oor:path="/org.openoffice.Office.Calc/Layout/Line"><prop oor:name="PageBreak"><value>false</value></prop></item>
{}</oor:items>"""
BOKMAAL = """<item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale"><value>nb-NO</value></prop>
<prop oor:name="ooLocale"><value>nb</value></prop></item>
<item oor:path="/org.openoffice.Office.Linguistic/General"><prop oor:name="UILocale"><value>nb</value></prop></item>
<item oor:path="/org.openoffice.Office.Linguistic/SpellChecking">
<prop oor:name="IsSpellAuto"><value>false</value></prop></item>"""


class Window:
    def __init__(self, display, pipe):
        self.display, self.pipe = display, pipe

    def do(self, code):
        """Run UNO code, with the names of the prelude, and return what it prints."""
        done = subprocess.run(
            [UNO_PYTHON, "-c", PRELUDE + code + ENDING, self.pipe], capture_output=True, text=True, timeout=120
        )
        assert done.returncode == 0, (done.returncode, done.stderr)
        return done.stdout.strip()

    def fill_screen(self):
        self.do("controller.Frame.ContainerWindow.setPosSize(0, 0, 1366, 768, 15)")
        self._xdotool("mousemove", "1000", "10")  # with no window manager, the keys go where the pointer is

    def press(self, keys):
        """Press real keys, and return how many. Letters stand for themselves, and others are named, as `<Tab>`."""
        names = [name or letter for name, letter in re.findall(r"<([\w+]+)>|(.)", keys)]
        self._xdotool("key", "--delay", "80", *names)
        return len(names)

    def _xdotool(self, *words):
        command = [need(shutil.which("xdotool"), "xdotool"), *words]
        subprocess.run(command, env=os.environ | {"DISPLAY": self.display}, check=True, timeout=120)

    def reads(self, sheet, cell, wanted, seconds=30):
        """Whether the cell comes to show this text."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            try:
                if self.do(f"print(cells({sheet!r}, {cell!r}).String)") == wanted:
                    return True
            except AssertionError:
                continue  # asked in the middle of a reload
        return False


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, start_new_session=True, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def window(path, screen="1366x768", bokmaal=False):
    need(shutil.which("soffice") and shutil.which("Xvfb"), "LibreOffice and Xvfb")
    need(Path(UNO_PYTHON).exists() and not subprocess.run([UNO_PYTHON, "-c", "import uno"]).returncode, "python3-uno")
    profile, pipe = Path(path).absolute().parent / "profile", f"test-{uuid4().hex}"
    (profile / "user").mkdir(parents=True, exist_ok=True)
    (profile / "user" / "registrymodifications.xcu").write_text(NO_DIALOGS.format(BOKMAAL if bokmaal else ""), "utf-8")
    # Without -noreset the server restarts when a client leaves, and LibreOffice may knock just then.
    xvfb = ["Xvfb", "-noreset", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{screen}x24"]
    with _running(xvfb, stdout=subprocess.PIPE, text=True) as server:
        display = f":{server.stdout.readline().strip()}"
        options = [f"-env:UserInstallation={profile.as_uri()}", f"--accept=pipe,name={pipe};urp;"]
        with _running(["soffice", *options, "--norestore", "--nologo", path], env=os.environ | {"DISPLAY": display}):
            opened = Window(display, pipe)
            opened.do("print(document.URL)")
            yield opened
