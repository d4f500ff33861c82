"""Run by Pyodide while the site is built. Each step reads the files in given.zip, and writes made.zip."""

import importlib.util
import json
import os
import py_compile
import sys
import zipfile
from importlib.machinery import PathFinder
from pathlib import Path

# A student may ask for help on these. The rest are compiled at level 2, which leaves out their docstrings.
DOCUMENTED = ("IPython/core/magic", "collections", "flightlib", "fractions", "numpy", "random", "statistics")


def bytecode(path: str, source: bytes) -> bytes:
    level = 0 if path.startswith(DOCUMENTED) else 2
    Path("module.py").write_bytes(source)
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile("module.py", "module.pyc", path, True, level, unchecked)
    return Path("module.pyc").read_bytes()


def compile_all(given: zipfile.ZipFile, made: zipfile.ZipFile) -> None:
    for path in given.namelist():
        data = given.read(path)
        if not path.endswith(".py"):
            made.writestr(path, data)
        elif path.startswith("flightlib/"):
            # Students read this source, so it stays beside its bytecode.
            made.writestr(path, data)
            made.writestr(importlib.util.cache_from_source(path), bytecode(path, data))
        else:
            made.writestr(f"{path}c", bytecode(path, data))


def rehearse(given: zipfile.ZipFile, made: zipfile.ZipFile) -> None:
    """Set out each lesson's board, start the kernel, and list the modules that this took."""
    given.extractall("/packages")
    sys.path.insert(0, "/packages")
    for path in Path("/packages/flightlib/notebooks").iterdir():
        cells = [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]
        exec("".join(cells[0]["source"]), {"__name__": "__main__"})
    importlib.import_module("site_kernel").start(PathFinder, None)
    sys.modules["pyodide_kernel"].ipython_shell.run_cell("board = None")
    made.writestr("modules", "\n".join(sys.modules))


with zipfile.ZipFile("given.zip") as given, zipfile.ZipFile("made.zip", "w") as made:
    step = rehearse if os.environ["STEP"] == "rehearse" else compile_all
    step(given, made)
