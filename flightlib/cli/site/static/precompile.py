"""Run by Pyodide while the site is built. It turns source.zip into compiled.zip."""

import importlib.util
import py_compile
import zipfile
from pathlib import Path


def bytecode(path: str, source: bytes) -> bytes:
    # Most of these two is docstrings, which level 2 leaves out.
    level = 2 if path.startswith(("plotly/graph_objs/", "narwhals/")) else 0
    Path("module.py").write_bytes(source)
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile("module.py", "module.pyc", path, True, level, unchecked)
    return Path("module.pyc").read_bytes()


with zipfile.ZipFile("source.zip") as sources, zipfile.ZipFile("compiled.zip", "w") as compiled:
    for path in sources.namelist():
        data = sources.read(path)
        if not path.endswith(".py"):
            compiled.writestr(path, data)
        elif path.startswith("flightlib/"):
            # Students read this source, so it stays beside its bytecode.
            compiled.writestr(path, data)
            compiled.writestr(importlib.util.cache_from_source(path), bytecode(path, data))
        else:
            compiled.writestr(f"{path}c", bytecode(path, data))
