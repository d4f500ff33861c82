"""Set up flightlib in a private environment, then open the lessons or run the tests.

python run.py [DIR] [JupyterLab options]    open the lessons
python run.py test [pytest options]         run the tests
python run.py COMMAND ...                   run flightlib's play, export, grade, pool, sweep or site
"""

from __future__ import annotations

import hashlib
import os
import re
import signal
import subprocess
import sys
import time
from collections import deque
from pathlib import Path

ROOT = Path(__file__).resolve().parent
# Windows allows 259 characters in a path, and JupyterLab's deepest files add about 160 to the folder's.
LONGEST_ON_WINDOWS = 90


def home_for(root: Path, local_data: str | None) -> Path:
    """Where the environment goes. `local_data` is the user's folder for programs' data, on Windows only."""
    if local_data and len(str(root)) > LONGEST_ON_WINDOWS:
        return Path(local_data, "flightlib", hashlib.sha256(os.fsencode(root)).hexdigest()[:8])
    return root / ".venv"


HOME = home_for(ROOT, os.environ.get("LOCALAPPDATA") if os.name == "nt" else None)
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Each stamp is written only once its step has succeeded, so an interrupted step is noticed and done again.
READY = HOME / "flightlib-ready"
TESTS_READY = HOME / "flightlib-tests-ready"
INSTALLING = HOME / "flightlib-installing"
COMMANDS = ("lab", "play", "export", "grade", "pool", "sweep", "site")
# What a failure's output may say, and what to do about it. The first that fits is given.
CAUSES = {
    r"No space left|Errno 28|WinError 112|Disk quota": "The disk is full. Free about 1 GB",
    r"Long Path|WinError 206|name too long": "A path is too long. Move this folder higher up",
    r"WinError 32|used by another process": "A file is in use. Close any flightlib that is running",
    r"Permission denied|Access is denied|Read-only file": "Move this folder to a place where you may write",
    r"ensurepip is not": "Install the package python3-venv",
    r"CERTIFICATE_VERIFY_FAILED": "pip does not trust your network. Ask its administrator for help",
    r"NewConnectionError|ProxyError|timed out|Connection (broken|reset)": "Check your connection",
    r"No matching distribution|ResolutionImpossible|Failed (to build|building)|metadata-generation-failed": (
        "A package is not to be had for this Python. Install the version of Python before this one"
    ),
}
NO_NUMBA = r"No matching distribution found for (numba|llvmlite)|numba \S+ depends on llvmlite"


class StepFailed(Exception):
    """Holds the last lines of a command's output."""


def fingerprint() -> str:
    """Changes when the requirements do, or when the folder has been moved."""
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()


def is_current(stamp: Path) -> bool:
    return stamp.is_file() and stamp.read_text() == fingerprint()


def python_works() -> bool:
    try:
        return subprocess.run([str(PYTHON), "-c", "import pip"], capture_output=True).returncode == 0
    except OSError:
        return False


def step(title: str, command: list[str]) -> None:
    """Run a command, showing its progress."""
    print(title, flush=True)
    began = time.monotonic()
    live = sys.stdout.isatty()
    tail: deque[str] = deque(maxlen=25)
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace", cwd=ROOT
    ) as process:
        for line in process.stdout or ():
            tail.append(line)
            if line.startswith(("Collecting", "Installing collected")):
                news = f"fetching {line.split()[1]}" if line[0] == "C" else "unpacking, the slowest part"
                status = f"  {time.monotonic() - began:3.0f} s  {news}"[:70]
                print(status.ljust(70) if live else status, end="\r" if live else "\n", flush=True)
    if process.returncode:
        raise StepFailed("".join(tail))
    print(f"  done in {time.monotonic() - began:.0f} s".ljust(70 if live else 0), flush=True)


def advice(output: str) -> str:
    for pattern, remedy in CAUSES.items():
        if re.search(pattern, output):
            return f"{remedy}, then run this again."
    return "The lines above say why."


def prepare(tests: bool) -> None:
    sound = is_current(READY) and not INSTALLING.exists() and python_works()
    if sound and is_current(TESTS_READY if tests else READY):
        return
    if not sound:
        # pip takes a half-unpacked package for an installed one, so anything in doubt starts afresh.
        step(
            f"Making a private Python environment in {HOME}",
            [sys.executable, "-m", "venv", "--clear", str(HOME)],
        )
    install(tests)
    READY.write_text(fingerprint())
    if tests:
        TESTS_READY.write_text(fingerprint())


def install(tests: bool) -> None:
    # Compiling every module up front would double the wait. Python compiles those that are used.
    pip = [str(PYTHON), "-m", "pip", "install", "--no-compile", "--disable-pip-version-check", "--no-input"]
    # An older release that is ready-made is better than a newer one that needs a compiler.
    pip += ["--prefer-binary", "--only-binary=numba,llvmlite"]
    INSTALLING.touch()
    try:
        step(
            "Installing flightlib and JupyterLab (once; this needs the internet)",
            [*pip, "--editable", ".[test]" if tests else "."],
        )
    except StepFailed as failure:
        if not re.search(NO_NUMBA, str(failure)):
            raise
        step(
            "There is no numba for this computer. Installing without it, so large simulations will be slower",
            [*pip, *(wanted for wanted in requirements(tests) if not wanted.startswith("numba"))],
        )
        step("Installing flightlib", [*pip, "--no-deps", "--editable", "."])
    spell_path_in_ascii(HOME, ROOT)
    INSTALLING.unlink()


def requirements(tests: bool) -> list[str]:
    import tomllib  # only now, so that an old Python gets as far as being told that it is too old

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted: list[str] = project["dependencies"]
    return wanted + project["optional-dependencies"]["test"] if tests else wanted


def spell_path_in_ascii(home: Path, root: Path) -> None:
    """Before 3.12.4, Python on Windows misreads accents in the .pth file that leads it to flightlib."""
    if not str(root).isascii():
        for link in home.glob("**/site-packages/*flightlib*.pth"):
            link.write_text(f"import sys; sys.path.append({str(root)!a})\n", "ascii")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"flightlib needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    tests = arguments[:1] == ["test"]
    try:
        prepare(tests)
    except KeyboardInterrupt:
        sys.exit("\nSet-up was interrupted. Run the same command to start it again.")
    except StepFailed as failure:
        sys.exit(f"\n{failure}\nThat step failed. {advice(str(failure))}")
    if tests:
        return hand_over(["pytest", *arguments[1:]], ROOT)
    if arguments[:1] and arguments[0] in COMMANDS:
        return hand_over(["flightlib", *arguments], Path.cwd())
    if not arguments or arguments[0].startswith("-"):
        arguments = [str(ROOT / "flightlib-lessons"), *arguments]
    return hand_over(["flightlib", "lab", *arguments], Path.cwd())


def hand_over(module: list[str], folder: Path) -> int:
    """Run a module in the private environment, and leave Ctrl-C to it."""
    os.chdir(folder)
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", "")])
    # Python skips the install's .pth file if it is marked as hidden, which iCloud does to all in .venv.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the install left the compiling for first use
    command = [str(PYTHON), "-m", *module]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
