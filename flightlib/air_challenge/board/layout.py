"""Where everything goes. On a phone the waiting aircraft lie above their runway, and a hand lies in rows.

A point is a complex number, x + yj, and so is a size.
"""

import math
from dataclasses import dataclass

from .art import ACTION_CARD, SHORT_ACTION_CARD

_CARDS_IN_A_ROW = 5


@dataclass(frozen=True)
class RunwayLayout:
    """One runway, with its waiting aircraft and the two piles beside it."""

    length: int
    left: float
    right: float
    y: float
    height: float
    apron: complex
    """The middle of the waiting aircraft."""
    name: complex
    news: complex
    piles: tuple[complex, complex]
    board_width: float

    @property
    def pitch(self) -> float:
        return (self.right - self.left - 34) / self.length

    @property
    def token(self) -> complex:
        return complex(min(74, self.pitch - 7), min(66, self.height - 12))

    def space(self, number: int) -> complex:
        return complex(self.left + 6 + (number - 0.5) * self.pitch, self.y)

    def waiting(self, slot: int) -> complex:
        return self.apron + 62 * (slot - 1)

    def within(self, spot: complex, width: float) -> complex:
        """The middle of a sign, moved so that it hangs over neither edge of the board."""
        return complex(min(max(spot.real, width / 2 + 2), self.board_width - width / 2 - 2), spot.imag)


@dataclass(frozen=True)
class Layout:
    """From the top: the other hands, the two runways, and the desk with the viewer's hand."""

    narrow: bool
    size: complex
    rivals: tuple[complex, ...]
    rival: complex
    runways: tuple[RunwayLayout, ...]
    desk: float
    hand_name: complex
    cards: tuple[complex, ...]
    card_scale: float
    actions_left: complex
    button: complex
    button_size: complex


def wide(length: int, rivals: int, cards: int) -> Layout:
    runways = [
        RunwayLayout(
            length,
            left=204,
            right=656,
            y=y,
            height=88,
            apron=complex(105, y),
            name=complex(105, y - 55),
            news=complex(430, y - 55),
            piles=(complex(698, y - 2), complex(774, y - 2)),
            board_width=816,
        )
        for y in (128, 252)
    ]
    rival_pitch = min(330, 808 / rivals)
    pitch = min(ACTION_CARD.real + 5, 680 / max(cards, 1))
    return Layout(
        narrow=False,
        size=816 + 472j,
        rivals=tuple(complex(8 + index * rival_pitch, 8) for index in range(rivals)),
        rival=complex(rival_pitch - 8, 44),
        runways=tuple(runways),
        desk=326,
        hand_name=14 + 339j,
        cards=tuple(complex(10 + (index + 0.5) * pitch, 412) for index in range(cards)),
        card_scale=min(1, pitch / ACTION_CARD.real),
        actions_left=754 + 366j,
        button=754 + 410j,
        button_size=104 + 34j,
    )


def upright(length: int, rivals: int, cards: int) -> Layout:
    runways = [
        RunwayLayout(
            length,
            left=5,
            right=355,
            y=top + 133,
            height=70,
            apron=complex(102, top + 58),
            name=complex(102, top + 11),
            news=complex(180, top + 101),
            piles=(complex(238, top + 57), complex(316, top + 57)),
            board_width=360,
        )
        for top in (47, 220)
    ]
    rival_pitch = 355 / rivals
    desk = 394
    rows = max(1, math.ceil(cards / _CARDS_IN_A_ROW))
    row_pitch = SHORT_ACTION_CARD.imag + 6
    places = []
    for index in range(cards):
        row, column = divmod(index, _CARDS_IN_A_ROW)
        places.append(complex(39 + 70.5 * column, desk + 52 + (row + 0.5) * row_pitch))
    return Layout(
        narrow=True,
        size=complex(360, desk + 56 + rows * row_pitch),
        rivals=tuple(complex(5 + index * rival_pitch, 5) for index in range(rivals)),
        rival=complex(rival_pitch - 5, 38),
        runways=tuple(runways),
        desk=desk,
        hand_name=complex(8, desk + 18),
        cards=tuple(places),
        card_scale=1,
        actions_left=complex(8, desk + 36),
        button=complex(298, desk + 27),
        button_size=112 + 44j,
    )
