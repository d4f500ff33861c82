"""The table with a secret die, and the charts of its lesson."""

import json
import subprocess
import sys

import numpy as np
import pytest
from scipy import stats

from flightlib import Estimate, Match
from flightlib.chinese_flight import Rules, loaded_die
from flightlib.chinese_flight.loaded_die import evidence, real_dice
from flightlib.chinese_flight.loaded_die.case import Case, Verdict
from flightlib.chinese_flight.loaded_die.race import CaseController
from flightlib.classroom.students.codes import make_code, open_code
from flightlib.core.match import take, to_bytes

from ..helpers import NASTY, assert_agrees, click, extremes, refused, send, views
from ..ui.test_panels import assert_intervals_are_possible, points_outside, quick


def die(loading, seed=1):
    return Case({"loading": loading, "seed": seed, "seen": []})


def table_with(case):
    table = loaded_die.table(seed=1)
    view = views(table)[0]
    view.seated.case = case
    return table, view


def offered(view):
    return [button["id"] for button in view.frame["buttons"]]


def play_until(view, throws):
    """Until the suspect has thrown this often, and a verdict is on offer."""
    while len(view.seated.case.faces) < throws or "decide" not in offered(view):
        assert not view.seated.match.over
        send(view, "step")


def test_half_of_the_dice_are_loaded(monkeypatch):
    rng = np.random.default_rng(1)
    monkeypatch.setattr("secrets.choice", lambda options: options[rng.integers(len(options))])
    assert_agrees(Estimate.proportion(sum(Case().judge(True).loaded for _ in range(1000)), 1000), 1 / 2)


@pytest.mark.parametrize(("loading", "weights"), [(0, [1] * 6), (15, [2, 2, 2, 2, 2, 5])])
def test_each_die_falls_as_the_lesson_says(loading, weights):
    case = die(loading)
    throws = [case.throw(number) for number in range(3000)]
    expected = 3000 * np.array(weights) / sum(weights)
    assert stats.chisquare(np.bincount(throws)[1:], expected).pvalue > 0.01
    assert case.faces == throws and case.judge(True).loaded == (loading > 0)


def test_before_the_verdict_nothing_depends_on_the_secret_but_the_throws(monkeypatch):
    monkeypatch.setattr(Case, "_faces_of", lambda case, numbers: [5 * n % 6 + 1 for n in numbers])
    seen = []
    for case in die(0, seed=1), die(15, seed=2):
        table, view = table_with(case)
        frames = [send(view, "odds", on=True)]
        while not table.match.over:
            frames.append(send(view, "step"))
        frames.append(click(view, "decide"))
        to_keep = view.to_keep | {"key": ""}
        seen.append([frames, to_keep, repr(table), table.sliders.rules, to_bytes(table.match)])
        seen[-1] += [repr(table.match), table.match.log().rows]
    assert seen[0] == seen[1]


def test_neither_a_seed_nor_a_class_code_fixes_the_secret():
    table = loaded_die.table(seed=1)
    code = make_code(table.rules, "")
    secrets = []
    for _ in range(40):
        table.match = open_code(code)
        secrets.append(views(table)[0].seated.case.secret())
    assert {secret["loading"] for secret in secrets} == {0, 15}
    assert len({secret["seed"] for secret in secrets}) == 40
    assert len(views(table)) == 1, "No slider is on show."
    with pytest.raises(ValueError, match="Loading"):
        table.match = Match(Rules(loading=5))


