"""How long 100,000 rows of Plucky Pilots take in a new process. Run: python -m benchmarks.records"""

import time

from flightlib import plucky_pilots, records

if __name__ == "__main__":
    began = time.perf_counter()
    data = records(plucky_pilots.Rules(), games=100_000, seed=1, progress=False)
    print(f"{len(data):,} rows in {time.perf_counter() - began:.1f} s")
