"""Advice to stop or fly, as tags under the islands."""

from collections.abc import Callable
from functools import lru_cache, partial

from markupsafe import Markup

from ...core.exactness import NotExact
from ...core.text import count
from ...ui.svg import INK, PAPER, at, explained, join, path, tag, text
from .. import odds
from ..rules import Rules
from ..rules.maps import START
from ..rules.play import Phase, State
from . import art
from .layout import Layout, layout, name_depth

_TAGS = {
    "fly": ("M-7-8H3L8 0L3 8H-7Z", "#0d6b45", "#fff"),
    "stop": ("M-7-8H7V8H-7Z", "#fff", "#a3212f"),
    "either": ("M0-10L9 0L0 10L-9 0Z", art.GOLD, INK),
    "unsure": ("M-7.5 0A7.5 7.5 0 0 0 7.5 0A7.5 7.5 0 0 0-7.5 0Z", "#dfe4ea", INK),  # from a simulation
}


def for_pilot(rules: Rules, view: State, narrow: bool) -> Markup | None:
    """The tags for the pilot in play. There are none once the game is over, or without exact odds."""
    if view.phase is Phase.OVER:
        return None
    try:
        return tags(rules, layout(rules.map, narrow, tags=True), partial(_verdict, rules, view), view)
    except NotExact:
        return None


def _verdict(rules: Rules, view: State, island: str, rods: int) -> str:
    """The advice for most gold, except that it never passes up a win."""
    if view.gold[view.pilot] + rules.map[island].coins >= rules.gold_to_win:
        return "stop"
    return odds.advice(rules, island, rods, view.charm == view.pilot).verdict


def tags(rules: Rules, plan: Layout, verdict: Callable[[str, int], str], view: State | None = None) -> Markup:
    """Under each island, a tag for each number of rods.

    Those that no flight brings there are pale, or left out during a game.
    """
    possible = rules.landings()
    used = {"fly", "stop"}
    parts = []
    for name, island in rules.map.items():
        if name == START:
            continue
        counts = [rods for rods in range(1, rules.rods + 1) if not rules.flight_ends(island, rods)]
        if view is not None:
            counts = [rods for rods in counts if (name, rods) in possible]
        below = name_depth(island.title) + 11 if plan.upright else 53
        for index, rods in enumerate(counts):
            place = plan.places[name] + complex(17 * (index - (len(counts) - 1) / 2), below)
            advice = verdict(name, rods)
            used.add(advice)
            now = view is not None and view.phase is Phase.LANDED and (view.island, view.rods) == (name, rods)
            mark = at(
                place.real,
                place.imag,
                _tag(advice, rods),
                scale=1.4 if now else 1.05,
                opacity=1 if (name, rods) in possible else 0.68,
            )
            parts.append(explained(f"On {island.title} with {count(rods, 'rod')}: {advice}.", mark))
    return join([*parts, _key(plan, [advice for advice in _TAGS if advice in used])])


@lru_cache(maxsize=32)
def _tag(verdict: str, rods: object) -> Markup:
    shape, fill, ink = _TAGS[verdict]
    return join([path(shape, fill, ink, 1), text(-0.5, 0, rods, 11.5, ink)])


def _key_in_a_line(plan: Layout, verdicts: list[str]) -> Markup:
    card = tag("rect", x=8, y=-12, width=plan.width - 16, height=24, rx=8, fill=PAPER)
    heading = text(15, 0, "Most gold, with n rods:", 11.5, text_anchor="start")
    entries = [
        at(182 + 54 * index, 0, _tag(verdict, "n"), text(12, 0, verdict, 11.5, text_anchor="start"))
        for index, verdict in enumerate(verdicts)
    ]
    return at(0, plan.height - 14, card, heading, *entries)


def _key(plan: Layout, verdicts: list[str]) -> Markup:
    if plan.upright:
        return _key_in_a_line(plan, verdicts)
    height = 38 + 20 * len(verdicts)
    rows = [
        at(17, 44 + 20 * row, _tag(verdict, "n"), text(14, 0, verdict, 12.5, text_anchor="start"))
        for row, verdict in enumerate(verdicts)
    ]
    card = tag("rect", width=88, height=height, rx=8, fill=PAPER)
    heading = [
        text(44, 12 + 13 * row, words, 11, fit=82) for row, words in enumerate(["Most gold,", "with n rods:"])
    ]
    return at(8, plan.height - height - 6, card, *heading, *rows)
