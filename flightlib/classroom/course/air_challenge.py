"""Drawing without replacement, joint and conditional chance, and Bayes' rule."""

from fractions import Fraction
from math import comb
from random import Random

from ...air_challenge import Rules, odds
from ...air_challenge.rules import POSITIONS
from ...air_challenge.rules.airport import State, View
from ...air_challenge.rules.cards import Action
from ...core.text import percent
from ..marking import code
from ..marking import misconceptions as common
from ..marking.questions import Explain, Misconception, Prediction, Problem, Trial, Unit, exercise

_RULES = Rules()
ANSWER_FOR_PASS = Misconception("mixing up answers and passes", "A holder passes with chance 1 − answers.")
ALWAYS = Misconception("answering at any stake", "Keep the card when only one star is at stake.")


@exercise("easy", held=(5, 6, 8, 10))
def next_card(held: int) -> Problem:
    return Problem(
        f"The deck has 72 cards, and 18 are permits. Your {held} cards include none, "
        "and you have seen no others. "
        "What is the chance that your next card is a permit?",
        Fraction(18, 72 - held),
        "How many cards have you not seen, and how many of those are permits?",
        f"All 18 are among the {72 - held} unseen cards. "
        "It makes no difference that some of those are in your "
        "opponent’s hand, because you do not know which.",
        {common.REPLACED: Fraction(18, 72)},
    )


@exercise("easy", wanted=(6, 8, 9, 12))
def both(wanted: int) -> Problem:
    return Problem(
        f"A deck of 72 has {wanted} Diversions. You take two cards. "
        "What is the chance that both are Diversions?",
        Fraction(wanted, 72) * Fraction(wanted - 1, 71),
        "After the first Diversion, what is left in the deck?",
        f"Multiply the first chance by the second, given the first: {wanted}/72 × {wanted - 1}/71.",
        {common.REPLACED: Fraction(wanted, 72) ** 2},
    )


@exercise("medium", held=(4, 6, 7, 8))
def an_emergency(held: int) -> Problem:
    none = odds.card_count(_RULES, "emergency", held)[0]
    return Problem(
        "Six of the 72 cards are Emergencies. "
        f"What is the chance that {held} dealt cards include at least one?",
        1 - none,
        "Find the chance of none, card by card.",
        f"The chance of none is 66/72 × 65/71 × … with {held} factors, which is {percent(none)}. "
        "Subtract it from 1.",
        {
            common.ADDING: Fraction(held, 12),
            common.REPLACED: 1 - Fraction(11, 12) ** held,
            common.OPPOSITE: none,
        },
    )


@exercise("medium", threes=(8, 10, 12, 14))
def one_of_each(threes: int) -> Problem:
    def at_least_one(kind: int) -> Fraction:
        return 1 - Fraction(comb(72 - kind, 2), comb(72, 2))

    return Problem(
        f"A deck of 72 has 18 permits and {threes} cards of 3 arrows. You take two cards. "
        "What is the chance of "
        "one of each, in either order?",
        Fraction(18 * threes, comb(72, 2)),
        "Find the chance for one order first. Can both orders happen at once?",
        f"A permit and then the arrows has chance 18/72 × {threes}/71. "
        "The other order has the same, so double it.",
        {
            common.DEPENDENT: at_least_one(18) * at_least_one(threes),
            common.REPLACED: Fraction(2 * 18 * threes, 72**2),
            common.ONE_ORDER: Fraction(18, 72) * Fraction(threes, 71),
        },
        rough=[2 * 0.25 * round(threes / 71, 3)],
    )


def _bayes(holds: int, answers: int, passes: int, question: str, hint: str) -> Problem:
    before = Fraction(holds, 100)
    quiet = Fraction(100 - answers, 100) ** passes
    return Problem(
        question,
        before * quiet / (before * quiet + 1 - before),
        hint,
        f"Of 1,000 such opponents, {10 * holds} hold one, "
        f"and {float(1000 * before * quiet):g} of those keep quiet. "
        f"So do all {1000 - 10 * holds} who hold none. Take the holders’ share of all who keep quiet.",
        {common.SWAPPED: quiet, common.EVIDENCE: before, common.UNSCALED: before * quiet},
    )


@exercise("hard", holds=(35, 45, 55), answers=(60, 70, 80))
def after_a_pass(holds: int, answers: int) -> Problem:
    question = (
        f"Your opponent holds an Emergency with chance {holds}%. "
        f"A holder answers a Diversion {answers}% of the "
        "time. They let yours pass. What is the chance now that they hold one?"
    )
    return _bayes(holds, answers, 1, question, "Picture 1,000 opponents. Who among them would have passed?")


@exercise("hard", holds=(40, 60, 70), answers=(30, 50))
def after_two_passes(holds: int, answers: int) -> Problem:
    question = (
        f"An opponent holds an Emergency with chance {holds}%, "
        "and as a holder answers each Diversion with "
        f"chance {answers}%, independently. With the same cards, they let two pass. "
        "What is the chance now that they hold one?"
    )
    return _bayes(holds, answers, 2, question, "What share of the holders would pass twice running?")


@code.formula(
    "Write after_pass(prior, answers), the probability that an opponent holds an Emergency, given a pass. "
    "They held one with probability prior, and a holder answers with probability answers.",
    hint="Find the probability of “holds and passes”, and divide it by that of any pass.",
    cases={"prior": [0.36, 0.8], "answers": [0.6, 0.9]},
    mistakes={
        common.UNSCALED: lambda prior, answers: prior * (1 - answers),
        common.EVIDENCE: lambda prior, answers: prior,
        common.SWAPPED: lambda prior, answers: 1 - answers,
        ANSWER_FOR_PASS: lambda prior, answers: prior * answers / (prior * answers + 1 - prior),
    },
)
def after_pass(prior: float, answers: float) -> float:
    holds_and_passes = prior * (1 - answers)
    return holds_and_passes / (holds_and_passes + 1 - prior)


