"""Drawing, discarding and reshuffling, and what a seat can work out about a reshuffled pile."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest
from scipy.stats import hypergeom

from flightlib import CHANCE, Match, aeronautika, air_challenge
from flightlib.aeronautika.rules.cards import GROUPS, PACK
from flightlib.air_challenge.rules.cards import ACTION_CARDS
from flightlib.core.cards import chance_of_none


def played_out(rules, seed):
    match = Match(rules, seed)
    while not match.over:
        match.play_bot()
    return match


def just_reshuffled(match):
    pairs = itertools.pairwise(match.states)
    return [after for before, after in pairs if any(before.discards) and not any(after.discards)]


def test_missing_every_wanted_card_is_hypergeometric():
    assert chance_of_none(3, 10, 4) == pytest.approx(hypergeom.pmf(0, 10, 3, 4))
    assert [chance_of_none(*case) for case in [(0, 0, 3), (1, 2, 9), (0, 2, 9), (2, 2, 0)]] == [1, 0, 1, 1]


@pytest.mark.parametrize(
    ("rules", "pack"),
    [(aeronautika.Rules(), PACK), (air_challenge.Rules(players=3, stars_to_win=15), ACTION_CARDS)],
    ids=["aeronautika", "air_challenge"],
)
def test_a_view_remembers_the_reshuffled_discards_less_its_own_draws(rules, pack):
    match = played_out(rules, 2)
    reshuffles = just_reshuffled(match)
    remembered = None
    for state, step in zip(match.states, match.steps, strict=False):
        if state in reshuffles:
            remembered = Counter(pack.by_kind(state.pile))
        known = rules.view(state, 0).reshuffled
        assert remembered == (known and Counter(pack.by_kind(known)))
        is_a_draw = rules.actor(state) == CHANCE and rules.source(state) in ("deck", "action cards")
        if remembered and is_a_draw and rules.thrower(state) == 0:
            remembered[step] -= 1
    assert reshuffles


def test_right_after_a_reshuffle_every_seat_knows_aeronautikas_pile():
    rules = aeronautika.Rules()
    states = [state for seed in range(3) for state in just_reshuffled(played_out(rules, seed))]
    for state, seat, name in itertools.product(states, [0, 3, None], ["any descent", "left turn", "Reserve"]):
        wanted = sum(number for card, number in rules.chances(state).items() if card in GROUPS[name])
        chance = aeronautika.odds.card_within(rules, name, 3, rules.view(state, seat))
        assert chance == pytest.approx(hypergeom.sf(0, sum(state.pile), wanted, 3))
    assert states


def test_right_after_a_reshuffle_two_players_of_air_challenge_know_the_pile_and_each_others_hands():
    rules = air_challenge.Rules(stars_to_win=20, emergencies=2)
    states = [state for seed in range(8) for state in just_reshuffled(played_out(rules, seed))]
    answers = set()
    for state, seat in itertools.product(states, [0, 1]):
        view = rules.view(state, seat)
        holds = air_challenge.odds.holds_emergency(rules, view, 1 - seat)
        assert holds == ("emergency" in state.hands[1 - seat])
        answers.add(holds)
        for card, number in ACTION_CARDS.by_kind(state.pile).items():
            assert air_challenge.odds.draw_chance(rules, view, card, 1) == Fraction(number, sum(state.pile))
    assert answers == {0, 1}
