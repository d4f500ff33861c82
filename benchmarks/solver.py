"""`solve` on Pig, beside OpenSpiel's value iteration. Run: python -m benchmarks.solver"""

import subprocess
import sys
import timeit

import pyspiel
from open_spiel.python.algorithms.value_iteration import value_iteration

from flightlib import solve
from tests.published import Pig, hold_at_20

ALONE = """
import time, flightlib, scipy.sparse.csgraph, scipy.sparse.linalg, tests.published
began = time.perf_counter()
solution = flightlib.solve(tests.published.Pig({goal}), progress=False)
peak = int(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
print(solution.states, solution.win(0), time.perf_counter() - began, peak / 1000)
"""


def main():
    peer, results = pyspiel.load_game("pig", {"winscore": 20}), {}

    def theirs():
        results["theirs"] = value_iteration(peer, depth_limit=-1, threshold=1e-6, cyclic_game=True)

    slow, fast = (min(timeit.repeat(run, number=1, repeat=5)) for run in (theirs, lambda: solve(Pig(20))))
    their_win = (1 + results["theirs"][str(peer.new_initial_state())]) / 2
    print(
        f"Pig to 20: OpenSpiel {their_win:.5f} in {slow:.2f} s; "
        f"solve {solve(Pig(20)).win(0):.5f} in {fast:.3f} s"
    )
    print(f"  {slow / fast:.0f} times as fast (target 20)")
    for goal in (50, 75, 100):
        states, win, seconds, peak = map(
            float, subprocess.check_output([sys.executable, "-c", ALONE.format(goal=goal)]).split()
        )
        print(f"Pig to {goal}: {win:.7f}, {states:,.0f} states, {seconds:.1f} s, {peak:.0f} MB at the peak")
    holding = solve(Pig(100), bots=hold_at_20, progress=False).win(0)
    print(f"Both holding at 20: {holding:.6f}")
    if (round(win, 7), round(holding, 6)) != (0.5305927, 0.534698):
        sys.exit("These differ from Neller and Presser's 0.5305927 and 0.534698.")


if __name__ == "__main__":
    main()
