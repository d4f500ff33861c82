"""Charts for Aeronautika, as plain plotly figures. `panels` has each as a live chart."""

import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import cast

from ..analysis.simulation.comparisons import Change, Comparison
from ..analysis.simulation.results import Result
from ..analysis.simulation.simulate import Simulation
from ..core.game import Game
from ..core.settings import Setting, revised
from ..core.text import count, percent
from ..probability.estimate import Estimate
from ..probability.trials import Tally
from ..ui.charts import figures, outcomes
from ..ui.charts.axes import OUTLINE
from ..ui.charts.declaring import chart
from ..ui.charts.figures import FEW, MUTED, WARNING, axis, chance_axis, guide, spaced, upright
from ..ui.charts.plot import Plot, simulated_name
from ..ui.charts.repeat import SEED, Repeat
from . import odds
from .odds import STRUCK_ON_TURN, Struck, cards_until
from .rules import Rules
from .rules.cards import GROUPS, GULLS, KINDS
from .rules.legal import MOST_SWAPPED

__all__ = ["card_within", "fuel_used", "take_off"]
__dir__ = __all__.copy  # Tab lists only these

_DECK_RULES = ("constant_cards", "up_litres")
_FLIGHT_RULES = ("hand", "distance", "tailwind_cards")
_DELAYS = range(3)
_TANKS = (14, 16, 18, 20, 22)
_SWAPS = range(5)
_TURNS = range(1, 13)
_USUAL_TANK = 20
_ROOMY_TANK = 40
_USUAL_LITRES = 60
_MOST_DEALT = 30
_Z_TICKS = range(-3, 4)
_Z_REACH = 4
_HATCHED = {"shape": "/", "fillmode": "overlay", "size": 5, "fgcolor": "#fff", "fgopacity": 1}


@chart(
    ("hand", "up_cards", "players"),
    Repeat(lambda rules: cards_until(rules, GROUPS["any climb"]), "shuffle", 300, 20_000),
)
def take_off(plot: Plot, rules: Rules, simulated: Sequence[Tally[int]] = ()) -> None:
    """The chance of holding a card that climbs, after each number of swaps."""
    swapped = min(rules.hand, MOST_SWAPPED)
    plot.title = "Getting off the ground"
    plot.rows("Swaps", _SWAPS)
    plot.x = axis("Largest swaps made on the ground", -0.3, _SWAPS[-1] + 0.3, dtick=1)
    plot.y = chance_axis("Chance of a climb card")
    plot.simulated(lambda swaps: simulated[-1].share(lambda cards: cards <= rules.hand + swaps * swapped))
    chances = [odds.can_take_off(rules, swaps) for swaps in _SWAPS]
    plot.exact(chances)
    plot.reading = (
        f"{percent(chances[0])} of opening hands can take off, and {percent(chances[2])} can after two swaps."
    )


@chart(
    ("hand", "down_cards"),
    Repeat(lambda rules, card: cards_until(rules, GROUPS[card], held=rules.hand), "shuffle", 300, 20_000),
    card=Setting("any descent", "Card", choices=("any descent", "any climb", "left turn", *KINDS, "Reserve")),
)
def card_within(
    plot: Plot, rules: Rules, card: str = "any descent", simulated: Sequence[Tally[int]] = ()
) -> None:
    """The chance of drawing a `card` that the opening hand lacks, within each number of turns."""
    plot.title = f"Waiting for “{card}”, with none in hand"
    plot.rows("Turns", _TURNS)
    plot.x = axis("Turns, at one card a turn", 0.6, _TURNS[-1] + 0.4, dtick=1)
    plot.y = chance_axis("Chance of having drawn it")
    plot.simulated(lambda turns: simulated[-1].share(lambda cards: cards <= turns))
    chances = [odds.card_within(rules, card, turns) for turns in _TURNS]
    plot.exact(chances)
    plot.reading = f"It comes within 3 turns with chance {percent(chances[2])}, "
    plot.reading += f"and within 10 with chance {percent(chances[9])}."


