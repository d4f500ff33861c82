"""Moves in words. A board is numbered as one colour counts, and every square goes by its mark there."""

import itertools
from collections import Counter
from collections.abc import Sequence

from ...core.text import listing
from .state import Move
from .track import AIRPORT, COLOURS, HOME, JUMP, LAST_ON_RING, on_ring, place, seen_by

_UNVISITED = {LAST_ON_RING + 1: "A", 0: "B"}
"""The marks of the two ring squares that a colour never reaches, having turned into its column."""


def mark(counting: int, colour: int, progress: int) -> str:
    """What is written on the square that a plane of `colour` is on, on a board numbered for `counting`."""
    if not on_ring(progress):
        return str(progress)
    number = seen_by(counting, colour, progress)
    return _UNVISITED.get(number, str(number))


def square_name(counting: int, colour: int, progress: int) -> str:
    """That square in words. All four columns have the same marks, so a rival's is given its colour."""
    if on_ring(progress):
        return mark(counting, colour, progress)
    if LAST_ON_RING < progress < HOME and colour != counting:
        return f"{COLOURS[colour]}’s {progress}"
    return place(progress)


def move_in_words(move: Move, die: int, counting: int, colour: int, caught: Sequence[int]) -> str:
    """A move by `colour` that captures planes of the colours in `caught`."""
    if move.start == AIRPORT:
        return f"Launch all {move.planes} waiting planes" if move.planes > 1 else "Launch a plane"
    fly = "Fly the pair" if move.planes > 1 else "Fly"
    landing = "home" if move.end == HOME else f"to {square_name(counting, colour, move.stops[0])}"
    parts = [f"{fly} from {square_name(counting, colour, move.start)} {landing}"]
    if move.start + die > HOME > move.end:
        parts.append("bouncing off home")
    for before, stop in itertools.pairwise(move.stops):
        hop = "jump" if stop - before == JUMP else "shortcut"
        parts.append(f"{hop} to {square_name(counting, colour, stop)}")
    if caught:
        victims = [_victims(rival, planes) for rival, planes in Counter(caught).items()]
        parts.append(f"capturing {listing(victims)}")
    return ", ".join(parts)


def _victims(colour: int, planes: int) -> str:
    return COLOURS[colour] if planes == 1 else f"{planes} {COLOURS[colour]} planes"


def third_six_in_words(planes: int) -> str:
    """The throw that `three_sixes` punishes, with the number of planes that it sends back."""
    if planes == 0:
        return "Threw a third 6, which ends the turn"
    sent = "a plane" if planes == 1 else f"{planes} planes"
    return f"Threw a third 6, which sends {sent} back to the airport"
