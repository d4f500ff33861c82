"""The `flightlib` command. Each subcommand's module is loaded only when it is run."""

import argparse
import io
import pkgutil
import sys
from collections.abc import Sequence
from functools import partial

from .. import __version__
from ..core import catalogue

DEFAULT_FOLDER = "flightlib-lessons"
_RUNS = {
    "lab": "cli.serving:lab",
    "play": "cli.serving:play",
    "export": "classroom.teacher.export:run",
    "grade": "classroom.teacher.grading:run",
    "pool": "classroom.teacher.pool_command:run",
    "sweep": "sweeps.command:run",
    "site": "cli.site.command:run",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, or with those of the process, and give its exit status."""
    parser = make_parser()
    options, rest = parser.parse_known_args(argv)
    if rest and options.command not in ("lab", "play"):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    options.rest = rest
    for stream in sys.stdout, sys.stderr:
        # A student's name may be in a script that the terminal's encoding lacks.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        return int(pkgutil.resolve_name(f"flightlib.{_RUNS[options.command]}")(options))
    except (ValueError, OSError) as error:
        if isinstance(error, OSError) and error.filename:
            parser.exit(1, f"flightlib: {error.filename}: {error.strerror}.\n")
        parser.exit(1, f"flightlib: {error}\n")


def make_parser() -> argparse.ArgumentParser:
    """A new subcommand needs its arguments here, its function in `_RUNS`, and its name in run.py."""
    parser = argparse.ArgumentParser(
        prog="flightlib", description="Learn probability by playing board games."
    )
    parser.add_argument("--version", action="version", version=f"flightlib {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, summary: str, more: str, usage: str | None = None) -> argparse.ArgumentParser:
        about = f"{summary[0].upper()}{summary[1:]}. {more}"
        return commands.add_parser(name, help=summary, description=about, usage=usage, allow_abbrev=False)

    command(
        "lab",
        "copy the lessons into a folder and open them in JupyterLab",
        f"The default DIR is {DEFAULT_FOLDER}. A notebook that you have changed is never overwritten.",
        "flightlib lab [DIR] [JupyterLab options]",
    ).set_defaults(folder=DEFAULT_FOLDER)
    play = command(
        "play",
        "open a lesson as a page with no code showing",
        f"GAME is one of {', '.join(catalogue.games())}, or a topic such as counting_hands, yellows or "
        "loaded_die, or a notebook of your own such as birthdays.ipynb. Without it, a page lists them.",
        "flightlib play [GAME] [--folder DIR] [--questions FILE] [Voila options]",
    )
    saved = f"where answers are saved (default: {DEFAULT_FOLDER}, or beside a notebook of your own)"
    play.add_argument("--folder", metavar="DIR", help=saved)

    export = command(
        "export",
        "write each lesson as a web page, with worksheets, boards and solutions to print",
        "Everything opens offline.",
    )
    export.add_argument("folder", metavar="DIR")
    export.add_argument(
        "--paper",
        metavar="LESSON",
        nargs="*",
        help="write only the test paper and its mark scheme, on these lessons, such as plucky-pilots 5",
    )
    export.add_argument(
        "--notebook", metavar="FILE", nargs="+", help="run and write your own, and not the course"
    )
    export.add_argument(
        "--games",
        type=float,
        default=100,
        help="at each point of a sweep; the dice games play 300 times as many (default: 100)",
    )

    grade = command(
        "grade",
        "mark a folder or zip of answer files",
        "Each answer is marked afresh. Unreadable files are listed, and the rest are still marked.",
    )
    grade.add_argument("folder", metavar="FOLDER", help="a folder, or the zip from your course's web site")
    grade.add_argument(
        "--roster",
        metavar="FILE",
        help="a gradebook from Canvas, Moodle or Google Classroom, to copy with a score for each lesson",
    )
    grade.add_argument("--lesson", help="mark only this lesson, such as plucky-pilots")
    grade.add_argument("--column", metavar="HEADING", default="", help="the roster's column for the score")
    grade.add_argument("--out-of", metavar="N", default="", help="its maximum, if the roster gives none")
    grade.add_argument("-o", "--output", metavar="FILE", default="grades.csv", help="default: grades.csv")

    for subcommand in play, export, grade:
        subcommand.add_argument(
            "--questions",
            metavar="FILE",
            action="append",
            default=[],
            help="a TOML file with questions of your own; repeat it for more files",
        )

    pool = command(
        "pool",
        "pool a class's trials, or its counts by face",
        "Each file is CSV or xlsx with a name and either trials and successes, or columns headed 1 to 6.",
    )
    pool.add_argument("files", metavar="FILE", nargs="+")
    for column in "name", "trials", "successes":
        pool.add_argument(f"--{column}", metavar="HEADING", default="", help=f"the column with the {column}")
    for choice, meaning in ("keep", "count this row as a student's"), ("skip", "leave this row out"):
        pool.add_argument(f"--{choice}", metavar="FILE:ROW", action="append", default=[], help=meaning)

    sweep = command(
        "sweep",
        "simulate a game at every combination of some rule values",
        "Each row is saved as it finishes. After Ctrl-C, the same command fills in the rest.",
    )
    sweep.add_argument("game", metavar="GAME", help=", ".join(catalogue.games()))
    rules = partial(sweep.add_argument, nargs="+", action="extend", default=[])
    rules("--over", metavar="RULE=VALUES", required=True, help="such as planes=1,2 launch_from=4..6")
    rules("--set", metavar="RULE=VALUE", help="rules that stay fixed, such as captures=off")
    sweep.add_argument("--games", type=float, default=1000, help="at each point, such as 1e5 (default: 1000)")
    sweep.add_argument("--seed", type=int, help="default: that of the file, or a fresh one")
    sweep.add_argument(
        "--bots", metavar="NAMES", help="one for all seats, or one for each, with commas between"
    )
    sweep.add_argument("-o", "--output", metavar="FILE", default="sweep.csv", help="default: sweep.csv")
    sweep.add_argument("--workers", type=int, help="default: one for each core")
    sweep.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler that does the work")

    site = command(
        "site",
        "write the lessons as a web site that needs nothing installed",
        "The first build needs the internet and npm. Students need only a browser.",
    )
    site.add_argument("folder", metavar="DIR")
    site.add_argument(
        "--include",
        metavar="PATH",
        help="your own notebooks, question files and maps, or folders of them",
        nargs="+",
        action="extend",
        default=[],
    )
    site.add_argument("--serve", action="store_true", help="then preview it on 127.0.0.1")
    site.add_argument("--port", type=int, default=8000, help="for --serve (default: 8000)")
    return parser
