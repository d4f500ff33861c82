"""Where each player's helm points came from. It reads only what every seat can see."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from .fields import RuleValues
from .pieces import Harbour, State

SOURCES = ("Deliveries", "Building boats", "Boats’ actions", "Islets", "Boat 3’s cards", "Milestones")
HEAD_START = "Head start"
"""The points that a prepared position begins with."""


def breakdown(rules: RuleValues, history: Sequence[State], seat: int) -> Counter[str]:
    """A seat's helm points by their source, from each position of a game in turn."""
    points = Counter({HEAD_START: history[0].harbours[seat].helm})
    for before, after in pairwise(history):
        old = before.harbours[seat]
        new = after.harbours[seat]
        milestones = (len(new.milestones) - len(old.milestones)) * rules.numbers.amounts.milestone_helm
        building = 0
        for where, boat in enumerate(new.boats, 1):
            if boat and boat not in old.boats:
                building += rules.cost(where).helm
        points["Milestones"] += milestones
        points["Building boats"] += building
        points[_source(before, old, new)] += new.helm - old.helm - milestones - building
    return points


def _source(before: State, old: Harbour, new: Harbour) -> str:
    """What gave the rest of a step's points."""
    if new.deliveries > old.deliveries:
        return "Deliveries"
    if new.islets != old.islets:
        return "Islets"
    if before.card:
        return "Boat 3’s cards"
    return "Boats’ actions"
