"""The chart that reviews a finished game."""

from collections.abc import Mapping

from ...analysis.coach import story
from ...analysis.coach.findings import Cause, Findings
from ...analysis.coach.samples import Figure, ends, value
from ...core.game import hides
from ...probability.estimate import Estimate
from .axes import Trace
from .figures import WARNING, axis, band, chance_axis, exact, figure, plain
from .view import Graph

_STEPS = "Step of the game"
_HEIGHT = 250


def outline_chart(chances: Mapping[int, Figure], name: str, title: str) -> Graph:
    """The few chances that are known so far."""
    return figure(
        _curve(chances, f"{name}’s chance of winning"),
        title,
        "Bots are playing the game out from each position, to see how often it would be won.",
        [],
        xaxis=axis(_STEPS, 0, max(chances) + 1),
        yaxis=chance_axis("Chance of winning", -0.02),
        height=_HEIGHT,
    )


def review_chart(findings: Findings) -> Graph:
    """The seat's chance step by step or, where that hardly moves, the game's own measure."""
    what = "chance of winning"
    up = chance_axis(what.capitalize(), -0.05, 1.05)
    reading = "If a chance of 60% falls to 50%, that costs 10 wins in 100 games."
    if findings.own_measure:
        what = f"expected {findings.own_measure.name}"
        heights = [value(level) for level in findings.curve.values()]
        up = axis(findings.own_measure.name.capitalize(), min(heights) - 1, max(heights) + 1)
        reading = f"The result was never in doubt, so this review goes by the {findings.own_measure.name}."
    levels = {0: findings.curve[0]}
    for step in range(1, max(findings.curve) + 1):
        levels[step] = findings.curve.get(step, levels[step - 1])
    steps = [moment.step + bool(moment.instead) for moment in story.moments(findings)]
    numbered = {
        "x": steps,
        "y": [value(levels[step]) for step in steps],
        "text": [str(number) for number, _ in enumerate(steps, 1)],
        "mode": "markers+text",
        "marker": {"color": "#22303c", "size": 18, "line": {"color": "#fff", "width": 1}},
        "textfont": {"color": "#fff"},
        "showlegend": False,
    }
    curve = _curve(levels, f"{findings.name(findings.seat)}’s {what}")
    return figure(
        [*curve, *_better_moves(findings, levels), numbered],
        story.answer(findings),
        reading,
        _numbers(findings),
        xaxis=axis(_STEPS, 0, max(findings.curve) + 1),
        yaxis=up,
        height=_HEIGHT,
    )


def _curve(levels: Mapping[int, Figure], name: str) -> list[Trace]:
    """The line comes last."""
    if not any(isinstance(level, Estimate) for level in levels.values()):
        return [exact(levels, map(value, levels.values()), f"{name} (exact)", mode="lines", meta=None)]
    estimates = [Estimate(middle, low, high, 0) for low, middle, high in map(ends, levels.values())]
    return band(list(levels), estimates, plain(f"{name} (simulated)"))


def _better_moves(findings: Findings, levels: Mapping[int, Figure]) -> list[Trace]:
    """Each stands on a stalk as long as the mistake's cost."""
    sign, ceiling = (findings.own_measure.sign, float("inf")) if findings.own_measure else (1, 1.0)
    costs = {move.step + 1: sign * value(findings.cost(move)) for move in story.clear_mistakes(findings)}
    stalks = {"array": [0] * len(costs), "arrayminus": list(costs.values()), "color": WARNING, "width": 0}
    marks = {
        "x": list(costs),
        "y": [min(value(levels[step]) + cost, ceiling) for step, cost in costs.items()],
        "error_y": stalks,
        "mode": "markers",
        "marker": {"color": WARNING, "size": 10, "symbol": "diamond"},
        "name": "With a better move",
    }
    return [marks] if costs else []


def _numbers(findings: Findings) -> list[list[str]]:
    """A row for each choice and for each thing that was out of the seat's hands, under the luck in all."""
    rows = {}
    for segment, change, _ in findings.swings:
        if segment.cause is not Cause.DECISIONS:
            rows[segment.steps[-1] + 1, 0] = findings.told(segment), story.effect(findings, change), ""
    for move in findings.moves:
        verdict = "No better move was found" if move.best == move.action else story.TOO_CLOSE
        better = ""
        if move.is_mistake:
            verdict = f"Cost {story.amount(findings, findings.cost(move))}"
            better = findings.words(move.step, move.best)
        rows[move.step, 1] = (
            f"{findings.name(findings.seat)}: {findings.words(move.step, move.action)}",
            verdict,
            better,
        )
    whole = "Luck and rivals’ moves together" if hides(findings.match.rules) else "Luck"
    return [
        ["Step", "What happened", "Effect", "Better move"],
        ["All", whole, story.effect(findings, findings.totals.luck), ""],
        *([str(step), *cells] for (step, _), cells in sorted(rows.items())),
    ]
