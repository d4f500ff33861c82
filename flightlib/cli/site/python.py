"""Python for the browser: Pyodide, the libraries and flightlib, trimmed, compiled and compressed.

The page undoes the compression itself, so a first visit is small from a server that compresses nothing.
"""

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

from ...classroom import notebooks
from . import archives, jupyter, libraries
from .archives import Files
from .downloads import PYODIDE, Downloads, call

STATIC = Path(__file__).with_name("static")
_PACKAGE = Path(__file__).parents[2]


@dataclass(frozen=True)
class Runtime:
    files: Files
    addresses: dict[str, str]
    """The path on the site of each part, by the name that static/python.js knows it by."""


def runtime(downloads: Downloads, teachers_files: Files) -> Runtime:
    """All that the page needs to start Python, with the teacher's files for the folder that it works in."""
    pyodide = downloads.pyodide()
    wheels = downloads.wheels("the Python libraries (20 MB)", libraries.REQUIREMENTS)
    standard, spare_standard = libraries.divided(archives.read_zip(pyodide["python_stdlib.zip"]))
    needed, spare = libraries.divided(wheels)
    compiler = _Compiler(downloads, pyodide)
    parts = {
        "interpreter.bin": archives.compressed(pyodide["pyodide.asm.wasm"]),
        "standard.bin": compiler.pack("the standard library", standard),
        "libraries.bin": compiler.pack("the libraries", needed | jupyter.kernel(downloads)),
        "given.bin": archives.compressed(archives.to_zip(teachers_files)),
        # Some servers do not know .mjs for a script, and a browser then refuses it.
        "loader.js": pyodide["pyodide.mjs"],
        "module.js": pyodide["pyodide.asm.mjs"],
        "plotly.js": wheels["plotly/package_data/plotly.min.js"],
        "lock.json": json.dumps(json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}).encode(),
    }
    spares, index = _spares(spare_standard | spare)
    parts["flightlib.bin"] = compiler.pack("flightlib", _own_package() | {"site_spares.json": index})
    paths = {part: f"python/{_stamped(part, data)}" for part, data in parts.items()}
    files = {paths[part]: data for part, data in parts.items()} | archives.moved_into("python", spares)
    return Runtime(files, {part.partition(".")[0]: path for part, path in paths.items()})


def _stamped(name: str, data: bytes) -> str:
    """A name that changes with the content, so that a browser's cache is never stale."""
    return name.replace(".", f"-{archives.fingerprint({name: data})}.")


def _spares(files: Files) -> tuple[Files, bytes]:
    """An archive for each package's spare files, and an index of the archive that holds each module."""
    packages: dict[str, Files] = {}
    for path, data in files.items():
        packages.setdefault(libraries.module_name(path).partition(".")[0], {})[path] = data
    packed: Files = {}
    index: dict[str, str] = {}
    for package, members in packages.items():
        data = archives.compressed(archives.to_zip(members))
        name = f"spare/{_stamped(f'{package}.bin', data)}"
        packed[name] = data
        index |= {libraries.module_name(path): name for path in members if path.endswith((".py", ".so"))}
    return packed, json.dumps(index, sort_keys=True).encode()


def _own_package() -> Files:
    """From wherever it is installed. A checkout keeps the notebooks beside it, and a wheel inside it."""
    files = archives.without(archives.read_folder(_PACKAGE), ["cli/*", "notebooks/*", ".*", "*/.*"])
    files |= {f"notebooks/{path.name}": path.read_bytes() for path in notebooks.originals()}
    helpers = {name: (STATIC / name).read_bytes() for name in ("site_imports.py", "site_kernel.py")}
    return archives.moved_into("flightlib", files) | helpers


@dataclass(frozen=True)
class _Compiler:
    """Only Pyodide's own version of Python can write its bytecode, so it is run here in Node.js."""

    downloads: Downloads
    pyodide: Files

    def pack(self, what: str, files: Files) -> bytes:
        scripts = {name: (STATIC / name).read_bytes() for name in ("precompile.mjs", "precompile.py")}

        def make(folder: Path) -> None:
            with tempfile.TemporaryDirectory() as scratch:
                for name, data in (self.pyodide | scripts | {"source.zip": archives.to_zip(files)}).items():
                    Path(scratch, name).write_bytes(data)
                advice = f"Node.js could not compile {what}. It must be version 18 or newer."
                call([self.downloads.node, "precompile.mjs"], Path(scratch), advice)
                compiled = archives.read_zip(Path(scratch, "compiled.zip").read_bytes())
            (folder / "packed").write_bytes(archives.compressed(archives.to_zip(compiled)))

        recipe = PYODIDE, archives.fingerprint(files | scripts)
        folder = self.downloads.kept("compiled", recipe, f"Compiling {what}, so that it starts quickly", make)
        return (folder / "packed").read_bytes()
