"""The chart that reviews a finished game."""

import itertools
from collections.abc import Sequence

from plotly.graph_objects import Figure

from ...core.coach.review import Move
from ..svg import SEAT_COLOURS
from .figures import MUTED, axis, chance_axis, exact, figure, plain


def review_chart(start: float, moves: Sequence[Move], names: Sequence[str], aside: str = "") -> Figure:
    """The first seat's chance move by move, above what each throw and each slip did to it."""
    steps = list(range(len(moves) + 1))
    words = ["Start", *(plain(f"{names[move.seat]}: {move.words}") for move in moves)]
    hover = {"text": words, "hovertemplate": "%{text}<br>%{y:.1%}<extra></extra>"}
    chances = [start, *(move.after for move in moves)]
    traces = [exact(steps, chances, "Exact chance", mode="lines", meta=None, **hover)]
    groups = [
        ("Throws", MUTED, "", [move.is_throw for move in moves]),
        *(
            (
                f"{names[seat]}’s slips",
                SEAT_COLOURS[seat],
                "/" * seat,
                [m.seat == seat and bool(m.better) for m in moves],
            )
            for seat in range(len(names))
        ),
    ]
    points = [100 * (move.after - move.before) for move in moves]
    notes = [
        words[step] + f"<br>Better: {plain(m.better)}" * bool(m.better) for step, m in enumerate(moves, 1)
    ]
    for name, colour, pattern, members in groups:
        traces.append(
            {
                "type": "bar",
                "x": list(itertools.compress(steps[1:], members)),
                "y": list(itertools.compress(points, members)),
                "hovertext": list(itertools.compress(notes, members)),
                "hovertemplate": "%{hovertext}<br>%{y:+.2f} points<extra></extra>",
                "width": 0.9,
                "marker": {"color": colour, "pattern": {"shape": pattern, "fillmode": "overlay", "size": 5}},
                "name": plain(name),
                "yaxis": "y2",
            }
        )
    table = [["Step", "Player", "What happened", "Chance after", "Throw gave", "Decision cost", "Better"]]
    for step, (move, change) in enumerate(zip(moves, points, strict=True), 1):
        effect = [f"{change:+.2f}", ""] if move.is_throw else ["", f"{100 * move.cost:.2f}"]
        table.append([str(step), names[move.seat], move.words, f"{move.after:.1%}", *effect, move.better])
    luck, first, *second = (sum(itertools.compress(points, members)) for *_, members in groups)
    reading = f"{names[0]} went from {start:.1%} to {chances[-1]:.1%}: the throws gave {luck:+.1f} points, "
    if second:
        reading += (
            f"{names[0]}’s decisions cost {abs(first):.1f}, and {names[1]}’s gave back {second[0]:.1f}."
        )
    else:
        reading += f"and the decisions cost {abs(first):.1f}."
    swing = 1.1 * max([1, *map(abs, points)])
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
