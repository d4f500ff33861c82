import itertools
import math
from collections import Counter
from fractions import Fraction
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import hypergeom, nhypergeom

from flightlib import Estimate, Match
from flightlib.air_challenge import Rules, bots, odds
from flightlib.air_challenge.rules.airport import Passed
from flightlib.air_challenge.rules.cards import CARDS, GROUPS

from ..helpers import assert_agrees
from .checks import air_rules, position
from .test_rules import play

RULES = Rules()


def test_the_check_values():
    assert odds.opening_flight(RULES, 1) == Fraction(885805, 1165962)
    assert [float(odds.opening_flight(RULES, s)) for s in (2, 3)] == pytest.approx(
        [0.724740, 0.648044], abs=5e-7
    )


@given(air_rules, st.integers(1, 3))
def test_opening_flight_agrees_with_icepool_dealing_to_the_real_rules(rules, stars):
    def can_fly(hand):
        state = position(rules, *[""] * rules.players, face_up=((stars,), (stars,)))
        state = state._replace(hands=(hand, *state.hands[1:]))
        started = [rules.apply(state, action) for action in rules.actions(state) if action.kind == "permit"]
        return any(
            a.kind == "move" for after in started if after.airport.pilot == 0 for a in rules.actions(after)
        )

    hands = icepool.Deck(rules.deck).deal(rules.hand).expand()
    assert odds.opening_flight(rules, stars) == hands.map(can_fly, star=False).probability(True)


@given(air_rules, st.sampled_from(list(GROUPS)))
def test_counts_and_waits_agree_with_scipy(rules, card):
    size, wanted = sum(rules.deck.values()), sum(rules.deck[kind] for kind in GROUPS[card])
    ours = odds.card_count(rules, card)
    assert [float(ours[k]) for k in range(11)] == pytest.approx(
        hypergeom(size, wanted, rules.hand).pmf(range(11))
    )
    permits, wait = rules.take_off_permits + rules.landing_permits, odds.permit_wait(rules)
    assert [float(wait[k + 1]) for k in range(size)] == pytest.approx(
        nhypergeom(size, size - permits, 1).pmf(range(size))
    )


def test_real_deals_agree_with_the_exact_count():
    held = Counter(Match(RULES, seed).states[10].hands[1].count("emergency") for seed in range(1000))
    for number in range(3):
        assert_agrees(Estimate.proportion(held[number], 1000), odds.card_count(RULES, "emergency")[number])


def test_bayes_rule_from_a_tree_and_from_the_table_agree():
    assert odds.after_pass(RULES, Fraction(1, 2), 2) == Fraction(20, 70)
    state = play(position(RULES, "D1", "22233", north="b2"), "divert North 1")
    before = odds.holds_emergency(RULES, RULES.view(state, 0), 1)
    assert before == 1 - Fraction(math.comb(64, 5), math.comb(70, 5))
    assert odds.holds_emergency(RULES, RULES.view(play(state, "pass"), 0), 1) == odds.after_pass(
        RULES, before, 2
    )


passes = st.lists(st.builds(Passed, st.integers(1, 3), st.integers(0, 2)), max_size=2).map(tuple)


@given(
    st.lists(st.sampled_from("1EL"), min_size=4, max_size=7),
    passes,
    passes,
    st.integers(0, 33),
    st.integers(1, 4),
)
def test_live_odds_agree_with_listing_every_order_of_the_unseen_cards(letters, first, second, answer, draws):
    """Seats 1 and 2 hold two cards each, oldest first, and the rest is the pile, with two discards behind."""
    rules = Rules(players=3, answer_per_star=answer)
    state = position(rules, "T", "", "", passes=((), first, second))
    unseen = [{"1": "1 arrow", "E": "emergency", "L": "landing permit"}[letter] for letter in letters]
    discards = [rules.deck[card] - unseen.count(card) - state.hands[0].count(card) for card in CARDS]
    view = rules.view(state, 0)._replace(held=(1, 2, 2), pile=len(unseen) - 4)
    view = view._replace(airport=view.airport._replace(discards=tuple(discards)))
    weights = {}
    for order in set(itertools.permutations(unseen)):
        seen = [(order[:2], p) for p in first] + [(order[2:4], p) for p in second]
        kept_quiet = [
            1 - Fraction(answer * p.stars, 100) for hand, p in seen if "emergency" in hand[: p.cards]
        ]
        weights[order] = math.prod(kept_quiet, start=Fraction(1))

    def chance(event):
        return sum(weight * event(order) for order, weight in weights.items()) / sum(weights.values())

    assert odds.holds_emergency(rules, view, 1) == chance(lambda order: "emergency" in order[:2])
    assert odds.holds_emergency(rules, view, 2) == chance(lambda order: "emergency" in order[2:4])
    for wanted in ["emergency"], ["landing permit"], ["1 arrow", "emergency"]:
        misses = chance(lambda order, wanted=wanted: not set(wanted) & set(order[4 : 4 + draws]))
        good = sum(n for card, n in zip(CARDS, discards, strict=True) if card in wanted)
        later = hypergeom(sum(discards), good, draws - view.pile).pmf(0) if draws > view.pile else 1
        assert float(odds.draw_chance(rules, view, wanted, draws)) == pytest.approx(1 - misses * later)