@chart(_DECK_RULES)
def one_card(plot: Plot, rules: Rules) -> None:
    """The cost of one movement card, with its mean and one standard deviation on either side."""
    cost = odds.fuel_used(rules, 1)
    mean = float(cost.mean)
    spread = math.sqrt(cost.variance)
    litres = range(7)
    chances = [cost[amount] for amount in litres]
    height = float(max(chances)) + 0.06
    ruler = guide([mean - spread, mean, mean + spread], [height] * 3, "One standard deviation each way")
    ends = {"symbol": "line-ns-open", "size": 16, "color": WARNING, "line": {"width": 3}}
    plot.title = "What one card costs"
    plot.rows("Litres", litres)
    plot.x = figures.count_axis("Litres", litres)
    plot.y = chance_axis("Probability", high=0.6)
    plot.exact(chances, heading="Probability", spec=".1%", type="bar")
    plot.add(upright(mean, "The mean"))
    plot.add(ruler | {"mode": "lines+markers", "line": {"color": WARNING, "width": 3}, "marker": ends})
    plot.reading = f"The mean is {mean:.2f} litres, the variance is {float(cost.variance):.2f}, "
    plot.reading += f"and the standard deviation is {spread:.2f} litres."


def _movement_cards(rules: Rules) -> int:
    return sum(rules.deck[card] for card, _ in rules.prices)


def _cards_dealt(rules: Rules, first: int = 20, most: float = _MOST_DEALT) -> Setting:
    last = int(min(most, _movement_cards(rules)))
    return Setting(min(first, last), "Cards dealt", span=(1, last))


@chart(
    ("up_litres",),
    cards=lambda rules: _cards_dealt(rules, first=4, most=math.inf),
    replace=Setting(True, "With replacement"),
)
def growing_spread(plot: Plot, rules: Rules, cards: int, replace: bool) -> None:
    """The standard deviation of a total against its number of cards, beside what adding them would give."""
    spread = math.sqrt(odds.fuel_used(rules, 1).variance)
    size = _movement_cards(rules)
    dealt = range(1, size + 1)
    put_back = [spread * math.sqrt(n) for n in dealt]
    kept_out = [spread * math.sqrt(n * (size - n) / max(1, size - 1)) for n in dealt]
    shown = put_back if replace else kept_out
    how = "with replacement" if replace else "without replacement"
    plot.title = "How the spread of a total grows"
    plot.rows("Cards", dealt)
    plot.x = axis("Cards dealt", 0, size + 1)
    plot.y = axis("Standard deviation in litres", 0, 15)
    plot.add(
        figures.exact(dealt, shown, f"Exact: {how}", mode="lines"),
        guide([0, size], [0, size * spread], "If standard deviations added") | {"meta": OUTLINE},
        figures.you_are_here(cards, shown[cards - 1]),
    )
    plot.column("With replacement", put_back, ".2f")
    plot.column("Without replacement", kept_out, ".2f")
    plot.reading = (
        f"For {count(cards, 'card')} dealt {how}, the standard deviation is {shown[cards - 1]:.2f} litres. "
    )
    plot.reading += f"Adding standard deviations would give {cards * spread:.2f}."


@chart(cards=_cards_dealt, tank=Setting(37, "Tank", span=(10, 45)))
def z_score(plot: Plot, rules: Rules, cards: int, tank: int) -> None:
    """The normal curve for the fuel of dealt cards, in z-scores and litres, with the tail beyond the tank."""
    fuel = odds.fuel_used(rules, cards)
    mean = float(fuel.mean)
    spread = math.sqrt(fuel.variance)
    plot.title = f"The normal curve for {count(cards, 'dealt card')}"
    if spread == 0:
        plot.reading = f"Every deal needs {mean:.0f} litres, so there is no spread and no z-score."
        return
    bell = NormalDist()
    z = (tank + 0.5 - mean) / spread
    whole = spaced(-_Z_REACH, _Z_REACH, 160)
    beyond = spaced(z, max(z, _Z_REACH), 160)
    shading = {"fill": "tozeroy", "mode": "none", "fillcolor": "rgba(209, 73, 91, 0.5)"}
    plot.add(
        guide(whole, map(bell.pdf, whole), "Normal approximation") | {"line": {"color": MUTED, "width": 3}},
        guide(beyond, map(bell.pdf, beyond), "The tail") | shading,
        upright(z, f"{tank}.5 litres", WARNING),
    )
    ticks = [f"{tick}<br>{mean + tick * spread:.1f}" for tick in _Z_TICKS]
    plot.x = axis(
        "z-score, and below it the litres", -_Z_REACH, _Z_REACH, tickvals=list(_Z_TICKS), ticktext=ticks
    )
    plot.y = axis("Area shows probability", 0, 0.45, showticklabels=False, showgrid=False)
    tabled = [tenths / 10 for tenths in range(31)]
    plot.column("z", tabled, ".1f")
    plot.column("Tail beyond z", (1 - bell.cdf(at) for at in tabled), ".2%")
    plot.reading = (
        f"For more than {tank} litres, z = ({tank}.5 − {mean:.1f}) ÷ {spread:.1f}, which is about {z:.1f}. "
        f"The normal tail is {percent(1 - bell.cdf(z))}, "
        f"and the exact probability is {percent(1 - fuel.cdf(tank))}."
    )


