"""Simulation and exact odds beside other libraries, in one run. Run: python -m benchmarks.peers

The peers play related games, not the same ones, so the figures compare throws a second.
"""

import subprocess
import sys
import time

import icepool
import ludopy
import numpy as np
import pyspiel

from flightlib import aeronautika, chinese_flight, plucky_pilots, simulate
from flightlib.core import catalogue

ROUNDS = 7
FRESH = """
import time
from benchmarks import peers
peers.aeronautika.Rules()  # checks that a flight is possible, which is no part of either question
began = time.perf_counter()
answer = float(peers.{work}())
print(time.perf_counter() - began, answer)
"""
MEMORY = """
import flightlib
flightlib.simulate(flightlib.plucky_pilots.Rules(), {games}, 1, compiled=True)
print(int(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0]) / 1000)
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


def compare(what, mine, peer, theirs, target):
    verdict = "ok" if mine / theirs >= target else "MISSED"
    print(
        f"{what:38} {mine:12,.0f} /s  {peer:18} {theirs:12,.0f} /s {mine / theirs:6.1f}x (target "
        f"{target}) {verdict}"
    )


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


def exact_odds():
    questions = [
        ("fuel_used, 20 cards", our_fuel, their_fuel, 1),
        ("expected_throws", our_trip, their_trip, 20),
    ]
    for what, mine, theirs, target in questions:
        (speed, answer), (their_speed, their_answer) = uncached(mine), uncached(theirs)
        compare(what, speed, "icepool", their_speed, target)
        if not np.isclose(answer, their_answer):
            sys.exit(f"The answers differ: {answer} and {their_answer}")


def main():
    race, plucky = chinese_flight.Rules(), plucky_pilots.Rules()
    readable, peer = rates(ours(race, 150, compiled=False), ludo)
    compare("Chinese Flight, readable rules", readable, "ludopy", peer, 3)
    maedn = open_spiel("maedn", 2000, players=4)
    one, two, peer = rates(ours(race, 60_000), ours(race, 120_000, workers=2), maedn)
    compare("Chinese Flight, kernel, one thread", one, "OpenSpiel maedn", peer, 10)
    compare("Chinese Flight, kernel, two threads", two, "one thread", one, 1.7)
    one, peer = rates(ours(plucky, 300_000), open_spiel("pig", 10_000))
    compare("Plucky Pilots, kernel, one thread", one, "OpenSpiel pig", peer, 8)
    exact_odds()
    for rules in plucky, race:
        began = time.perf_counter()
        simulate(rules, 1_000_000, 1)
        print(
            f"A million games of {catalogue.title_of(rules)}, default bots: "
            f"{time.perf_counter() - began:.1f} s"
        )
    for games in 100_000, 10_000_000:
        peak = float(subprocess.check_output([sys.executable, "-c", MEMORY.format(games=games)]))
        print(f"Peak memory for {games:,} games of Plucky Pilots: {peak:.0f} MB")


if __name__ == "__main__":
    main()
