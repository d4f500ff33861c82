"""Aeronautika at the shared play table."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from ..core.catalogue import is_shipped
from ..core.text import listing
from ..probability.estimate import Estimate
from ..ui.table.look import ARM, Button, Look, Moment
from ..ui.table.view import table_for
from . import board
from .board.art import Scene
from .board.picking import PUT_BACK, Picks, dead_end, why_not
from .odds import chance_in_play, needs, playing_races
from .rules import Rules
from .rules.cards import GULLS, RESERVE, Action
from .rules.channel import GROUND, LEVELS
from .rules.legal import FEWEST_SWAPPED, MOST_SWAPPED, is_delay
from .rules.sky import Phase, View, flight

_SOON = 3
_WAYS = {
    "straight": "Straight on",
    "left first": "Left, then step",
    "left after": "Step, then left",
    "right first": "Right, then step",
    "right after": "Step, then right",
}


class AeronautikaLook(Look):
    picture = staticmethod(board.picture)
    seat_title = "Pilot"
    has_odds = True
    pace = 650
    how_to_play = (
        "Fly from London round the tower and land in London again. Click a card, then where to end up.",
        "Take off with Up or Power climb, and land with Down or Nose dive. Each card shows its litres.",
        "G flies straight. L and R turn, before or after the step. The bars beside a plane show its height.",
        "Press Swap to change 2 to 5 cards in place of flying. It costs a litre, "
        "but your first delays on the ground gain one.",
        "Gulls hinder a rival. Arm yours to be asked before their turns. "
        "Its OKAY card or a break repairs one.",
        "The first back in London wins. If nobody gets there, the first on a field does.",
    )

    def board(self, scene: Scene) -> Markup:
        return board.draw(scene)

    def describe(self, scene: Scene, moment: Moment) -> str:
        return _with_names(scene, moment.words)

    def prompt(self, scene: Scene) -> str:
        sky = scene.view.sky
        flier = scene.names[sky.pilot]
        gull = sky.pilots[sky.pilot].gull
        match sky.phase:
            case Phase.OVER if not sky.landed:
                return "Every pilot is out of the race, so nobody wins."
            case Phase.OVER if all(pilot.result != "London" for pilot in sky.pilots):
                return "Nobody reached London, so the first on a field wins."
            case Phase.OVER:
                return "The race is over."
            case Phase.GULL if len(scene.actions) == 1:
                return f"{flier} is about to fly, and you hold no gull that can strike."
            case Phase.GULL:
                return f"{flier} is about to fly. Play a gull?"
            case Phase.PROPELLER:
                return (
                    f"{flier}’s propeller squeaks: the plane drops a level, unless its OKAY card is played."
                )
            case Phase.TRADE:
                return f"{flier} offers {scene.view.offer or 'a card'} for one in return."
            case Phase.BLIND_FLY:
                return f"Chance picked {sky.blind_card}, and {flier} chooses its direction."
            case Phase.CLOUD:
                return "After an exchange, the cloud may be moved."
        hindrance = f"{gull}: {GULLS[gull]}." if gull else ""
        return f"{hindrance} {_next_click(scene)}".strip()

    def buttons(self, scene: Scene, plain: list[Button]) -> list[Button]:
        picks = Picks(scene)
        offered = {
            action: _shortened(scene, action, button)
            for action, button in zip(scene.actions, plain, strict=True)
            if action.kind != "swap" or action.cards == picks.cards
        }
        if scene.view.sky.phase is not Phase.FLY:
            return [*offered.values(), *_arming(scene)]
        if picks.swapping:
            buttons = [offered[action] for action in picks.ready]
            buttons += [Button(click, f"+ {card}") for card, click in picks.further]
            return [*buttons, Button(PUT_BACK, "Cancel")]
        swap = [Button(picks.begin_swap, "Swap cards…")] if picks.begin_swap else []
        if picks.cards:
            buttons = [offered[action] for action in picks.ready]
            buttons += [Button(click, f"+ {card}") for card, click in picks.further]
            return [*buttons, *swap, Button(PUT_BACK, "Put back")]
        buttons = [button for action, button in offered.items() if not action.cards or action.kind == "okay"]
        worth_picking = {card for action in offered if action.kind != "okay" for card in action.cards}
        buttons += [Button(click, card) for card, click in picks.further if card in worth_picking]
        return [*buttons, *swap, *_arming(scene)]

    def gist(self, scene: Scene, action: Action) -> object:
        if action.kind == "fly":
            end = flight(scene.rules, scene.view.sky, action.card, action.way)
            return end.pose, end.altitude
        return "swap" if action.kind == "swap" else action

    def prepare(self, scene: Scene) -> Iterator[None]:
        if self.questions(scene) and is_shipped(scene.rules):
            yield from playing_races(scene.rules)

    def questions(self, scene: Scene) -> dict[str, Callable[[], Estimate]]:
        view = scene.view
        if view.seat is None or view.sky.pilots[view.seat].result:
            return {}
        return {
            f"{name} in the next {_SOON} cards": partial(chance_in_play, scene.rules, view, cards, _SOON)
            for name, cards in needs(view.sky.pilots[view.seat].altitude).items()
        }


def _with_names(scene: Scene, words: str) -> str:
    """The rules call a rival by the number on their plane, and the table by their name."""
    return re.sub(r"\bplane ([1-6])\b", lambda found: scene.names[int(found[1]) - 1], words)


def _next_click(scene: Scene) -> str:
    """What to do next in one's own turn."""
    picks = Picks(scene)
    kinds = {action.kind for action in scene.actions}
    if picks.swapping:
        return _while_swapping(scene, picks)
    if picks.cards:
        return _after_a_pick(scene, picks)
    choices = []
    if "fly" in kinds:
        choices.append("pick a card to fly")
    if "blind" in kinds:
        choices.append("fly blind")
    if "swap" in kinds:
        choices.append("swap cards")
    if "okay" in kinds:
        choices.append("play its OKAY card")
    elif "break" in kinds:
        choices.append("take a break to repair it")
    if "retire" in kinds:
        return "You can neither fly nor pay for an exchange, so your race is over."
    if not choices:
        return ""
    if kinds.isdisjoint({"fly", "blind"}):
        return f"No card can be flown, so {listing(choices, 'or')}."
    return f"You may {listing(choices, 'or')}."


