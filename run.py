"""Set up flightlib in a private environment, then open the lessons or run the tests.

python run.py [DIR] [JupyterLab options]    open the lessons
python run.py test [pytest options]         run the tests
python run.py COMMAND ...                   run flightlib's play, export, grade, pool or sweep
"""

from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
import time
from collections import deque
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Each stamp is written only once its step has succeeded, so an interrupted step is noticed and done again.
READY = HOME / "flightlib-ready"
TESTS_READY = HOME / "flightlib-tests-ready"
INSTALLING = HOME / "flightlib-installing"
COMMANDS = ("lab", "play", "export", "grade", "pool", "sweep")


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


def step(title: str, command: list[str], advice: str) -> None:
    """Run a command, showing its progress, and explain a failure."""
    print(title, flush=True)
    began, tail, live = time.monotonic(), deque([""], maxlen=25), sys.stdout.isatty()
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
        sys.exit(f"\n{''.join(tail)}\nThat step failed. {advice}")
    print(f"  done in {time.monotonic() - began:.0f} s".ljust(70 * live), flush=True)


def prepare(tests: bool) -> None:
    sound = is_current(READY) and not INSTALLING.exists() and python_works()
    if sound and is_current(TESTS_READY if tests else READY):
        return
    if not sound:
        # pip takes a half-unpacked package for an installed one, so anything in doubt starts afresh.
        step(
            "Making a private Python environment in .venv",
            [sys.executable, "-m", "venv", "--clear", str(HOME)],
            "On Debian or Ubuntu, install the package python3-venv, then run this again.",
        )
    install(".[test]" if tests else ".")
    for stamp in [READY, TESTS_READY] if tests else [READY]:
        stamp.write_text(fingerprint())


def install(requirement: str) -> None:
    # Compiling every module up front would double the wait. Python compiles those that are used.
    pip = [str(PYTHON), "-m", "pip", "install", "--no-compile", "--disable-pip-version-check", "--no-input"]
    INSTALLING.touch()
    step(
        "Installing flightlib and JupyterLab (once; this needs the internet)",
        [*pip, "--editable", requirement],
        "Check your connection and free disk space, then run this again.",
    )
    INSTALLING.unlink()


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
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the install left the compiling for first use
    command = [str(PYTHON), "-m", *module]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
