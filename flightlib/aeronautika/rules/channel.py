"""The map at one distance, and the courses that a plane can fly on it."""

from functools import cache, lru_cache
from types import MappingProxyType
from typing import NamedTuple

from .cards import STRAIGHT
from .maps import Hex, Map

LONDON: Hex = (0, 0)
STEPS: tuple[Hex, ...] = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))
"""By heading, clockwise from the one towards Paris."""

GROUND, LOW, NORMAL, HIGH, FOURTH = range(5)
LEVELS = ("ground", "low", "normal", "high", "fourth level")

_TURNS = {"L": -1, "R": 1}

# The turn before the step, the turn after it, the sideways drift, and the number of steps.
_MANOEUVRES = {
    STRAIGHT: (0, 0, 0, 1),
    "left first": (-1, 0, 0, 1),
    "left after": (0, -1, 0, 1),
    "right first": (1, 0, 0, 1),
    "right after": (0, 1, 0, 1),
    "drift left": (0, 0, -1, 1),
    "drift right": (0, 0, 1, 1),
    "two spaces": (0, 0, 0, 2),
}


class Pose(NamedTuple):
    place: Hex
    heading: int
    rounded: bool = False


class Course(NamedTuple):
    """The spaces that a manoeuvre crosses and its last pose, or else why the map does not allow it."""

    spaces: tuple[Hex, ...]
    end: Pose
    fault: str = ""


def step(place: Hex, heading: int) -> Hex:
    dx, dy = STEPS[heading % 6]
    return place[0] + dx, place[1] + dy


class Channel:
    """The map for one distance from London to the tower. All rules with that map share it."""

    def __init__(self, chart: Map, distance: int) -> None:
        marks = chart.at_distance(distance)
        self.distance = distance
        self.cloud = chart.cloud(distance)
        self.tower = (0, 2 * distance)
        self.behind_tower = step(self.tower, 0)
        self.near_tower = frozenset(step(self.tower, heading) for heading in range(6))
        self.spaces = tuple(sorted(marks.keys() - {self.tower}))
        self.fields = tuple(place for place, mark in marks.items() if mark == "F")
        self.half_spaces = tuple(place for place, mark in marks.items() if mark == "H")
        self.turning = MappingProxyType(
            {place: _TURNS[mark] for place, mark in marks.items() if mark in _TURNS}
        )
        self.course = cache(self._course)

    def _course(self, pose: Pose, way: str) -> Course:
        before, after, drift, length = _MANOEUVRES[way]
        spaces = [step(pose.place, pose.heading + before + drift)]
        if length == 2:
            spaces.append(step(spaces[0], pose.heading))
        # No plane can turn back on the space behind the tower, so to leave that space is to have gone round.
        rounded = pose.rounded or pose.place == self.behind_tower
        end = Pose(spaces[-1], (pose.heading + before + after) % 6, rounded)
        fault = ""
        if self.tower in spaces:
            fault = "it would hit the tower"
        elif any(place not in self.spaces for place in spaces):
            fault = "it would leave the map"
        elif (drift or length > 1) and self.near_tower & {pose.place, *spaces}:
            fault = "it cannot be used next to the tower"
        return Course(tuple(spaces), end, fault)

    def turned(self, pose: Pose) -> Pose:
        """L and R turn a plane that ends its turn on them."""
        turn = self.turning.get(pose.place)
        return pose._replace(heading=(pose.heading + turn) % 6) if turn else pose

    def can_land(self, pose: Pose) -> bool:
        return pose.rounded and (pose.place == LONDON or pose.place in self.fields)


channel = lru_cache(maxsize=16)(Channel)