def _while_swapping(scene: Scene, picks: Picks) -> str:
    if is_delay(scene.rules, scene.view.sky):
        verb = "Delay"
        price = "This delay gains a litre."
    else:
        verb = "Exchange"
        price = "It costs a litre."
    if picks.ready:
        return f"Press {verb} to swap these {len(picks.cards)} cards. {price}"
    if picks.cards:
        return f"Pick at least one more card to swap. {price}"
    return f"Pick {FEWEST_SWAPPED} to {min(MOST_SWAPPED, len(scene.view.hand))} cards to swap. {price}"


def _after_a_pick(scene: Scene, picks: Picks) -> str:
    names = " with ".join(sorted(picks.cards, key=lambda card: card == RESERVE))
    flights = [action for action in picks.ready if action.kind == "fly"]
    if flights:
        words = f"{names}: choose a lit space, or compare another card."
        if any(dead_end(scene.rules, scene.view, action) for action in flights):
            words += " A red one has no way on."
        return words
    if any(action.kind == "okay" for action in picks.ready):
        return f"Play {names} to repair, and then take your turn."
    reason = why_not(scene.rules, scene.view, picks.cards[0])
    if picks.ready:
        reason += " You can offer it in a trade."
    if picks.further and picks.cards[0] != RESERVE:
        return f"{reason} Add your Reserve to fly it."
    return reason


def _shortened(scene: Scene, action: Action, button: Button) -> Button:
    """The picked cards are named in the prompt, so a button says only what sets it apart."""
    if action.kind == "fly":
        way = _WAYS.get(action.way, action.way.capitalize())
        return Button(button.id, way, _flight_note(scene.rules, scene.view, action))
    if action.kind == "swap" and is_delay(scene.rules, scene.view.sky):
        return Button(button.id, f"Delay: swap {len(action.cards)}", "gains 1 litre")
    if action.kind == "swap":
        return Button(button.id, f"Exchange {len(action.cards)}", "costs 1 litre")
    if action.kind == "gull":
        return Button(button.id, action.card, GULLS[action.card])
    return replace(button, label=_with_names(scene, button.label))


def _flight_note(rules: Rules, view: View, action: Action) -> str:
    end = flight(rules, view.sky, action.card, action.way)
    if dead_end(rules, view, action):
        return "Warning: no way on"
    if end.altitude == GROUND:
        return "lands on a field" if end.pose.place in rules.channel.fields else "lands in London"
    if end.altitude != view.sky.pilots[view.sky.pilot].altitude:
        return f"to {LEVELS[end.altitude]}"
    return ""


def _arming(scene: Scene) -> list[Button]:
    if not board.can_arm(scene) or scene.view.sky.phase not in (Phase.FLY, Phase.GULL):
        return []
    return [Button(ARM, "Disarm gulls" if scene.armed else "Arm gulls")]


table = table_for(Rules, AeronautikaLook())
