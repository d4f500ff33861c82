"""The harbour game's TOML file, and the samples that every later version must open."""

import json
import pickle
import re

import pytest

from flightlib import Match
from flightlib.new_boats import Numbers, Rules, load_numbers
from flightlib.new_boats.rules.numbers import NUMBERS_FILE
from flightlib.new_boats.rules.pieces import Card, Gain

from .checks import SAMPLE, numbers, sample_data

TEXT = SAMPLE.read_text("utf-8")


def entries(table, path=()):
    for key, value in table.items():
        yield (*path, key)
        if isinstance(value, dict):
            yield from entries(value, (*path, key))


ENTRIES = [path for path in entries(sample_data()) if path != ("format",)]


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {as_toml(item)}" for key, item in value.items()) + "}"
    return json.dumps(value)


def opened(tmp_path, content):
    path = tmp_path / "mine.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_numbers(path)


def fault(tmp_path, content):
    with pytest.raises(ValueError, match=r"^Cannot load mine\.toml: ") as error:
        opened(tmp_path, content)
    return str(error.value)


def edited(path, change):
    """The sample, with what `change` makes of this entry in its place."""
    data = table = sample_data()
    for key in path[:-1]:
        table = table[key]
    table.update(change(path[-1], table.pop(path[-1])))
    return "\n".join(f"{key} = {as_toml(value)}" for key, value in data.items())


def place(path):
    """How a message names the table that holds an entry."""
    if len(path) == 3:
        return f"{'landing space' if path[0] == 'landing' else 'building'} {path[1]}"
    return f"[{path[0]}]" if len(path) == 2 else "the file"


def test_each_missing_entry_is_named(tmp_path):
    for path in ENTRIES:
        text = edited(path, lambda key, value: {})
        if path[0] == "buildings" and len(path) == 3 and path[2] != "name":
            assert getattr(opened(tmp_path, text).buildings[int(path[1])].action, path[2]) == 0
        else:
            assert f"{place(path)} has no {path[-1]!r}" in fault(tmp_path, text)


def test_each_misspelt_entry_is_named_with_what_was_meant(tmp_path):
    for path in ENTRIES:
        message = fault(tmp_path, edited(path, lambda key, value: {key + "x": value}))
        assert f"{place(path)} has the unknown" in message
        assert f"'{path[-1]}x'. Did you mean {path[-1]!r}?" in message


def test_each_negative_entry_is_named(tmp_path):
    for path in ENTRIES:
        message = fault(tmp_path, edited(path, lambda key, old: {key: [1, -3] if type(old) is list else -3}))
        assert all(part.rstrip("s") in message for part in path) and message.endswith("not -3."), message


@pytest.mark.parametrize(
    "path, value, words",
    [
        (("amounts", "start_coins"), 1.5, "start_coins in [amounts] must be a whole number from 0 to 20"),
        (("amounts", "start_coins"), "1", "start_coins in [amounts]"),
        (("bag", "forest"), True, "forest in [bag]"),
        (("islets", "helm"), 21, "helm in [islets] must be a whole number from 0 to 20"),
        (("boats", "tiles"), 6, "tiles in [boats] must be a whole number from 0 to 5"),
        (("worth", "tiles"), 21, "tiles in [worth] must be a whole number from 0 to 20"),
        (("bag",), dict.fromkeys(sample_data()["bag"], 0), "[bag] needs at least one tile"),
        (("prices", "gold"), [], "gold in [prices] must be a list"),
        (("prices", "gold"), 2, "gold in [prices] must be a list"),
        (("prices", "gold"), [0], "a price of gold in [prices]"),
        (("buildings", "2", "name"), "x" * 17, "the name of building 2"),
        (("buildings", "2", "name"), "a\nb", "the name of building 2"),
    ],
)
def test_other_impossible_values_are_named(path, value, words, tmp_path):
    assert words in fault(tmp_path, edited(path, lambda key, old: {key: value}))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_files_open_as_windows_saves_them(encoding, line_end, tmp_path):
    text = TEXT.replace("Chapel", "Café").replace("\n", line_end)
    assert opened(tmp_path, text.encode(encoding)) == numbers(buildings={"6": {"name": "Café"}})


