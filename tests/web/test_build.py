import base64
import json
import re
import subprocess
import sys

import pytest

from tests.conftest import ROOT
from web import build
from web.build import ONE_FILE, WEB


def test_all_that_is_fetched_is_pinned_by_hash_and_names_no_host():
    lock = (WEB / "package-lock.json").read_text("utf-8")
    packages = [facts for name, facts in json.loads(lock)["packages"].items() if name]
    assert packages and all(facts["integrity"].startswith("sha512-") for facts in packages)
    assert "://" not in lock
    wheels = [line for line in (WEB / "requirements.txt").read_text("utf-8").splitlines() if line[0] != "#"]
    assert wheels and all(re.fullmatch(r"\w+==[\d.]+ --hash=sha256:\w{64}", line) for line in wheels)


def test_without_node_the_build_says_what_to_install(folder, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(build.BuildFailed, match=r"npm was not found\. Install Node\.js"):
        build.fetch(folder)


def test_a_file_in_the_place_of_the_folder_gets_no_traceback(folder):
    (folder / "out").touch()
    command = [sys.executable, "-m", "web.build", "--out", folder / "out"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)


@pytest.mark.slow
def test_the_one_file_is_within_its_limit_and_holds_what_the_site_fetches(built):
    assert (built / ONE_FILE).stat().st_size <= 30_000_000
    inside = re.findall(r'type="application/gzip"[^>]*>([^<]*)', (built / ONE_FILE).read_text("utf-8"))
    beside = re.findall(r'data-file="(.*?)"', (built / "index.html").read_text("utf-8"))
    assert beside and [base64.b64decode(text) for text in inside] == [(built / file).read_bytes() for file in beside]


@pytest.mark.slow
def test_the_licence_of_each_library_is_carried(built):
    text = (built / "licences.txt").read_text("utf-8")
    titles = " ".join(re.findall(r"^={80}\n(.*)\n={80}$", text, re.M) + re.findall(r"^--- (.*) ---$", text, re.M))
    wheels = re.findall(r"^(\w+)==", (WEB / "requirements.txt").read_text("utf-8"), re.M)
    wanted = ["bistand-sheet", "Pyodide", "Typst", "Libertinus", "idiomorph", *wheels]
    wanted += ["hayagriva", "hypher", "error-stack-parser", "stackframe"]
    assert [name for name in wanted if name not in titles] == []
