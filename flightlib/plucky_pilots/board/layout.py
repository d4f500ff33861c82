"""Where a map's islands and routes go on the board. Points are complex numbers: x + yj."""

from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean

from ..rules.maps import START, Map

COLUMN, ROW, TOP = 102, 134, 26
_FEWEST_COLUMNS, _FEWEST_ROWS = 7, 3
_CLEARANCE = 30


@dataclass(frozen=True)
class Route:
    """A route as a quadratic curve from coast to coast."""

    source: str
    colour: str
    target: str
    start: complex
    bend: complex
    end: complex

    def point(self, t: float) -> complex:
        return (1 - t) ** 2 * self.start + 2 * t * (1 - t) * self.bend + t**2 * self.end


@dataclass(frozen=True)
class Layout:
    """The start has the first column, and each latitude of equal coins has one after it."""

    width: float
    height: float
    column: float
    latitudes: list[int]
    places: dict[str, complex]
    routes: list[Route]


@lru_cache(maxsize=8)
def layout(islands: Map) -> Layout:
    latitudes = sorted({island.coins for name, island in islands.items() if name != START})
    columns = [[START]] + [
        [n for n in islands if n != START and islands[n].coins == coins] for coins in latitudes
    ]
    rows = max(_FEWEST_ROWS, *map(len, columns))
    width = COLUMN * max(_FEWEST_COLUMNS, len(columns), 1.5 * rows)
    column, height = width / len(columns), TOP + rows * ROW
    places: dict[str, complex] = {}

    def pull(name: str) -> float:
        """Islands sit level with those that lead to them, which keeps routes from crossing."""
        ys = [p.imag for n, p in places.items() if any(target == name for _, target in islands[n].routes)]
        return fmean(ys) if ys else height

    for index, names in enumerate(columns):
        for row, name in enumerate(sorted(names, key=pull)):
            places[name] = complex(
                (index + 0.5) * column, TOP - 4 + (row + (rows - len(names) + 1) / 2) * ROW
            )
    routes = [route for name in islands for route in _routes(islands, name, places, height)]
    return Layout(width, height, column, latitudes, places, routes)


def _routes(islands: Map, source: str, places: dict[str, complex], height: float) -> list[Route]:
    routes = []
    for colour, target in islands[source].routes:
        twins = [c for c, t in islands[source].routes if t == target]
        a, b = places[source], places[target]
        side = (b - a) / abs(b - a) * 1j
        bend = (a + b) / 2 + side * _detour(
            a, b, side, [p for p in places.values() if p not in (a, b)], height
        )
        start, end = a + _coast(bend - a), b + _coast(bend - b)
        shift = side * 18 * (twins.index(colour) - (len(twins) - 1) / 2)
        routes.append(Route(source, colour, target, start + shift, bend + shift, end + shift))
    return routes


def _coast(towards: complex) -> complex:
    """A point just off an island's shore, drawn towards its sides to stay clear of the name below it."""
    flat = complex(towards.real, 0.3 * towards.imag)
    return flat / abs(flat) * 29


def _detour(a: complex, b: complex, side: complex, others: list[complex], height: float) -> float:
    """The smallest sideways pull that keeps a route clear of other islands, or else the clearest."""

    def clearance(pull: float) -> float:
        curve = Route("", "", "", a, (a + b) / 2 + side * pull, b)
        if not TOP <= curve.point(0.5).imag <= height:
            return 0
        near = min((abs(curve.point(t / 16) - p) for t in range(1, 16) for p in others), default=_CLEARANCE)
        return min(near, _CLEARANCE)

    # A route straight up or down would run through an island's name.
    # The longer the route, the wider it swings, so that routes over the same islands stay apart.
    swing = 20 + 0.36 * abs(b - a)
    pulls = [0.0] * (a.real != b.real) + [-swing, swing, -0.7 * swing, 0.7 * swing]
    return pulls[0] if clearance(pulls[0]) >= _CLEARANCE else max(pulls, key=clearance)
