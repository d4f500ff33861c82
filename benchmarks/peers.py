"""Simulation and exact odds beside other libraries, which take turns with ours.

The peers play related games, not the same ones, so the figures compare throws a second.
"""

import subprocess
import sys
import time

import icepool
import ludopy
import numpy as np
import pyspiel
from open_spiel.python.algorithms.value_iteration import value_iteration

from flightlib import aeronautika, chinese_flight, plucky_pilots, simulate, solve
from tests.published import Pig

from .timing import report

ROUNDS = 7
FRESH = """
import time
import scipy.sparse.csgraph, scipy.sparse.linalg
from benchmarks import peers
peers.aeronautika.Rules()  # checks that a flight is possible, which is no part of either question
began = time.perf_counter()
answer = float(peers.{work}())
print(time.perf_counter() - began, answer)
"""


def rates(*works):
    """Things done a second by each, at its best. They take turns, so that a busy spell slows all alike."""
    best = [0.0] * len(works)
    for _ in range(ROUNDS):
        for index, work in enumerate(works):
            began = time.perf_counter()
            best[index] = max(best[index], work() / (time.perf_counter() - began))
    return best


def ours(rules, games, compiled=True, workers=1):
    options = {"bots": "random", "compiled": compiled, "workers": workers}
    return lambda: simulate(rules, games, 1, **options).throws.value * games


def open_spiel(name, games, **parameters):
    """Its throws are counted beforehand, in the same seeded games, so that counting costs it no time."""
    game = pyspiel.load_game(name, parameters)

    def play():
        bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
        for seed in range(games):
            pyspiel.evaluate_bots(state := game.new_initial_state(), bots, seed)
            yield state

    throws = sum(step.player < 0 for state in play() for step in state.full_history())
    return lambda: all(play()) * throws


def ludo(games=10):
    rng, throws = np.random.default_rng(1), 0
    for _ in range(games):
        game, won = ludopy.Game(), False
        while not won:
            (_, movable, *_), _ = game.get_observation()
            *_, won = game.answer_observation(movable[rng.integers(len(movable))] if len(movable) else -1)
            throws += 1
    return throws


def compare(what, mine, peer, theirs):
    kind = "share of maedn's time" if "maedn" in peer else "share of the peer's time"
    report(kind, f"{what}, beside {peer}", 100 * theirs / mine)


def our_fuel():
    return aeronautika.odds.fuel_used(aeronautika.Rules(), 20).cdf(28)


def their_fuel():
    rules = aeronautika.Rules()
    litres = [price for card, price in rules.prices for _ in range(rules.deck[card])]
    return icepool.Deck(litres).deal(20).sum().probability("<=", 28)


def our_trip():
    return chinese_flight.odds.expected_throws(chinese_flight.Rules())


def their_trip():
    rules = chinese_flight.Rules()

    def hop(square, die):
        flights = rules.flights(square, die)
        return flights[-1][-1] if flights else square

    return icepool.mean_time_to_absorb(hop, icepool.Die([-1]), icepool.d6)


def uncached(work):
    """Answers a second, and the answer. Each round is the first call in a new process."""
    command = [sys.executable, "-c", FRESH.format(work=work.__name__)]
    seconds, answer = min([*map(float, subprocess.check_output(command).split())] for _ in range(ROUNDS))
    return 1 / seconds, answer


def our_pig():
    return solve(Pig(20)).win(0)


def their_pig():
    game = pyspiel.load_game("pig", {"winscore": 20})
    values = value_iteration(game, depth_limit=-1, threshold=1e-6, cyclic_game=True)
    return (1 + values[str(game.new_initial_state())]) / 2


def main():
    race, plucky = chinese_flight.Rules(), plucky_pilots.Rules()
    games = [
        ("Chinese Flight's readable rules", ours(race, 150, compiled=False), "ludopy", ludo),
        (
            "Chinese Flight's kernel",
            ours(race, 60_000),
            "OpenSpiel's maedn",
            open_spiel("maedn", 2000, players=4),
        ),
        ("Plucky Pilots' kernel", ours(plucky, 300_000), "OpenSpiel's pig", open_spiel("pig", 10_000)),
    ]
    for what, mine, peer, theirs in games:
        speed, their_speed = rates(mine, theirs)
        compare(what, speed, peer, their_speed)
    questions = [
        ("fuel_used for 20 cards", our_fuel, "icepool", their_fuel),
        ("expected_throws", our_trip, "icepool", their_trip),
        ("solve on Pig to 20", our_pig, "OpenSpiel's value iteration", their_pig),
    ]
    for what, mine, peer, theirs in questions:
        (speed, answer), (their_speed, their_answer) = uncached(mine), uncached(theirs)
        compare(what, speed, peer, their_speed)
        if not np.isclose(answer, their_answer, atol=1e-4):
            sys.exit(f"The answers differ: {answer} and {their_answer}")


if __name__ == "__main__":
    main()
