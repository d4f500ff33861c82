"""The chart that reviews a finished game."""

from collections.abc import Mapping, Sequence

from plotly.graph_objects import Figure

from ...core.coach.review import Move
from ..svg import SEAT_COLOURS
from .axes import Trace
from .figures import MUTED, axis, chance_axis, exact, figure, plain
from .numbers import column, numbers


def review_chart(start: float, moves: Sequence[Move], names: Sequence[str], aside: str = "") -> Figure:
    """The first seat's chance move by move, above what each throw and each slip did to it."""
    steps = dict(enumerate(moves, 1))
    throws = {step: move for step, move in steps.items() if move.is_throw}
    slips = [
        {step: move for step, move in steps.items() if move.seat == seat and move.better}
        for seat in range(len(names))
    ]
    chances = [start, *(move.after for move in moves)]
    line = exact(range(len(chances)), chances, "Exact chance", mode="lines", meta=None)
    line["text"] = ["Start", *(_in_words(move, names) for move in moves)]
    line["hovertemplate"] = "%{text}<br>%{y:.1%}<extra></extra>"
    traces = [line, _bars(throws, names, "Throws", MUTED, "")]
    for seat, own in enumerate(slips):
        traces.append(_bars(own, names, f"{names[seat]}’s slips", SEAT_COLOURS[seat], "/" if seat else ""))

    luck = sum(map(_points, throws.values()))
    costs = [sum(map(_points, own.values())) for own in slips]
    reading = f"{names[0]} went from {start:.1%} to {chances[-1]:.1%}: the throws gave {luck:+.1f} points, "
    if len(names) > 1:
        reading += f"{names[0]}’s decisions cost {abs(costs[0]):.1f}, "
        reading += f"and {names[1]}’s gave back {costs[1]:.1f}."
    else:
        reading += f"and the decisions cost {abs(costs[0]):.1f}."

    table = numbers(
        column("Step", steps),
        column("Player", (names[move.seat] for move in moves)),
        column("What happened", (move.words for move in moves)),
        column("Chance after", chances[1:], ".1%"),
        column("Throw gave", (_points(move) if move.is_throw else None for move in moves), "+.2f"),
        column("Decision cost", (None if move.is_throw else 100 * move.cost for move in moves), ".2f"),
        column("Better", (move.better for move in moves)),
    )
    swing = 1.1 * max([1, *(abs(_points(move)) for move in moves)])
    return figure(
        traces,
        f"Luck or judgement? {names[0]}’s chance of winning{aside}, under best play from then on",
        reading,
        table,
        xaxis=axis("Step of the game", 0, len(moves) + 1, anchor="y2"),
        yaxis=chance_axis("Chance of winning", -0.02) | {"domain": [0.48, 1]},
        yaxis2=axis("Change (points)", -swing, swing, domain=[0, 0.42], zeroline=True),
        barmode="overlay",
        height=440,
    )


def _points(move: Move) -> float:
    """What a move did to the first seat's chance, in percentage points."""
    return 100 * (move.after - move.before)


def _in_words(move: Move, names: Sequence[str]) -> str:
    return plain(f"{names[move.seat]}: {move.words}")


def _bars(moves: Mapping[int, Move], names: Sequence[str], name: str, colour: str, pattern: str) -> Trace:
    notes = []
    for move in moves.values():
        note = _in_words(move, names)
        notes.append(f"{note}<br>Better: {plain(move.better)}" if move.better else note)
    return {
        "type": "bar",
        "x": list(moves),
        "y": [_points(move) for move in moves.values()],
        "hovertext": notes,
        "hovertemplate": "%{hovertext}<br>%{y:+.2f} points<extra></extra>",
        "width": 0.9,
        "marker": {"color": colour, "pattern": {"shape": pattern, "fillmode": "overlay", "size": 5}},
        "name": plain(name),
        "yaxis": "y2",
    }
