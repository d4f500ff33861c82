"""Pictures of the ideas behind a sum of cards: one card's spread, how it grows, and a z-score."""

import math
from statistics import NormalDist

from plotly.graph_objects import Figure

from ...core.text import count, percent
from ...ui.charts import figures
from ...ui.charts.axes import OUTLINE
from ...ui.charts.figures import MUTED, WARNING, axis, chance_axis, exact, figure, guide, upright
from ...ui.charts.numbers import column, numbers
from ...ui.charts.refusals import try_exact
from .. import odds
from ..rules import Rules

_Z_TICKS = range(-3, 4)
_Z_REACH = 4
_STEPS = 160
_SHADE = "rgba(209, 73, 91, 0.5)"


def one_card(rules: Rules) -> Figure:
    """The cost of one movement card, with its mean and one standard deviation on either side."""
    cost, refusal = try_exact(lambda: odds.fuel_used(rules, 1))
    if cost is None:
        return figures.notice(refusal)
    mean = float(cost.mean)
    spread = math.sqrt(cost.variance)
    litres = range(7)
    chances = [cost[amount] for amount in litres]
    height = float(max(chances)) + 0.06
    ruler = guide([mean - spread, mean, mean + spread], [height] * 3, "One standard deviation each way")
    ends = {"symbol": "line-ns-open", "size": 16, "color": WARNING, "line": {"width": 3}}
    traces = [
        exact(litres, chances, type="bar"),
        upright(mean, "The mean"),
        ruler | {"mode": "lines+markers", "line": {"color": WARNING, "width": 3}, "marker": ends},
    ]
    return figure(
        traces,
        "What one card costs",
        f"The mean is {mean:.2f} litres, the variance is {float(cost.variance):.2f}, "
        f"and the standard deviation is {spread:.2f} litres.",
        numbers(column("Litres", litres), column("Probability", chances, ".1%")),
        xaxis=figures.count_axis("Litres", litres),
        yaxis=chance_axis("Probability", high=0.6),
    )


def growing_spread(rules: Rules, cards: int, replace: bool) -> Figure:
    """The standard deviation of a total against its number of cards, beside what adding them would give."""
    cost, refusal = try_exact(lambda: odds.fuel_used(rules, 1))
    if cost is None:
        return figures.notice(refusal)
    spread = math.sqrt(cost.variance)
    size = movement_cards(rules)
    dealt = range(1, size + 1)
    put_back = [spread * math.sqrt(n) for n in dealt]
    kept_out = [spread * math.sqrt(n * (size - n) / max(1, size - 1)) for n in dealt]
    shown = put_back if replace else kept_out
    how = "with replacement" if replace else "without replacement"
    added = guide([0, size], [0, size * spread], "If standard deviations added")
    traces = [
        exact(dealt, shown, f"Exact: {how}", mode="lines"),
        added | {"meta": OUTLINE},
        figures.you_are_here(cards, shown[cards - 1]),
    ]
    return figure(
        traces,
        "How the spread of a total grows",
        f"For {count(cards, 'card')} dealt {how}, the standard deviation is {shown[cards - 1]:.2f} litres. "
        f"Adding standard deviations would give {cards * spread:.2f}.",
        numbers(
            column("Cards", dealt),
            column("With replacement", put_back, ".2f"),
            column("Without replacement", kept_out, ".2f"),
        ),
        xaxis=axis("Cards dealt", 0, size + 1),
        yaxis=axis("Standard deviation in litres", 0, 15),
    )


def z_score(rules: Rules, cards: int, tank: int) -> Figure:
    """The normal curve for the fuel of dealt cards, in z-scores and litres, with the tail beyond the tank."""
    fuel, refusal = try_exact(lambda: odds.fuel_used(rules, cards))
    if fuel is None:
        return figures.notice(refusal)
    mean = float(fuel.mean)
    spread = math.sqrt(fuel.variance)
    title = f"The normal curve for {count(cards, 'dealt card')}"
    if spread == 0:
        hidden = {"visible": False}
        reading = f"Every deal needs {mean:.0f} litres, so there is no spread and no z-score."
        return figure([], title, reading, [], xaxis=hidden, yaxis=hidden, height=10)

    bell = NormalDist()
    z = (tank + 0.5 - mean) / spread
    whole = _from_to(-_Z_REACH, _Z_REACH)
    beyond = _from_to(z, max(z, _Z_REACH))
    curve = guide(whole, map(bell.pdf, whole), "Normal approximation")
    tail = guide(beyond, map(bell.pdf, beyond), "The tail")
    traces = [
        curve | {"line": {"color": MUTED, "width": 3}},
        tail | {"fill": "tozeroy", "mode": "none", "fillcolor": _SHADE},
        upright(z, f"{tank}.5 litres", WARNING),
    ]
    ticks = [f"{tick}<br>{mean + tick * spread:.1f}" for tick in _Z_TICKS]
    tabled = [tenths / 10 for tenths in range(31)]
    return figure(
        traces,
        title,
        f"For more than {tank} litres, z = ({tank}.5 − {mean:.1f}) ÷ {spread:.1f}, which is about {z:.1f}. "
        f"The normal tail is {percent(1 - bell.cdf(z))}, "
        f"and the exact probability is {percent(1 - fuel.cdf(tank))}.",
        numbers(
            column("z", tabled, ".1f"), column("Tail beyond z", (1 - bell.cdf(at) for at in tabled), ".2%")
        ),
        xaxis=axis(
            "z-score, and below it the litres", -_Z_REACH, _Z_REACH, tickvals=list(_Z_TICKS), ticktext=ticks
        ),
        yaxis=axis("Area shows probability", 0, 0.45, showticklabels=False, showgrid=False),
    )


def movement_cards(rules: Rules) -> int:
    """How many of the deck's cards move a plane."""
    return sum(rules.deck[card] for card, _ in rules.prices)


def _from_to(low: float, high: float) -> list[float]:
    return [low + (high - low) * step / _STEPS for step in range(_STEPS + 1)]
