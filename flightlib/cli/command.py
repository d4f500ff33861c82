"""The `flightlib` command. Each subcommand's module is loaded only when it is run."""

import argparse
import importlib
import sys
from collections.abc import Sequence
from typing import Any

from .. import __version__
from ..core import catalogue

DEFAULT_FOLDER = "flightlib-lessons"


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    options, rest = parser.parse_known_args(argv)
    options.rest = rest
    if rest and options.command not in ("lab", "play"):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    for stream in sys.stdout, sys.stderr:
        # A student's name may be in a script that the terminal's encoding lacks.
        getattr(stream, "reconfigure", dict)(errors="replace")
    module, _, function = options.run.rpartition(".")
    try:
        return int(getattr(importlib.import_module(f"flightlib.{module}"), function)(options))
    except (ValueError, OSError) as error:
        cause = (
            f"{error.filename}: {error.strerror}." if isinstance(error, OSError) and error.filename else error
        )
        parser.exit(1, f"flightlib: {cause}\n")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="flightlib", description="Learn probability by playing board games."
    )
    parser.add_argument("--version", action="version", version=f"flightlib {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(
        name: str, run: str, summary: str, more: str, usage: str | None = None
    ) -> argparse.ArgumentParser:
        about = f"{summary[0].upper()}{summary[1:]}. {more}"
        added = commands.add_parser(name, help=summary, description=about, usage=usage, allow_abbrev=False)
        added.set_defaults(run=run)
        return added

    command(
        "lab",
        "cli.serving.lab",
        "copy the lessons into a folder and open them in JupyterLab",
        f"The default DIR is {DEFAULT_FOLDER}. A notebook that you have changed is never overwritten.",
        "flightlib lab [DIR] [JupyterLab options]",
    )
    play = command(
        "play",
        "cli.serving.play",
        "open a lesson as a page with no code showing",
        f"GAME is one of {', '.join(catalogue.games())}. Without it, a page lists the lessons.",
        "flightlib play [GAME] [--folder DIR] [Voila options]",
    )
    play.add_argument("--folder", metavar="DIR", default=DEFAULT_FOLDER, help="where answers are saved")

    export = command(
        "export",
        "classroom.teacher.export.run",
        "write each lesson as a web page, with worksheets, boards and solutions to print",
        "Everything opens offline.",
    )
    export.add_argument("folder", metavar="DIR")

    grade = command(
        "grade",
        "classroom.teacher.grading.run",
        "mark a folder of answer files",
        "Each answer is marked afresh. Unreadable files are listed, and the rest are still marked.",
    )
    grade.add_argument("folder", metavar="FOLDER")
    grade.add_argument("-o", "--output", metavar="FILE", default="grades.csv", help="default: grades.csv")

    pool = command(
        "pool",
        "classroom.pooling.run",
        "pool a class's trials, and print their 95 percent interval",
        "Each file is CSV or xlsx with the columns name, trials and successes.",
    )
    pool.add_argument("files", metavar="FILE", nargs="+")

    sweep = command(
        "sweep",
        "sweeps.command.run",
        "simulate a game at every combination of some rule values",
        "Each row is saved as it finishes. After Ctrl-C, the same command fills in the rest.",
    )
    sweep.add_argument("game", metavar="GAME", help=", ".join(catalogue.games()))
    several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    sweep.add_argument(
        "--over", metavar="RULE=VALUES", required=True, help="such as planes=1,2 launch_from=4..6", **several
    )
    sweep.add_argument(
        "--set", metavar="RULE=VALUE", help="rules that stay fixed, such as captures=off", **several
    )
    sweep.add_argument("--games", type=int, default=1000, help="at each point (default: 1000)")
    sweep.add_argument("--seed", type=int, help="default: that of the file, or a fresh one")
    sweep.add_argument(
        "--bots", metavar="NAMES", help="one for all seats, or one for each, with commas between"
    )
    sweep.add_argument("-o", "--output", metavar="FILE", default="sweep.csv", help="default: sweep.csv")
    sweep.add_argument("--workers", type=int, help="default: one for each core")
    sweep.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler that does the work")
    return parser