def test_the_order_and_the_case_of_entries_do_not_matter(tmp_path):
    for path in ("prices", "wood"), ("landing", "1"), ("boats", "coins"), ("bag", "forest"), ("amounts",):
        assert vars(opened(tmp_path, edited(path, lambda key, value: {key.upper(): value}))) == vars(
            numbers()
        )


def test_a_newer_format_is_refused_before_its_unknown_entries(tmp_path):
    assert "newer flightlib (harbour format 2" in fault(
        tmp_path, TEXT.replace("format = 1", "format = 2\nx = 1")
    )
    assert opened(tmp_path, TEXT.replace("format = 1", "")) == numbers()


def test_files_that_are_too_large_or_not_toml_are_refused(tmp_path):
    largest = TEXT.encode().ljust(100_000, b"#")
    assert opened(tmp_path, largest) == numbers()
    assert "limit of 100 kB" in fault(tmp_path, largest + b"#")
    assert "empty" in fault(tmp_path, "")
    assert re.search(r"not valid TOML.*line 5", fault(tmp_path, TEXT.replace("start_coins =", "start_coins")))


def test_the_version_1_numbers_open_whole():
    read = load_numbers(SAMPLE)
    assert NUMBERS_FILE.to_data(read) == sample_data() and Numbers(sample_data()) == read
    assert (read.amounts.cubes_per_delivery, read.amounts.gold_level, read.landing[3]) == (6, 3, (3, 2, 2))
    assert read.islets["stone and cloth"] == Gain(stone=1, cloth=1)
    assert read.buildings[11] == ("Mint", Gain(gold=2, helm=6))
    assert Rules(numbers=SAMPLE).numbers == read != numbers(worth={"copy": 2})


def test_numbers_of_your_own_travel_in_a_save(tmp_path):
    Match(Rules(numbers=numbers(amounts={"start_coins": 9})), 1).save(tmp_path / "game.json")
    assert Match.load(tmp_path / "game.json").state.mine.coins == 9


def test_the_version_1_save_opens_whole_and_goes_on_with_the_same_luck(tmp_path):
    path = SAMPLE.with_name("new_boats-v1.json")
    match = Match.load(path)
    assert (match.rules, match.seed) == (Rules(buildings=4, numbers=SAMPLE), 2026)
    assert match.states[0].income == ("islet", "helm boat", "Boat 3")
    state = match.state
    assert (len(match.steps), state.round, state.card, state.under) == (26, 4, Card(4), (Card(5),))
    assert [(h.helm, h.coins, h.storage) for h in state.harbours] == [
        (20, 7, ()),
        (23, 2, ("stone", "cloth")),
    ]
    match.save(tmp_path / "again.json")
    expected = json.loads(path.read_bytes())
    expected["rules"]["draw_lots"] = False
    assert json.loads((tmp_path / "again.json").read_bytes()) == expected
    again = Match(match.rules, match.seed, auto_chance=False, position="Boat 3 income")
    for step in match.steps:
        again.play(step) if again.actions else again.throw()
    assert again.states == match.states


def test_no_caller_can_spoil_the_numbers_that_games_share():
    rules = Rules()
    for state in Match(rules, 1).states[:-1]:
        before = dict(rules.chances(state))
        rules.chances(state).clear()
        assert Rules().chances(state) == before != {}
    shared = rules.numbers
    for table in (*vars(shared).values(), *shared.prices):
        with pytest.raises(TypeError):
            table[0] = 0
    shared.to_data()["bag"].clear()
    assert pickle.loads(pickle.dumps(shared)).bag == shared.bag != {}
