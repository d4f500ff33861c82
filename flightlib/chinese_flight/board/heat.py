"""One colour's route as a heat map."""

from collections.abc import Mapping

from ...ui.svg import INK, Picture, explained, path, plate, svg, text, xy
from ..rules import Rules
from ..rules.track import AIRPORT, HOME, place
from . import art
from .layout import SIZE, cell, point, spot

_HEAT = ((255, 250, 240), (253, 204, 118), (234, 107, 48), (134, 20, 60))


def heat_map(rules: Rules, heat: Mapping[int, float], hottest: float) -> Picture:
    """Red's whole route, each square shaded and numbered by a value out of 100."""
    parts = [art.backdrop(), art.shortcut_line(0) if rules.shortcut else None]
    for progress in range(AIRPORT, HOME + 1):
        value, here = heat.get(progress, 0.0), cell(0, progress)
        fill, ink = _heat(value / hottest), "#fff" if value > 0.68 * hottest else INK
        number = f"{100 * value:.0f}" if value >= 0.005 else "·" * (value > 0)
        label = text(
            here.spot.real,
            here.spot.imag,
            number,
            26 if progress == AIRPORT else 14,
            ink,
            fit=0 if progress == AIRPORT else 25,
        )
        own = (
            art.shape(0, here.spot, "none", art.DEEP[0], 1.08, width=1.6)
            if progress % 4 == 2 and progress < 51
            else None
        )
        parts.append(
            explained(
                f"{place(progress).capitalize()}: {100 * value:.2f}",
                art.outline(here, fill, "#8c99a6"),
                own,
                label,
            )
        )
    words = {1.87 + 0.7j: "airport", 9.6 + 8.5j: "home"}
    parts += [plate(point(0, grid), word, 13) for grid, word in words.items()]
    for progress, shift in ((14, 70 - 20j), (18, -92 + 30j), (30, -92 - 30j)):
        there = spot(0, progress)
        parts += [path(f"M{xy(there + 15 * shift / abs(shift))}l{xy(0.7 * shift)}", stroke="#7d8894")]
        parts += [plate(there + shift, f"square {progress}", 12.5)]
    return svg(SIZE, SIZE, "Red's route as a heat map. The Numbers button gives it as a table.", *parts)


def _heat(share: float) -> str:
    position = min(share, 1.0) * (len(_HEAT) - 1)
    step = min(int(position), len(_HEAT) - 2)
    blend = [a + (b - a) * (position - step) for a, b in zip(_HEAT[step], _HEAT[step + 1], strict=True)]
    return "#" + "".join(f"{round(channel):02x}" for channel in blend)
