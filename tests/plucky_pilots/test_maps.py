import pytest
from hypothesis import given

from flightlib import Match, simulate
from flightlib.core.match import from_bytes, to_bytes
from flightlib.plucky_pilots import Island, Rules, board, load_map, odds

from ..helpers import ROOT, svg_text
from .maps import chain, small_maps, toml_map

SAMPLE = ROOT / "tests" / "samples" / "map-v1.toml"
GO = 'start = { routes = { red = "a" } }\n'


def test_the_version_1_sample_opens_whole():
    assert list(load_map(SAMPLE).values()) == [
        Island("start", 0, (("red", "Café Cay"), ("blue", "rock"))),
        Island("Café Cay", 2, (("green", "fire"),), canister=True),
        Island("rock", 1, (("red", "Café Cay"), ("yellow", "fire"))),
        Island("fire", 7, volcano=True),
    ]
    assert Rules(map=SAMPLE).map == load_map(SAMPLE)


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_map_from_a_windows_editor_reads_like_a_clean_one(tmp_path, encoding, newline):
    path = tmp_path / "map.toml"
    path.write_text(SAMPLE.read_text("utf-8").replace("red =", "Red =\u00a0"), encoding, newline=newline)
    assert load_map(path) == load_map(SAMPLE)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a = { coins = 1 }", "needs an island called 'start'"),
        ("start = { coins = 0 }", "'start' needs a route"),
        (
            GO + "aa = { coins = 1 }",
            "red route of 'start' leads to the unknown island 'a'. Did you mean 'aa'",
        ),
        (GO + 'a = { coins = 1, routes = { pink = "start" } }', "island 'a' has the unknown colour 'pink'"),
        (GO + 'a = { coins = 1, routes = { red = "start" } }', "loop: start → a → start"),
        (GO + 'a = { coins = 1, routes = { red = "a" } }', "loop: a → a"),
        (GO + "a = { coins = 1 }\nb = { coins = 1 }", "'b' cannot be reached"),
        (
            GO + 'a = { coins = 1, volcano = true, routes = { red = "b" } }\nb = { coins = 1 }',
            "'b' cannot be reached",
        ),
        (GO + "a = { coins = -1 }", "coins on island 'a' must be a whole number from 0 to 99"),
        (GO + "a = {}", "island 'a' has no coins"),
        (GO + "a = 3", "island 'a' must be a table"),
        (GO + "a = { coins = 1, cannister = true }", "Did you mean 'canister'"),
        (GO + 'a = { coins = 1, volcano = "yes" }', "volcano on island 'a' must be true or false"),
        (GO + "a = { coins = 1, routes = { red = 2 } }", "must name an island"),
        (GO + 'a = { coins = 1, routes = { red = "b", RED = "c" } }', "'red' twice"),
        (GO + '"\\u0001" = { coins = 1 }', "island name must be 1 to 40 printable"),
        (GO + "a = { coins = 1", "not valid TOML"),
        (GO + "a = " + "[" * 5000, "nested too deeply|not valid TOML"),
        (chain(61), "61 islands, and the limit is 60"),
        ("#" * 100_000, "larger than the limit of 100 kB"),
    ],
    ids=range(20),
)
def test_a_bad_map_is_refused_with_the_cause(text, message):
    with pytest.raises(ValueError, match=f"Cannot load test.toml: .*({message})"):
        toml_map(text)


def test_a_map_from_a_newer_format_says_so(tmp_path):
    (tmp_path / "new.toml").write_text("format = 2\n[seas]")
    with pytest.raises(ValueError, match="newer flightlib"):
        load_map(tmp_path / "new.toml")


@given(small_maps())
def test_any_map_is_drawn_played_and_saved(islands):
    rules = Rules(map=islands, gold_to_win=5)
    assert {island.title for island in islands.values()} <= set(svg_text(board.picture(rules, advice=True)))
    assert simulate(rules, games=2, seed=1).unfinished == 0
    assert from_bytes(to_bytes(Match(rules, seed=1)), "x").rules == rules


def test_the_longest_map_allowed_can_be_worked_out():
    rules = Rules(map=toml_map(chain(60)), gold_to_win=5, rods=6)
    assert odds.turn_gold(rules).mean == odds.best_turn_gold(rules) > 20
    assert odds.first_player_wins(rules) > odds.advance(2, 6) ** 5
