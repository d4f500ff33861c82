from dataclasses import dataclass

import numpy as np
import pytest

from flightlib import Estimate, simulate, tournament
from flightlib.chinese_flight import Rules
from flightlib.core.simulation.comparisons import Comparison
from flightlib.core.stats.estimate import paired_difference

from ..helpers import assert_agrees
from ..toys import Endless


@dataclass(frozen=True)
class HighestBid:
    """Each seat bids once, and the first of the highest bids wins."""

    players: int

    def start(self):
        return ()

    def actor(self, bids):
        return len(bids) if len(bids) < self.players else None

    def actions(self, bids):
        return range(5)

    def chances(self, bids):
        return {}

    def apply(self, bids, bid):
        return (*bids, bid)

    def winners(self, bids):
        return [bids.index(max(bids))]


def bidding(bid):
    return lambda *_: bid


def test_rotation_cancels_the_advantage_of_a_seat():
    standings = tournament(HighestBid(3), [bidding(1)] * 3, games=10, seed=1)
    assert standings.games == 12
    assert [standings.win(i) for i in range(3)] == [Estimate.proportion(4, 12)] * 3


def test_with_more_bots_than_seats_each_meets_every_other():
    standings = tournament(HighestBid(2), [bidding(bid) for bid in range(4)], games=800, seed=1)
    for bid in range(4):
        assert standings.win(bid).n == 400
        assert_agrees(standings.win(bid), bid / 3)


def test_entrants_go_by_name_and_mistakes_are_explained():
    standings = tournament(Endless(), ["random", "random"], games=2, seed=1, max_steps=5)
    assert (standings.bots, standings.unfinished, standings.win("random 2").value) == (
        ("random 1", "random 2"),
        2,
        0,
    )
    with pytest.raises(ValueError, match="no entrant 'careful'"):
        standings.win("careful")
    with pytest.raises(ValueError, match="list of 4 or more"):
        tournament(Rules(), ["careful", "random"])


def test_a_comparison_is_the_difference_of_two_simulations_with_a_narrower_interval():
    base, other = Rules(players=2, planes=1), Rules(players=2, planes=1, finish="bounce")
    run = Comparison(base, {"bounce": other, "same": base}, seed=1)
    while run.games < 150:
        run.play()
    seen, before, after = run.result(), simulate(base, 150, 1), simulate(other, 150, 1)
    change = seen.mean("bounce", "turns")
    assert change.value == pytest.approx(after.mean("turns").value - before.mean("turns").value)
    assert seen.win("bounce", 1).value == pytest.approx(after.win(1).value - before.win(1).value)
    assert change.high - change.low < after.mean("turns").high - after.mean("turns").low
    assert seen.win("same", 0).low < seen.win("same", 0).value == 0 < seen.win("same", 0).high


@pytest.mark.parametrize("pairs", [25, 400])
def test_the_interval_for_a_paired_difference_covers_the_truth(pairs):
    draws = np.random.default_rng(1).multinomial(pairs, [0.2, 0.1, 0.7], size=2000).tolist()
    estimates = [paired_difference(gained, lost, pairs) for gained, lost, _ in draws]
    assert 0.93 < np.mean([e.low <= 0.1 <= e.high for e in estimates]) < 0.975
