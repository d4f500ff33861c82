"""Parts of the game as games of their own, so that they can be simulated."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from ...core.bots import Bot, bot_name
from ...core.game import CHANCE
from ...core.simulation.simulate import Simulation
from ..rules import Rules
from ..rules.play import State
from ..rules.rods import COLOURS, Throw, throws
from .turn import MINE, turn_of


@dataclass(frozen=True)
class OneThrow:
    """Won if a throw matches one of `routes` colours. The state is the throw, or None before it."""

    routes: int
    rods: int
    faces: int
    players = 1

    def start(self) -> None:
        return None

    def actor(self, state: Throw | None) -> int | None:
        return CHANCE if state is None else None

    def actions(self, state: Throw | None) -> Sequence[str]:
        return ()

    def chances(self, state: Throw | None) -> Mapping[Throw, int]:
        return throws(self.rods, self.faces)

    def apply(self, state: Throw | None, step: Throw) -> Throw:
        return step

    def winners(self, state: Throw) -> Sequence[int]:
        return (0,) if any(colour in state for colour in COLOURS[: self.routes]) else ()


class OneTurn:
    """Over after one turn, whose gold it measures."""

    players = 1

    def __init__(self, rules: Rules, charm: bool = False) -> None:
        turn = turn_of(rules)
        self._rules = turn.rules
        self._start = turn.take_off(MINE if charm and rules.charm else None)
        self.actions, self.chances, self.apply = self._rules.actions, self._rules.chances, self._rules.apply

    def start(self) -> State:
        return self._start

    def actor(self, state: State) -> int | None:
        return self._rules.actor(state) if state.pilot == 0 else None

    def winners(self, state: State) -> Sequence[int]:
        return (0,) if state.gold[0] else ()

    def measures(self, state: State) -> dict[str, int]:
        return {"gold": state.gold[0]}

    def played_by(self, bot: Bot, seed: int) -> Simulation:
        """Turn after turn by a bot of the whole game."""

        def pilot(game: OneTurn, view: State, actions: Sequence[str], rng: Random) -> object:
            return bot(self._rules, view, actions, rng)

        pilot.__name__ = bot_name(bot)
        return Simulation(self, seed, pilot)
