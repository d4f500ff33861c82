"""Every chart of every game: at the ends of its controls, and under a subclass that changes a rule."""

import dataclasses
import importlib
import inspect
import json
import math
import re

import pytest

from flightlib import aeronautika, air_challenge, chinese_flight, new_boats, plucky_pilots, simulate, sweeps
from flightlib.analysis import tournament as tournaments
from flightlib.analysis.simulation import comparisons
from flightlib.analysis.simulation import simulate as simulating
from flightlib.chinese_flight import loaded_die
from flightlib.chinese_flight.odds import solo
from flightlib.core import catalogue
from flightlib.new_boats.odds import trials as boats
from flightlib.plucky_pilots.rules.maps import START, Island, Map
from flightlib.probability.estimate import Estimate
from flightlib.ui import Sliders
from flightlib.ui.charts.plot import Plot

from ..helpers import assert_agrees, extremes, repeated, send, views

GAMES = [importlib.import_module(f"flightlib.{name}") for name in catalogue.games()]
PANELS = [
    pytest.param(game, name, id=f"{game.__name__}.{name}") for game in GAMES for name in game.panels.__all__
]
# The rules that a chart sets for itself, and so the labels that name them.
LABELS = {
    "players": r"(\d+) players?",
    "diversions": r"(\d+) Diversions?",
    "stars_to_win": r"to (\d+) stars?",
    "gold_to_win": r"race to (\d+) gold",
    "planes": r"(\d+) planes? each",
    "hand": r"among (\d+) cards? dealt",
    "fuel": r"^(\d+) litres?$",
    "max_delays": r"^(\d+) delays?$",
}


def quick(panel, small=None):
    """The panel, with the shortest run that draws everything."""
    if repeat := panel._repeat:
        few = max(repeat.first, 3) if repeat.unit in ("set", "pair") else 12
        panel._repeat = dataclasses.replace(repeat, small=small or few, first=min(repeat.first, small or few))
    return panel


@pytest.fixture
def played(monkeypatch):
    """The rules of each game that is played out, in order, without repeats."""
    seen, real = {}, comparisons.play_out

    def play_out(rules, *more, **named):
        seen[id(rules)] = rules
        return real(rules, *more, **named)

    for module in (comparisons, tournaments, simulating, boats):
        if hasattr(module, "play_out"):
            monkeypatch.setattr(module, "play_out", play_out)
    return seen


def points_outside(figure):
    """Each point that its axis would hide. The outline of an interval is no point."""
    outside = []
    for trace in figure["data"]:
        for letter in "xy":
            axis = figure["layout"][f"{letter}axis{trace.get(f'{letter}axis', letter)[1:]}"]
            low, high = sorted(10**end if axis.get("type") == "log" else end for end in axis["range"])
            if trace.get("meta") != "outline":
                values = [value for value in trace.get(letter, ()) if value is not None]
                outside += [(trace.get("name"), v) for v in values if not low - 1e-6 <= v <= high + 1e-6]
    return outside


def assert_labels_match(frame, sliders, games):
    """What the sliders and the labels say is what was played."""
    layout = frame.get("figure", {}).get("layout", {})
    ticks = layout.get("xaxis", {}).get("ticktext", [])
    games = [rules for rules in games if catalogue.record_of(rules)]
    named = set()
    for field, pattern in LABELS.items():
        said = [int(found[1]) for text in ticks if (found := re.search(pattern, text))]
        if said and games and hasattr(games[0], field):
            assert said == [getattr(rules, field) for rules in games]
            named.add(field)
        if found := re.search(pattern, frame["title"]):
            assert {getattr(rules, field) for rules in games} <= {int(found[1])}
    for control in sliders.frame["controls"]:
        if games and control["name"] not in named:
            assert getattr(games[0], control["name"]) == control["value"], control["name"]
    for text in ticks:
        if found := re.match(r"Round (\d+)", text):
            assert all(int(found[1]) <= rules.rounds for rules in games)


@pytest.mark.slow
@pytest.mark.parametrize("game", [*GAMES, loaded_die], ids=lambda game: game.__name__)
def test_the_page_gets_no_shorthand_that_only_plotlys_python_would_expand(game):
    sliders = Sliders(getattr(game, "Rules", chinese_flight.Rules)())
    for name in game.panels.__all__:
        make = getattr(game.panels, name)
        panel = quick(make(sliders) if "sliders" in inspect.signature(make).parameters else make())
        panel.settle()
        if sent := panel.view.frame.get("figure"):
            checked = json.loads(panel.view.figure.to_json())
            parts = zip([*sent["data"], sent["layout"]], [*checked["data"], checked["layout"]], strict=True)
            assert all(ours == {key: theirs.get(key) for key in ours} for ours, theirs in parts), name