@pytest.mark.parametrize(
    ("loading", "action", "headline", "record"),
    [
        (15, "accuse", "Right: the die was loaded", "1 right, 0 false alarms, 0 cheats missed"),
        (15, "trust", "Wrong: the die was loaded", "0 right, 0 false alarms, 1 cheat missed"),
        (0, "accuse", "Wrong: the die was fair", "0 right, 1 false alarm, 0 cheats missed"),
        (0, "trust", "Right: the die was fair", "1 right, 0 false alarms, 0 cheats missed"),
    ],
)
def test_the_verdict_brings_the_truth_and_then_a_new_die(loading, action, headline, record):
    table, view = table_with(die(loading))
    assert refused(view, "act", action=action)
    play_until(view, 12)
    assert click(view, "decide")["buttons"][0]["id"] == "play-on"
    frame = click(view, action)
    steps = zip(table.match.states, table.match.steps, strict=False)
    greens = [step for state, step in steps if state.pilot == 1 and isinstance(step, int)]
    p_value = stats.binomtest(greens.count(6), len(greens), 1 / 6, alternative="greater").pvalue
    assert frame["headline"] == headline and frame["ended"] and record in str(frame["facts"])
    assert frame["facts"][0][1] == f"{greens.count(6)} in {len(greens)} throws"
    assert f"{p_value:.1%} of the time" in str(frame["facts"])

    assert refused(view, "act", action="trust")
    assert send(view, "step")["length"] == send(view, "undo")["length"] == frame["length"]
    case = view.seated.case
    assert click(view, "new-die")["length"] == 0 and view.seated.case is not case
    assert "was" not in view.frame["headline"] and view.frame["facts"][0][1] == "0 in 0 throws"


def test_the_race_ends_with_the_verdict_still_to_give():
    table, view = table_with(die(15))
    send(view, "auto", on=True)
    while view.frame["ticking"]:
        send(view, "tick", token=view.frame["token"])
    assert table.match.over and not send(view, "step")["ended"] and offered(view) == ["decide"]


def test_undo_gives_no_fresh_evidence_and_the_suspects_throws_cannot_be_typed():
    table, view = table_with(die(0))
    play_until(view, 10)
    faces, steps = view.seated.case.faces, table.match.steps
    while view.frame["can_undo"]:
        send(view, "undo")
    assert view.seated.case.faces == faces
    while len(table.match.steps) < len(steps):
        send(view, "step")
    assert (view.seated.case.faces, table.match.steps) == (faces, steps)
    while view.seated.turn != 1:
        send(view, "step")
    assert "only your own" in refused(view, "type", text="6")


def test_a_room_can_put_a_race_back_with_its_die_and_its_verdict():
    table, view = table_with(die(15))
    play_until(view, 8)
    click(view, "decide")
    frame = click(view, "accuse")
    first = view.controller
    second = CaseController(table.rules, first.look, first.seated.seats, 1, can_manage=False)
    second.restore(json.loads(json.dumps(first.private_state())))
    for step in table.match.steps:
        take(second.seated.match, str(step))
    assert [second.frame()[part] for part in ("headline", "facts")] == [frame["headline"], frame["facts"]]
    assert second.frame()["buttons"] == []


@pytest.mark.parametrize(("sixes", "throws", "likelier"), [(10, 30, "loaded"), (3, 30, "fair")])
def test_what_the_evidence_was_worth(sixes, throws, likelier):
    loaded, fair = (stats.binom.pmf(sixes, throws, chance) for chance in (1 / 3, 1 / 6))
    worth = Verdict(True, True, sixes, throws).worth
    assert f"{max(loaded / fair, fair / loaded):.1f} times as likely with the {likelier} die" in worth
    assert worth.endswith(f"to {loaded / (loaded + fair):.0%}.")


def test_power_and_false_alarms_are_scipys():
    for throws, loading, level in (30, 15, 0.05), (60, 0, 0.05), (250, 5, 0.01), (1, 30, 0.05):
        last_safe = stats.binom.isf(level, throws, 1 / 6)
        assert loaded_die.critical_value(throws, level) == last_safe + 1
        theirs = stats.binom.sf(last_safe, throws, (10 + loading) / (60 + loading))
        assert loaded_die.power(throws, loading, level) == pytest.approx(theirs)
    counts = np.random.default_rng(1).multinomial(60, [1 / 6] * 6, 400_000)
    p_values = stats.chisquare(counts, axis=1).pvalue
    for level in 0.01, 0.05, 0.2:
        alarms = Estimate.proportion(int((p_values <= level).sum()), len(counts))
        assert_agrees(alarms, evidence.false_alarm(level))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: loaded_die.p_value(31, 30), "sixes"),
        (lambda: loaded_die.p_value(1, 10**9), "throws"),
        (lambda: loaded_die.critical_value(30, 5), "such as 0.05"),
        (lambda: loaded_die.power(30, loading=-1), "loading"),
    ],
)
def test_bad_numbers_are_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("name", loaded_die.panels.__all__)
def test_a_chart_is_whole_at_the_ends_of_every_control(name):
    panel = quick(getattr(loaded_die.panels, name)())
    controls = views(panel.options)[0]
    for values in extremes(controls):
        send(controls, "set", values=values)
        assert panel.figure is not None and panel.view.error == ""
        frame = panel.view.frame
        json.dumps(frame, allow_nan=False)
        assert points_outside(frame["figure"]) == [] and frame["reading"].endswith(".")
        assert_intervals_are_possible(frame["table"])


