"""Arrangements and combinations, Venn diagrams, the addition rule, and exclusive against independent."""

from fractions import Fraction
from math import comb, factorial, perm
from random import Random

from ...air_challenge import Rules, odds
from ...core.text import percent
from ..marking import code
from ..marking import misconceptions as common
from ..marking.misconceptions import Misconception
from ..marking.questions import Explain, Prediction, Problem, Trial, Unit, exercise

_RULES = Rules()

_CHOICES_ADDED = Misconception(
    "adding the choices", "Each choice can follow every earlier one, so they multiply."
)
_REUSED = Misconception("using a card twice", "Each card that is taken leaves one choice fewer for the next.")
_ORDER_COUNTED = Misconception("counting every order", "The same cards in another order are the same choice.")
_ORDER_IGNORED = Misconception(
    "ignoring the order", "Here the same cards in another order count as different."
)
_TOO_FEW_ORDERS = Misconception(
    "dividing by the number of cards", "Divide by the number of orders of those cards."
)
_NOT_BOTH = Misconception(
    "leaving out the overlap", "In probability, “or” includes the outcomes in which both happen."
)
_NO_NEITHER = Misconception("forgetting those with neither", "Some outcomes lie outside both circles.")
_TAKEN_AS_INDEPENDENT = Misconception(
    "taking exclusive events as independent", "They never happen together, so the overlap is 0."
)
_TAKEN_AS_EXCLUSIVE = Misconception(
    "taking independent events as exclusive", "Independent events overlap, by the product of their chances."
)
_REST_OF_HAND = Misconception("forgetting the rest of the hand", "The other cards must be chosen too.")
_ANY_CARDS = Misconception("filling up from the whole deck", "The rest must come from the unwanted cards.")
_OR_FOR_AND = Misconception("asking for one or the other", "The hand needs both, so join the two with and.")
_HALF_A_TEST = Misconception("testing for only one card", "Each side of the and needs its own “in hand”.")
_DECK = ["permit"] * 18 + ["arrow"] * 40 + ["other"] * 14


def _falling(start: int, factors: int) -> str:
    """A product written out, with each factor one less than the last."""
    return " × ".join(str(start - taken) for taken in range(factors))


@exercise("easy", cards=(6, 7, 8, 9))
def in_a_row(cards: int) -> Problem:
    return Problem(
        f"You hold {cards} different cards. In how many orders can you lay them all in a row?",
        factorial(cards),
        "How many choices are there for the first place? How many are left for the second?",
        f"Multiply the choices for each place: {cards}! = {_falling(cards, cards)}.",
        {_CHOICES_ADDED: sum(range(cards + 1)), _REUSED: cards**cards},
        kind="whole",
    )


@exercise("easy", held=(7, 8, 9, 10))
def played_in_order(held: int) -> Problem:
    return Problem(
        f"You hold {held} different cards, and play three of them, one after another. "
        "In how many ways can you do that, if the order matters?",
        perm(held, 3),
        "Count the choices for the first card, the second and the third, and then stop.",
        f"These are permutations: {_falling(held, 3)}.",
        {_ORDER_IGNORED: comb(held, 3), _REUSED: held**3, _CHOICES_ADDED: 3 * held - 3},
        kind="whole",
    )