def assert_intervals_are_possible(table):
    """A share stays within 0% and 100%, unless it is a change, and every value is inside its interval."""
    header, *rows = table
    for column in (index for index, heading in enumerate(header) if heading == "95% interval"):
        for value, ends in ((row[column - 1], row[column]) for row in rows if row[column]):
            low, middle, high = (float(text.rstrip("%")) for text in ends.replace("to", value).split())
            assert low <= middle <= high
            if value[0] not in "+-":
                assert low >= 0 and high <= (100 if "%" in value else math.inf)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "name"), PANELS)
def test_at_the_ends_of_every_control_a_chart_is_whole_and_true(game, name, played):
    panel = quick(getattr(game.panels, name)(Sliders(game.Rules())))
    chart, options, rules = views(panel)
    for sliders in options, rules:
        shown = {}
        for values in extremes(sliders):
            played.clear()
            send(sliders, "set", values=values)
            assert panel.figure is not None, chart.error
            frame = chart.frame
            assert frame["title"] and frame["reading"].endswith((".", ")")) and len(frame["table"]) > 1
            if "figure" in frame:
                for axis in ("xaxis", "yaxis"):
                    assert frame["figure"]["layout"][axis].keys() >= {"title", "range"}
                assert points_outside(frame["figure"]) == [], values
            assert_labels_match(frame, rules, played.values())
            assert_intervals_are_possible(frame["table"])
            shown.setdefault(*values, set()).add(str(frame))
        assert [name for name, frames in shown.items() if len(frames) < 2] == []


def test_the_check_for_hidden_points_sees_one():
    figure = {
        "data": [{"x": [1], "y": [13]}],
        "layout": {"xaxis": {"range": [0, 2]}, "yaxis": {"range": [-12, 12]}},
    }
    assert points_outside(figure) == [(None, 13)]


@pytest.mark.parametrize("rules", [new_boats.Rules(rounds=7), new_boats.Rules(fee=0)])
def test_the_best_boats_dots_stay_in_sight(rules):
    panel = quick(new_boats.panels.best_boat(Sliders(rules)), 5)
    assert len(panel.figure.data) == 5 and points_outside(panel.view.frame["figure"]) == []


def test_a_game_to_one_star_is_drawn_from_its_start():
    rules = air_challenge.Rules(stars_to_win=1)
    result = simulate(rules, 60, seed=1)
    chart = air_challenge.charts.game_length(rules, [result])
    assert 10 ** chart.layout.xaxis.range[0] == chart.data[1].x[0] <= min(result.tally("turns"))
    assert chart.data[1].y[-1] == 1


@pytest.mark.parametrize("diversions", [5, 4, 3])
def test_the_draw_chart_plays_the_diversions_on_its_slider(diversions, played):
    rules = air_challenge.Rules(players=4, diversions=diversions)
    figure = quick(air_challenge.panels.draw_rate(Sliders(rules))).figure
    assert [(game.players, game.diversions) for game in played.values()] == [
        (n, diversions) for n in (2, 3, 4)
    ]
    assert figure.data[0].y[2] == simulate(rules, 12, seed=1).draws.value


def test_no_more_rods_can_be_lost_than_leave_one():
    sliders = Sliders(plucky_pilots.Rules(gold_to_win=5))
    panel = plucky_pilots.panels.gold_or_win(sliders)
    options = views(panel)[1]
    for rods in (6, 2, 1):
        sliders.rules = plucky_pilots.Rules(gold_to_win=5, rods=rods)
        low, high = options.frame["controls"][1]["accepts"]
        send(options, "set", values={"lost": high})
        assert (low, high) == (0, rods - 1) and "with 1 rod," in panel.figure.layout.title.text


def test_an_option_that_a_rule_pushed_aside_comes_back_on_reset():
    sliders = Sliders(new_boats.Rules())
    panel = new_boats.panels.telling_apart(sliders)
    send(panel.view, "visible", visible=False)
    send(views(panel)[1], "set", values={"first": 1})
    sliders.rules = new_boats.Rules(rounds=2)
    assert panel.options.rules.round == 2
    send(views(sliders)[0], "reset")
    assert (panel.options.rules.round, panel.options.rules.first) == (4, 1)


