"""Setting exercises, pooling a large sheet, and a room's memory. Run: python -m benchmarks.classroom"""

import json
import random
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
from jupyter_client.manager import start_new_kernel
from openpyxl import Workbook

from flightlib.classroom import syllabus
from flightlib.classroom.course import UNITS

ROWS = 100_000
KERNELS = 30


def exercises():
    """A student's page sets its exercises again after every click."""
    times = []
    for unit in UNITS.values():
        for exercise in unit.exercises:
            for numbers in exercise.variants:
                exercise.problem(**numbers)  # the first call may load a map or fill a cache
                began = time.perf_counter()
                exercise.problem(**numbers)
                times.append((time.perf_counter() - began, exercise.key))
    seconds, key = max(times)
    print(f"The slowest of {len(times)} variants to set is one of {key}: {1000 * seconds:.0f} ms")


def pooling(folder):
    """The whole command, from the shell."""
    rng = random.Random(1)
    rows = [("name", "trials", "successes"), *((f"Student {n}", 30, rng.randint(0, 30)) for n in range(ROWS))]
    (folder / "class.csv").write_text("".join("{},{},{}\n".format(*row) for row in rows))
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(folder / "class.xlsx")
    for name in "class.csv", "class.xlsx":
        times = []
        for _ in range(5):
            began = time.perf_counter()
            subprocess.check_output([sys.executable, "-m", "flightlib", "pool", folder / name])
            times.append(time.perf_counter() - began)
        middle = sorted(times)[2]
        worst = max(times)
        print(f"Pool {ROWS:,} rows of {name}: median {middle:.2f} s, worst {worst:.2f} s (target 2)")


def room(folder):
    """Each kernel runs every cell of one lesson, and all stay alive. Shared pages are counted once."""
    notebooks = [lesson.notebook for lesson in syllabus.lessons() if lesson.game]
    with ExitStack() as stack:
        processes = []
        for number in range(KERNELS):
            manager, client = start_new_kernel(cwd=str(folder), stderr=subprocess.DEVNULL)
            stack.callback(manager.shutdown_kernel, now=True)
            stack.callback(client.stop_channels)
            for cell in json.loads(notebooks[number % len(notebooks)].read_bytes())["cells"]:
                if cell["cell_type"] == "code":
                    reply = client.execute_interactive("".join(cell["source"]), output_hook=lambda _: None)
                    assert reply["content"]["status"] == "ok", reply["content"]
            processes.append(psutil.Process(manager.provisioner.pid))
        memory = [process.memory_full_info() for process in processes]
        total = sum(one.pss for one in memory) / 1e9
        largest = max(one.rss for one in memory) / 1e6
        print(f"{KERNELS} lesson kernels: {total:.1f} GB together; the largest has {largest:.0f} MB resident")


if __name__ == "__main__":
    exercises()
    with tempfile.TemporaryDirectory() as scratch:
        pooling(Path(scratch))
        room(Path(scratch))
