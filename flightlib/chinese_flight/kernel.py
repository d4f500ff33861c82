"""Chinese Flight compiled. Its flights are read off the rules, and a test holds the rest to them.

A plane is at `progress + 1`. Sets of ring squares are bit masks, numbered alike for every colour.
Four higher bits stand for the squares where a shortcut crosses a column.
In the loop, some conditions are multiplied or added and not tested, because the processor cannot guess the
branches of a game of chance. The tables are fields of two records, whose fixed shapes let the compiler drop
most of the arithmetic of indexing. A mask such as `& 31` on an index tells it that the index is not negative.
"""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ..analysis.simulation.jit import Key, Table, below, bot_choice, inline, kernel, splitmix
from ..analysis.simulation.kernels import Columns, Endings
from ..analysis.simulation.results import Start
from ..core import chance
from ..core.bots import Bot, random
from . import bots as shipped
from .odds.solo import PLACES
from .rules import Rules, State
from .rules.play import PLAIN_FACE
from .rules.track import COLOURS, CROSSING, DIE, HOME, RING, on_ring, opposite, seen_by, takes_shortcut

_BOTS = (random, shipped.farthest, shipped.careful)
_RANDOM, _FARTHEST, _CAREFUL = range(3)
_AIRPORT = 0
_HOME = HOME + 1
_PLACES = len(PLACES)
_SEATS = 4
_PLANES = 4
_WAYS = 4  # a throw has up to three, but rows of four are quicker
_WHOLE_RING = (1 << RING) - 1
_ALWAYS = 1 << RING
"""A blockade that is always there, which stops the flights that do not exist."""
_NOW, _AFTER_CAPTURE = range(2)

_BY_THROW = (_SEATS, len(DIE), _PLACES)
_SETUP = np.dtype(
    [
        ("players", np.int64),
        ("planes", np.int64),
        ("pairs", np.bool_),
        ("fly_together", np.bool_),
        ("forced_jumps", np.bool_),
        ("risky", np.uint32),  # the throw, less one, that may not come three times in a row
        ("weight", np.int64),  # of the die's faces together
        ("kinds", np.int64, _SEATS),  # of bot
        ("sources", np.int64, _SEATS),  # of luck
        ("squares", np.int64, (_SEATS, _PLACES)),  # the bit of a place where a plane can be captured
        # By seat, die and start:
        ("ways", np.uint8, _BY_THROW),
        ("any_stoppers", np.int64, _BY_THROW),  # the squares where a pair stops any of those ways
        # By seat, die, start and way:
        ("stoppers", np.int64, (*_BY_THROW, _WAYS)),
        ("hits", np.int64, (*_BY_THROW, _WAYS)),
        ("ends", np.uint8, (*_BY_THROW, _WAYS)),
        # What the careful bot knows:
        ("tie", np.float64),
        ("worth", np.float64, _PLACES),
        ("most_exposed", np.int64, _PLACES),  # any more planes than this are a pair
        ("targets", np.uint8, (_SEATS, _PLACES, _SEATS)),  # by owner, place and how far ahead the hunter sits
        ("spared", np.float64, (_PLACES - 1, _PLACES)),  # by target and the hunter's place
    ],
    align=True,
)
"""All that the rules and the bots fix before a game begins."""

_BOARD = np.dtype(
    [
        ("fleets", np.uint32, (_SEATS, _PLANES)),  # each in rising order
        ("hunters", np.uint32, (2, _SEATS, _PLANES)),  # each place once, and then home, which hunts nothing
        ("occupied", np.int64, _SEATS),
        ("shared", np.int64, _SEATS),  # the squares with two planes or more
        ("stakes", np.int64, _PLACES),  # the number of planes there that a third six would send back
        ("keys", np.uint64, _SEATS),
        ("draws", np.int64, _SEATS),
        ("dice", np.uint32, _SEATS),  # each seat's next throw, less one
        ("moves", np.uint8, 32),  # 8 * plane + 2 * way, plus 1 if all the planes on its square go
    ],
    align=True,
)
"""All that changes in a game."""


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
    """By colour, die, start and way: the squares where a pair stops it, those it hits, and its end."""
    table = np.zeros((len(COLOURS), len(DIE), len(PLACES), _WAYS, 3), np.int64)
    table[..., 0] = _ALWAYS
    for start in PLACES:
        for die in DIE:
            for way, stops in enumerate(rules.flights(start, die)):
                pairs = [p for p in range(start, HOME) if stops not in rules.flights(start, die, [p])]
                for colour in range(len(COLOURS)):
                    hits = _mask(colour, stops)
                    if takes_shortcut(stops):
                        hits |= _crossing(opposite(colour))
                    table[colour, die - 1, start + 1, way] = (_mask(colour, pairs), hits, stops[-1] + 1)
    return table


