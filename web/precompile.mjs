// Compiles every .py under a folder to a .pyc in its place, with the Python that will run it.
// From source, the page takes three times as long to start. Usage: node precompile.mjs FOLDER

import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/build", process.argv[2]);
pyodide.runPython(`
import py_compile
from pathlib import Path

for source in list(Path("/build").rglob("*.py")):
    py_compile.compile(
        source,
        cfile=source.with_suffix(".pyc"),
        dfile=source.relative_to("/build"),
        doraise=True,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    source.unlink()
`);
