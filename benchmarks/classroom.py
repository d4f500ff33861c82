"""Pooling a large sheet, and the memory of a room's kernels. Run: python -m benchmarks.classroom"""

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

ROWS = 100_000
KERNELS = 30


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
    with tempfile.TemporaryDirectory() as scratch:
        pooling(Path(scratch))
        room(Path(scratch))
