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

ROUNDS = 5
MEMORY = """
import resource, flightlib
flightlib.simulate(flightlib.plucky_pilots.Rules(), {games}, 1, compiled=True)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000)
"""


def rate(work):
    """Things done a second, in the best of several rounds."""
    rates = []
    for _ in range(ROUNDS):
        began = time.perf_counter()
        rates.append(work() / (time.perf_counter() - began))
    return max(rates)


def ours(rules, games, bots="random", **options):
    return rate(lambda: simulate(rules, games, 1, bots=bots, **options).throws.value * games)


def open_spiel(name, games, **parameters):
    game = pyspiel.load_game(name, parameters)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    states = []

    def play():
        states[:] = [game.new_initial_state() for _ in range(games)]
        for seed, state in enumerate(states):
            pyspiel.evaluate_bots(state, bots, seed)
        return games

    speed = rate(play)
    return speed * np.mean([sum(step.player < 0 for step in state.full_history()) for state in states])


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


def exact_odds():
    """Each side builds its answer afresh, and the two must agree."""
    flight, race, answers = aeronautika.Rules(), chinese_flight.Rules(), {}
    litres = [price for card, price in flight.prices for _ in range(flight.deck[card])]
    caches = [chinese_flight.solo.chain_of]

    def timed(name, work):
        return rate(lambda: answers.update({name: float(work())}) or 1)

    def our_trip():
        for remembered in caches:
            remembered.cache_clear()
        return chinese_flight.odds.expected_throws(race)

    def their_fuel():
        icepool.evaluator.sum_evaluator._cache.clear()
        return icepool.Deck(litres).deal(20).sum().probability("<=", 28)

    def their_trip():
        def hop(square, die):
            flights = race.flights(square, die)
            return flights[-1][-1] if flights else square

        return icepool.mean_time_to_absorb(hop, icepool.Die([-1]), icepool.d6)

    fuel = timed("fuel", lambda: aeronautika.odds.fuel_used(flight, 20).cdf(28))
    compare("fuel_used, 20 cards", fuel, "icepool", timed("their fuel", their_fuel), 1)
    compare("expected_throws", timed("trip", our_trip), "icepool", timed("their trip", their_trip), 20)
    if not np.allclose([answers["fuel"], answers["trip"]], [answers["their fuel"], answers["their trip"]]):
        sys.exit(f"The answers differ: {answers}")


def main():
    race, plucky = chinese_flight.Rules(), plucky_pilots.Rules()
    readable = ours(race, 60, compiled=False, workers=1)
    compare("Chinese Flight, readable rules", readable, "ludopy", rate(ludo), 5)
    exact_odds()
    one = ours(race, 60_000, compiled=True, workers=1)
    compare(
        "Chinese Flight, kernel, one thread", one, "OpenSpiel maedn", open_spiel("maedn", 500, players=4), 10
    )
    compare("Chinese Flight, kernel, two threads", ours(race, 200_000, workers=2), "one thread", one, 1.7)
    compare(
        "Plucky Pilots, kernel, one thread",
        ours(plucky, 300_000, compiled=True, workers=1),
        "OpenSpiel pig",
        open_spiel("pig", 3000),
        8,
    )
    for rules in plucky, race:
        began = time.perf_counter()
        simulate(rules, 1_000_000, 1)
        print(
            f"A million games of {type(rules).__module__.split('.')[1]}, default bots: "
            f"{time.perf_counter() - began:.1f} s"
        )
    for games in 100_000, 10_000_000:
        peak = float(subprocess.check_output([sys.executable, "-c", MEMORY.format(games=games)]))
        print(f"Peak memory for {games:,} games of Plucky Pilots: {peak:.0f} MB")


if __name__ == "__main__":
    main()