@pytest.mark.parametrize(
    ("name", "rows"),
    [("fair_sixes", (3, 9)), ("whole_class", (1, 30)), ("power", (3, 25)), ("peeking", (2, 30))],
)
def test_each_simulation_agrees_with_its_exact_curve(name, rows):
    table = quick(getattr(loaded_die.panels, name)(), small=1500).figure.layout.meta["table"]
    for row in rows:
        exact, simulated = (float(table[row][column].rstrip("%")) / 100 for column in (1, -2))
        assert_agrees(Estimate.proportion(round(1500 * simulated), 1500), exact)


def test_the_chi_square_bars_and_the_two_dice_are_scipys():
    bars = quick(loaded_die.panels.fair_scores()).figure.data[0].y
    assert bars == pytest.approx(np.diff(stats.chi2.cdf(range(31), 5)))
    fair, loaded, line = loaded_die.panels.two_errors().figure.data
    assert fair.y == pytest.approx(stats.binom.pmf(fair.x, 30, 1 / 6))
    assert loaded.y == pytest.approx(stats.binom.pmf(loaded.x, 30, 1 / 3))
    assert line.x[0] == 9.5


def test_the_chart_of_real_dice_tests_each_die_and_the_pool():
    dice = [("Sam", (5, 14, 7, 13, 11, 10)), ("Sam", (5, 5, 10, 10, 8, 22)), (NASTY, (1, 0, 0, 0, 0, 2))]
    chart = real_dice.chart(dice).figure()
    pooled = np.sum([counts for _, counts in dice], axis=0)
    traces = {trace.name: trace for trace in chart.data}
    assert traces["Significant"].y == pytest.approx([stats.chisquare(dice[1][1]).pvalue])
    assert traces["Not significant"].y == pytest.approx([stats.chisquare(dice[0][1]).pvalue])
    shares = traces["123 real throws, 95% bars"]
    for seen, share, above, below in zip(
        pooled, shares.y, shares.error_y.array, shares.error_y.arrayminus, strict=True
    ):
        wilson = stats.binomtest(seen, 123).proportion_ci(method="wilson")
        assert (share - below, share + above) == pytest.approx(wilson)
    notes = chart.layout.meta
    assert f"about {stats.chisquare(pooled).pvalue:.1%}: significant" in notes["reading"]
    assert "1 of the 2 dice" in notes["reading"] and "1 student had too few" in notes["reading"]
    assert notes["table"][-1][::9] == [NASTY, "too few throws"]
    assert "<b>" not in str(real_dice.chart([(NASTY, (9,) * 6)]).data)
    assert "needs at least 30" in real_dice.chart(dice[2:]).layout["meta"]["reading"]


def test_the_lesson_needs_neither_scipy_nor_numba():
    code = """
import sys
sys.modules["scipy"] = sys.modules["numba"] = None
from flightlib.chinese_flight import loaded_die
from flightlib.classroom.course import UNITS
loaded_die.table()
assert all(getattr(loaded_die.panels, name)().figure for name in loaded_die.panels.__all__)
assert all(guess.outcome() for guess in UNITS["loaded_die"].predictions.values())
assert UNITS["loaded_die"].trial.chart([("Ana", (5, 14, 7, 13, 11, 10))])
"""
    subprocess.run([sys.executable, "-c", code], check=True)
