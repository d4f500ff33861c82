"""What the site is built from. Each part is fetched or made once, and then kept in the user's cache."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from . import archives
from .archives import Files

CACHE_VARIABLE = "FLIGHTLIB_CACHE"
PYODIDE = "314.0.8"
PYTHON = "3.14"
# MarkupSafe has no wheel for the browser, but the plain Python inside its Linux wheel does the same job.
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
_OFFLINE = "The first build needs the internet. Check your connection, then run this again."
_LINES_SHOWN = 8


class Downloads:
    """The cache. A part is entered only once it is whole, so an interrupted build spoils nothing."""

    def __init__(self) -> None:
        self.folder = _cache_folder() / "site"
        self.node = _program("node")
        self._npm = _program("npm")

    def kept(self, name: str, recipe: object, title: str, make: Callable[[Path], None]) -> Path:
        """The folder that `make` fills. It is made afresh, under this `title`, when the `recipe` is new."""
        target = self.folder / f"{name}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:12]}"
        if target.is_dir():
            return target
        print(title, flush=True)
        began = time.monotonic()
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.folder, ignore_cleanup_errors=True) as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            make(draft)
            # Another build may have got there first.
            if not target.is_dir():
                draft.rename(target)
        print(f"  done in {time.monotonic() - began:.0f} s", flush=True)
        return target

    def pyodide(self) -> Files:
        """The files of Pyodide, which is Python compiled for browsers."""

        def fetch(folder: Path) -> None:
            command = [self._npm, "pack", f"pyodide@{PYODIDE}", "--fetch-retries=0", "--loglevel=error"]
            call(command, folder, f"npm could not fetch Pyodide. {_OFFLINE}")

        folder = self.kept("pyodide", PYODIDE, "Fetching Python for the browser (7 MB)", fetch)
        return archives.inside(archives.read_tar(next(folder.glob("*.tgz")).read_bytes()), "package/")

    def wheels(self, what: str, requirements: Sequence[str]) -> Files:
        """All the files in these wheels. `what` names them to the user."""

        def fetch(folder: Path) -> None:
            command = [python, "-m", "pip", "download", "--disable-pip-version-check", "--no-input"]
            command += ["--no-deps", "--only-binary=:all:", f"--python-version={PYTHON}", "--retries=1"]
            command += [f"--platform={platform}" for platform in _PLATFORMS]
            call([*command, *requirements], folder, f"pip could not fetch {what}. {_OFFLINE}")

        python = self._python()
        files: Files = {}
        for wheel in sorted(self.kept("wheels", requirements, f"Fetching {what}", fetch).glob("*.whl")):
            files |= archives.read_zip(wheel.read_bytes())
        return files

    def _python(self) -> str:
        """That of a private environment, as the user's own may have no pip."""

        def make(folder: Path) -> None:
            advice = "Python could not make an environment. On Debian or Ubuntu, install python3-venv."
            call([sys.executable, "-m", "venv", str(folder)], folder, advice)

        home = self.kept("tools", (sys.base_prefix, sys.version), "Making a private environment", make)
        return str(home / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def call(command: Sequence[str], folder: Path, advice: str) -> None:
    """Run a program in a folder, showing each package that it fetches. If it fails, give the advice."""
    lines = []
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as process:
        for line in process.stdout or ():
            lines.append(f"  {line.rstrip()[:200]}")
            if line.startswith("Collecting "):
                print(f"  {re.split('[ <=>]', line.strip())[1]}", flush=True)
    if process.returncode:
        raise ValueError("\n".join([advice, "It said:", *lines[-_LINES_SHOWN:]]))


def _program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise ValueError(
            f"building the site needs Node.js and its npm, and {name} was not found. "
            "Install Node.js 18 or newer, open a new terminal, and run this again. Students do not need it."
        )
    return path


def _cache_folder() -> Path:
    if chosen := os.environ.get(CACHE_VARIABLE):
        return Path(chosen).expanduser().resolve()
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home(), "flightlib", "Cache")
    if sys.platform == "darwin":
        return Path.home() / "Library/Caches/flightlib"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "flightlib")
