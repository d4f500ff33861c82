"""A live chart of how one rule tilts a small game."""

from typing import Any

from ...core.settings import revised
from ...core.solver.solve import solve
from ...core.text import percent
from ..sliders import Sliders
from .explorer import Explorer

_MAX_STATES = 300_000
_MOST_POINTS = 15


def fairness(sliders: Sliders, field: str) -> Explorer:
    """The first seat's chance under best play, for the values of one slider. It follows all the sliders."""
    about = sliders.only(field)._shared.settings
    if not (span := about[field].span):
        raise ValueError(f"{field} is not a slider of whole numbers.")
    step = -(-(span[1] - span[0]) // _MOST_POINTS) or 1
    solved: dict[str, tuple[float, float]] = {}

    def chances(rules: Any) -> tuple[float, float]:
        """The first seat's chance, and what would be a fair share."""
        key = repr([getattr(rules, name) for name in about])
        if key not in solved:
            solution = solve(rules, max_states=_MAX_STATES, progress=False)
            solved[key] = (
                solution.win(0),
                (solution.win(0) + solution.win(1)) / 2 if rules.players == 2 else 0.5,
            )
        return solved[key]

    def draw(rules: Any) -> Any:
        from .figures import WARNING, axis, chance_axis, exact, figure, guide

        now, label = getattr(rules, field), about[field].label
        values = sorted({*range(span[0], span[1] + 1, step), now})
        wins, fair = zip(*(chances(revised(rules, **{field: value})) for value in values), strict=True)
        fairest = min(range(len(values)), key=lambda i: abs(wins[i] - fair[i]))
        here = guide([now], [wins[values.index(now)]], "The sliders now") | {"mode": "markers"}
        traces = [
            exact(values, wins),
            guide(values, fair, "Even chances"),
            here | {"marker": {"color": WARNING, "size": 15, "symbol": "diamond"}},
        ]
        reading = f"With {label.lower()} {now}, the first seat wins {percent(wins[values.index(now)])}; "
        reading += f"of the values shown, {values[fairest]} comes nearest to even."
        table = [
            [label, "First seat wins"],
            *([v, f"{win:.2%}"] for v, win in zip(values, wins, strict=True)),
        ]
        x = axis(label, span[0] - 0.3, span[1] + 0.3, dtick=step)
        return figure(
            traces,
            "Is the game fair under best play?",
            reading,
            table,
            xaxis=x,
            yaxis=chance_axis("First seat wins"),
        )

    return Explorer(sliders, draw, list(about), slow=True)
