"""A second, naive Plucky Pilots, written from the rulebook. It shares only the map with the product."""

import itertools
from collections import Counter
from fractions import Fraction
from functools import cache

COLOURS = ["red", "blue", "green", "yellow"]


@cache
def all_throws(rods, faces):
    """Counts of (colours shown, wins the charm) over every ordered throw."""
    counts = Counter()
    for throw in itertools.product(range(faces), repeat=rods):
        colours = Counter(COLOURS[face] for face in throw if face < 4)
        counts[frozenset(colours), len(colours) == 4 or max(colours.values(), default=0) >= 4] += 1
    return counts


def flying(rules, payoff, stop=None):
    """fly(island, rods, holder) for a pilot who maximises payoff(coins, holder of the charm)."""

    @cache
    def fly(name, rods, holder, second=False):
        total = 0
        for (colours, lucky), ways in all_throws(rods, rules.faces).items():
            now = "me" if lucky and rules.charm and not second else holder
            choices = [land(to, rods, now) for colour, to in rules.map[name].routes if colour in colours]
            if not choices:
                choices = [payoff(0, now)] + ([fly(name, rods, None, True)] if now == "me" else [])
            total += ways * max(choices)
        return total / rules.faces**rods

    @cache
    def land(name, rods, holder):
        island = rules.map[name]
        rods -= rules.canisters and island.canister
        if island.volcano:
            return payoff(island.coins, "me" if rules.charm else None)
        if not rods or not island.routes or (stop and stop(island, rods)):
            return payoff(island.coins, holder)
        return fly(name, rods, holder) if stop else max(payoff(island.coins, holder), fly(name, rods, holder))

    return fly


def gold(coins, holder):
    return Fraction(coins)


def win_table(rules):
    """{(my gold, your gold, holder): my chance}, at the start of my turn."""
    goal, holders, swap = rules.gold_to_win, [None, "me", "you"], {None: None, "me": "you", "you": "me"}
    wins = dict.fromkeys(itertools.product(range(goal), range(goal), holders), 0.5)

    def update(mine, yours):
        fly = flying(
            rules, lambda c, holder: 1.0 if mine + c >= goal else 1 - wins[yours, mine + c, swap[holder]]
        )
        new = {(mine, yours, holder): fly("start", rules.rods, holder) for holder in holders}
        change = max(abs(new[key] - wins[key]) for key in new)
        wins.update(new)
        return change

    for mine, yours in sorted(itertools.combinations_with_replacement(range(goal), 2), key=sum, reverse=True):
        while update(mine, yours) + update(yours, mine) > 1e-12:
            pass
    return wins
