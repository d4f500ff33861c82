"""What each lesson asks: one module for each game, with its `UNIT`."""

import importlib

from ..questions import Unit

GAMES = ("plucky_pilots", "chinese_flight", "air_challenge", "aeronautika", "new_boats")
"""In the order of the lessons. Class codes count on it, so a new game goes at the end."""


def unit(game: str) -> Unit:
    found: Unit = importlib.import_module(f"{__name__}.{game}").UNIT
    return found