@exercise("easy", held=(11, 12, 13, 14))
def thrown_away(held: int) -> Problem:
    return Problem(
        f"You hold {held} different cards, and must throw three away. "
        "In how many ways can you choose them, if the order does not matter?",
        comb(held, 3),
        "Count the ways in order first. How many of those give the same three cards?",
        f"There are {_falling(held, 3)} = {perm(held, 3)} ways in order. "
        "Each set of three comes up in 3! = 6 of them, so divide by 6.",
        {_ORDER_COUNTED: perm(held, 3), _TOO_FEW_ORDERS: perm(held, 3) // 3},
        kind="whole",
    )


@exercise("medium", emergency=(31, 34, 37), both=(17, 19, 21))
def one_or_other(emergency: int, both: int) -> Problem:
    permit = 62
    return Problem(
        f"With a certain deck, {permit}% of hands hold a permit, {emergency}% hold an Emergency, and "
        f"{both}% hold both. What is the probability that a hand holds a permit or an Emergency?",
        Fraction(permit + emergency - both, 100),
        "Draw a Venn diagram. If you add the two circles, which part do you count twice?",
        f"By the addition rule, it is {permit}% + {emergency}% − {both}%.",
        {
            common.ADDING: Fraction(permit + emergency, 100),
            _NOT_BOTH: Fraction(permit + emergency - 2 * both, 100),
            common.OPPOSITE: Fraction(100 - permit - emergency + both, 100),
        },
    )


@exercise("medium", diversion=(44, 47, 52), neither=(7, 8, 9))
def fill_the_table(diversion: int, neither: int) -> Problem:
    permit = 78
    only_diversion = 100 - permit - neither
    return Problem(
        f"A class deals 100 hands. Of those, {permit} hold a permit, {diversion} hold a Diversion, and "
        f"{neither} hold neither. How many hold both?",
        diversion - only_diversion,
        "Draw a two-way table with its totals. Start with the row of hands that have no permit.",
        f"There are {100 - permit} hands with no permit. Of those, {neither} have no Diversion, so "
        f"{only_diversion} have one. The rest of the {diversion} hands with a Diversion hold both.",
        {
            _NO_NEITHER: permit + diversion - 100,
            common.DEPENDENT: round(permit * diversion / 100),
        },
        kind="whole",
    )


@exercise("medium", first=(25, 35, 45), second=(20, 30, 40))
def neither_of_two(first: int, second: int) -> Problem:
    return Problem(
        f"Events A and B are mutually exclusive. A has probability {first}%, and B has probability "
        f"{second}%. What is the probability that neither happens?",
        Fraction(100 - first - second, 100),
        "Draw a Venn diagram. Do the circles overlap?",
        f"They do not overlap, so “A or B” has probability {first}% + {second}% = {first + second}%. "
        "“Neither” is its complement.",
        {
            _TAKEN_AS_INDEPENDENT: Fraction(100 - first, 100) * Fraction(100 - second, 100),
            common.OPPOSITE: Fraction(first + second, 100),
        },
    )


@exercise("hard", first=(20, 40, 50), either=(64, 76, 88))
def find_the_other(first: int, either: int) -> Problem:
    return Problem(
        f"Events A and B are independent. A has probability {first}%, and “A or B” has probability "
        f"{either}%. What is the probability of B?",
        Fraction(either - first, 100 - first),
        "What share of the outcomes without A have B? For independent events, that is the probability of B.",
        f"A fails in {100 - first}% of outcomes, and B without A makes up {either}% − {first}% = "
        f"{either - first}%. B takes the same share with or without A, so divide {either - first} by "
        f"{100 - first}.",
        {
            _TAKEN_AS_EXCLUSIVE: Fraction(either - first, 100),
            common.OPPOSITE: Fraction(100 - either, 100 - first),
        },
    )


@exercise("hard", diversions=(4, 5), cards=(6, 7, 8))
def exactly_two(diversions: int, cards: int) -> Problem:
    others = 20 - diversions
    pairs = comb(diversions, 2)
    rest = comb(others, cards - 2)
    hands = comb(20, cards)
    share = Fraction(diversions, 20)
    return Problem(
        f"A small deck has 20 cards, and {diversions} are Diversions. You are dealt {cards} cards. "
        "What is the probability that exactly two are Diversions?",
        Fraction(pairs * rest, hands),
        "Choose the two Diversions, and then the rest of the hand from the other cards.",
        f"Choose two Diversions in C({diversions}, 2) = {pairs} ways, and the other cards in "
        f"C({others}, {cards - 2}) = {rest:,} ways. Multiply, and divide by all C(20, {cards}) = {hands:,} "
        "hands.",
        {
            _REST_OF_HAND: Fraction(pairs, hands),
            common.REPLACED: comb(cards, 2) * share**2 * (1 - share) ** (cards - 2),
        },
    )


@code.formula(
    "Write exactly(k, wanted), which returns the probability that a hand of 5 holds exactly k wanted cards. "
    "The deck has 72 cards, and wanted says how many of those you want.",
    hint="Choose k of the wanted cards, and 5 - k of the others. Divide by the number of all hands.",
    cases={"k": [2, 0, 5], "wanted": [8, 40]},
    mistakes={
        _REST_OF_HAND: lambda k, wanted: comb(wanted, k) / comb(72, 5),
        _ANY_CARDS: lambda k, wanted: comb(wanted, k) * comb(72, 5 - k) / comb(72, 5),
    },
)
def exactly(k: int, wanted: int) -> float:
    return comb(wanted, k) * comb(72 - wanted, 5 - k) / comb(72, 5)


@code.experiment(
    "Write holds_both(rng, cards), which deals a hand of that many cards from 18 permits, 40 arrow cards and "
    "14 others. Return True if the hand holds a permit and an arrow card, and False if not.",
    hint='Deal with hand = rng.sample(deck, cards). Then "permit" in hand is True or False.',
    cases={"cards": [2, 3, 5]},
    mistakes={
        common.REPLACED: lambda rng, cards: {"permit", "arrow"} <= set(rng.choices(_DECK, k=cards)),
        _OR_FOR_AND: lambda rng, cards: set(rng.sample(_DECK, cards)) != {"other"},
        _HALF_A_TEST: lambda rng, cards: "arrow" in rng.sample(_DECK, cards),
    },
)
def holds_both(rng: Random, cards: int) -> bool:
    deck = ["permit"] * 18 + ["arrow"] * 40 + ["other"] * 14
    hand = rng.sample(deck, cards)
    return "permit" in hand and "arrow" in hand


def _likeliest() -> str:
    permits = odds.card_count(_RULES, "any permit")
    return f"One permit is likeliest, at {percent(permits[1])}. Two have probability {percent(permits[2])}."


def _either() -> str:
    counts = odds.two_way(_RULES, "a permit", "an Emergency")
    either = percent(counts.chance(counts.either))
    return f"It is {either}. Adding counts the {percent(counts.chance(counts.both))} with both twice."


def _red_or_picture(rng: Random) -> bool:
    suit = rng.choice(["hearts", "diamonds", "clubs", "spades"])
    rank = rng.choice(range(1, 14))
    return suit in ("hearts", "diamonds") or rank > 10


UNIT = Unit(
    "Counting hands",
    {
        "hands": Prediction(
            "You take three of four different cards. How many different hands can you end up with?",
            ("4", "8", "12", "24"),
            lambda: "There are 4 hands. The 24 orders give each hand 6 times over.",
            answer=lambda: "4",
        ),
        "likeliest": Prediction(
            "A deck of 72 cards has 18 permits. What is the likeliest number of permits in a hand of five?",
            ("None", "One", "Two", "All are equally likely"),
            _likeliest,
            answer=lambda: "One",
        ),
        "either": Prediction(
            "77% of hands hold a permit, and 36% hold an Emergency. "
            "What share of hands hold a permit or an Emergency, or both?",
            ("28%", "77%", "88%", "100%", "113%"),
            _either,
            answer=lambda: "88%",
        ),
        "exclusive": Prediction(
            "You are dealt one card. It may be a permit, and it may be an arrow card, but it cannot be both. "
            "Are those two events independent?",
            ("Yes", "No", "Only if they are equally likely"),
            lambda: "No. Once you know that it is a permit, it cannot be an arrow card.",
            answer=lambda: "No",
        ),
        "joker": Prediction(
            "In an ordinary deck, “a heart” and “a king” are independent. You add one joker, which is "
            "neither. Are they still independent?",
            ("Yes", "No"),
            lambda: "No. Kings are still 1 in 13 of the hearts, but only 3 in 40 of the other cards.",
            told=False,
            answer=lambda: "No",
        ),
    },
    [
        in_a_row,
        played_in_order,
        thrown_away,
        one_or_other,
        fill_the_table,
        neither_of_two,
        find_the_other,
        exactly_two,
    ],
    Trial(
        "Shuffle an ordinary deck of 52, and cut it to show one card. "
        "The picture cards are the jacks, queens and kings.",
        "Red or a picture card",
        Fraction(26 + 12 - 6, 52),
        _red_or_picture,
    ),
    explanations={
        "dividing": Explain(
            "You have counted the orders in which three cards can be dealt from a deck. "
            "How do you get from that to the number of hands, and why does it work?",
            "Divide by 6. Each hand was counted once for every order of its cards, and three cards have "
            "3 × 2 × 1 = 6 orders.",
        ),
        "adding": Explain(
            "A friend says: “To find the probability of a permit or an Emergency, add their "
            "probabilities.” For which size of hand, if any, is your friend right? Why?",
            "Only for hands of one card, where the two events are mutually exclusive. A larger hand can hold "
            "both. Adding counts such hands twice, so their share must be taken off once.",
        ),
        "exclusive": Explain(
            "A friend says: “Mutually exclusive events have nothing to do with each other, so they are "
            "independent.” Is your friend right? Use one card from a deck to show why.",
            "No. One card cannot be both a heart and a spade. A spade has probability 1/4, but once "
            "I know that "
            "the card is a heart, that falls to 0. One event changes the probability of the other, so they "
            "are not independent.",
        ),
    },
    code=[exactly, holds_both],
    board=0.645,
)
