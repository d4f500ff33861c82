"""Chinese Flight compiled. Its flights are read off the rules, and a test holds the rest to them.

A plane is at `progress + 1`. Sets of ring squares are bit masks, numbered alike for every colour.
Four higher bits stand for the squares where a shortcut crosses a column.
In the loop, some conditions are multiplied or added and not tested, because the processor cannot guess the
branches of a game of chance.
"""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from ..core import chance
from ..core.bots import Bot, random
from ..core.simulation.jit import Table, below, bot_choice, inline, kernel, splitmix
from ..core.simulation.kernels import Columns, Kernel
from . import bots as shipped
from .odds.risk import target
from .odds.solo import PLACES
from .rules import Rules
from .rules.play import PLAIN_FACE
from .rules.state import takes_shortcut
from .rules.track import COLOURS, CROSSING, DIE, HOME, RING, on_ring, opposite, seen_by

_BOTS = (random, shipped.farthest, shipped.careful)
_RANDOM, _FARTHEST, _CAREFUL = range(3)
_AIRPORT = 0
_HOME = HOME + 1
_PLANES = 4
_WAYS = 3
_WHOLE_RING = (1 << RING) - 1
_ALWAYS = 1 << RING
"""A blockade that is always there, which stops the flights that do not exist."""


def _mask(colour: int, squares: Iterable[int]) -> int:
    return sum(1 << seen_by(0, colour, progress) for progress in squares if on_ring(progress))


def _crossing(colour: int) -> int:
    return _ALWAYS << 1 + colour


def _square(rules: Rules, colour: int, progress: int) -> int:
    """The bit of the square that a plane is on, if it can be captured there."""
    if progress == CROSSING and rules.shortcut_captures:
        return _crossing(colour)
    return _mask(colour, [progress])


@lru_cache(maxsize=32)
def _flights(rules: Rules) -> Table:
    """By colour, start, die and way: the squares where a pair stops it, those it hits, and its end."""
    table = np.zeros((len(COLOURS), len(PLACES), len(DIE), _WAYS, 3), np.int64)
    table[..., 0] = _ALWAYS
    for start in PLACES:
        for die in DIE:
            for way, stops in enumerate(rules.flights(start, die)):
                pairs = [p for p in range(start, HOME) if stops not in rules.flights(start, die, [p])]
                for colour in range(len(COLOURS)):
                    hits = _mask(colour, stops)
                    if takes_shortcut(stops):
                        hits |= _crossing(opposite(colour))
                    table[colour, start + 1, die - 1, way] = (_mask(colour, pairs), hits, stops[-1] + 1)
    return table


def prepare(rules: Rules, bots: Sequence[Bot]) -> Kernel:
    seats = range(rules.players)
    colours = [rules.colour(seat) for seat in seats]
    # Which landing is farthest depends on the pairs in the way, so the loop applies `forced_jumps`.
    flights = _flights(replace(rules, forced_jumps=False, players=2, planes=1, loading=0))[colours]
    worth, threat = shipped.tables(rules)
    switches = [
        rules.planes,
        rules.captures,
        rules.pairs,
        rules.pairs_fly_together,
        rules.three_sixes,
        rules.forced_jumps,
        6 * PLAIN_FACE + rules.loading,
    ]
    # By colour, start and die: the squares where a pair stops any way, and the number of ways.
    stoppers = np.bitwise_or.reduce(flights[..., 0], -1) & ~_ALWAYS
    ways = (flights[..., 0] != _ALWAYS).sum(-1)
    # By owner, hunter and place. Nothing ever threatens target 0.
    met = [[[target(rules, hunter, owner, p) or 0 for p in PLACES] for hunter in seats] for owner in seats]
    tables = (
        np.array(switches),
        np.array([_BOTS.index(bot) for bot in bots]),
        np.array([zlib.crc32(COLOURS[colour].encode()) for colour in colours]),
        flights,
        np.stack([stoppers, ways], -1),
        np.array([[_square(rules, colour, progress) for progress in PLACES] for colour in colours]),
        np.array(met),
        np.array(worth),
        np.array(threat),
        shipped.TIE,
    )

    def play(seed: int, first: int, games: int, max_steps: int) -> Columns:
        columns = _play(np.uint64(chance.splitmix(seed, 0)), first, games, max_steps, *tables)
        return dict(zip(("winner", "throws", "turns"), columns, strict=True))

    return play