def _diversions() -> dict[str, tuple[Rules, State]]:
    positions = {}
    for card, stars in ("emergency", 3), ("emergency", 2), ("emergency", 1), ("1 arrow", 3):
        blocked = POSITIONS["behind a small aircraft"](_RULES, stars=stars, fifth=card)
        divert = next(action for action in _RULES.actions(blocked) if action.kind == "divert")
        words = f"With {'an' if card == 'emergency' else 'no'} Emergency and a {stars}-star aircraft at stake"
        positions[words] = (_RULES, _RULES.apply(blocked, divert))
    return positions


@code.bot(
    "Write guard, a bot that faces a Diversion. It returns “emergency” if it holds one and at least two "
    "stars are at stake. Otherwise it returns “pass”.",
    hint='Join the two conditions with and. The first is "emergency" in view.hand.',
    positions=_diversions,
    mistakes={ALWAYS: lambda rules, view, actions, rng: "emergency" if "emergency" in view.hand else "pass"},
)
def guard(rules: Rules, view: View, actions: list[Action], rng: Random) -> str:
    stars = view.airport.plane(*view.airport.threatened).stars
    return "emergency" if "emergency" in view.hand and stars >= 2 else "pass"


def _no_permit() -> str:
    none = odds.card_count(_RULES, "any permit")[0]
    return f"Less. It is {percent(none)}, where (3/4)^5 is {percent(0.75**5)}."


def _product() -> str:
    both = odds.opening_flight(_RULES, 3)
    return f"Too high. Only {percent(both)} of hands have both, as a permit takes an arrow card’s place."


def _passed() -> str:
    return f"It falls to {percent(odds.after_pass(_RULES, 1 - odds.card_count(_RULES, 'emergency')[0], 2))}."


UNIT = Unit(
    "Air Challenge",
    {
        "permit due": Prediction(
            "You turn over cards from a deck. After a long run with no permit, the next card is…",
            ("More likely a permit", "Just as likely", "Less likely"),
            lambda: "More likely a permit: each miss leaves the same permits among fewer cards.",
            answer=lambda: "More likely a permit",
        ),
        "no permit": Prediction(
            "One card in four is a permit, and you are dealt five cards. "
            "How does the chance of no permit compare with (3/4)^5?",
            ("Less", "The same", "More"),
            _no_permit,
            answer=lambda: "Less",
        ),
        "product": Prediction(
            "You want the chance that a hand has both a permit and enough arrows. "
            "If you multiply their separate chances, the product is…",
            ("Too low", "Just right", "Too high"),
            _product,
            answer=lambda: "Too high",
        ),
        "after a pass": Prediction(
            "36% of hands hold an Emergency, and a holder answers a Diversion 60% of the time. "
            "Your opponent lets yours pass. What is the chance now that they hold one?",
            ("0%", "18%", "36%", "40%"),
            _passed,
            answer=lambda: "18%",
        ),
        "hoarding": Prediction(
            "Players cannot spend an Emergency in their own turn. Compared with a random hand, "
            "how often does a real player’s hand hold one?",
            ("Less often", "As often", "More often"),
            lambda: "More often, by far, in simulated games. Other cards are spent, and Emergencies stay.",
            told=False,
            answer=lambda: "More often",
        ),
        "size": Prediction(
            "A 3-star aircraft costs three times the arrows of a 1-star one, and scores three times the "
            "stars. Which size pays best?",
            ("Small", "Large", "No difference"),
            lambda: "Large aircraft pay best in simulated games, because actions are scarcer than arrows.",
            told=False,
            answer=lambda: "Large",
        ),
        "draws": Prediction(
            "A game is drawn once ten flights have been diverted. With the same deck, "
            "how often will four players draw, compared with two?",
            ("Less often", "As often", "More often"),
            lambda: "More often, in simulated games.",
            told=False,
            answer=lambda: "More often",
        ),
    },
    [next_card, both, an_emergency, one_of_each, after_a_pass, after_two_passes],
    Trial(
        "Shuffle an ordinary deck of 52, and deal five cards. Hearts stand for permits.",
        "No heart",
        Fraction(comb(39, 5), comb(52, 5)),
        lambda rng: min(sorted(range(52), key=lambda _: rng.random())[:5]) >= 13,
    ),
    explanations={
        "shorter wait": Explain(
            "You turn over cards until you find a permit. Is the average wait shorter if you put each card "
            "back and shuffle, or if you leave it out? Why?",
            "It is shorter if you leave each card out. The first card has the same chance either way, but "
            "then every miss improves the chance for the next card, so long waits are cut short.",
        ),
        "evidence": Explain(
            "One opponent never plays an Emergency. Another plays one whenever they can. Each lets your "
            "Diversion pass. What have you learnt about each hand, and why?",
            "About the first, nothing: they pass whatever they hold. The second has no Emergency, for "
            "certain, because they would have played it. A pass is evidence only so far as holders are less "
            "likely to pass than others.",
        ),
        "scarce": Explain(
            "Each card that you play uses one of your turn’s three actions. Which is really scarce, arrows "
            "or actions? What does that mean for the size of aircraft to choose?",
            "Actions are scarce. Each move takes at least one, whatever the aircraft’s size, so a large "
            "aircraft scores more for each action. Without the 3-arrow cards, it needs two actions for a "
            "move, and its lead shrinks.",
        ),
    },
    board=0.645,
    code=[after_pass, guard],
)
