"""The numbers in the lesson's prose."""

from statistics import NormalDist

from flightlib.new_boats import Rules, odds

from ..helpers import prose


def test_the_numbers_in_the_prose():
    text, rules, z = prose("08_new_boats.ipynb"), Rules(), NormalDist().inv_cdf
    assert f"for {rules.surcharge_coins} coin or {rules.surcharge_wood} wood more" in text
    assert f"of {rules.fee} coins to use that card" in text
    assert f"harbour game has {len(odds.card_values(rules))} cards" in text
    assert f"must be ${z(0.975):.2f} + {z(0.8):.2f} = {z(0.975) + z(0.8):.1f}$ standard" in text
    assert [worth for worth in range(8) if odds.information_value([worth, 7], rules.fee)] == [0, 1]
    assert "the cards worth 0 and 1" in text