def _solo_flights(rules: Rules, **values: int) -> Simulation:
    return Simulation(revised(rules, players=1, **values), SEED)


@chart(
    _DECK_RULES,
    Repeat(lambda rules: _solo_flights(rules, fuel=_ROOMY_TANK), "flight", 80, 3000, first=5),
    cards=_cards_dealt,
    tank=Setting(28, "Tank", span=(10, 45)),
    replace=Setting(False, "With replacement"),
    flights=Setting(False, "Show real flights"),
)
def fuel_used(
    plot: Plot,
    rules: Rules,
    cards: int = 20,
    tank: int = 28,
    replace: bool = False,
    simulated: Sequence[Result] = (),
    flights: bool = True,
) -> None:
    """The litres for a dealt sample of cards, with its normal approximation and the tail beyond the tank.

    Args:
        rules: The deck and its prices.
        cards: How many movement cards are dealt.
        tank: The litres beyond which the bars are hatched.
        replace: Whether each card is put back before the next is dealt.
        simulated: Real flights to show beside the model.
        flights: Whether to show them.

    >>> fuel_used(Rules(), cards=10).layout.title.text
    'A model: 10 cards dealt without replacement. A real pilot chooses.'
    """
    burnt = outcomes.tally(simulated[-1], "litres") if simulated else {}

    def show_litres(most: float) -> range:
        litres = range(round(max(_USUAL_LITRES, most)) + 1)
        plot.rows("Litres", litres)
        plot.x = axis("Litres", -0.5, litres[-1] + 0.5)
        return litres

    plot.title = "The litres that real flights burn"
    plot.y = chance_axis("Chance", high=0.125)
    plot.layout = {"barmode": "overlay"}
    show_litres(max(burnt, default=0))
    if burnt:
        real = simulated[-1]
        plot.source = simulated_name(real, "real flight")
        plot.simulated(
            {amount: real.share("litres", amount) for amount in burnt}.get, ".1%", "Real flights", size=7
        )
        if not real.unfinished and real.games >= FEW:
            plot.aside = f"Real flights average {real.mean('litres'):.1f}."
    fuel = odds.fuel_used(rules, cards, replace)
    if not flights:
        plot.drop_simulation()
        plot.aside = ""
        burnt = {}
    mean = float(fuel.mean)
    spread = math.sqrt(fuel.variance)
    litres = show_litres(max([mean + 4 * spread, *burnt]))
    chances = [fuel[amount] for amount in litres]
    normal = [NormalDist(mean, spread).pdf(amount) for amount in litres] if spread else chances
    beyond = [amount for amount in litres if amount > tank]
    tail = figures.exact(
        beyond, (fuel[amount] for amount in beyond), "Beyond the tank", type="bar", meta=None
    )
    plot.title = f"A model: {count(cards, 'card')} dealt {'with' if replace else 'without'} replacement. "
    plot.title += "A real pilot chooses."
    plot.exact(chances, "Exact: dealt cards", type="bar")
    plot.beneath(tail | {"marker": {"color": WARNING, "pattern": _HATCHED}})
    plot.beneath(guide(litres, normal, "Normal approximation"))
    plot.column("Normal", normal, ".2%")
    plot.reading = f"The mean is {mean:.1f} litres and the standard deviation {spread:.1f}; "
    plot.reading += f"{percent(1 - fuel.cdf(tank))} of deals need more than {tank}."


