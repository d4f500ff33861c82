"""What each lesson asks. A lesson with no entry here still has its table, class codes and pages."""

from ..marking.questions import Unit
from . import (
    aeronautika,
    air_challenge,
    chinese_flight,
    counting_hands,
    invent_a_game,
    loaded_die,
    new_boats,
    plucky_pilots,
    yellows,
)

UNITS: dict[str, Unit] = {
    "plucky_pilots": plucky_pilots.UNIT,
    "chinese_flight": chinese_flight.UNIT,
    "air_challenge": air_challenge.UNIT,
    "aeronautika": aeronautika.UNIT,
    "new_boats": new_boats.UNIT,
    "invent_a_game": invent_a_game.UNIT,
    "counting_hands": counting_hands.UNIT,
    "loaded_die": loaded_die.UNIT,
    "yellows": yellows.UNIT,
}
"""By the lesson's key, which is its topic if it has one, and else its game's name."""

GAME_OF_TOPIC = {
    "counting_hands": "air_challenge",
    "yellows": "plucky_pilots",
    "loaded_die": "chinese_flight",
}
"""The topics that are about one of the package's games."""

LIKE_AN_EXAM = {
    "yellows": ["in_symbols", "misleading_poll", "between"],
    "loaded_die": ["two_tailed_p_value", "actual_level"],
    "new_boats": ["proportion_interval", "paired_t", "mean_interval", "standard_error"],
}
"""The exercises that a test takes first, in this order."""

BACKGROUND = {
    "plucky_pilots": "A pilot throws rods, each with four colours unless stated. To fly a route, at least "
    "one rod must show that route’s colour. A pilot who can fly no route crashes, and gets nothing. One "
    "who stops on an island takes its coins as gold.",
    "counting_hands": "Hands are dealt from a shuffled deck. Permits, Emergencies and Diversions are kinds "
    "of card.",
    "chinese_flight": "The die is fair, and has six faces. It takes a six to launch a plane. A plane in "
    "flight moves as many squares as the die shows.",
    "air_challenge": "Cards are dealt from a shuffled deck, and are not put back. A player who holds an "
    "Emergency card may answer a Diversion card with it, or may let the Diversion pass.",
    "yellows": "A rod is a long die with coloured faces. Rods fall independently.",
    "aeronautika": "Each card of a shuffled deck costs some litres of fuel, and a flight needs the total of "
    "its cards.",
    "loaded_die": "A test accuses a die when it rejects the null hypothesis that the die is fair.",
    "new_boats": "In a game, a player may pay to use the top card of a shuffled stack, and then gets its "
    "worth. Boats are compared by their scores over many games.",
}
"""What a lesson's exercises take for granted, to be said where they are asked away from it."""
