"""Every command, from the shell, at its usual size and at ten times that."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from openpyxl import Workbook

from tests.browser.lab import serving

from .timing import luck, milliseconds, report, wanted


def answers(folder, students):
    sample = json.loads(Path("tests/samples/answers-v1.json").read_bytes())
    for number in range(students):
        (folder / f"answers-{number}.json").write_text(json.dumps(sample | {"name": f"Student {number}"}))
    return ["grade", folder, "-o", folder / "grades.csv"]


def trials(rows):
    rng = luck("pool")
    return [("name", "trials", "successes"), *((f"Student {n}", 30, rng.randint(0, 30)) for n in range(rows))]


def csv_file(folder, rows):
    (folder / "class.csv").write_text("".join("{},{},{}\n".format(*row) for row in trials(rows)))
    return ["pool", folder / "class.csv"]


def workbook(folder, rows):
    book = Workbook()
    for row in trials(rows):
        book.active.append(row)
    book.save(folder / "class.xlsx")
    return ["pool", folder / "class.xlsx"]


def sweep(folder, games):
    return [
        "sweep",
        "air_challenge",
        "--over",
        "players=2,3",
        f"--games={games}",
        "--seed=1",
        "-o",
        folder / "a.csv",
    ]


SIZED = {
    "grade": (answers, 100),
    "pool csv": (csv_file, 10_000),
    "pool xlsx": (workbook, 10_000),
    "sweep": (sweep, 300),
}
"""What makes each command's arguments, and its usual size."""
SERVERS = {
    "lab": ["{}", "--allow-root", "--ip=127.0.0.1"],
    "play": ["--folder", "{}", "--Voila.ip=127.0.0.1"],
}
WRITERS = ("export", "site")


def run(*arguments):
    command = [sys.executable, "-m", "flightlib", *arguments]
    return milliseconds(lambda: subprocess.run(command, check=True, capture_output=True))


def start(folder, name):
    with serving(folder, name, *(part.format(folder / "lessons") for part in SERVERS[name])):
        yield


def main(scratch):
    usage = subprocess.check_output([sys.executable, "-m", "flightlib", "--help"], text=True)
    commands = set(usage.partition("{")[2].partition("}")[0].split(","))
    untimed = commands - {name.split()[0] for name in [*SIZED, *SERVERS, *WRITERS]}
    assert not untimed, f"Give these commands their arguments here: {untimed}"
    for name, (arguments, size) in SIZED.items():
        if wanted(name):
            usual, large = (
                run(*arguments(Path(tempfile.mkdtemp(dir=scratch)), n)) for n in (size, 10 * size)
            )
            report("command", f"{name}, {size:,}", usual)
            report("command", f"{name}, {10 * size:,}", large)
            report("growth at ten times the size", name, large / usual)
    if wanted("pool"):
        (scratch / "huge.csv").write_bytes(b"name,trials,successes\n" + b"Ada,30,4\n" * 10**7)
        command = [sys.executable, "-m", "flightlib", "pool", scratch / "huge.csv"]
        report("refusal", "pool, 90 MB", milliseconds(lambda: subprocess.run(command, capture_output=True)))
    for name in filter(wanted, SERVERS):
        server = start(Path(tempfile.mkdtemp(dir=scratch)), name)
        report("command", f"{name}, until it serves", milliseconds(server.__next__))
        server.close()
    if wanted("export"):
        run("export", scratch / "warm", "--games=1")  # the first run on a machine compiles the kernels
        report("export", "the course", run("export", scratch / "export"))
        report(
            "export's size", "the course", sum(path.stat().st_size for path in scratch.glob("export/*")) / 1e6
        )
    if wanted("site"):
        run("site", scratch / "fetched")
        report("command", "site, with its downloads at hand", run("site", scratch / "site"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
