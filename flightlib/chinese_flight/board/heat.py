"""One colour's route as a heat map."""

from collections.abc import Mapping

from markupsafe import Markup

from ...ui.svg import INK, Picture, explained, path, plate, svg, text, xy
from ..rules import Rules
from ..rules.track import AIRPORT, COLOURS, HOME, on_ring, place, square
from . import art
from .layout import PHONE_TEXT, SIZE, cell, point, spot

_HEAT = ((255, 250, 240), (253, 204, 118), (234, 107, 48), (134, 20, 60))


def heat_map(rules: Rules, heat: Mapping[int, float], hottest: float) -> Picture:
    """Red's whole route, each square shaded and numbered by a value out of 100."""
    parts = [art.backdrop(), art.shortcut_line(0) if rules.shortcut else None]
    for progress in range(AIRPORT, HOME + 1):
        parts.append(_square(progress, heat.get(progress, 0.0), hottest))
    words = {1.87 + 0.7j: "airport", 9.6 + 8.5j: "home"}
    parts += [plate(point(0, grid), word, PHONE_TEXT) for grid, word in words.items()]
    for progress, shift in ((14, 70 - 20j), (18, -92 + 30j), (30, -92 - 30j)):
        there = spot(0, progress)
        parts += [path(f"M{xy(there + 15 * shift / abs(shift))}l{xy(0.7 * shift)}", stroke="#7d8894")]
        parts += [plate(there + shift, f"square {progress}", PHONE_TEXT, fit=100)]
    return svg(SIZE, SIZE, "Red's route as a heat map. The Numbers button gives it as a table.", *parts)


def _square(progress: int, value: float, hottest: float) -> Markup:
    here = cell(0, progress)
    parts = [art.outline(here, _heat(value / hottest), "#8c99a6")]
    if on_ring(progress) and square(0, progress) % len(COLOURS) == 0:
        parts.append(art.shape(0, here.spot, "none", art.DEEP[0], 1.14, width=1.6))
    ink = "#fff" if value > 0.68 * hottest else INK
    number = f"{100 * value:.0f}" if value >= 0.005 else "·"
    if value > 0 and progress == AIRPORT:
        parts.append(text(here.spot.real, here.spot.imag, number, 26, ink))
    elif value > 0:
        parts.append(text(here.spot.real, here.spot.imag, number, PHONE_TEXT, ink, fit=28))
    return explained(f"{place(progress).capitalize()}: {100 * value:.2f}", *parts)


def _heat(share: float) -> str:
    position = min(share, 1.0) * (len(_HEAT) - 1)
    step = min(int(position), len(_HEAT) - 2)
    blend = [a + (b - a) * (position - step) for a, b in zip(_HEAT[step], _HEAT[step + 1], strict=True)]
    return "#" + "".join(f"{round(channel):02x}" for channel in blend)
