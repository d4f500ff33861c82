"""A distribution, exact or simulated, as bars: in plain SVG for the end of a cell, and as a plotly figure."""

import itertools
import math
from fractions import Fraction
from numbers import Real
from typing import TYPE_CHECKING

from markupsafe import Markup

from ...core.text import count, percent
from ...probability.distribution import Distribution
from ...probability.estimate import Estimate, SimulatedDistribution
from ..charts.axes import round_up
from ..svg import EXACT, SIMULATED, tag
from .html import block, note, share_cells, table

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

Chances = Distribution | SimulatedDistribution
Chance = Fraction | float | Estimate
_WIDTH = 560
_HEIGHT = 190
_LEFT = 46
_TOP = 18
_FLOOR = 165
_TAIL = 1e-4
"""A long distribution's ends are left off where they hold less than this."""
_MOST_LABELLED = 12
_MOST_BARS = 120
_MOST_ROWS = 36


def bars(distribution: Chances) -> Markup:
    notes = []
    if isinstance(distribution, SimulatedDistribution):
        notes.append(f"From {count(distribution.n, 'simulated trial')}, with 95% intervals.")
        if distribution.why:
            notes.append(f"It is simulated because {distribution.why}.")
    if _has_numbers(distribution):
        grouped, width = _grouped(distribution)
        drawn = _without_tails(grouped)
        if width:
            notes.append(f"Each bar is for a range of values that is {width:g} wide.")
        if len(drawn) < len(grouped):
            notes.append(f"Values beyond these are not drawn: together they have under {2 * _TAIL:.2%}.")
        title = f"Mean {_words(distribution.mean, 4)}, standard deviation {_words(distribution.sd, 3)}"
        picture = _picture(drawn, repr(distribution))
    else:
        if len(distribution) > _MOST_ROWS:
            notes.append(f"These are the {_MOST_ROWS} likeliest.")
        title = count(len(distribution), "value")
        picture = _rows(distribution)
    return block(title, picture, note(" ".join(notes)) if notes else None)


def figure(distribution: Chances) -> "Figure":
    from ..charts import figures

    grouped, width = _grouped(distribution)
    labels = [str(value) for value in grouped]
    if _has_numbers(distribution):
        places = [float(value) for value in grouped]
        across: dict[str, object] = {"title": f"Value, in ranges {width:g} wide" if width else "Value"}
    else:
        places = list(range(len(grouped)))
        across = figures.case_axis("Value", labels, _MOST_ROWS)
    if isinstance(grouped, Distribution):
        heading = "Exact"
        trace = figures.exact(places, grouped.values(), type="bar")
    else:
        heading = count(grouped.n, "simulated trial")
        trace = figures.dots(places, list(grouped.values()), heading)
    numbers = [("Value", heading), *zip(labels, map(_tip, grouped.values()), strict=True)]
    up = {"title": "Chance", "tickformat": ".1~%", "hoverformat": ".2%", "rangemode": "tozero"}
    return figures.figure([trace], "", "", numbers, xaxis=across, yaxis=up).figure()


def _has_numbers(distribution: Chances) -> bool:
    return all(isinstance(value, Real) and not isinstance(value, bool) for value in distribution)


