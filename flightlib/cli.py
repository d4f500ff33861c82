"""The `flightlib` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from . import lessons

DEFAULT_FOLDER = "flightlib-lessons"


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="flightlib", description="Learn probability by playing board games."
    )
    parser.add_argument("--version", action="version", version=f"flightlib {version('flightlib')}")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        usage="flightlib lab [DIR] [JupyterLab options]",
        help="copy the lessons into a folder and open them in JupyterLab",
        description=f"Copy the lessons into DIR (default: {DEFAULT_FOLDER}) and open them in JupyterLab. "
        "A notebook that you have changed is never overwritten. Further arguments go to JupyterLab.",
    )
    # JupyterLab's options are unknown here, so DIR is taken by hand: in `--port 9000`, 9000 is no folder.
    arguments = list(sys.argv[1:] if argv is None else argv)
    _, rest = parser.parse_known_args(arguments)
    folder = (
        Path(rest.pop(0) if rest and not rest[0].startswith("-") else DEFAULT_FOLDER).expanduser().resolve()
    )
    try:
        news = lessons.copy_into(folder)
    except OSError as error:
        cause = "it is a file" if folder.is_file() else f"{error.strerror} ({error.filename})"
        lab.exit(1, f"flightlib: cannot put the lessons in {folder}: {cause}.\n")
    print(*news, f"Opening the lessons in {folder}. Press Ctrl-C twice to stop.", sep="\n", flush=True)
    _launch(folder, rest)
    return 0


def _launch(folder: Path, options: list[str]) -> None:
    # This environment's kernel must win over a user-wide one of the same name, which may lack flightlib.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    os.chdir(folder)

    from jupyterlab.labapp import LabApp

    ours = {
        "--LabApp.default_url": f"/lab/tree/{lessons.originals()[0].name}",
        "--LabApp.app_settings_dir": Path(__file__).with_name("lab_settings"),
        "--ServerApp.root_dir": folder,
    }
    given = {option.partition("=")[0].replace("--notebook-dir", "--ServerApp.root_dir") for option in options}
    LabApp.launch_instance([f"{key}={value}" for key, value in ours.items() if key not in given] + options)
