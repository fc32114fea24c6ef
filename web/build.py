"""Builds both forms of the page without install. Run it from the top: python -m web.build --out DIR"""

import argparse
import base64
import gzip
import hashlib
import io
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from bistand_sheet.text.messages import LANGUAGES, Voice, tr, translated
from web import licences

WEB = Path(__file__).parent
PACKAGE = WEB.parent / "bistand_sheet"
ONE_FILE = "bistandsspillet.html"
PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
FONTS = ("400Regular", "400Regular_Italic", "700Bold", "700Bold_Italic")
# Of the standard library, to keep the first download small.
UNUSED_MODULES = (
    "_pydatetime", "_pyio", "_pyrepl", "bdb", "doctest", "ftplib", "imaplib", "mailbox", "multiprocessing", "optparse",
    "pdb", "pickletools", "poplib", "pydoc", "smtplib", "sqlite3", "unittest", "wsgiref", "xmlrpc",
)  # fmt: skip


class BuildFailed(Exception):
    pass


def run(program: str, *words: str | Path, folder: Path) -> None:
    found = shutil.which(program)
    if found is None:
        raise BuildFailed(f"{program} was not found. Install Node.js 18 or later, with npm, and try again.")
    done = subprocess.run([found, *words], cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise BuildFailed(f"{program} {' '.join(map(str, words))} failed:\n{done.stdout}{done.stderr}")


def fetch(scratch: Path) -> None:
    """Into `node_modules` and `python/library`. Each download must match the hash that is pinned for it."""
    for name in ("package.json", "package-lock.json", "precompile.mjs"):
        shutil.copy(WEB / name, scratch)
    run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", folder=scratch)
    wheels = ["--only-binary=:all:", "--platform=manylinux_2_28_x86_64", "--python-version=3.14", "--no-deps"]
    pinned = ["--require-hashes", f"--requirement={WEB / 'requirements.txt'}"]
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-compile",
        "--target=python/library",
        *wheels,
        *pinned,
        folder=scratch,
    )


def zipped(folder: Path, pattern: str) -> bytes:
    """Not deflated: gzip does better on the whole, and Python then has nothing to inflate when it imports."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path in sorted(folder.rglob(pattern)):
            if path.is_file():
                archive.writestr(zipfile.ZipInfo(path.relative_to(folder).as_posix()), path.read_bytes())
    return data.getvalue()


def copy_own(own: Path) -> None:
    shutil.copytree(PACKAGE, own / PACKAGE.name, ignore=shutil.ignore_patterns("__pycache__", "cli"))
    shutil.copytree(WEB / "host", own / "web/host", ignore=shutil.ignore_patterns("__pycache__"))


def python_parts(scratch: Path) -> dict[str, bytes]:
    """Libraries are imported from their zip. Our own files are unpacked, as they read templates by path."""
    pyodide, library, own = scratch / "node_modules/pyodide", scratch / "python/library", scratch / "python/own"
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as stdlib:
        used = [name for name in stdlib.namelist() if name.split("/")[0].removesuffix(".py") not in UNUSED_MODULES]
        stdlib.extractall(library, used)
    copy_own(own)
    run("node", "precompile.mjs", scratch / "python", folder=scratch)
    parts = {name: (pyodide / name).read_bytes() for name in PYODIDE}
    return parts | {"python_stdlib.zip": zipped(library, "*.pyc"), "own.zip": zipped(own, "*")}


def typst_parts(scratch: Path) -> dict[str, bytes]:
    compiler = scratch / "node_modules/@myriaddreamin/typst-ts-web-compiler/pkg"
    fonts = scratch / "node_modules/@expo-google-fonts/libertinus-serif"
    return {
        "typst.mjs": (compiler / "typst_ts_web_compiler.mjs").read_bytes(),
        "typst.wasm": (compiler / "typst_ts_web_compiler_bg.wasm").read_bytes(),
        **{f"{style}.ttf": (fonts / style / f"LibertinusSerif_{style}.ttf").read_bytes() for style in FONTS},
    }


def in_both_languages(sentence: str) -> Markup:
    """The page speaks before Python has started, so it holds both, and its style shows one."""
    spans = [
        Markup('<span lang="{}">{}</span>').format(code, Voice(code)(translated(sentence))) for code in ("nb", "en")
    ]
    return Markup("").join(spans)


def write_forms(bundles: dict[str, dict[str, bytes]], out: Path) -> None:
    """Both forms are one page with a list of gzipped parts. A part is either in the page or in a file beside it."""
    (out / "parts").mkdir(parents=True, exist_ok=True)
    parts = []
    for bundle, files in bundles.items():
        for name, data in files.items():
            packed = gzip.compress(data, mtime=0)
            # Named by content, so that no cache mixes two releases. Not .gz, which some hosts have the browser unpack.
            file = f"parts/{hashlib.sha256(packed).hexdigest()[:16]}.bin"
            (out / file).write_bytes(packed)
            text = base64.b64encode(packed).decode()
            parts.append({"bundle": bundle, "name": name, "size": len(packed), "file": file, "base64": text})
    templates = Environment(loader=FileSystemLoader(WEB / "page"), autoescape=True, trim_blocks=True)
    page = templates.get_template("page.html", globals={"one_file": ONE_FILE})
    for name in ("index.html", ONE_FILE):
        html = page.render(parts=parts, is_one_file=name == ONE_FILE, tr=in_both_languages, languages=LANGUAGES)
        (out / name).write_bytes(html.encode())


def build(out: Path) -> None:
    if Voice("nb")(tr("Save the workbook")) == "Save the workbook":
        raise BuildFailed("The Norwegian catalogue is missing or old. Run python -m translations.make, and try again.")
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        fetch(scratch)
        notices = licences.gathered(scratch).encode()
        bundles = {
            "python": python_parts(scratch),
            "typst": typst_parts(scratch),
            "licences": {"licences.txt": notices},
        }
    write_forms(bundles, out)
    (out / "licences.txt").write_bytes(notices)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m web.build", description="Build the page without install.")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder for both forms")
    out = parser.parse_args().out
    try:
        build(out)
    except (BuildFailed, OSError) as error:
        sys.exit(str(error))
    print(f"{out / ONE_FILE} has everything in it ({(out / ONE_FILE).stat().st_size / 1e6:.1f} MB).")
    print(f"{out / 'index.html'} is for a web host, with the folder {out / 'parts'}.")


if __name__ == "__main__":
    main()