def _tabulate(rules: Rules, bots: Sequence[Bot]) -> Table:
    """An array of one `_SETUP`."""
    setups = np.zeros(1, _SETUP)
    setup = setups[0]
    players = rules.players
    for name in "players", "planes", "pairs", "forced_jumps":
        setup[name] = getattr(rules, name)
    setup["risky"] = 5 if rules.three_sixes else 6
    setup["fly_together"] = rules.pairs_fly_together
    setup["weight"] = 6 * PLAIN_FACE + rules.loading
    colours = [rules.colour(seat) for seat in range(players)]
    setup["kinds"][:players] = [_BOTS.index(bot) for bot in bots]
    setup["sources"][:players] = [zlib.crc32(COLOURS[colour].encode()) for colour in colours]
    setup["squares"][:players] = [[_square(rules, colour, p) for p in PLACES] for colour in colours]

    # Which landing is farthest depends on the pairs in the way, so the loop applies `forced_jumps`.
    flights = _flights(replace(rules, forced_jumps=False, players=2, planes=1, loading=0))[colours]
    stoppers, hits, ends = np.moveaxis(flights, -1, 0)
    setup["ways"][:players] = (stoppers != _ALWAYS).sum(-1)
    setup["any_stoppers"][:players] = np.bitwise_or.reduce(stoppers, -1) & ~_ALWAYS
    setup["stoppers"][:players] = stoppers
    setup["hits"][:players] = hits if rules.captures else 0
    setup["ends"][:players] = ends

    worth, threat = shipped.tables(rules)
    setup["tie"] = shipped.TIE
    setup["worth"] = worth
    setup["most_exposed"] = [1 if rules.is_pair([p, p], p) else _PLANES for p in PLACES]
    setup["spared"] = 1 - np.transpose(threat)
    # Where there is no hunt the target stays 0, which nothing ever threatens.
    for owner, by_place in enumerate(shipped.hunts_of(rules)):
        for place, hunts in enumerate(by_place):
            for hunter, square in hunts:
                setup["targets"][owner, place, (hunter - owner) % _SEATS] = square
    return setups


class ChineseFlightKernel:
    """The game's `Kernel`. A seat's score is the sum of its planes' progress."""

    def __init__(self, rules: Rules, bots: Sequence[Bot]) -> None:
        self._rules = rules
        self._sources = [COLOURS[rules.colour(seat)] for seat in range(rules.players)]
        self._setups = _tabulate(rules, bots)

    def __call__(self, seed: int, first: int, games: int, max_steps: int) -> Columns:
        ends = self.play_from(Start(self._rules.start(), 0, {}), seed, first, games, max_steps)
        return {"winner": ends.winner, "throws": ends.throws, "turns": ends.turns}

    def play_from(self, start: Start[State], seed: int, first: int, games: int, max_steps: int) -> Endings:
        state = start.state
        winner = state.pilot if self._rules.actor(state) is None else -1
        sixes = max(state.sixes, int(state.after_six))
        opening = (start.steps, state.pilot, state.die, sixes, state.turns, winner)
        columns = _play(
            np.uint64(chance.splitmix(seed, 0)),
            first,
            games,
            max_steps,
            opening,
            np.array(state.planes, np.int64) + 1,
            np.array(state.at_stake, np.int64) + 1,
            np.array([start.draws.get(source, 0) for source in self._sources], np.int64),
            self._setups,
            np.zeros(1, _BOARD),
        )
        return Endings(columns[0], columns[1], columns[2], columns[3:])


