"""Every flight of a lone plane in a clear sky, as arrays. A node is a pose at an altitude."""

import itertools
from collections.abc import Mapping
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from .cards import KIND_OF, KINDS, WAYS
from .channel import GROUND, HIGH, LONDON, NORMAL, Channel, Pose

Floats = NDArray[np.float64]
NEVER = 1e6
"""The cost from a node with no way home."""
LEVELS = HIGH + 1
"""The nodes of one pose lie side by side, from the ground up."""


class Routes:
    """`moves(card)` has a row for each way and a column for each node. The last node stands for 'illegal'."""

    def __init__(self, chart: Channel) -> None:
        poses = [Pose(*pose) for pose in itertools.product(chart.spaces, range(6), (False, True))]
        self._poses = {pose: index for index, pose in enumerate(poses)}
        self.size = len(poses) * LEVELS
        pose_of, level = np.divmod(np.arange(self.size), LEVELS)
        self.level = np.append(level, GROUND)
        landing = np.array([chart.can_land(pose) for pose in poses])
        self.start = self.node(Pose(LONDON, 0), GROUND)
        self.landed = np.append(landing[pose_of] & (level == GROUND), False)
        in_london = np.array([pose.place == LONDON for pose in poses])
        self.home = self.landed & np.append(in_london[pose_of], False)
        turned = np.array([self._poses[chart.turned(pose)] for pose in poses])
        self.waiting = np.append(turned[pose_of] * LEVELS + level, self.size)
        self._landing = landing
        self._ends = {}
        for way in {way for ways in WAYS.values() for way in ways}:
            courses = [chart.course(pose, way) for pose in poses]
            ends = [-1 if course.fault else self._poses[chart.turned(course.end)] for course in courses]
            self._ends[way] = np.array(ends)[pose_of]
        self.moves = cache(self._moves)

    def _moves(self, card: str) -> NDArray[np.int64]:
        end = np.stack([self._ends[way] for way in WAYS[card]])
        level = self.level[:-1]
        after = level + KINDS[KIND_OF[card]].climb
        touches_down = (after == GROUND) & (level > GROUND) & self._landing[end]
        legal = (end >= 0) & (after <= HIGH) & ((after > GROUND) | touches_down)
        nodes = np.where(legal, end * LEVELS + after, self.size)
        return np.pad(nodes, ((0, 0), (0, 1)), constant_values=self.size)

    def node(self, pose: Pose, altitude: int) -> int:
        return self._poses[pose] * LEVELS + min(altitude, HIGH)

    def litres(self, card: str, at_normal: int) -> Floats:
        """A card's cost from each node."""
        litres = np.full(self.level.shape, float(at_normal))
        if KIND_OF[card] == "Full speed":
            litres += NORMAL - self.level
        return litres.clip(min=0)

    def offers(self, value: Floats, costs: Mapping[str, Floats]) -> Floats:
        """By card and node: the card's cost, plus the value after its best way."""
        return np.array([cost + value[self.moves(card)].min(axis=0) for card, cost in costs.items()])

    def least(self, costs: Mapping[str, Floats], goal: NDArray[np.bool_], wait: float = NEVER) -> Floats:
        """The least total cost from each node to a goal, with these cards always at hand.

        `wait` is the cost of a turn without a flight, in which L or R turns the plane once more.
        """
        value = np.where(goal, 0.0, NEVER)
        while costs:
            best = np.minimum(self.offers(value, costs).min(axis=0), wait + value[self.waiting])
            better = np.where(self.landed, value, np.minimum(value, best))
            if np.array_equal(better, value):
                break
            value = better
        return value


routes = lru_cache(maxsize=16)(Routes)
