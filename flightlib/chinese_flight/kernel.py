"""Chinese Flight compiled. Its flights are read off the rules, and a test holds the rest to them.

A plane is at `progress + 1`. Sets of ring squares are bit masks, numbered alike for every colour.
"""

import zlib
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ..core import chance
from ..core.bots import Bot, random
from ..core.simulation.jit import Table, below, bot_choice, inline, kernel, splitmix
from ..core.simulation.kernels import Columns, Kernel
from . import bots as shipped
from .odds.solo import PLACES, for_a_lone_plane
from .rules import Rules
from .rules.track import COLOURS, DIE, HOME, RING, on_ring, seen_by

_BOTS = (random, shipped.farthest, shipped.careful)
_RANDOM, _FARTHEST, _CAREFUL = range(3)
_AIRPORT, _HOME, _PLANES, _WAYS = 0, HOME + 1, 4, 3
_ALWAYS = 1 << RING
"""A blockade that is always there, which stops the flights that do not exist."""


def _mask(colour: int, squares: Iterable[int]) -> int:
    return sum(1 << seen_by(0, colour, progress) for progress in squares if on_ring(progress))


@for_a_lone_plane
def _flights(rules: Rules) -> Table:
    """By colour, start, die and way: the squares where a pair stops it, those it lands on, and its end."""
    table = np.zeros((len(COLOURS), len(PLACES), len(DIE), _WAYS, 3), np.int64)
    table[..., 0] = _ALWAYS
    for start in PLACES:
        for die in DIE:
            for way, stops in enumerate(rules.flights(start, die)):
                pairs = [p for p in range(start, HOME) if stops not in rules.flights(start, die, [p])]
                for colour in range(len(COLOURS)):
                    table[colour, start + 1, die - 1, way] = (
                        _mask(colour, pairs),
                        _mask(colour, stops),
                        stops[-1] + 1,
                    )
    return table


def prepare(rules: Rules, bots: Sequence[Bot]) -> Kernel:
    colours = [rules.colour(seat) for seat in range(rules.players)]
    flights, (worth, threat) = _flights(rules)[colours], shipped.tables(rules)
    tables = (
        np.array([rules.planes, rules.captures, rules.pairs, rules.pairs_fly_together]),
        np.array([_BOTS.index(bot) for bot in bots]),
        np.array([zlib.crc32(COLOURS[colour].encode()) for colour in colours]),
        flights,
        # By colour, start and die: the squares where a pair stops any way, and the number of ways.
        np.stack(
            [np.bitwise_or.reduce(flights[..., 0], -1) & ~_ALWAYS, (flights[..., 0] != _ALWAYS).sum(-1)], -1
        ),
        np.array([[_mask(colour, [progress]) for progress in PLACES] for colour in colours]),
        np.array([[[seen_by(other, mine, p) for p in PLACES] for other in colours] for mine in colours]),
        np.array(worth),
        np.array(threat),
        shipped.TIE,
    )

    def play(seed: int, first: int, games: int, max_steps: int) -> Columns:
        columns = _play(np.uint64(chance.splitmix(seed, 0)), first, games, max_steps, *tables)
        return dict(zip(("winner", "throws", "turns"), columns, strict=True))

    return play


@inline
def _count(fleets: Table, seat: Any, place: Any) -> Any:
    found = 0
    for plane in range(_PLANES):
        found += fleets[seat, plane] == place
    return found


@inline
def _settle(fleets: Table, masks: Table, squares: Table, seat: Any) -> None:
    """Sort a seat's planes, and note the squares that they stand on and those that they share."""
    a, b, c, d = fleets[seat, 0], fleets[seat, 1], fleets[seat, 2], fleets[seat, 3]
    a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
    a, c, b, d = min(a, c), max(a, c), min(b, d), max(b, d)
    b, c = min(b, c), max(b, c)
    fleets[seat, 0], fleets[seat, 1], fleets[seat, 2], fleets[seat, 3] = a, b, c, d
    a, b, c, d = squares[seat, a], squares[seat, b], squares[seat, c], squares[seat, d]
    masks[seat, 0], masks[seat, 1] = a | b | c | d, a & b | b & c | c & d