@pytest.mark.parametrize(
    ("make", "first", "moves"),
    [
        (aeronautika.panels.fuel_used, {"flights": True}, [{"tank": 20}, {"cards": 9}, {"replace": True}]),
        (new_boats.panels.worth_by_round, {}, [{"unpaired": False}]),
        (new_boats.panels.telling_apart, {}, [{"difference": 5}]),
        (chinese_flight.panels.launch_wait, {}, [{"waited": 1}]),
    ],
)
def test_a_control_that_changes_only_the_display_keeps_a_long_simulation(make, first, moves, played):
    game = importlib.import_module(make.__module__.removesuffix(".panels"))
    panel = quick(make(Sliders(game.Rules())), 2)
    panel._repeat = dataclasses.replace(panel._repeat, large=6)
    chart, options, _ = views(panel)
    send(options, "set", values=first)
    assert panel.figure
    send(chart, "run")
    before = panel.figure
    played.clear()
    for values in moves:
        send(options, "set", values=values)
        assert panel.figure != before and chart.frame["status"].startswith("6 ") and not played


def test_the_fuel_chart_flies_only_the_flights_that_it_draws(played):
    panel = quick(aeronautika.panels.fuel_used(Sliders(aeronautika.Rules())), 2)
    assert len(panel.figure.data) == 3 and not played and "run" not in panel.view.frame
    send(views(panel)[1], "set", values={"flights": True})
    assert len(panel.figure.data) == 4 and played


def test_a_large_map_is_worked_out_in_the_background_one_rule_at_a_time(monkeypatch):
    names = [START, *(f"isle {number}" for number in range(1, 60))]
    routes = [(("red", name),) for name in names[1:]] + [()]
    rules = plucky_pilots.Rules(map=Map(map(Island, names, range(60), routes)))
    asked, real = [], plucky_pilots.charts.mean_gold
    monkeypatch.setattr(plucky_pilots.charts, "mean_gold", lambda rules, k: asked.append(k) or real(rules, k))
    panel = plucky_pilots.panels.stop_rules(Sliders(rules))
    assert panel.view.frame["stale"] and asked == []
    stages = plucky_pilots.charts.stop_rules.__wrapped__(Plot(), rules)
    next(stages), next(stages)
    assert asked == [1, 2]


def test_a_large_run_is_sized_for_where_it_is_played(monkeypatch):
    class House(chinese_flight.Rules):
        pass

    def buttons(rules):
        sliders = Sliders(rules)
        panels = chinese_flight.panels.seats(sliders), sweeps.panel(sliders, {"planes": [1, 2]})
        return [panel.view.frame["run"] for panel in panels]

    assert buttons(chinese_flight.Rules()) == ["Simulate 1,000,000 games", "Simulate 500,000 sets"]
    assert buttons(House()) == ["Simulate 4,000 games", "Simulate 5,000 sets"]
    monkeypatch.setattr("flightlib.core.IN_BROWSER", True)
    assert buttons(chinese_flight.Rules()) == ["Simulate 2,000 games", "Simulate 2,500 sets"]


def test_a_panel_and_its_figure_are_one_chart_and_a_control_starts_where_it_is_told():
    rules = plucky_pilots.Rules(rods=3)
    panel = plucky_pilots.panels.turn_gold(Sliders(rules), stop=6)
    bars, dots, mean = panel.figure.data
    assert (bars, mean) == plucky_pilots.charts.turn_gold(rules, stop=6).data
    assert panel.options.rules.stop == 6 and dots.name.startswith("Simulated: 300 turns (stop at 6)")
    with pytest.raises(ValueError, match="stop must be a whole number from 1 to 10, not 0"):
        plucky_pilots.panels.turn_gold(Sliders(rules), stop=0)
    with pytest.raises(ValueError, match="A panel needs sliders"):
        plucky_pilots.panels.turn_gold(rules)
    with pytest.raises(AttributeError, match="Did you mean 'turn_gold'"):
        plucky_pilots.panels.turn_gild(Sliders(rules))


# House rules


def loaded(game, favourite, calls=None):
    """The game's rules, but with each outcome that is a `favourite` five times as likely."""

    class Loaded(game.Rules):
        def chances(self, state):
            if calls is not None:
                calls.append(1)
            usual = super().chances(state)
            return {step: 5 * weight if favourite(step) else weight for step, weight in usual.items()}

    return Loaded


