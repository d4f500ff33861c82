"""Walking every state of a game once, into arrays."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..bots import Bot
from ..game import CHANCE, Game, State
from ..garbage import uncollected
from .bot_chances import habits

END, BOT = -2, -3
"""With the seats and CHANCE, the kinds of node: a finished game, and a decision that a bot takes."""

Indices = NDArray[np.intp]
Floats = NDArray[np.float64]
_REPORT_EVERY = 20_000


@dataclass(frozen=True)
class Graph:
    """Node 0 is the first state. Node i's edges are `first[i]` up to `first[i + 1]`, in the game's order."""

    index: Mapping[State, int]
    kind: Indices
    first: Indices
    target: Indices
    chance: Floats
    """Each edge's chance; 0 where a seat chooses."""
    won: Floats
    """By node and seat: 1 where the game is over and that seat has won."""


def walk(
    game: Game, start: State, bots: Sequence[Bot | None], limit: int, report: Callable[[str], None]
) -> Graph:
    """Every state that can follow `start`. A seat with a bot makes only the moves that its bot can."""
    # This loop is most of a large solve, so the work on each edge is left to `map` and the dictionary.
    index: defaultdict[State, int] = defaultdict(itertools.count().__next__)
    kinds: list[int] = []
    sizes: list[int] = []
    targets: list[int] = []
    weights: list[Any] = []
    wins: list[tuple[int, int]] = []
    actor_of, apply, number, repeat = game.actor, game.apply, index.__getitem__, itertools.repeat
    with uncollected(), _hashing():
        number(start)
        while waiting := len(index) - len(kinds):
            layer = list(itertools.islice(reversed(index), waiting))[::-1]
            for begin in range(0, waiting, _REPORT_EVERY):
                for state in layer[begin : begin + _REPORT_EVERY]:
                    actor = actor_of(state)
                    steps: Any
                    if actor is None:
                        actor, steps = END, ()
                        wins += [(len(kinds), seat) for seat in game.winners(state)]
                    elif actor == CHANCE:
                        steps = game.chances(state)
                        weights += steps.values()
                    elif not 0 <= actor < len(bots):
                        raise ValueError(
                            f"actor() gave {actor!r}, which is no seat. Run flightlib.check(game)."
                        )
                    elif (bot := bots[actor]) is None:
                        steps = game.actions(state)
                    else:
                        actor, steps = BOT, habits(game, state, actor, bot)
                        weights += steps.values()
                    kinds.append(actor)
                    sizes.append(len(steps))
                    targets += map(number, map(apply, repeat(state), steps))
                if len(index) > limit:
                    raise ValueError(
                        f"This game has more than {limit:,} states, which is the limit. "
                        "Estimate it with simulate(), make it smaller, or raise max_states."
                    )
                report(f"found {len(index):,} states")
    index.default_factory = None
    return _arrays(index, np.array(kinds), np.array(sizes), np.array(targets, dtype=np.intp), weights, wins)


def _arrays(
    index: Mapping[State, int],
    kind: Indices,
    size: Indices,
    target: Indices,
    weights: list[Any],
    wins: list[tuple[int, int]],
) -> Graph:
    if ((size == 0) & (kind != END)).any():
        raise ValueError("A state that is not over has no action or outcome. Run flightlib.check(game).")
    if (
        not all(hasattr(number, "__index__") for number in set(map(type, weights)))
        or min(weights, default=1) < 1
    ):
        raise ValueError("A weight from chances() is no positive integer. Run flightlib.check(game).")
    source = np.repeat(np.arange(len(kind)), size)
    weighted = np.isin(kind, (CHANCE, BOT))[source]
    chance = np.zeros(len(target))
    chance[weighted] = weights
    chance[weighted] /= np.bincount(source, chance, len(kind))[source[weighted]]
    won = np.zeros((len(kind), 2))
    for node, seat in wins:
        won[node, seat] = 1
    return Graph(index, kind, np.concatenate([[0], np.cumsum(size)]), target, chance, won)


@contextmanager
def _hashing() -> Iterator[None]:
    try:
        yield
    except TypeError as error:
        if "unhashable" not in str(error):
            raise
        raise ValueError(f"A state cannot be hashed ({error}). Run flightlib.check(game).") from error
