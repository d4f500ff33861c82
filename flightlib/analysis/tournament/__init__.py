"""`tournament`: bots against each other, such as those that a class has written."""

import math
import pickle
from collections.abc import Mapping, Sequence
from numbers import Real
from os import PathLike

from ... import core
from ...core.bots import BotChoice
from ...core.catalogue import is_built_in
from ...core.chance import checked_seed
from ...core.game import Game, require_game
from ...core.match import MAX_STEPS
from ...core.text import quote
from ...core.validate import switch, whole
from ..simulation.simulate import Run
from ..simulation.workers import MOST_WORKERS, progress_bar
from .entries import Entries, entrants
from .referee import Fixtures, Referee, play_here, play_in_workers
from .standings import Standings, enter

SECONDS = 5.0
"""The time for a move, where entries come as a mapping or a folder."""


def tournament(
    rules: Game,
    bots: Entries,
    games: int = 1000,
    seed: int | None = None,
    *,
    max_steps: int = MAX_STEPS,
    seconds: float | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Standings:
    """Play bots against each other, in rounds in which each sits once in every seat.

    In a dict or a folder, a bot that raises an error or plays illegally forfeits that game, and one that runs
    out of time forfeits all its games. In a list, such a bot ends the tournament with an error that names it.

    Args:
        rules: The game.
        bots: At least one for each seat: a list, a dict from names to bots, or the path of a folder with one
            bot in each .py file. A folder's files are run, and can do all that you can on this machine.
        games: How many to play, rounded up to whole rounds.
        seed: The number from which all the luck follows. By default it is a fresh one.
        max_steps: A game that reaches this many steps is unfinished.
        seconds: The time for each move: by default 5 in a dict or a folder, and no limit in a list.
        workers: How many processes share the games.
        progress: Whether a long run shows a progress bar.

    >>> from flightlib import plucky_pilots
    >>> tournament(plucky_pilots.Rules(), {"Ada": "most gold", "Ben": "random"}, games=100, seed=1).ranking
    ['Ada', 'Ben']
    """
    referee = _referee(rules, bots, seed, max_steps, seconds)
    games = math.ceil(whole("games", games, 1) / len(referee.bots)) * len(referee.bots)
    processes = 1 if workers is None else whole("workers", workers, 1, MOST_WORKERS)
    with progress_bar(games, "games", switch("progress", progress)) as advance:
        fixtures = Fixtures(referee, games, advance)
        if not core.IN_BROWSER and (processes > 1 or min(referee.seconds) < math.inf):
            _check_they_can_travel(referee)
            play_in_workers(fixtures, processes)
        else:
            play_here(fixtures)
    standings = Standings(referee.seed, referee.names)
    for number in range(games):
        enter(standings, fixtures.played[number])
    return standings


class Tournament(Run[Standings]):
    """A run whose first n games are those of `tournament` with the same list and seed."""

    def __init__(self, rules: Game, bots: Sequence[BotChoice], seed: int | None) -> None:
        self._referee = _referee(rules, bots, seed, MAX_STEPS, None)
        self._result = Standings(self._referee.seed, self._referee.names)

    def play(self) -> None:
        enter(self._result, self._referee.play(self.games, out={}))


def _referee(rules: Game, entries: Entries, seed: int | None, max_steps: int, seconds: object) -> Referee:
    require_game(rules)
    names, bots = entrants(rules, entries)
    named = isinstance(entries, Mapping | str | PathLike)
    if seconds is None:
        seconds = SECONDS if named else math.inf
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not float(seconds) > 0:
        raise ValueError(f"seconds must be a number above 0, not {quote(seconds)}.")
    # The package's own bots are not timed: some of them solve the game before their first move.
    limits = [math.inf if is_built_in(rules, bot) else float(seconds) for bot in bots]
    return Referee(rules, names, bots, checked_seed(seed), whole("max_steps", max_steps, 1), limits, named)


def _check_they_can_travel(referee: Referee) -> None:
    from loky.backend.reduction import dumps

    for name, thing in [*zip(referee.names, referee.bots, strict=True), ("the game", referee.rules)]:
        try:
            dumps(thing)
        except (pickle.PicklingError, TypeError) as error:
            raise ValueError(
                f"{quote(name)} cannot be sent to another process ({error}). "
                "To play it here with no time limit, pass seconds=math.inf and no workers."
            ) from None