@chart(
    _FLIGHT_RULES,
    Repeat(
        lambda rules: {fuel: _solo_flights(rules, fuel=fuel) for fuel in _TANKS}, "set", 30, 1000, first=1
    ),
)
def landing_rate(plot: Plot, rules: Rules, simulated: Sequence[Mapping[int, Result]] = ()) -> None:
    """The simulated share of solo flights that get home, for several tanks."""
    plot.title = "How much fuel is enough?"
    names = {fuel: count(fuel, "litre") for fuel in _TANKS}
    _landings(plot, "Fuel at the start, before any delays", names, _USUAL_TANK, simulated)


@chart(
    ("fuel", *_FLIGHT_RULES),
    Repeat(lambda rules: {n: _solo_flights(rules, max_delays=n) for n in _DELAYS}, "set", 50, 2000, first=2),
)
def delaying(plot: Plot, rules: Rules, simulated: Sequence[Mapping[int, Result]] = ()) -> None:
    """The simulated share of solo flights that get home, and their length, by the delays allowed."""
    plot.title = "Does delaying pay?"
    _landings(plot, "Delays allowed", {n: count(n, "delay") for n in _DELAYS}, _DELAYS[-1], simulated)
    if simulated and all(result.games >= FEW and not result.unfinished for result in simulated[-1].values()):
        turns = [result.mean("turns") for result in simulated[-1].values()]
        plot.aside = f"A flight’s mean turns go from {turns[0]:.1f} to {turns[-1]:.1f} with the delays."


def _landings(
    plot: Plot, heading: str, names: Mapping[int, str], usual: int, simulated: Sequence[Mapping[int, Result]]
) -> None:
    """The reading sets the `usual` case, that of the standard rules, against the first."""

    def get_home(case: int) -> Estimate:
        return outcomes.share_with(simulated[-1][case], "in London", lambda pilots: pilots == 1)

    plot.cases(heading, names)
    plot.y = chance_axis("Share that land in London")
    plot.simulated(get_home, ".1%")
    if simulated:
        plot.source = simulated_name(simulated[-1], "solo flight")
        plot.reading = f"With {names[usual]}, the share that get home is {get_home(usual):.0%}. "
        plot.reading += f"With {names[min(names)]}, it is {get_home(min(names)):.0%}."


def _struck_flights(rules: Rules) -> Comparison:
    """The tank is roomy, so that no flight is cut short."""
    solo = revised(rules, players=1, fuel=_ROOMY_TANK)
    return Comparison(solo, {gull: cast(Game, Struck(solo, gull)) for gull in GULLS}, SEED)


@chart(("hand", "okays"), Repeat(_struck_flights, "set", 25, 1000, first=2))
def gull_costs(plot: Plot, rules: Rules, simulated: Sequence[Mapping[str, Change]] = ()) -> None:
    """The litres that each gull costs a lone pilot, from paired flights. Its numbers add the turns."""
    litres = {gull: simulated[-1][gull].change_in("litres") for gull in GULLS if simulated}
    known = {gull: cost for gull, cost in litres.items() if cost}
    plot.title = f"The fuel that one gull before turn {STRUCK_ON_TURN} costs a lone pilot"
    plot.cases("Gull", {gull: gull for gull in GULLS})
    plot.y = axis("Extra litres", -1, 2, zeroline=True)
    plot.intervals("Litres", litres.values(), "+.2f")
    plot.intervals("Turns", (simulated[-1][gull].change_in("turns") for gull in litres), "+.2f")
    plot.reading = figures.TOO_FEW
    if known:
        plot.add(figures.dots(map(list(GULLS).index, known), list(known.values()), plot.source))
    if known and min(cost.n for cost in known.values()) >= FEW:
        worst = max(known, key=lambda gull: known[gull].value)
        plot.reading = f"So far {worst} costs most litres: {known[worst]:+.1f}. "
        plot.reading += "A pilot who flies low is safe from Propeller."
