"""Reading a PDF back, with poppler."""

import html
import re
import shutil
import subprocess
import zlib
from pathlib import Path
from typing import NamedTuple

from tests.conftest import need

A4 = (595.3, 841.9)  # in points


class Word(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float


def _pdftotext(path, mode):
    program = need(shutil.which("pdftotext"), "poppler-utils")
    done = subprocess.run([program, "-enc", "UTF-8", mode, path, "-"], capture_output=True, check=True, timeout=120)
    return done.stdout.decode()


def pages(path):
    """Each page's text in the order it was set, with one plain space for any run of white space."""
    return [" ".join(page.split()) for page in _pdftotext(path, "-raw").split("\f")[:-1]]


def text(path):
    return " ".join(pages(path))


def fonts(path):
    program = need(shutil.which("pdffonts"), "poppler-utils")
    listed = subprocess.run([program, path], capture_output=True, check=True, text=True, timeout=120).stdout
    return [line.split()[0].rpartition("+")[2] for line in listed.splitlines()[2:]]


def words(path):
    """Each page's words, with their boxes in points from the top left corner."""
    word = r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>'
    return [
        [Word(html.unescape(letters), *map(float, box)) for *box, letters in re.findall(word, page)]
        for page in _pdftotext(path, "-bbox").split("<page ")[1:]
    ]


def misplaced(path, margin=22):
    """The words that stand outside the page's printable area or on top of another, each with its page number."""

    def collide(one, other):
        # A box is taller than its letters, so the lines of a paragraph overlap a little.
        lowest = min(one.bottom - one.top, other.bottom - other.top)
        across = min(one.right, other.right) - max(one.left, other.left)
        return across > 1 and min(one.bottom, other.bottom) - max(one.top, other.top) > lowest / 2

    sizes = re.findall(r'<page width="(.*?)" height="(.*?)"', _pdftotext(path, "-bbox"))
    return [
        (number, word.text)
        for number, (page, (width, height)) in enumerate(zip(words(path), sizes, strict=True), 1)
        for at, word in enumerate(page)
        if min(word.left, word.top, float(width) - word.right, float(height) - word.bottom) < margin
        or any(collide(word, other) for other in page[:at])
    ]


def type_sizes(path):
    """The sizes in points that a PDF from LibreOffice sets its fonts in. It scales the type, and not the page."""
    streams = re.findall(rb"/FlateDecode>>\s*stream\n(.*?)\nendstream", Path(path).read_bytes(), re.DOTALL)
    return {float(size) for stream in streams for size in re.findall(rb"/F\d+ ([\d.]+) Tf", zlib.decompress(stream))}
