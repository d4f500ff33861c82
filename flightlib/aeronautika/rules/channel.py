"""The map at one distance, and the courses that a plane can fly on it."""

from functools import cache, lru_cache
from typing import NamedTuple

from .cards import STRAIGHT
from .maps import Hex, Map

LONDON: Hex = (0, 0)
STEPS: tuple[Hex, ...] = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))
"""By heading, clockwise from the one towards Paris."""

GROUND, LOW, NORMAL, HIGH, FOURTH = range(5)
LEVELS = ("ground", "low", "normal", "high", "fourth level")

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
    """The map for one distance from London to the tower."""

    def __init__(self, chart: Map, distance: int) -> None:
        marks, top = chart.at_distance(distance), 2 * distance
        self.distance, self.cloud = distance, chart.cloud(distance)
        self.tower, self.behind_tower = (0, top), (0, top + 2)
        self.spaces = tuple(sorted(marks.keys() - {self.tower}))
        self.fields, self.half_spaces = ([place for place in marks if marks[place] == m] for m in "FH")
        self.turning = {place: -1 if mark == "L" else 1 for place, mark in marks.items() if mark in "LR"}
        self.near_tower = {step(self.tower, heading) for heading in range(6)}
        self.course = cache(self._course)

    def _course(self, pose: Pose, way: str) -> Course:
        before, after, drift, length = _MANOEUVRES[way]
        spaces = [step(pose.place, pose.heading + before + drift)]
        spaces += [step(spaces[0], pose.heading)] * (length - 1)
        # No plane can turn back on the space behind the tower, so to leave that space is to have gone round.
        end = Pose(
            spaces[-1], (pose.heading + before + after) % 6, pose.rounded or pose.place == self.behind_tower
        )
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