@inline
def _throw(key: Key, draw: int, weight: int) -> int:
    """One less than the die shows. All the weight beyond five plain faces is the six's."""
    bits = splitmix(key, draw)
    if weight == 6 * PLAIN_FACE:
        return below(bits, 6)
    return min(below(bits, weight) // PLAIN_FACE, 5)


@inline
def _count(board: np.record, seat: int, place: int) -> int:
    found = 0
    for plane in range(_PLANES):
        found += board.fleets[seat, plane] == place
    return found


@inline
def _settle(setup: np.record, board: np.record, seat: int) -> None:
    """Sort a seat's planes, and note the squares that they stand on and share."""
    fleets, squares = board.fleets, setup.squares
    a, b, c, d = fleets[seat, 0], fleets[seat, 1], fleets[seat, 2], fleets[seat, 3]
    a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
    a, c, b, d = min(a, c), max(a, c), min(b, d), max(b, d)
    b, c = min(b, c), max(b, c)
    fleets[seat, 0], fleets[seat, 1], fleets[seat, 2], fleets[seat, 3] = a, b, c, d
    a, b, c, d = squares[seat, a], squares[seat, b], squares[seat, c], squares[seat, d]
    board.occupied[seat] = a | b | c | d
    board.shared[seat] = a & b | b & c | c & d


@inline
def _list_moves(
    setup: np.record, board: np.record, pilot: int, die: int, blockades: int, launch_all: bool
) -> int:
    """Write the legal moves in the order of `Rules.actions`, and give their number."""
    # Usually every way is open, so that is tried first.
    found = stoppers = 0
    last = -1
    for plane in range(_PLANES):
        start = board.fleets[pilot, plane]
        for way in range(_WAYS):
            board.moves[(found & 15) + way] = 8 * plane + 2 * way
        found += setup.ways[pilot, die, start] * (start != last)
        stoppers |= setup.any_stoppers[pilot, die, start]
        last = start
    if (blockades & stoppers | launch_all | setup.fly_together | setup.forced_jumps) == 0:
        return found
    found = 0
    last = -1
    for plane in range(_PLANES):
        start = board.fleets[pilot, plane]
        together = False
        if launch_all | setup.fly_together:
            paired = setup.fly_together and setup.pairs and setup.squares[pilot, start] & _WHOLE_RING != 0
            allowed = launch_all if start == _AIRPORT else paired
            together = allowed and _count(board, pilot, start) > 1
        earlier = found
        for way in range(_WAYS):
            # Writing every move, and counting only the legal ones, spares the processor its guesses.
            legal = (start != last) & (setup.stoppers[pilot, die, start, way] & blockades == 0)
            if setup.forced_jumps:
                if not legal:
                    continue
                found = earlier  # this landing is farther, and takes the place of the one before
            board.moves[found] = 8 * plane + 2 * way
            found += legal
            if together:
                board.moves[found] = 8 * plane + 2 * way + 1
                found += legal
        last = start
    return found


@inline
def _note_hunters(board: np.record, pilot: int) -> None:
    for ahead in range(1, _SEATS):
        seat = pilot + ahead & 3
        last = -1
        for plane in range(_PLANES):
            place = board.fleets[seat, plane]
            board.hunters[_NOW, seat, plane] = place if place != last else _HOME
            last = place


@inline
def _safety(setup: np.record, board: np.record, when: int, pilot: int, place: int) -> float:
    """The careful bot's function of the same name."""
    spared, hunters = setup.spared, board.hunters
    safe = 1.0
    for ahead in range(1, _SEATS):
        seat = pilot + ahead & 3
        square = setup.targets[pilot, place, ahead]
        # Two products of two need not wait for each other.
        behind = spared[square, hunters[when, seat, 0]] * spared[square, hunters[when, seat, 1]]
        in_front = spared[square, hunters[when, seat, 2]] * spared[square, hunters[when, seat, 3]]
        safe *= behind * in_front
    return safe


@inline
def _held(setup: np.record, place: int, planes: int, safe: float) -> float:
    """The careful bot's function of the same name. A pair is safe with chance 1."""
    worth: float = planes * setup.worth[place]
    return worth * max(safe, np.float64(planes > setup.most_exposed[place]))


@inline
def _imagine_capture(setup: np.record, board: np.record, pilot: int, gone: int) -> float:
    """Note the hunters after a capture on these squares, and give the worth of the planes caught."""
    caught = 0.0
    for ahead in range(1, _SEATS):
        seat = pilot + ahead & 3
        for plane in range(_PLANES):
            hunter = board.hunters[_NOW, seat, plane]
            board.hunters[_AFTER_CAPTURE, seat, plane] = hunter * (setup.squares[seat, hunter] & gone == 0)
            place = board.fleets[seat, plane]
            caught += setup.worth[place] * (setup.squares[seat, place] & gone != 0)
    return caught


@inline
def _merit(setup: np.record, board: np.record, pilot: int, die: int, move: int, rivals: int) -> float:
    """The careful bot's function of the same name."""
    start, way = board.fleets[pilot, move >> 3], move >> 1 & 3
    end = setup.ends[pilot, die, start, way]
    if end == start:
        return 0.0
    leaving = _count(board, pilot, start)
    joining = _count(board, pilot, end)
    going = leaving if move & 1 else 1
    here = _safety(setup, board, _NOW, pilot, start)
    there = _safety(setup, board, _NOW, pilot, end)
    before = _held(setup, start, leaving, here) + _held(setup, end, joining, there)
    gone = setup.hits[pilot, die, start, way] & rivals
    caught = 0.0
    if gone:
        caught = _imagine_capture(setup, board, pilot, gone) / (setup.players - 1)
        here = _safety(setup, board, _AFTER_CAPTURE, pilot, start)
        there = _safety(setup, board, _AFTER_CAPTURE, pilot, end)
    after = _held(setup, start, leaving - going, here) + _held(setup, end, joining + going, there)
    return after - before + caught


@inline
def _distance(setup: np.record, board: np.record, pilot: int, die: int, move: int) -> float:
    """The merit of a move to the farthest bot."""
    start, way = board.fleets[pilot, move >> 3], move >> 1 & 3
    going = _count(board, pilot, start) if move & 1 else 1
    return float(8 * setup.ends[pilot, die, start, way] + going)


@inline
def _best(setup: np.record, board: np.record, pilot: int, die: int, found: int, rivals: int) -> int:
    """The place of the first move whose merit is as good as any. Going backwards finds it in one pass."""
    _note_hunters(board, pilot)
    best = -np.inf
    choice = 0
    for index in range(found - 1, -1, -1):
        if setup.kinds[pilot] == _CAREFUL:
            merit = _merit(setup, board, pilot, die, board.moves[index & 31], rivals)
        else:
            merit = _distance(setup, board, pilot, die, board.moves[index & 31])
        best = max(best, merit)
        choice += (index - choice) * (merit >= best - setup.tie)
    return choice


@inline
def _capture(setup: np.record, board: np.record, pilot: int, hits: int) -> None:
    for ahead in range(1, _SEATS):
        seat = pilot + ahead & 3
        for plane in range(_PLANES):
            hit = setup.squares[seat, board.fleets[seat, plane]] & hits
            board.fleets[seat, plane] &= (hit - 1) >> 63  # all ones, unless it is hit
        _settle(setup, board, seat)


@inline
def _stake(board: np.record, start: int, end: int, going: int) -> None:
    """Note that a six has moved these planes."""
    board.stakes[start] = max(board.stakes[start] - going, 0)
    if end != _HOME:
        board.stakes[end] += going


@inline
def _send_back(setup: np.record, board: np.record, seat: int) -> None:
    for plane in range(_PLANES):
        if board.stakes[board.fleets[seat, plane]] > 0:
            board.stakes[board.fleets[seat, plane]] -= 1
            board.fleets[seat, plane] = _AIRPORT
    _settle(setup, board, seat)


@kernel
def _play(
    seed_key: Key,
    first: int,
    games: int,
    max_steps: int,
    opening: tuple[int, int, int, int, int, int],
    opening_fleets: Table,
    opening_stakes: Table,
    opening_draws: Table,
    setups: Table,
    boards: Table,
) -> Table:
    setup = setups[0]
    board = boards[0]
    players = setup.players
    columns = np.empty((3 + players, games), np.int64)
    for game in range(games):
        key = splitmix(seed_key, first + game)
        board.stakes[:] = 0
        for place in opening_stakes:
            board.stakes[place] += 1
        for seat in range(_SEATS):
            for plane in range(_PLANES):
                # Planes that the rules leave out start at home.
                in_play = seat < players and plane < setup.planes
                board.fleets[seat, plane] = opening_fleets[seat, plane] if in_play else _HOME
            _settle(setup, board, seat)
        for seat in range(players):
            board.draws[seat] = opening_draws[seat]
            board.keys[seat] = splitmix(key, setup.sources[seat])
            board.dice[seat] = _throw(board.keys[seat], board.draws[seat], setup.weight)
        step, pilot, thrown, sixes, turns, winner = opening
        if thrown and step < max_steps:
            # Go back to just before the throw, and make it again.
            board.dice[pilot] = thrown - 1
            board.draws[pilot] -= 1
            step -= 1
        while step < max_steps and winner < 0:
            pilot &= 3
            # Each seat's next throw is made early, so that the processor need not wait for it.
            die = board.dice[pilot]
            board.draws[pilot] += 1
            board.dice[pilot] = _throw(board.keys[pilot], board.draws[pilot], setup.weight)
            step += 1
            rivals = blockades = 0
            for ahead in range(1, _SEATS):
                rivals |= board.occupied[pilot + ahead & 3]
                blockades |= board.shared[pilot + ahead & 3]
            blockades = blockades * setup.pairs | _ALWAYS
            found = 0
            if die == setup.risky and sixes == 2:
                _send_back(setup, board, pilot)
            else:
                launch_all = (sixes > 0) & (die == 5) & (board.fleets[pilot, 1] == _AIRPORT)
                found = _list_moves(setup, board, pilot, die, blockades, launch_all)
            again = False
            choice = bot_choice(key, step, found) if setup.kinds[pilot] == _RANDOM else 0
            if found:
                if step == max_steps:
                    break
                if setup.kinds[pilot] != _RANDOM and found > 1:
                    choice = _best(setup, board, pilot, die, found, rivals)
                step += 1
                move = board.moves[choice & 31]
                start, way = board.fleets[pilot, move >> 3], move >> 1 & 3
                end = setup.ends[pilot, die, start, way]
                if setup.hits[pilot, die, start, way] & rivals:
                    _capture(setup, board, pilot, setup.hits[pilot, die, start, way])
                if die == setup.risky:
                    if sixes == 0:
                        board.stakes[:] = 0
                    _stake(board, start, end, _count(board, pilot, start) if move & 1 else 1)
                board.fleets[pilot, move >> 3] = end
                if move & 1:
                    for plane in range(_PLANES):
                        if board.fleets[pilot, plane] == start:
                            board.fleets[pilot, plane] = end
                _settle(setup, board, pilot)
                if board.fleets[pilot, 0] == _HOME:
                    winner = pilot
                    turns += 1
                    break
                again = die == 5
                if start + again == _AIRPORT:  # a launch with a lower throw earns another too
                    sixes = 0
                    continue
            sixes = (sixes + 1) * again
            turns += not again
            pilot += not again
            pilot *= pilot < players
        throws = 0
        for seat in range(players):
            throws += board.draws[seat]
            columns[3 + seat, game] = 0
            for plane in range(setup.planes):
                columns[3 + seat, game] += board.fleets[seat, plane] - 1
        columns[0, game], columns[1, game], columns[2, game] = winner, throws, turns
    return columns