@kernel
def _play(
    seed_key: Any,
    first: int,
    games: int,
    max_steps: int,
    switches: Table,
    kinds: Table,
    sources: Table,
    flights: Table,
    clear: Table,
    squares: Table,
    met: Table,
    worth: Table,
    threat: Table,
    tie: float,
) -> Table:
    planes, captures, pairs, fly_together = switches[0], switches[1] > 0, switches[2] > 0, switches[3] > 0
    players, columns = len(kinds), np.empty((3, games), np.int64)
    # Fixed shapes and unsigned places let the compiler drop most of the arithmetic of indexing.
    fleets, masks = np.empty((4, _PLANES), np.uint32), np.empty((4, 2), np.int64)
    flights, squares = flights.reshape(players, _HOME + 1, 6, _WAYS, 3), squares.reshape(players, _HOME + 1)
    clear = clear.reshape(players, _HOME + 1, 6, 2)
    keys, draws, dice = np.empty(players, np.uint64), np.empty(players, np.int64), np.empty(4, np.uint32)
    # Each move is 8 * start + 2 * way, plus 1 if all the planes there go.
    moves, merits = np.empty(2 * _PLANES * _WAYS + 1, np.int64), np.empty(2 * _PLANES * _WAYS)

    def held(pilot: int, place: int, number: int, gone: int) -> float:
        """The careful bot's function of the same name."""
        safe = 1.0
        if captures and squares[pilot, place] != 0 and (number == 1 or (number > 1 and not pairs)):
            for seat in range(players):
                for plane in range(planes * (seat != pilot)):
                    start = fleets[seat, plane]
                    if plane == 0 or start != fleets[seat, plane - 1]:
                        safe *= (
                            1
                            - threat[
                                _AIRPORT if squares[seat, start] & gone else start, met[pilot, seat, place]
                            ]
                        )
        return number * worth[place] * safe  # type: ignore[no-any-return]

    def merit(pilot: int, die: int, move: int, careful: bool) -> float:
        start, way = move >> 3, move >> 1 & 3
        end, leaving = flights[pilot, start, die, way, 2], _count(fleets, pilot, start)
        going = leaving if move & 1 else 1
        if not careful:
            return float(8 * end + going)
        if end == start:
            return 0.0
        gone, joining, caught = flights[pilot, start, die, way, 1] * captures, _count(fleets, pilot, end), 0.0
        for seat in range(players):
            for plane in range(planes * (seat != pilot)):
                caught += worth[fleets[seat, plane]] * (squares[seat, fleets[seat, plane]] & gone != 0)
        before = held(pilot, start, leaving, 0) + held(pilot, end, joining, 0)
        after = held(pilot, start, leaving - going, gone) + held(pilot, end, joining + going, gone)
        return after - before + caught / (players - 1)

    for game in range(games):
        key = splitmix(seed_key, first + game)
        # Planes that the rules leave out start at home.
        fleets[:, :planes], fleets[:, planes:], masks[:], draws[:] = _AIRPORT, _HOME, 0, 0
        for seat in range(players):
            keys[seat] = splitmix(key, sources[seat])
            dice[seat] = below(splitmix(keys[seat], 0), 6)
        winner, after_six = -1, False
        pilot = step = turns = 0
        while step < max_steps:
            # Each seat's next throw is made early, so that the processor need not wait for it.
            die = dice[pilot]  # one less than the die shows
            draws[pilot] += 1
            dice[pilot] = below(splitmix(keys[pilot], draws[pilot]), 6)
            step += 1
            rivals, blockades = 0, 0
            for ahead in range(1, 4):
                rivals |= masks[pilot + ahead & 3, 0]
                blockades |= masks[pilot + ahead & 3, 1]
            blockades = blockades * pairs | _ALWAYS
            launch_all, found, last = after_six & (die == 5), 0, -1
            for plane in range(_PLANES):
                start = fleets[pilot, plane]
                if not (blockades & clear[pilot, start, die, 0] != 0) | launch_all | fly_together:
                    # The usual case, in which every way is open.
                    for way in range(_WAYS):
                        moves[(found & 31) + way] = 8 * start + 2 * way
                    found += clear[pilot, start, die, 1] * (start != last)
                    last = start
                    continue
                together = False
                if launch_all | fly_together:
                    paired = fly_together and pairs and squares[pilot, start] != 0
                    together = (launch_all if start == _AIRPORT else paired) and _count(
                        fleets, pilot, start
                    ) > 1
                for way in range(_WAYS):
                    # Writing every move, and counting only the legal ones, spares the processor its guesses.
                    legal = (start != last) & (flights[pilot, start, die, way, 0] & blockades == 0)
                    moves[found] = 8 * start + 2 * way
                    found += legal
                    if together:
                        moves[found] = 8 * start + 2 * way + 1
                        found += legal
                last = start
            again = False
            if found:
                if step == max_steps:
                    break
                choice = 0
                if kinds[pilot] == _RANDOM:
                    choice = bot_choice(key, step, found)
                elif found > 1:
                    best = -np.inf
                    for index in range(found):
                        merits[index] = merit(pilot, die, moves[index], kinds[pilot] == _CAREFUL)
                        best = max(best, merits[index])
                    while merits[choice] < best - tie:
                        choice += 1
                step += 1
                move = moves[choice]
                start, way = move >> 3 & 63, move >> 1 & 3
                stops, end = flights[pilot, start, die, way, 1], flights[pilot, start, die, way, 2]
                if stops & rivals and captures:
                    for seat in range(players):
                        if seat != pilot and masks[seat, 0] & stops:
                            for plane in range(_PLANES):
                                fleets[seat, plane] *= squares[seat, fleets[seat, plane]] & stops == 0
                            _settle(fleets, masks, squares, seat)
                if move & 1:
                    for plane in range(_PLANES):
                        if fleets[pilot, plane] == start:
                            fleets[pilot, plane] = end
                else:
                    # The planes are in order, so counting those behind finds the first on this square.
                    behind = 0
                    for plane in range(_PLANES - 1):
                        behind += fleets[pilot, plane] < start
                    fleets[pilot, behind] = end
                _settle(fleets, masks, squares, pilot)
                if fleets[pilot, 0] == _HOME:
                    winner, turns = pilot, turns + 1
                    break
                again = (die == 5) | (start == _AIRPORT)
            after_six = again & (die == 5)
            turns += not again
            pilot += not again
            pilot = pilot * (pilot < players) & 3
        columns[0, game], columns[1, game], columns[2, game] = winner, draws.sum(), turns
    return columns
