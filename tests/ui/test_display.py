"""Things show themselves in a notebook, and keep their text."""

import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from IPython.core.formatters import DisplayFormatter

from flightlib import Distribution, Match, chinese_flight, plucky_pilots, records, simulate
from flightlib.core import catalogue

from ..helpers import NASTY
from ..toys import Bluff, Endless, Piglet


def shown(thing):
    """As the last line of a cell."""
    formats, _ = DisplayFormatter().format(thing)
    assert formats["text/plain"] == repr(thing) or isinstance(thing, list)
    return ElementTree.fromstring(formats["text/html"])


def words(thing):
    return " ".join(shown(thing).itertext())


@pytest.mark.parametrize("game", catalogue.games())
def test_a_match_shows_its_board_and_actions_at_every_stage(game):
    match = Match(catalogue.named(game).rules(), seed=1, auto_chance=False)
    assert "A throw comes next, after 0 steps" in words(match)
    while not match.actions:
        match.throw()
    assert shown(match).find(".//{*}svg") is not None
    assert all(repr(str(action)) in words(match) for action in match.actions[:50])
    match = Match(match.rules, seed=1)
    while not match.over:
        match.play_bot()
    assert ("Won by" if match.winners else "A draw") in words(match)


def test_a_match_shows_only_what_the_seat_to_act_may_see():
    match = next(m for seed in range(99) if (m := Match(Bluff(), seed)).state.hands == ("jack", "king"))
    assert "jack" in words(match) and "king" not in words(match)
    match.play("bet")
    assert "king" in words(match) and "jack" not in words(match)


def test_bars_are_as_tall_as_their_chances():
    picture = shown(Distribution({0: 1, Fraction(1, 2): 2, 3: 5}))
    heights = [float(bar.get("height")) for bar in picture.iter("rect")]
    assert [height / sum(heights) for height in heights] == pytest.approx([1 / 8, 2 / 8, 5 / 8], abs=1e-3)
    assert "62.5%" in words(Distribution({0: 3, 1: 5})) and "100.0%" in words(Distribution({7: 1}))


def test_a_long_tail_is_left_off_and_said_to_be():
    wait = chinese_flight.odds.launch_wait(chinese_flight.Rules())
    drawn = len(list(shown(wait).iter("rect")))
    assert 1 - wait.cdf(drawn) < 1e-4 < 1 - wait.cdf(drawn - 1) and "not drawn" in words(wait)


def test_rules_show_what_was_changed():
    assert [bold.text for bold in shown(plucky_pilots.Rules(rods=3)).iter("b")] == ["3 (standard: 4)"]


def test_a_result_shows_each_figure_with_its_interval():
    result = simulate(Bluff(), 200, seed=1)
    for share in (result.win(0), result.win(1), result.draws):
        assert f"{share.value:.1%} {share.low:.1%} to {share.high:.1%}" in words(result)
    assert "Unfinished: 2" in words(simulate(Endless(), 2, seed=1, max_steps=5))


def test_rows_show_their_first_ten_and_text_stays_text():
    data = records(Piglet(), 12, seed=1, measures={NASTY: lambda match: NASTY})
    assert len(re.findall(re.escape(NASTY), words(data))) == 11 and "12 rows" in words(data)
