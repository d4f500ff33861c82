"""The planes and cards of Aeronautika. A card is drawn around (0, 0), and its size is width + height * 1j."""

from functools import cache

from markupsafe import Markup

from ...ui.lettering import label
from ...ui.svg import INK, PAPER, angle, at, join, path, tag, text
from ..rules.cards import GULLS, KIND_OF, KINDS, OKAY, RESERVE

ALARM = "#b3261e"
_GREEN = "#12733c"
_BIPLANE = "M-13-5h3v3.5L1-2.5V-13h7V-2.5h4q3 2.5 0 5H8V13H1V2.5L-10 1.5V5h-3Z"
_BIRD = "M-24-2Q-12-16 0 2Q12-16 24-2"
_TICK = "M-15-2L-4 10L16-15"
_CAN = "M-14-12l6-7H14V20H-14Z"


def biplane(where: complex, direction: complex, colour: str, scale: float = 1, edge: str = "#fff") -> Markup:
    return at(where.real, where.imag, path(_BIPLANE, colour, edge, 1.5), turn=angle(direction), scale=scale)


def height_bars(where: complex, altitude: int) -> Markup:
    """One bar for each level, like the rod under a real piece."""
    bars = "".join(f"M-3 {5 - 4 * level}h6" for level in range(altitude))
    levels = max(altitude, 3)
    box = tag("rect", x=-6, y=5 - 4 * levels, width=12, height=4 + 4 * levels, rx=3, fill=INK)
    return at(where.real, where.imag, box, path(bars, stroke="#ffd95a", width=2.4))


def cloud(where: complex, scale: float) -> Markup:
    puffs = "M-20 12a10 10 0 0 1 1-20a14 14 0 0 1 25-6a11 11 0 0 1 15 10a8 8 0 0 1-1 16Z"
    return at(where.real, where.imag, path(puffs, "#fff", "#8c99a6", 1.5), opacity=0.8, scale=1.1 * scale)


def blank(size: complex, fill: str, stroke: str | None = None) -> Markup:
    width, height = size.real, size.imag
    return tag(
        "rect", x=-width / 2, y=-height / 2, width=width, height=height, rx=8, fill=fill, stroke=stroke
    )


@cache
def card_face(card: str, litres: int | None, size: complex) -> Markup:
    """A card. One that is wider than it is tall, as on a phone, has a smaller picture."""
    squat = size.imag < size.real
    if card in KIND_OF:
        title = KIND_OF[card]
        paint = _paint(KINDS[title].climb)
        body = _squat_movement(card, litres, paint) if squat else _tall_movement(card, litres, paint)
        return _card(title, paint, size, body)
    if card == RESERVE:
        title = card
        paint = _GREEN
        note = "saves 1 L"
        emblem = path(_CAN, _GREEN)
    elif card in GULLS:
        title = "Gull"
        paint = ALARM
        note = card
        emblem = path(_BIRD, stroke="#55616e", width=5)
    else:
        title = "OKAY"
        paint = _GREEN
        note = next(gull for gull, okay in OKAY.items() if okay == card)
        emblem = path(_TICK, stroke=_GREEN, width=6)
    if squat:
        return _card(
            title, paint, size, [at(0, 3, emblem, scale=0.45), label(0, 20, note, 11.5, size.real - 6)]
        )
    return _card(title, paint, size, [emblem, label(0, 35, note, 12, size.real - 6)])


def _paint(climb: int) -> str:
    if climb > 0:
        return "#b4530a"
    return "#6a3fb0" if climb < 0 else "#1c64b0"


def _caption(card: str, litres: int | None) -> str:
    climb = KINDS[KIND_OF[card]].climb
    arrows = "▲" * climb if climb > 0 else "▼" * -climb
    return f"{arrows} {litres} L".strip()


def _tall_movement(card: str, litres: int | None, paint: str) -> list[Markup]:
    places = {"G": -17j, "L": -28 + 4j, "R": 28 + 4j}
    letters = [text(places[way].real, places[way].imag, way, 17, paint) for way in card.split()[-1]]
    return [
        path("M-17 14L17-2M-17-2L17 14", stroke="#b98a4e", width=5),
        tag("circle", cy=6, r=12, fill=INK),
        text(0, 6, litres, 15, "#fff"),
        *letters,
        text(0, 37, _caption(card, litres), 12, paint),
    ]


def _squat_movement(card: str, litres: int | None, paint: str) -> list[Markup]:
    """Each letter has its own place, with a dot where the card lacks it."""
    parts = []
    for way, x in {"L": -22, "G": 0, "R": 22}.items():
        if way in card.split()[-1]:
            parts.append(text(x, 2, way, 16, paint))
        else:
            parts.append(tag("circle", cx=x, cy=2, r=2, fill="#d8cfba"))
    return [*parts, text(0, 19, _caption(card, litres), 12)]


def _card(title: str, paint: str, size: complex, body: list[Markup]) -> Markup:
    left, top = -size.real / 2, -size.imag / 2
    band = path(f"M{left:.1f} {top + 20}v-12q0-8 8-8h{size.real - 16:.1f}q8 0 8 8v12Z", paint)
    return join(
        [blank(size, PAPER, INK), band, label(0, top + 10.5, title, 12.5, size.real - 6, "#fff"), *body]
    )
