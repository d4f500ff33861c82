from collections import Counter

from scipy.stats import chisquare

from flightlib import Match
from flightlib.core.chance import Luck, pick, splitmix

from ..toys import Bluff


def test_splitmix_matches_the_reference_generator():
    assert [splitmix(1234567, i) for i in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


def test_pick_shares_the_range_out_by_weight():
    evenly = [i * 2**61 for i in range(8)] + [2**64 - 1]
    assert "".join(pick({"a": 1, "b": 5, "c": 2}, bits) for bits in evenly) == "abbbbbccc"


def test_neighbouring_draws_games_and_seeds_are_independent():
    die = dict.fromkeys(range(6), 1)

    def draw(seed=0, game=0, index=0, source=""):
        return Luck(seed, game).outcome(die, source, index)

    for pair in [
        lambda i: (draw(index=2 * i), draw(index=2 * i + 1)),
        lambda i: (draw(game=2 * i), draw(game=2 * i + 1)),
        lambda i: (draw(seed=i, game=1), draw(seed=i + 1, game=0)),
        lambda i: (draw(game=i), draw(game=i, source="deck")),
        lambda i: (draw(game=i), Luck(0, i).for_bot(0).choice(range(6))),
    ]:
        counts = Counter(map(pair, range(3000)))
        assert len(counts) == 36
        assert chisquare(list(counts.values())).pvalue > 0.001


def test_a_bot_has_the_whole_random_interface_and_it_repeats():
    def use(rng):
        return rng.random(), rng.randint(1, 6), rng.sample(range(9), 3), rng.gauss(), rng.getrandbits(100)

    luck = Luck(5)
    first = use(luck.for_bot(7))
    assert first != use(luck.for_bot(8))
    assert first == use(luck.for_bot(7))
    assert chisquare(list(Counter(luck.for_bot(i).randrange(5) for i in range(2000)).values())).pvalue > 0.001


def test_each_source_of_chance_has_its_own_counter():
    match = Match(Bluff(), seed=3)
    match.play("bet")
    match.play("bet")
    assert match.steps[-1] == Luck(3).outcome({"heads": 1, "tails": 1}, "coin", 0)
    assert match.steps[0] == Luck(3).outcome(Counter(Bluff.deck), "deck", 0)
