"""How often each seat wins New Boats among like bots, and why. Run: python -m benchmarks.new_boats_seats

It takes about two minutes on one core. Tied winners share a win equally.
"""

from collections import Counter

from flightlib.core.chance import Luck
from flightlib.core.match import MAX_STEPS
from flightlib.core.simulation.results import play_out
from flightlib.core.stats.estimate import Estimate
from flightlib.new_boats import Action, Rules, bots

SEED = 2027  # The experiments and the switch were chosen on seeds 1 and 2.


class SteadyPrices(Rules):
    """A delivery leaves its price as it was."""

    def apply(self, state, step):
        after = super().apply(state, step)
        if isinstance(step, Action) and step.kind == "deliver" and after.round == state.round:
            return after._replace(prices=state.prices)
        return after


EXPERIMENTS = [
    ("standard", Rules(players=2), bots.captain, 1000),
    ("standard", Rules(players=3), bots.captain, 1000),
    ("standard", Rules(players=4), bots.captain, 1000),
    ("no special boat is built", Rules(players=4), bots.aims_for(None), 600),
    ("4 rounds", Rules(players=4, rounds=4), bots.captain, 600),
    ("6 rounds", Rules(players=4, rounds=6), bots.captain, 600),
    ("prices never fall", SteadyPrices(players=4), bots.captain, 600),
    ("`draw_lots`", Rules(players=2, draw_lots=True), bots.captain, 2000),
    ("`draw_lots`", Rules(players=3, draw_lots=True), bots.captain, 2000),
    ("`draw_lots`", Rules(players=4, draw_lots=True), bots.captain, 2000),
]


def shares(rules, bot, games):
    """Each seat's share of the wins."""
    tallies = [Counter() for _ in range(rules.players)]
    for game in range(games):
        end, _ = play_out(rules, [bot] * rules.players, Luck(SEED, game), MAX_STEPS)
        winners = rules.winners(end)
        for seat, tally in enumerate(tallies):
            tally[1 / len(winners) if seat in winners else 0] += 1
    return [Estimate.mean(tally, low=0, high=1) for tally in tallies]


if __name__ == "__main__":
    for name, rules, bot, games in EXPERIMENTS:
        cells = [f"{100 * s.value:.1f} ± {100 * (s.high - s.value):.1f}" for s in shares(rules, bot, games)]
        cells += [""] * (4 - rules.players)
        print(f"| {name} | {rules.players} | {games:,} | {' | '.join(cells)} |", flush=True)