def test_a_pass_bears_only_on_the_cards_held_since_and_is_forgotten_once_an_emergency_is_shown():
    state = play(position(RULES, "DD", "E22", north="b2", south="b1"), "divert North 1", "pass")
    assert state.airport.passes[1] == (Passed(2, 3),)
    assert play(state, "divert South 1", "emergency").airport.passes[1] == ()
    later = play(state, "end", "1 arrow", "1 arrow", "move South 1 with 1+1+2")
    assert later.airport.passes[1] == (Passed(2, 2),)


def test_a_pass_that_the_planner_could_never_make_is_set_aside():
    rules = Rules(answer_per_star=100)
    everything_else = tuple(n - (card == "emergency") for card, n in rules.deck.items())
    view = rules.view(position(rules, "", "E", discards=everything_else, passes=((), (Passed(1, 1),))), 0)
    assert (odds.holds_emergency(rules, view, 1), odds.draw_chance(rules, view, "emergency", 1)) == (
        1,
        Fraction(5, 71),
    )


@pytest.mark.parametrize("stars", [1, 2, 3])
def test_the_planner_answers_as_often_as_it_says(stars):
    state, rng = play(position(RULES, "D", "E", north=f"b{stars}"), "divert North 1"), Random(1)
    replies = [bots.planner(RULES, RULES.view(state, 1), RULES.actions(state), rng).kind for _ in range(1000)]
    assert_agrees(Estimate.proportion(replies.count("emergency"), 1000), 0.3 * stars)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: odds.card_count(RULES, "emergancy"), "Did you mean 'emergency'"),
        (lambda: odds.opening_flight(RULES, 4), "stars must be"),
        (lambda: odds.after_pass(RULES, 36, 1), "a chance from 0 to 1"),
        (lambda: odds.holds_emergency(RULES, RULES.start(), 1), "need one seat's view"),
    ],
)
def test_bad_questions_are_refused_with_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@given(
    st.lists(st.sampled_from("1EL"), min_size=2, max_size=4),
    st.lists(st.sampled_from("1EL"), min_size=2, max_size=3),
    passes,
)
def test_after_a_reshuffle_the_odds_agree_with_listing_the_orders_that_keep_old_cards_in_hands(
    old, new, first
):
    """Seats 1 and 2 hold two cards each. The `old` cards were not among the discards that were reshuffled."""
    rules = Rules(players=3)
    names = {"1": "1 arrow", "E": "emergency", "L": "landing permit"}
    cards = [names[letter] for letter in old + new]
    discards = tuple(rules.deck[card] - cards.count(card) for card in CARDS)
    view = rules.view(position(rules, "", "", "", discards=discards, passes=((), first, ())), 0)
    reshuffled = tuple(cards[len(old) :].count(card) for card in CARDS)
    view = view._replace(held=(0, 2, 2), pile=len(cards) - 4, reshuffled=reshuffled)
    weights = Counter()
    for places in itertools.permutations(range(len(cards))):
        if all(place >= len(old) for place in places[4:]):
            order = tuple(cards[place] for place in places)
            quiet = [1 - Fraction(3 * p.stars, 10) for p in first if "emergency" in order[: p.cards]]
            weights[order] += math.prod(quiet, start=Fraction(1))

    def chance(card, start, end):
        return sum(w for order, w in weights.items() if card in order[start:end]) / weights.total()

    assert odds.holds_emergency(rules, view, 1) == chance("emergency", 0, 2)
    assert odds.holds_emergency(rules, view, 2) == chance("emergency", 2, 4)
    draws = min(2, view.pile)
    for card in names.values():
        assert odds.draw_chance(rules, view, card, draws) == chance(card, 4, 4 + draws)