@pytest.mark.slow
@pytest.mark.parametrize(("game", "name"), PANELS)
def test_under_a_changed_rule_a_chart_simulates_it_or_says_why_not(game, name):
    calls = []
    rules = loaded(game, lambda step: len(str(step)) % 2, calls)()
    panel = quick(getattr(game.panels, name)(Sliders(rules)))
    assert panel.figure is not None, panel.view.error
    frame = panel.view.frame
    names = [trace.get("name", "") for trace in frame.get("figure", {}).get("data", [])]
    refused = "Loaded changes chances" in frame["reading"]
    assert "simulate()" not in frame["reading"]
    assert calls or refused
    if frame.get("status"):
        assert calls
    if refused:
        assert not any(name.startswith("Exact") for name in names) and "(exact" not in frame["title"]
    if "figure" in frame:
        assert points_outside(frame["figure"]) == []


@pytest.mark.parametrize(("game", "name"), PANELS)
def test_with_no_exact_figure_the_simulation_stands_alone(game, name):
    class Rewritten(game.Rules):
        def apply(self, state, step):
            return super().apply(state, step)

    panel = quick(getattr(game.panels, name)(Sliders(Rewritten())))
    assert panel.figure is not None, panel.view.error
    frame = panel.view.frame
    is_drawn = bool(frame.get("picture") or frame["figure"]["data"])
    assert is_drawn != (name in ("sample_space", "one_card", "growing_spread", "z_score"))


def first_estimate(panel, trials, row=1):
    """The simulated share in one row of a panel's numbers."""
    assert quick(panel, trials).figure is not None
    table = panel.view.frame["table"]
    share = float(table[row][table[0].index("95% interval") - 1].rstrip("%")) / 100
    return Estimate.proportion(round(share * trials), trials)


def test_a_loaded_die_shows_in_the_simulated_launches_and_positions():
    sliders = Sliders(loaded(chinese_flight, lambda die: die == 6)())
    assert_agrees(first_estimate(chinese_flight.panels.launch_wait(sliders), 400), 1 / 2)
    panel = chinese_flight.panels.position_after(sliders)
    send(views(panel)[1], "set", values={"throws": 2})
    assert panel.figure is not None
    assert float(panel.view.frame["table"][1][1].rstrip("%")) == pytest.approx(25, abs=6)


def test_a_simulated_trip_agrees_with_the_exact_positions_and_landings():
    rules = chinese_flight.Rules(launch_from=4)
    after = repeated(solo.progress_after(rules, throws=3), 600)
    exact = chinese_flight.odds.position_after(rules, 3)
    for progress in sorted(exact, key=exact.__getitem__)[-4:]:
        assert_agrees(after.share_of(progress), exact[progress])
    for stopovers in (True, False):
        trips = repeated(solo.squares_landed_on(rules, stopovers), 300)
        for square in (6, 18, 30):
            landings = trips.mean(lambda squares, square=square: squares.count(square))
            assert_agrees(landings, chinese_flight.odds.landings(rules, stopovers)[square])


def test_loaded_rods_move_the_exact_chance_of_a_match_and_the_simulated_one():
    first = plucky_pilots.rules.rods.COLOURS[0]
    sliders = Sliders(loaded(plucky_pilots, lambda throw: first in throw)(rods=1))
    panel = plucky_pilots.panels.advance(sliders)
    assert_agrees(first_estimate(panel, 400), 5 / 8)
    assert panel.figure.data[0].y[:2] == pytest.approx([5 / 8, 35 / 44])


def test_a_stacked_deck_shows_in_the_simulated_waits_and_hands():
    rules = loaded(air_challenge, lambda card: "permit" in card.lower())(hand=1)
    permits = rules.take_off_permits + rules.landing_permits
    chance = 5 * permits / (4 * permits + sum(rules.deck.values()))
    assert_agrees(first_estimate(air_challenge.panels.permit_wait(Sliders(rules)), 400), chance)
    assert_agrees(first_estimate(air_challenge.panels.card_count(Sliders(rules)), 400, row=2), chance)

    climbs = aeronautika.rules.cards.GROUPS["any climb"]
    rules = loaded(aeronautika, lambda card: card in climbs)()
    wanted, size = sum(rules.deck[card] for card in climbs), sum(rules.deck.values())
    panel = aeronautika.panels.card_within(Sliders(rules))
    send(views(quick(panel, 400))[1], "set", values={"card": "any climb"})
    assert_agrees(first_estimate(panel, 400), 5 * wanted / (4 * wanted + size - rules.hand))