def _grouped(distribution: Chances) -> tuple[Chances, float]:
    """Too many numbers for a bar each are gathered into ranges of a round width, each known by its middle."""
    if len(distribution) <= _MOST_BARS or not _has_numbers(distribution):
        return distribution, 0
    low, high = (float(distribution.quantile(share)) for share in (_TAIL, 1 - _TAIL))
    are_whole = all(isinstance(value, int) for value in distribution)
    if low == high or (are_whole and high - low <= _MOST_BARS):
        return distribution, 0
    width = round_up((high - low) / (_MOST_BARS / 2))
    return distribution.map(lambda value: (value // width + 0.5) * width), width


def _without_tails(distribution: Chances) -> dict[float, Chance]:
    kept: dict[float, Chance] = {}
    below = 0.0
    for value, chance in distribution.items():
        in_a_tail = below + float(chance) < _TAIL or below > 1 - _TAIL
        if len(distribution) <= _MOST_LABELLED or not in_a_tail:
            kept[float(value)] = chance
        below += float(chance)
    return kept


def _picture(chances: dict[float, Chance], description: str) -> Markup:
    values = list(chances)
    gap = min((high - low for low, high in itertools.pairwise(values)), default=1)
    scale = (_WIDTH - _LEFT - 8) / (values[-1] - values[0] + gap)
    thickness = max(1.5, min(0.85 * gap * scale, 60))
    tallest = max(map(_top, chances.values()))

    def across(value: float) -> float:
        return _LEFT + (value - values[0] + gap / 2) * scale

    def up(chance: float) -> float:
        return _FLOOR - (_FLOOR - _TOP) * chance / tallest

    shapes = []
    for level in _round_numbers(0, tallest, 4):
        shapes.append(tag("path", d=f"M{_LEFT} {up(level):.1f}H{_WIDTH}", stroke="#8792a0", opacity=0.35))
        shapes.append(_label(_LEFT - 5, up(level) + 4, f"{100 * level:.3g}%", "end"))
    roomy = gap * scale >= (_WIDTH - _LEFT) / (_MOST_LABELLED + 1)
    for value, chance in chances.items():
        tip = tag("title", f"{value:g}: {_tip(chance)}")
        top = up(float(chance))
        place = {"x": across(value) - thickness / 2, "y": top, "width": thickness, "height": _FLOOR - top}
        shapes.append(tag("rect", tip, fill=SIMULATED if isinstance(chance, Estimate) else EXACT, **place))
        if isinstance(chance, Estimate):
            interval = f"M{across(value):.1f} {up(chance.low):.1f}V{up(chance.high):.1f}"
            shapes.append(tag("path", d=interval, stroke="currentColor", stroke_width=1.5))
        if roomy:
            shapes.append(_label(across(value), up(_top(chance)) - 4, percent(chance), "middle"))
    ticks = values if roomy else _round_numbers(values[0], values[-1], 10)
    for value in ticks:
        shapes.append(_label(across(value), _FLOOR + 17, f"{value:.6g}", "middle"))
    frame = {"viewBox": f"0 0 {_WIDTH} {_HEIGHT}", "style": f"width:{_WIDTH}px;max-width:100%"}
    return tag("svg", *shapes, role="img", aria_label=description, **frame)


def _rows(distribution: Chances) -> Markup:
    """Words and tuples are too long to stand under a bar, so each has a row."""
    values = list(distribution)
    if len(values) > _MOST_ROWS:
        values = sorted(values, key=lambda value: -float(distribution[value]))[:_MOST_ROWS]
    if isinstance(distribution, SimulatedDistribution):
        rows = [[str(value), *share_cells(distribution[value])] for value in values]
        return table(["Value", "Simulated", "95% interval", "0 to 100%"], rows)
    longest = max(distribution.values())
    rows = []
    for value in values:
        chance = distribution[value]
        bar = tag("div", style=f"width:{12 * float(chance / longest):.2f}em;height:1em;background:{EXACT}")
        rows.append([str(value), _tip(chance), bar])
    return table(["Value", "Exact chance", None], rows)


def _top(chance: Chance) -> float:
    return chance.high if isinstance(chance, Estimate) else float(chance)


def _tip(chance: Chance) -> str:
    if isinstance(chance, Estimate):
        return f"{chance:.2%}"
    is_short = isinstance(chance, Fraction) and 1 < chance.denominator < 10**7
    return f"{percent(chance, 2)} ({chance})" if is_short else percent(chance, 2)


def _words(figure: Chance, digits: int) -> str:
    if isinstance(figure, Estimate):
        return f"{figure.value:.{digits}g} ({figure.low:.{digits}g} to {figure.high:.{digits}g})"
    return f"{float(figure):.{digits}g}"


def _round_numbers(low: float, high: float, most: int) -> list[float]:
    """At most about so many, a round step apart."""
    step = round_up((high - low) / most)
    return [number * step for number in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _label(x: float, y: float, words: str, anchor: str) -> Markup:
    return tag("text", words, x=x, y=y, text_anchor=anchor, font_size=12, fill="currentColor")
