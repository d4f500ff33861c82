"""The map, which is assumed: hexes (x, y) with x + y even, and y running from London to Paris."""

from functools import cache
from typing import NamedTuple

from .cards import STRAIGHT

Hex = tuple[int, int]
LONDON: Hex = (0, 0)
FIELDS: tuple[Hex, ...] = ((-2, 2), (2, 2))
HALF_SPACES: tuple[Hex, ...] = ((-3, 5), (-3, 7), (-3, 9), (3, 5), (3, 7))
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

    def __init__(self, distance: int) -> None:
        top = 2 * distance
        self.tower, self.behind_tower, self.cloud = (0, top), (0, top + 2), (0, distance - distance % 2)
        self.turning = {(2, top): -1, (-2, top): 1}
        self.near_tower = {step(self.tower, heading) for heading in range(6)}
        full = [(x, y) for x in range(-2, 3) for y in range(abs(x), top + 3 - abs(x), 2)]
        self.spaces = tuple(place for place in (*full, *HALF_SPACES) if place != self.tower)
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


channel = cache(Channel)


def can_land(pose: Pose) -> bool:
    return pose.rounded and (pose.place == LONDON or pose.place in FIELDS)
