"""The lessons' live charts. Each follows the sliders that it is given, such as `table.sliders`."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from ...core.settings import Setting, revised
from ...core.simulation.comparisons import Results, SideBySide
from ...core.simulation.simulate import Simulation
from ...core.text import count, percent
from ...core.tournament.run import Tournament
from ...ui.charts.explorer import SEED, Experiment, Explorer
from ...ui.charts.view import Content, Drawing
from ...ui.sliders import Sliders
from .. import bots, charts, odds
from ..board import bayes_tree
from ..odds.experiments import Deal, first_move, wait_for_permit
from ..rules import Rules
from ..rules.cards import EMERGENCY, GROUPS
from .counting import arrangements, independence, two_way_table, venn

__all__ = [
    "aircraft_size",
    "arrangements",
    "bayes",
    "card_count",
    "draw_rate",
    "game_length",
    "independence",
    "next_permit",
    "opening_flight",
    "permit_wait",
    "seats",
    "two_way_table",
    "venn",
]

_PERMIT_RULES = ("take_off_permits", "landing_permits")
_GAME_RULES = ("players", "stars_to_win", "draw", "actions")
_GAMES = Experiment(lambda rules: Simulation(rules, SEED), "game", 200, 10_000, first=5)
_SHUFFLES = Experiment(lambda rules: Simulation(wait_for_permit(rules), SEED), "shuffle", 500, 30_000)
_LARGEST_HAND = 12


def __dir__() -> list[str]:
    return __all__


def card_count(sliders: Sliders, put_back: bool = True) -> Explorer:
    """How many cards of a kind are in the opening hand, beside what `put_back` cards would give."""

    def start(rules: Rules, card: str) -> Simulation:
        return Simulation(Deal(rules, lambda hand: sum(held in GROUPS[card] for held in hand)), SEED)

    options = {"card": Setting("any permit", "Card", choices=tuple(GROUPS))}
    hands = Experiment(start, "hand", 500, 30_000)
    return Explorer(
        sliders, partial(charts.card_count, put_back=put_back), ("hand", *_PERMIT_RULES), options, hands
    )


def permit_wait(sliders: Sliders) -> Explorer:
    """The wait for a permit, beside the wait if each card were put back."""
    return Explorer(sliders, charts.permit_wait, _PERMIT_RULES, experiment=_SHUFFLES)


def next_permit(sliders: Sliders) -> Explorer:
    """The chance that the next card is a permit, after a run of cards that were not."""
    return Explorer(sliders, charts.next_permit, _PERMIT_RULES, experiment=_SHUFFLES)


def opening_flight(sliders: Sliders) -> Explorer:
    """The chance of a permit and a move from the dealt hand."""

    def start(rules: Rules) -> Simulation:
        return Simulation(Deal(rules, partial(first_move, rules)), SEED)

    fields = ("hand", "actions", "three_arrows", *_PERMIT_RULES)
    return Explorer(sliders, charts.opening_flight, fields, experiment=Experiment(start, "hand", 500, 30_000))


def bayes(sliders: Sliders) -> Explorer:
    """What letting a Diversion pass says about a hand, as a tree of frequencies."""

    def options(rules: Rules) -> dict[str, Setting]:
        most = min(_LARGEST_HAND, sum(rules.deck.values()))
        return {
            "stars": Setting(2, "Stars at stake", span=(1, 3)),
            "cards": Setting(min(5, most), "Cards in their hand", span=(1, most)),
        }

    return Explorer(sliders, _frequency_tree, ("emergencies", "answer_per_star"), options)


def _frequency_tree(rules: Rules, stars: int, cards: int) -> Drawing:
    people = bayes_tree.people
    holds = Fraction(1 - odds.card_count(rules, EMERGENCY, cards)[0])
    answers = rules.answer_chance(stars)
    holds_and_passes = holds * (1 - answers)
    passes = 1 - holds * answers
    if passes:
        reading = (
            f"Of the {people(passes)} who let it pass, {people(holds_and_passes)} hold Emergency: "
            f"the chance goes from {percent(holds)} to {percent(odds.after_pass(rules, holds, stars))}."
        )
    else:
        reading = "Every opponent answers, so a pass never happens."
    table = [
        ["", "Answer", "Let it pass", "All"],
        ["Hold Emergency", people(holds * answers), people(holds_and_passes), people(holds)],
        ["Hold none", "0", people(1 - holds), people(1 - holds)],
    ]
    title = (
        f"{bayes_tree.CROWD:,} opponents with {count(cards, 'card')} face a "
        f"Diversion of a {stars}-star aircraft (exact means)"
    )
    return Drawing(bayes_tree.frequency_tree(holds, answers), title, reading, table)


def seats(sliders: Sliders) -> Explorer:
    """Each seat's chance of winning, simulated."""
    return Explorer(sliders, charts.seats, _GAME_RULES, experiment=_GAMES)


def game_length(sliders: Sliders) -> Explorer:
    """The length of a game, simulated."""
    return Explorer(sliders, charts.game_length, _GAME_RULES, experiment=_GAMES)


def draw_rate(sliders: Sliders) -> Explorer:
    """The share of drawn games for two, three and four players, simulated."""

    def cases(rules: Rules, same_deck: bool) -> list[Rules]:
        # `replace` keeps the slider's Diversions. `revised` gives each number of players its standard deck.
        if same_deck:
            return [replace(rules, players=players) for players in charts.PLAYERS]
        return [revised(rules, players=players) for players in charts.PLAYERS]

    def draw(rules: Rules, same_deck: bool, simulated: Sequence[Results]) -> Content:
        return charts.draw_rate(cases(rules, same_deck), simulated)

    def start(rules: Rules, same_deck: bool) -> SideBySide:
        return SideBySide(cases(rules, same_deck), SEED)

    options = {"same_deck": Setting(True, "One deck for all")}
    games = Experiment(start, "game", 100, 3000, first=3)
    return Explorer(sliders, draw, ("diversions", "emergencies", "diversion_limit"), options, games)


def aircraft_size(sliders: Sliders) -> Explorer:
    """Whether small or large aircraft pay, simulated with the deck that the sliders give."""
    entrants = [bots.prefers(stars) for stars in charts.STARS]

    def start(rules: Rules) -> Tournament:
        return Tournament(replace(rules, players=2), entrants, SEED)

    fields = ("three_arrows", "one_arrow", "stars_to_win", "actions")
    games = Experiment(start, "game", 210, 9000, first=6)
    return Explorer(sliders, charts.aircraft_size, fields, experiment=games)
