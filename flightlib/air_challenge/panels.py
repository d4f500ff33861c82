"""The lesson's live charts. Each follows the sliders that it is given, such as `table.sliders`."""

from collections.abc import Callable
from fractions import Fraction

from ..core.settings import Setting, revised
from ..core.simulation import dealing
from ..core.simulation.comparisons import SideBySide
from ..core.simulation.contests import Tournament
from ..core.simulation.simulate import Simulation
from ..core.text import count, percent
from ..ui.charts.explorer import SEED, Experiment, Explorer
from ..ui.charts.view import Drawing
from ..ui.sliders import Sliders
from . import bots, charts, odds
from .board import bayes_tree
from .rules import Rules
from .rules.cards import EMERGENCY, GROUPS, PERMITS, Hand, arrow_cards, arrows

__all__ = [
    "aircraft_size",
    "bayes",
    "card_count",
    "draw_rate",
    "game_length",
    "opening_flight",
    "permit_wait",
    "seats",
]

_PERMIT_RULES = ("take_off_permits", "landing_permits")
_GAME_RULES = ("players", "stars_to_win", "draw", "actions")


def _hands(rules: Rules, value: Callable[[Hand], int]) -> Simulation:
    return Simulation(dealing.Dealing(rules.deck, lambda cards: len(cards) == rules.hand, value), SEED)


def card_count(sliders: Sliders) -> Explorer:
    """How many cards of a kind are in the opening hand."""
    options = {"card": Setting("any permit", "Card", choices=tuple(GROUPS))}
    hands = Experiment(
        lambda rules, card: _hands(rules, lambda cards: sum(c in GROUPS[card] for c in cards)),
        "hand",
        500,
        30_000,
    )
    return Explorer(sliders, charts.card_count, ("hand", *_PERMIT_RULES), lambda rules: options, hands)


def permit_wait(sliders: Sliders) -> Explorer:
    """The wait for a permit, beside the wait if each card were put back."""

    def start(rules: Rules) -> Simulation:
        return Simulation(
            dealing.Dealing(rules.deck, lambda cards: bool(cards) and cards[-1] in PERMITS, len), SEED
        )

    return Explorer(
        sliders, charts.permit_wait, _PERMIT_RULES, experiment=Experiment(start, "shuffle", 500, 30_000)
    )


def opening_flight(sliders: Sliders) -> Explorer:
    """The chance of a permit and a move from the dealt hand."""

    def start(rules: Rules) -> Simulation:
        def paid(cards: Hand) -> int:
            best = sorted(arrow_cards(cards), reverse=True)[: rules.actions - 1]
            return arrows(best) if set(cards) & set(PERMITS) else 0

        return _hands(rules, paid)

    hands = Experiment(start, "hand", 500, 30_000)
    return Explorer(
        sliders, charts.opening_flight, ("hand", "actions", "three_arrows", *_PERMIT_RULES), experiment=hands
    )


def bayes(sliders: Sliders) -> Explorer:
    """What letting a Diversion pass says about a hand, as a tree of frequencies."""

    def draw(rules: Rules, stars: int, cards: int) -> Drawing:
        cards = min(cards, sum(rules.deck.values()))
        holds, answers = Fraction(1 - odds.card_count(rules, EMERGENCY, cards)[0]), rules.answer_chance(stars)
        guilty, passes = holds * (1 - answers), 1 - holds * answers
        reading = "Every opponent answers, so a pass never happens."
        if passes:
            reading = f"Of the {bayes_tree.people(passes)} who let it pass, "
            reading += f"{bayes_tree.people(guilty)} hold Emergency: "
            reading += (
                f"the chance goes from {percent(holds)} to {percent(odds.after_pass(rules, holds, stars))}."
            )
        table = [
            ["", "Answer", "Let it pass", "All"],
            ["Hold Emergency", *map(bayes_tree.people, (holds * answers, guilty, holds))],
            ["Hold none", "0", *[bayes_tree.people(1 - holds)] * 2],
        ]
        title = (
            f"{bayes_tree.CROWD:,} opponents with {count(cards, 'card')} face a "
            f"Diversion of a {stars}-star aircraft (exact means)"
        )
        return Drawing(bayes_tree.frequency_tree(holds, answers), title, reading, table)

    options = {
        "stars": Setting(2, "Stars at stake", span=(1, 3)),
        "cards": Setting(5, "Cards in their hand", span=(1, 12)),
    }
    return Explorer(sliders, draw, ("emergencies", "answer_per_star"), lambda rules: options)


_GAMES = Experiment(lambda rules: Simulation(rules, SEED), "game", 200, 10_000, first=5)


def seats(sliders: Sliders) -> Explorer:
    """Each seat's chance of winning, simulated."""
    return Explorer(sliders, charts.seats, _GAME_RULES, experiment=_GAMES)


def game_length(sliders: Sliders) -> Explorer:
    """The length of a game, simulated."""
    return Explorer(sliders, charts.game_length, _GAME_RULES, experiment=_GAMES)


def draw_rate(sliders: Sliders) -> Explorer:
    """The share of drawn games for two, three and four players, simulated."""

    def start(rules: Rules, same_deck: bool) -> SideBySide:
        fixed = {"diversions": revised(rules, players=2).diversions} if same_deck else {}
        return SideBySide([revised(rules, players=players, **fixed) for players in charts.PLAYERS], SEED)

    return Explorer(
        sliders,
        lambda rules, same_deck, simulated: charts.draw_rate(rules, simulated),
        ("diversions", "emergencies", "diversion_limit"),
        lambda rules: {"same_deck": Setting(True, "One deck for all")},
        Experiment(start, "game", 100, 3000, first=3),
    )


def aircraft_size(sliders: Sliders) -> Explorer:
    """Whether small or large aircraft pay, simulated."""
    entrants = [bots.prefers(stars) for stars in charts.STARS]
    games = Experiment(
        lambda rules: Tournament(revised(rules, players=2), entrants, SEED), "game", 210, 9000, first=6
    )
    return Explorer(
        sliders,
        charts.aircraft_size,
        ("three_arrows", "one_arrow", "stars_to_win", "actions"),
        experiment=games,
    )
