"""Measures the speed side by side, as ratios to a baseline and to a floor. docs/speed.md has the figures.

The package is compiled first, as an install does. Every case runs once a round on a fresh copy of a game with 22
countries and two players, and a figure is the median of the rounds after one to warm up. Enter to answer is timed in a
pseudo-terminal, with the writer at rest and during a write. A click is timed in Chromium until the payout is painted.

Run it on Linux or macOS, with the `test` extra and Chromium installed: python -m benchmarks.speed
"""

import compileall
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import cycle, islice, product
from pathlib import Path
from statistics import median
from typing import NamedTuple

import pexpect

os.environ["BISTAND_LANG"] = "en"
ROUNDS, PIPED, PROMPTED = 7, 40, 3
PROGRAM = [sys.executable, "-m", "bistand_sheet"]
BASELINE = [sys.executable, "-c", "import openpyxl; openpyxl.load_workbook('behovsindeks.xlsx').save('copy.xlsx')"]
FLOOR = [sys.executable, "-c", "import openpyxl"]
PLAY = [*PROGRAM, "play", "Somalia", "ernaering", "Trine"]
COUNTRIES = ("Angola", "Brasil", "Haiti", "India", "Mali", "Nepal", "Somalia", "Sudan")
CATEGORIES = ("ernaering", "helse", "infrastruktur", "utdanning")


class Run(NamedTuple):
    seconds: float
    first_line: float  # seconds until it came
    megabytes: float


def plays(number: int) -> list[str]:
    cards = cycle(product(COUNTRIES, CATEGORIES))
    return [f"{country} {category} Trine" for country, category in islice(cards, number)]


def measure(command: list[str], folder: Path, lines: list[str] | None = None) -> Run:
    with tempfile.TemporaryFile() as feed:
        feed.write("\n".join(lines or []).encode())
        feed.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdin=feed, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        process.stdout.readline()
        first_line = time.perf_counter() - start
        process.stdout.read()
        complaints = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    # A refused play would be quick, and prove nothing.
    assert status == 0 and (not complaints or command[: len(PROGRAM)] != PROGRAM), complaints
    return Run(seconds, first_line, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def make_game(folder: Path, entries: int) -> Path:
    """The default 22 countries, with needs and a box large enough for every play to be legal."""
    folder.mkdir()
    new = "new --seed 1 --player Trine --player Alf --rule certificates=9999 --rule cards_per_category=999"
    needs = [f"adjust {country} {category} 90" for country, category in product(COUNTRIES, CATEGORIES)]
    measure([*PROGRAM, "table"], folder, [new, *needs, *plays(entries - len(needs))])
    return folder


def answers(folder: Path) -> tuple[list[float], list[float]]:
    """Seconds from Enter to the answer in a pseudo-terminal: with the writer at rest, and while it writes."""
    workbook = folder / "behovsindeks.xlsx"
    table = pexpect.spawn(PROGRAM[0], [*PROGRAM[1:], "table"], cwd=folder, env=os.environ | {"TERM": "xterm"})
    table.delaybeforesend = None

    def expect(text: str) -> None:
        while table.expect_exact([text, "\x1b[6n"]):
            table.send("\x1b[20;1R")  # a terminal says where its cursor is

    def answer(line: str, pause: float) -> float:
        expect("certificates left")
        table.send(line)
        time.sleep(pause)
        start = time.perf_counter()
        table.send("\r")
        expect("Trine gets")
        return time.perf_counter() - start

    at_rest, writing = [], []
    for line in plays(PROMPTED):
        at_rest.append(answer(line, pause=1.5))
        written = workbook.stat().st_mtime_ns
        seconds = answer(line, pause=0.2)  # the writer starts 0.1 s after a command
        if workbook.stat().st_mtime_ns == written:
            writing.append(seconds)
    table.send("quit\r")
    table.expect(pexpect.EOF)
    return at_rest, writing


def main(scratch: Path) -> None:
    compileall.compile_dir(Path(__file__).parent.parent / "bistand_sheet", quiet=1)  # as an install does
    small, usual, large = (make_game(scratch / str(entries), entries) for entries in (100, 200, 1990))

    def copy(game: Path) -> Path:
        return Path(shutil.copytree(game, Path(tempfile.mkdtemp(dir=scratch), "game")))

    runs = {
        "baseline": (BASELINE, small, None),
        "floor": (FLOOR, small, None),
        "play": (PLAY, small, None),
        "usual": (PLAY, usual, None),
        "large": (PLAY, large, None),
        "pipe": ([*PROGRAM, "table"], small, plays(PIPED)),
    }
    if soffice := shutil.which("soffice"):
        profile = f"-env:UserInstallation={(scratch / 'profile').as_uri()}"
        convert = [soffice, profile, "--headless", "--convert-to", "xlsx", "--outdir", "out", "behovsindeks.xlsx"]
        runs["office"] = (convert, small, None)
    results, prompted = defaultdict(list), []
    for _ in range(ROUNDS + 1):  # in turn, so that the machine's moods fall on all alike
        for name, (command, game, lines) in runs.items():
            results[name].append(measure(command, copy(game), lines))
        prompted.append(answers(copy(small)))
    # The first round only warms the caches.
    seconds = {name: median(run.seconds for run in found[1:]) for name, found in results.items()}
    memory = {name: median(run.megabytes for run in found[1:]) for name, found in results.items()}
    first_line = median(run.first_line for run in results["play"][1:])
    # Only now, as a child's peak memory is never less than that of the process that started it.
    from benchmarks.board_clicks import click_to_payout

    click = {game: median(click_to_payout(copy(game))) for game in (small, usual, large)}
    on_the_map = median(click_to_payout(copy(small), on_the_map=True))
    at_rest, writing = ([each for run in prompted[1:] for each in run[kind]] for kind in (0, 1))

    base, floor = seconds["baseline"], seconds["floor"]
    size = (small / "behovsindeks.xlsx").stat().st_size // 1024
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(
        f"Baseline: {base:.2f} s and {memory['baseline']:.0f} MB, for a workbook of {size} kB. Floor: {floor:.2f} s\n"
    )
    rows = [
        ("one-shot `play`, first line, to the floor", first_line / floor, 1.5),
        ("one-shot `play`, whole process, to the floor", seconds["play"] / floor, 2.0),
        ("one-shot `play`, whole process", seconds["play"] / base, 1.3),
        ("`table`, Enter to answer", median(at_rest) / base, 0.05),
        (f"the same during a write ({len(writing)} of {len(at_rest)} tries were)", median(writing) / base, 0.05),
        (f"`table` fed {PIPED} plays, for each play", seconds["pipe"] / PIPED / base, 0.15),
        ("the board, click to payout", click[small] / base, 0.035),
        ("a card on the map, to one on the index", on_the_map / click[small], 1.5),
        ("peak memory of `play`", memory["play"] / memory["baseline"], 1.5),
        ("`play` at 1 990 entries, to one at 200", seconds["large"] / seconds["usual"], 4),
        ("a click at 1 990 entries, to one at 200", click[large] / click[usual], 3),
        ("peak memory of `play` at 1 990 entries, to that at 200", memory["large"] / memory["usual"], 2),
    ]
    print("| on a game of 100 entries | ratio | target |\n|---|---|---|")
    for what, ratio, target in rows:
        print(f"| {what} | {ratio:.3f} | {target}{'' if ratio <= target else ' MISSED'} |")
    if soffice:
        print(f"| LibreOffice's headless open and save | {seconds['office'] / base:.3f} | |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
