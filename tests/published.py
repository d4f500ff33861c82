"""Games whose answers are in print, written with the seven required members alone."""

from dataclasses import dataclass

from flightlib import CHANCE

DIE = dict.fromkeys(range(1, 7), 1)


@dataclass(frozen=True)
class Pig:
    """Neller and Presser's Pig. A state is (seat, its score, the other's score, turn total, rolling)."""

    goal: int = 100
    players = 2

    def start(self):
        return 0, 0, 0, 0, False

    def actor(self, state):
        return CHANCE if state[4] else None if state[1] == self.goal else state[0]

    def actions(self, state):
        return "roll", "hold"

    def chances(self, state):
        return DIE

    def apply(self, state, step):
        seat, mine, theirs, total, rolling = state
        if not rolling:
            return (
                (seat, mine, theirs, total, True)
                if step == "roll"
                else (1 - seat, theirs, mine + total, 0, False)
            )
        if step == 1:
            return 1 - seat, theirs, mine, 0, False
        return (
            (seat, mine, theirs, total + step, False)
            if mine + total + step < self.goal
            else (seat, self.goal, 0, 0, False)
        )

    def winners(self, state):
        return [state[0]]


def hold_at_20(rules, view, actions, rng):
    return "hold" if view[3] >= 20 else "roll"


LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
CHUTES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}


class ChutesAndLadders:
    """For one player with an exact finish, as Althoen, King and Schilling studied it."""

    players = 1

    def start(self):
        return 0

    def actor(self, square):
        return None if square == 100 else CHANCE

    def actions(self, square):
        return []

    def chances(self, square):
        return DIE

    def apply(self, square, spin):
        square += spin * (square + spin <= 100)
        return (LADDERS | CHUTES).get(square, square)

    def winners(self, square):
        return [0]