@inline
def _throw(key: Any, draw: Any, weight: Any) -> Any:
    """One less than the die shows. All the weight beyond five plain faces is the six's."""
    bits = splitmix(key, draw)
    if weight == 6 * PLAIN_FACE:
        return below(bits, 6)
    return min(below(bits, weight) // PLAIN_FACE, 5)


@inline
def _stake(stakes: Table, start: Any, end: Any, going: Any) -> None:
    """Note that a six has moved these planes. `stakes` counts the planes at stake, by place."""
    stakes[start] = max(stakes[start] - going, 0)
    if end != _HOME:
        stakes[end] += going


@inline
def _send_back(fleets: Table, stakes: Table, seat: Any) -> None:
    for plane in range(_PLANES):
        if stakes[fleets[seat, plane]] > 0:
            stakes[fleets[seat, plane]] -= 1
            fleets[seat, plane] = _AIRPORT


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
    planes = switches[0]
    captures = switches[1] > 0
    pairs = switches[2] > 0
    fly_together = switches[3] > 0
    three_sixes = switches[4] > 0
    forced_jumps = switches[5] > 0
    weight = switches[6]
    players = len(kinds)
    columns = np.empty((3, games), np.int64)
    # Fixed shapes and unsigned places let the compiler drop most of the arithmetic of indexing.
    fleets = np.empty((4, _PLANES), np.uint32)
    masks = np.empty((4, 2), np.int64)
    stakes = np.empty(_HOME + 1, np.int64)
    flights = flights.reshape(players, _HOME + 1, 6, _WAYS, 3)
    squares = squares.reshape(players, _HOME + 1)
    clear = clear.reshape(players, _HOME + 1, 6, 2)
    keys = np.empty(players, np.uint64)
    draws = np.empty(players, np.int64)
    dice = np.empty(4, np.uint32)
    # Each move is 8 * start + 2 * way, plus 1 if all the planes there go.
    moves = np.empty(2 * _PLANES * _WAYS + 1, np.int64)
    merits = np.empty(2 * _PLANES * _WAYS)

    def held(pilot: int, place: int, number: int, gone: int) -> float:
        """The careful bot's function of the same name."""
        safe = 1.0
        paired = pairs and number > 1 and squares[pilot, place] & _WHOLE_RING != 0
        if captures and squares[pilot, place] != 0 and number > 0 and not paired:
            for seat in range(players):
                if seat == pilot:
                    continue
                for plane in range(planes):
                    start = fleets[seat, plane]
                    if plane == 0 or start != fleets[seat, plane - 1]:
                        hunter = _AIRPORT if squares[seat, start] & gone else start
                        safe *= 1 - threat[hunter, met[pilot, seat, place]]
        return number * worth[place] * safe  # type: ignore[no-any-return]

    def merit(pilot: int, die: int, move: int, careful: bool) -> float:
        start, way = move >> 3, move >> 1 & 3
        end = flights[pilot, start, die, way, 2]
        leaving = _count(fleets, pilot, start)
        going = leaving if move & 1 else 1
        if not careful:
            return float(8 * end + going)
        if end == start:
            return 0.0
        gone = flights[pilot, start, die, way, 1] if captures else 0
        joining = _count(fleets, pilot, end)
        caught = 0.0
        for seat in range(players):
            if seat == pilot:
                continue
            for plane in range(planes):
                caught += worth[fleets[seat, plane]] * (squares[seat, fleets[seat, plane]] & gone != 0)
        before = held(pilot, start, leaving, 0) + held(pilot, end, joining, 0)
        after = held(pilot, start, leaving - going, gone) + held(pilot, end, joining + going, gone)
        return after - before + caught / (players - 1)

    for game in range(games):
        key = splitmix(seed_key, first + game)
        # Planes that the rules leave out start at home.
        fleets[:, :planes] = _AIRPORT
        fleets[:, planes:] = _HOME
        masks[:] = 0
        draws[:] = 0
        for seat in range(players):
            keys[seat] = splitmix(key, sources[seat])
            dice[seat] = _throw(keys[seat], 0, weight)
        winner = -1
        after_six = False
        pilot = step = turns = sixes = 0
        while step < max_steps:
            # Each seat's next throw is made early, so that the processor need not wait for it.
            die = dice[pilot]  # one less than the die shows
            draws[pilot] += 1
            dice[pilot] = _throw(keys[pilot], draws[pilot], weight)
            step += 1
            if sixes == 2 and die == 5:
                _send_back(fleets, stakes, pilot)
                _settle(fleets, masks, squares, pilot)
                after_six = False
                sixes = 0
                turns += 1
                pilot = (pilot + 1) % players & 3
                continue
            rivals = blockades = 0
            for ahead in range(1, 4):
                rivals |= masks[pilot + ahead & 3, 0]
                blockades |= masks[pilot + ahead & 3, 1]
            blockades = blockades * pairs | _ALWAYS
            launch_all = after_six & (die == 5)
            unusual = launch_all | fly_together | forced_jumps
            found = 0
            last = -1
            for plane in range(_PLANES):
                start = fleets[pilot, plane]
                if not (blockades & clear[pilot, start, die, 0] != 0) | unusual:
                    # The usual case, in which every way is open.
                    for way in range(_WAYS):
                        moves[(found & 31) + way] = 8 * start + 2 * way
                    found += clear[pilot, start, die, 1] * (start != last)
                    last = start
                    continue
                together = False
                if launch_all | fly_together:
                    paired = fly_together and pairs and squares[pilot, start] & _WHOLE_RING != 0
                    allowed = launch_all if start == _AIRPORT else paired
                    together = allowed and _count(fleets, pilot, start) > 1
                earlier = found
                for way in range(_WAYS):
                    # Writing every move, and counting only the legal ones, spares the processor its guesses.
                    legal = (start != last) & (flights[pilot, start, die, way, 0] & blockades == 0)
                    if forced_jumps:
                        if not legal:
                            continue
                        found = earlier  # this landing is farther, and takes the place of the one before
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
                if three_sixes and die == 5:
                    if sixes == 0:
                        stakes[:] = 0
                    _stake(stakes, start, end, _count(fleets, pilot, start) if move & 1 else 1)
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
                    winner = pilot
                    turns += 1
                    break
                again = (die == 5) | (start == _AIRPORT)
            after_six = again & (die == 5)
            sixes = (sixes + 1) * (after_six & three_sixes)
            turns += not again
            pilot += not again
            pilot = pilot * (pilot < players) & 3
        columns[0, game], columns[1, game], columns[2, game] = winner, draws.sum(), turns
    return columns
