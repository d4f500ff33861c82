"""Charts for Air Challenge, as plain plotly figures. `panels` has each as a live chart."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from statistics import fmean
from typing import SupportsFloat

from ..analysis.simulation.results import Result
from ..analysis.simulation.simulate import Simulation
from ..analysis.tournament import Tournament
from ..analysis.tournament.standings import Standings
from ..core.exactness import changed_rules
from ..core.settings import Setting, revised
from ..core.text import count, listing, percent
from ..probability.estimate import Estimate
from ..probability.trials import Tally, Trial
from ..ui.charts import figures, outcomes
from ..ui.charts.declaring import chart
from ..ui.charts.figures import MUTED, chance_axis, count_axis
from ..ui.charts.plot import Plot, latest
from ..ui.charts.repeat import SEED, Repeat
from . import bots, odds
from .board import diagrams
from .odds import trials
from .odds.dealing import EVENTS, TwoWay, event_named, opening_arrows
from .odds.hidden import require_passes
from .odds.trials import Forecast, Reply, largest_hand
from .rules import Rules
from .rules.cards import EMERGENCY, GROUPS, PERMITS, kinds_of

__all__ = [
    "calibration",
    "card_count",
    "game_length",
    "next_permit",
    "opening_flight",
    "permit_wait",
    "seats",
]
__dir__ = __all__.copy  # Tab lists only these

_PERMIT_RULES = ("take_off_permits", "landing_permits")
_DECK_RULES = (*_PERMIT_RULES, "emergencies")
_ANSWER_RULES = ("emergencies", "answer_per_star")
_GAME_RULES = ("players", "stars_to_win", "draw", "actions_per_turn")
_SHUFFLES = Repeat(trials.wait_for_permit, "shuffle", 500, 30_000)
_DEALS = Repeat(trials.two_events, "deal", 1000, 20_000)
_GAMES = Repeat(lambda rules: Simulation(rules, SEED), "game", 200, 10_000, first=5)
_STARS = (1, 2, 3)
_PLAYERS = (2, 3, 4)
_HELD = range(11)
_WAITS = range(1, 21)
_MOST_MISSES = 12
_FEWEST_SHUFFLES = 10
_LARGEST_HAND = 12


# The deal


def _share_of_deck(rules: Rules, kinds: Iterable[str]) -> float:
    return sum(rules.deck[kind] for kind in kinds) / sum(rules.deck.values())


def _squares(plot: Plot, values: Mapping[int, SupportsFloat], name: str, heading: str, aside: float) -> None:
    """Values to compare with, to one side of the middle of each bar."""
    squares = figures.guide([place + aside for place in values], values.values(), name)
    plot.beneath(squares | {"mode": "markers", "marker": {"symbol": "square", "size": 8, "color": MUTED}})
    plot.column(heading, values.values(), ".2%")


@chart(
    ("hand", *_PERMIT_RULES),
    Repeat(trials.cards_held, "hand", 500, 30_000),
    fixed=["put_back"],
    card=Setting("any permit", "Card", choices=tuple(GROUPS)),
)
def card_count(
    plot: Plot,
    rules: Rules,
    card: str = "any permit",
    simulated: Sequence[Tally[int]] = (),
    put_back: bool = True,
) -> None:
    """How many cards of the kind `card` are in the opening hand, beside what `put_back` cards would give.

    >>> card_count(Rules(), "Emergency").layout.title.text
    '“Emergency” among 5 cards dealt'
    """
    p = _share_of_deck(rules, kinds_of(card))
    plot.title = f"“{card.capitalize()}” among {count(rules.hand, 'card')} dealt"
    plot.rows("Cards", _HELD)
    plot.x = count_axis("Cards of that kind in the hand", _HELD)
    plot.y = chance_axis("Chance")
    plot.simulated(latest(simulated).share_of)
    held = odds.card_count(rules, card)
    plot.bars(held)
    if put_back:
        binomial = {k: math.comb(rules.hand, k) * p**k * (1 - p) ** max(rules.hand - k, 0) for k in _HELD}
        _squares(plot, binomial, "If each card were put back", "If put back", aside=0.25)
        plot.reading = f"{percent(held[0])} of hands have none. "
        plot.reading += f"If each card were put back, it would be {percent(binomial[0])}."
    else:
        highest = max(held.values())
        likeliest = [number for number in held if held[number] == highest]
        plot.reading = f"The likeliest number is {listing(likeliest, 'or')}, "
        plot.reading += f"with probability {percent(highest)}{' each' if len(likeliest) > 1 else ''}."


@chart(_PERMIT_RULES, _SHUFFLES)
def permit_wait(plot: Plot, rules: Rules, simulated: Sequence[Tally[int]] = ()) -> None:
    """How many cards it takes to find the first permit, beside the wait if each card were put back."""
    plot.title = "The wait for a permit"
    plot.rows("Cards", _WAITS)
    plot.x = count_axis("Cards taken, up to and including the first permit", _WAITS)
    plot.y = chance_axis("Chance", high=0.52)
    plot.simulated(latest(simulated).share_of)
    wait = odds.permit_wait(rules)
    p = _share_of_deck(rules, PERMITS)
    plot.bars(wait)
    geometric = {k: p * (1 - p) ** (k - 1) for k in _WAITS}
    _squares(plot, geometric, "If each card were put back", "If put back", aside=0.25)
    plot.reading = f"The mean wait is {float(wait.mean):.2f} cards; "
    plot.reading += f"putting each card back would make it {1 / p:.2f}."
    beyond = 1 - wait.cdf(_WAITS[-1])
    if beyond >= 0.01:
        plot.aside = f"({percent(beyond, 0)} of waits are too long for this chart.)"


@chart(_PERMIT_RULES, _SHUFFLES)
def next_permit(plot: Plot, rules: Rules, simulated: Sequence[Tally[int]] = ()) -> None:
    """The chance that the next card is a permit, after each number of cards that were not."""

    def found_next(missed: int) -> Estimate | None:
        waiting = simulated[-1].given(lambda wait: wait > missed)
        return waiting.share_of(missed + 1) if waiting.trials >= _FEWEST_SHUFFLES else None

    others = sum(number for kind, number in rules.deck.items() if kind not in PERMITS)
    misses = range(min(others, _MOST_MISSES) + 1)
    plot.title = "Is the next card a permit?"
    plot.rows("Misses", misses)
    plot.x = count_axis("Cards turned over so far, with no permit", range(_MOST_MISSES + 1))
    plot.y = chance_axis("Chance that the next is a permit", high=0.62)
    plot.simulated(found_next)
    wait = odds.permit_wait(rules)
    chances = [wait[missed + 1] / (1 - wait.cdf(missed)) for missed in misses]
    plot.exact(chances, mode="lines+markers")
    plot.beneath(figures.level(float(chances[0]), "If each card were put back"))
    plot.reading = f"The first card is a permit with probability {percent(chances[0])}."
    if others:
        plot.aside = f"After {count(misses[-1], 'card')} with none, that is {percent(chances[-1])}."


@chart(
    ("hand", "actions_per_turn", "three_arrows", *_PERMIT_RULES),
    Repeat(trials.opening_flights, "hand", 500, 30_000),
)
def opening_flight(plot: Plot, rules: Rules, simulated: Sequence[Tally[tuple[int, ...]]] = ()) -> None:
    """The chance that the dealt hand can start a flight and move it, beside the product of its two parts."""
    plot.title = "Hands with both a permit and enough arrows for one move"
    plot.rows("Stars", _STARS)
    plot.x = count_axis("Stars of the aircraft", _STARS)
    plot.y = chance_axis("Chance")
    plot.simulated(lambda stars: simulated[-1].share(lambda flown: stars in flown))
    chances = {stars: odds.opening_flight(rules, stars) for stars in _STARS}
    permit = 1 - odds.card_count(rules, "any permit")[0]
    arrows = {stars: opening_arrows(rules, stars) for stars in _STARS}
    products = {stars: permit * arrows[stars] for stars in _STARS}
    plot.bars(chances, width=0.5)
    _squares(plot, products, "The product of the separate chances", "Product", aside=0.15)
    plot.reading = f"For a 3-star aircraft, the product is {percent(permit)} × {percent(arrows[3])} = "
    plot.reading += f"{percent(products[3])}, and {percent(chances[3])} of hands really have both."


@chart(
    ("hand",),
    cards=Setting(4, "Cards to choose from", span=(3, len(diagrams.COLOURS))),
    taken=Setting(3, "Cards taken", span=(1, 3)),
)
def arrangements(plot: Plot, rules: Rules, cards: int, taken: int) -> None:
    """Every order in which a few cards can be dealt, grouped by the hand that it gives."""
    deals = diagrams.deals(cards, taken)
    all_orders = math.perm(cards, taken)
    each = math.factorial(taken)
    plot.title = f"Every way to take {taken} of {cards} cards, one at a time"
    plot.picture = diagrams.orders_picture(cards, taken, in_a_line=6)
    plot.narrow = diagrams.orders_picture(cards, taken, in_a_line=3)
    plot.column("Hand", deals)
    plot.column("The orders that give it", map(" ".join, deals.values()))
    plot.reading = f"There are {all_orders} orders, and each hand comes up in {each} of them. "
    plot.reading += f"That makes {all_orders} ÷ {each} = {count(len(deals), 'hand')}."
    hands = count(odds.hands(rules), "hand")
    plot.aside = f"In the same way, the game’s {sum(rules.deck.values())} cards give {hands} of {rules.hand}."


# Two events

_TwoEvents = Sequence[Tally[tuple[bool, bool]]]
_REGIONS = {(True, True): "both", (True, False): "only_first", (False, True): "only_second"}
_SHADES = {
    "A or B": ("both", "only_first", "only_second"),
    "A and B": ("both",),
    "A": ("both", "only_first"),
    "B": ("both", "only_second"),
    "not A": ("only_second", "neither"),
    "A but not B": ("only_first",),
    "neither": ("neither",),
}
_FIRST = Setting("a permit", "Event A", choices=tuple(EVENTS))
_SECOND = Setting("an Emergency", "Event B", choices=tuple(EVENTS))
_SHADE = Setting("A or B", "Shade", choices=tuple(_SHADES))


def _hand(rules: Rules) -> Setting:
    return Setting(min(rules.hand, largest_hand(rules)), "Cards in the hand", span=(1, largest_hand(rules)))


@chart(_DECK_RULES, _DEALS, first=_FIRST, second=_SECOND, cards=_hand, shade=_SHADE)
def venn(
    plot: Plot, rules: Rules, first: str, second: str, cards: int, shade: str, simulated: _TwoEvents = ()
) -> None:
    """A Venn diagram of two events about the opening deal."""
    counts = _shaded_counts(plot, rules, first, second, cards, shade, simulated)
    plot.picture = diagrams.venn(counts, (first, second), _SHADES[shade], _outcome(first, second, cards))


@chart(
    _DECK_RULES, _DEALS, first=_FIRST, second=_SECOND, cards=_hand, shade=replace(_SHADE, default="A and B")
)
def two_way_table(
    plot: Plot, rules: Rules, first: str, second: str, cards: int, shade: str, simulated: _TwoEvents = ()
) -> None:
    """A two-way table of two events about the opening deal."""
    counts = _shaded_counts(plot, rules, first, second, cards, shade, simulated)
    plot.picture = diagrams.two_way_table(counts, (first, second), _SHADES[shade])


def _outcome(first: str, second: str, cards: int) -> str:
    if event_named(first).stars or event_named(second).stars:
        return "deal"
    return "card" if cards == 1 else "hand"


def _shaded_counts(
    plot: Plot, rules: Rules, first: str, second: str, cards: int, shade: str, simulated: _TwoEvents
) -> TwoWay:
    """Fill in all but the picture, and give the counts for that."""

    def share(part: str) -> Estimate | None:
        return latest(simulated).share(lambda happened: _REGIONS.get(happened, "neither") in _SHADES[part])

    plot.title = f"“{first}” (A) and “{second}” (B), in simulated deals of {count(cards, 'card')}"
    plot.cases("Event", {part: part for part in _SHADES})
    plot.y = chance_axis("Share of the deals")
    plot.simulated(share, ".1%")
    if simulated:
        plot.reading = f"The share with “{shade}” is {share(shade):.1%}."
    counts = odds.two_way(rules, first, second, cards)
    plot.drop_simulation()
    outcome = _outcome(first, second, cards)
    of_what = {
        "card": "that could be dealt first",
        "hand": f"of {cards} cards",
        "deal": f"of {count(cards, 'card')} and a first aircraft",
    }
    plot.title = f"All {count(counts.total, outcome)} {of_what[outcome]}"
    rows = zip(("A", "not A", "Total"), diagrams.table_rows(counts), strict=True)
    plot.table = [["", "B", "not B", "Total"], *([name, *(f"{n:,}" for n in row)] for name, row in rows)]
    shaded = sum(getattr(counts, region) for region in _SHADES[shade])
    a, b, both = (percent(counts.chance(number)) for number in (counts.first, counts.second, counts.both))
    plot.reading = f"The shaded part, “{shade}”, is {percent(counts.chance(shaded))} of the outcomes"
    if shade != "A or B":
        plot.reading += f": {shaded:,} out of {counts.total:,}."
    elif counts.exclusive:
        plot.reading += f". A is {a} and B is {b}, and no outcome is in both, so they simply add."
    else:
        plot.reading += f". A is {a} and B is {b}, but adding those counts the {both} in both twice."
    return counts


@chart(
    _DECK_RULES,
    replace(_DEALS, small=300),
    first=_FIRST,
    second=replace(_SECOND, default="an arrow card"),
    cards=lambda rules: replace(_hand(rules), default=1),
)
def independence(
    plot: Plot, rules: Rules, first: str, second: str, cards: int, simulated: _TwoEvents = ()
) -> None:
    """How likely B is when A happens, and when it does not."""
    plot.title = f"Does “{first}” (A) change the probability of “{second}” (B)?"
    plot.cases("Among deals where", {True: "A happens", False: "A does not"})
    plot.x["title"] = {"text": f"Deals of {count(cards, 'card')}, sorted by A"}
    plot.y = chance_axis("Share in which B happens", low=-0.03, high=1.1)
    plot.simulated(lambda a: simulated[-1].given(lambda happened: happened[0] == a).share_of((a, True)))
    counts = odds.two_way(rules, first, second, cards)
    sizes = [counts.first, counts.total - counts.first]
    with_b = [counts.both, counts.only_second]
    shares = {place: Fraction(with_b[place], size) for place, size in enumerate(sizes) if size}
    labels = [percent(share) for share in shares.values()]
    # To one side, so that a simulated value does not cover them.
    places = {"x": [place - 0.16 for place in shares], "y": [float(share) for share in shares.values()]}
    look = {"mode": "text", "textposition": "top center", "showlegend": False, "hoverinfo": "skip"}
    plot.beneath(
        figures.exact(shares, shares.values(), type="bar", width=0.5),
        places | look | {"text": labels},
        figures.level(float(counts.chance(counts.second)), "B among all deals"),
    )
    plot.column("Outcomes", sizes, ",")
    plot.column("Exact share with B", [shares.get(0), shares.get(1)], ".2%")
    plot.reading = _verdict(counts, labels)


def _verdict(counts: TwoWay, shares: Sequence[str]) -> str:
    if len(shares) == 1:
        kind = "certain" if counts.first else "impossible"
        return f"A is {kind} here, so it tells you nothing about B. Such events count as independent."
    if counts.independent:
        return f"B has probability {shares[0]} whether A happens or not, so the events are independent."
    reading = f"B has probability {shares[0]} when A happens, and {shares[1]} when it does not. "
    if counts.exclusive:
        return reading + "The events are mutually exclusive, so A rules B out: they are not independent."
    if shares[0] == shares[1]:
        return reading + "Those differ by too little to show, but the events are not quite independent."
    return reading + "The events can happen together, but they are not independent."


# A rival's hand

_REPLIES = {
    Reply(holds=True, answers=True): "Hold Emergency, and answer",
    Reply(holds=True, answers=False): "Hold Emergency, and let it pass",
    Reply(holds=False, answers=True): "Hold none, and answer",
    Reply(holds=False, answers=False): "Hold none, and let it pass",
}
_MODELS = {
    "simple": ("Random hands", MUTED, "square"),
    "estimate": ("Watching play", figures.SIMULATED, "diamond"),
}


def _their_hand(rules: Rules) -> Setting:
    most = largest_hand(rules) if changed_rules(rules) else min(_LARGEST_HAND, sum(rules.deck.values()))
    return Setting(min(5, most), "Cards in their hand", span=(1, most))


@chart(
    _ANSWER_RULES,
    Repeat(trials.face_a_diversion, "deal", 1000, 20_000),
    stars=Setting(2, "Stars at stake", span=(1, 3)),
    cards=_their_hand,
)
def bayes(plot: Plot, rules: Rules, stars: int, cards: int, simulated: Sequence[Tally[Reply]] = ()) -> None:
    """What letting a Diversion pass says about a hand, as a tree of frequencies."""
    title = f"opponents with {count(cards, 'card')} face a Diversion of a {stars}-star aircraft"
    faced = latest(simulated).given(lambda reply: True)
    plot.title = f"Simulated {title}"
    plot.cases("Opponents who", _REPLIES)
    plot.y = chance_axis("Share of the opponents")
    plot.simulated(faced.share_of, ".1%")
    if faced.trials:
        after = faced.given(lambda reply: not reply.answers).share(lambda reply: reply.holds)
        plot.reading = f"The share that hold Emergency is {faced.share(lambda reply: reply.holds):.1%}. "
        plot.reading += f"Among those who let it pass, it is {after:.1%}." if after else "None let it pass."
    elif simulated:
        plot.reading = "These rules allow no such Diversion."
    require_passes(rules)
    people = diagrams.people
    holds = Fraction(1 - odds.card_count(rules, EMERGENCY, cards)[0])
    answers = rules.answer_chance(stars)
    holds_and_passes = holds * (1 - answers)
    passes = 1 - holds * answers
    plot.drop_simulation()
    plot.title = f"{diagrams.CROWD:,} {title} (exact means)"
    plot.picture = diagrams.frequency_tree(holds, answers)
    plot.table = [
        ["", "Answer", "Let it pass", "All"],
        ["Hold Emergency", people(holds * answers), people(holds_and_passes), people(holds)],
        ["Hold none", "0", people(1 - holds), people(1 - holds)],
    ]
    plot.reading = "Every opponent answers, so a pass never happens."
    if passes:
        plot.reading = (
            f"Of the {people(passes)} who let it pass, {people(holds_and_passes)} hold Emergency: "
            f"the chance goes from {percent(holds)} to {percent(odds.after_pass(rules, holds, stars))}."
        )


def _forecasts(rules: Rules) -> Trial[Forecast | None]:
    return partial(trials.forecast, rules)


@chart(_ANSWER_RULES, Repeat(_forecasts, "game", 40, 1000, first=5))
def calibration(plot: Plot, rules: Rules, simulated: Sequence[Tally[Forecast]] = ()) -> None:
    """What two models say of a rival's Emergency, against how often the rival really holds one."""
    hands = list(latest(simulated).outcomes.elements())
    plot.title = "Does the next player hold Emergency? Two models on trial"
    plot.x = chance_axis("What the model said", low=-0.02)
    plot.y = chance_axis("Share that really held one", low=-0.02)
    plot.layout = {"margin": {"l": 60, "r": 20, "t": 80, "b": 50}}
    plot.add(figures.guide([0, 1], [0, 1], "Calibrated"))
    plot.table = [["Model", "It said, on average", "Hands", "Held Emergency", "95% interval"]]
    if hands:
        plot.reading = f"The share of these hands with an Emergency is {_held(hands):.0%}."
    for model, (name, colour, symbol) in _MODELS.items():
        if groups := by_fifths(hands, model):
            plot.add(figures.dots(groups, list(groups.values()), name, colour=colour, symbol=symbol))
            for said, held in groups.items():
                plot.table.append([name, f"{said:.1%}", f"{held.n:,}", *figures.interval(held, ".1%")])
            mean = fmean(groups, [held.n for held in groups.values()])
            plot.reading += f" The model “{name}” said {mean:.0%} on average."
    if hands:
        plot.add(figures.caption(f"{plot.source} (planner)"))
    # Where a model cannot follow a subclass, this gives the reason.
    odds.holds_emergency(rules, rules.view(rules.start(), 0), 1)


