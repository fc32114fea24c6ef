import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from tests.board.conftest import browser  # noqa: F401
from tests.conftest import ROOT, need
from tests.web.visitor import WINDOW, served
from web.build import ONE_FILE


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The folder with both forms. It is built once for all of xdist's workers, unless BISTAND_WEB names one."""
    if named := os.environ.get("BISTAND_WEB"):
        return ROOT / named
    need(shutil.which("npm"), "Node.js")
    base = tmp_path_factory.getbasetemp()
    out = Path(base.parent if "PYTEST_XDIST_WORKER" in os.environ else base, "web")
    with FileLock(f"{out}.lock"):
        if not (out / ONE_FILE).exists():
            subprocess.run([sys.executable, "-m", "web.build", "--out", out], cwd=ROOT, check=True)
    return out


@pytest.fixture
def one_file(built, folder):
    """The address of the file, alone in a folder, as it is after a download."""
    (folder / "Mine nedlastinger").mkdir()
    return Path(shutil.copy(built / ONE_FILE, folder / "Mine nedlastinger")).as_uri()


@pytest.fixture(scope="session")
def site(built):
    """The address of index.html, on a sub-path."""
    with served(built.parent) as host:
        yield f"{host}/{built.name}/"


@pytest.fixture
def context(browser):  # noqa: F811
    """A browser that has stored nothing. No script may fail in it."""
    errors = []
    with browser.new_context(**WINDOW) as fresh:
        fresh.on("weberror", lambda error: errors.append(error.error))
        yield fresh
    assert errors == []
