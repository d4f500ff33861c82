"""How fast the default bots play the readable rules, on one thread. Run: python -m benchmarks.games"""

import time

from flightlib import Match, simulate
from flightlib.core import catalogue

SECONDS = 3


def games_per_second(rules):
    games, began = 0, time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        games += simulate(rules, games=20, seed=games, workers=1, compiled=False).games
    return games / (time.perf_counter() - began)


def slowest_move(rules):
    """Over ten games, the first of which fills the bot's tables."""
    times = []
    for seed in range(10):
        match = Match(rules, seed)
        while not match.over:
            began = time.perf_counter()
            match.play_bot()
            times.append(time.perf_counter() - began)
    return max(times)


if __name__ == "__main__":
    for name, record in catalogue.games().items():
        kind = record.rules
        move, games = slowest_move(kind()), games_per_second(kind())
        print(
            f"{name:16} {kind().players} players {games:6.0f} games "
            f"a second   slowest move {1000 * move:5.1f} ms"
        )