def by_fifths(hands: Iterable[Forecast], model: str) -> dict[float, Estimate]:
    """For each fifth of the range, the mean of what one model said there, with the share that held one."""
    fifths: defaultdict[int, list[Forecast]] = defaultdict(list)
    for hand in hands:
        if (said := getattr(hand, model)) is not None:
            fifths[min(int(5 * said), 4)].append(hand)
    return {fmean(getattr(hand, model) for hand in own): _held(own) for _, own in sorted(fifths.items())}


def _held(hands: Sequence[Forecast]) -> Estimate:
    return Estimate.proportion(sum(hand.held for hand in hands), len(hands))


# Whole games


@chart(_GAME_RULES, _GAMES)
def seats(plot: Plot, rules: Rules, simulated: Sequence[Result] = ()) -> None:
    """Each seat's simulated chance of winning, beside a fair share."""
    outcomes.seats(plot, [f"Player {seat + 1}" for seat in range(rules.players)], simulated)


@chart(_GAME_RULES, _GAMES)
def game_length(plot: Plot, rules: Rules, simulated: Sequence[Result] = ()) -> None:
    """The simulated share of games that are over within each number of turns."""
    game = f"{count(rules.players, 'player')} to {count(rules.stars_to_win, 'star')}"
    outcomes.game_length(plot, game, 300, simulated)


def _tables(rules: Rules, same_deck: bool) -> list[Rules]:
    # `replace` keeps the slider's Diversions. `revised` gives each number of players its standard deck.
    if same_deck:
        return [replace(rules, players=players) for players in _PLAYERS]
    return [revised(rules, players=players) for players in _PLAYERS]


def _games_by_players(rules: Rules, same_deck: bool) -> dict[int, Simulation]:
    return {each.players: Simulation(each, SEED) for each in _tables(rules, same_deck)}


@chart(
    ("diversions", "emergencies", "diversion_limit"),
    Repeat(_games_by_players, "game", 100, 3000, first=3),
    same_deck=Setting(True, "One deck for all"),
)
def draw_rate(
    plot: Plot, rules: Rules, same_deck: bool, simulated: Sequence[Mapping[int, Result]] = ()
) -> None:
    """The simulated share of drawn games for two, three and four players."""
    decks = {each.players: count(each.diversions, "Diversion") for each in _tables(rules, same_deck)}
    plot.title = "How often does nobody win?"
    plot.cases("Players", {players: f"{players} players, {deck}" for players, deck in decks.items()})
    plot.y = chance_axis("Share of games drawn")
    plot.simulated(lambda players: simulated[-1][players].draws, ".1%")
    if simulated:
        plot.reading = f"With 4 players, the share of draws is {simulated[-1][4].draws:.0%}."


def _contest(rules: Rules) -> Tournament:
    return Tournament(replace(rules, players=2), [bots.prefers(stars) for stars in _STARS], SEED)


@chart(
    ("three_arrows", "one_arrow", "stars_to_win", "actions_per_turn"),
    Repeat(_contest, "game", 210, 9000, first=6),
)
def aircraft_size(plot: Plot, rules: Rules, simulated: Sequence[Standings] = ()) -> None:
    """How pilots who prefer each size of aircraft do against each other."""
    plot.title = "Do small or large aircraft pay?"
    plot.cases("Bot, by the stars that it prefers", {stars: f"prefers {stars}" for stars in _STARS})
    plot.y = chance_axis("Share of its games won")
    wins = {stars: simulated[-1].win(entrant) for entrant, stars in enumerate(_STARS) if simulated}
    plot.simulated(wins.get, ".1%")
    if simulated:
        best = max(wins, key=lambda stars: wins[stars].value)
        plot.source = f"Simulated: {count(simulated[-1].games, 'game')} between the three, two at a time"
        plot.reading = f"So far the bot that prefers {count(best, 'star')} leads, winning {wins[best]:.0%}."
