"""A review in words: one sentence, and at most three moments."""

from typing import NamedTuple

from ...core.game import hides
from ...core.text import count, listing, percent
from ...probability.estimate import Estimate
from .exact import TIE
from .findings import Cause, Decision, Findings, Swing
from .samples import Figure, ends, value

# As shares of the gap between a good result and a bad one.
_SLIP = 0.005
_MISTAKE = 0.02
_NOTABLE = 0.1
_EVEN = 0.25

_NAMED = 3
TOO_CLOSE = "Too close to tell"


class Moment(NamedTuple):
    """A step worth going back to."""

    step: int
    heading: str
    words: str
    effect: str
    instead: str = ""


def amount(findings: Findings, figure: Figure) -> str:
    """The size of a change, with its unit. A simulated one is the range of its 95% interval."""
    own_measure = findings.own_measure
    low, _, high = sorted(abs(end) * (1 if own_measure else 100) for end in ends(figure))
    decimals = 1 if own_measure or low < 1 or high < 10 else 0
    sizes = " to ".join(dict.fromkeys(f"{size:.{decimals}f}" for size in (low, high)))
    return (
        f"{sizes if high >= 0.05 else 'under 0.1'} {own_measure.unit if own_measure else 'wins in 100 games'}"
    )


def least(change: Figure) -> float:
    """The least that the size of a change can be, which is 0 if even its sign is in doubt."""
    low, _, high = ends(change)
    return max(low, -high, 0.0)


def effect(findings: Findings, change: Figure) -> str:
    if least(change) < TIE:
        return TOO_CLOSE if isinstance(change, Estimate) else "None"
    return f"{'Gained' if value(change) > 0 else 'Cost'} {amount(findings, change)}"


def _slips(findings: Findings, smallest: float) -> list[Decision]:
    """The moves that are worse than the best beyond doubt, the surely costliest first."""
    worse = [move for move in findings.moves if move.is_mistake]
    costly = [move for move in worse if value(findings.cost(move)) >= smallest * findings.scale]
    return sorted(costly, key=lambda move: -least(findings.cost(move)))


def clear_mistakes(findings: Findings) -> list[Decision]:
    return _slips(findings, _MISTAKE)


def _went_well(findings: Findings) -> bool:
    start, *_, result = findings.totals
    if findings.own_measure:
        return result >= value(start)
    return result > value(start) or result == 1


def _ending(findings: Findings) -> str:
    result = findings.split.result
    than_expected = "better than expected" if _went_well(findings) else "worse than expected"
    if not findings.match.over:
        return f"is doing {than_expected}"
    if findings.own_measure:
        return f"did {than_expected}"
    if result in (0, 1):
        return "won" if result else "lost"
    return "shared the win" if findings.match.winners else "drew"


def _play(findings: Findings, beside_the_bot: float, at_least: float) -> tuple[float, str]:
    """What the seat's play surely did, and its faults in words, if it had any."""
    mistakes = clear_mistakes(findings)
    clear, every = (
        sum(value(findings.cost(move)) for move in moves) for moves in (mistakes, _slips(findings, 0))
    )
    # Worse than the bot's play is worse than the best, even where no one move can be blamed.
    cost = max(every, at_least if beside_the_bot < 0 else 0)
    faults = [count(len(mistakes), "clear mistake")] if mistakes else []
    if cost - clear >= _NOTABLE * findings.scale / 2:
        faults.append("smaller slips" if mistakes else "small slips that added up")
    if faults:
        return -cost, " plus ".join(faults)
    return at_least if beside_the_bot > 0 else 0, ""


def _luck_is_named(findings: Findings) -> bool:
    """Whether the sentence calls the luck good or bad."""
    luck = findings.totals.luck
    return least(luck) > 0 and abs(value(luck)) >= _NOTABLE * findings.scale


def luck_is_in_doubt(findings: Findings) -> bool:
    """Whether it can be called neither good, nor bad, nor about even."""
    is_even = max(map(abs, ends(findings.totals.luck))) < _EVEN * findings.scale
    return not is_even and not _luck_is_named(findings)


def _causes(findings: Findings) -> tuple[dict[str, float], str]:
    """What clearly helped (above zero) or harmed, and a remark on whatever did neither."""
    _, luck, decisions, rivals, _ = findings.totals
    notable = _NOTABLE * findings.scale
    rules = findings.match.rules
    rival = "the rival’s" if rules.players == 2 else "the rivals’"
    good, bad = "good luck", "bad luck"
    if hides(rules) and rules.players > 1 and not findings.rivals_are_the_bot:
        good, bad = f"good luck or {rival} mistakes", f"bad luck or {rival} good play"
    causes = {}
    if least(rivals) and abs(value(rivals)) >= notable:
        causes[f"{rival} mistakes" if value(rivals) > 0 else f"{rival} good play"] = value(rivals)

    remarks = []
    if _luck_is_named(findings):
        causes[good if value(luck) > 0 else bad] = value(luck)
    else:
        remarks.append(
            f"the luck {'is too close to tell' if luck_is_in_doubt(findings) else 'was about even'}"
        )
    play, faults = _play(findings, value(decisions), least(decisions))
    if faults:
        causes[faults] = play
    else:
        no_fault = "no move was a clear mistake" if findings.is_final else "no clear mistake has been found"
        remarks.insert(0, no_fault if findings.moves else "there was never a choice")
        if play >= notable and _went_well(findings) and findings.is_final:
            causes["good play"] = play
    return causes, " and ".join(remarks)


def answer(findings: Findings) -> str:
    """Was it luck, or the play?"""
    causes, remark = _causes(findings)
    ranked = sorted(causes, key=lambda cause: -abs(causes[cause]))
    towards = [cause for cause in ranked if (causes[cause] > 0) == _went_well(findings)]
    against = [cause for cause in ranked if cause not in towards]
    sentence = f"{findings.name(findings.seat)} {_ending(findings)}"
    if towards and abs(causes[towards[0]]) < _NOTABLE * findings.scale:
        sentence += f", with {listing(towards)}"
    elif len(towards) > 1 and abs(causes[towards[0]]) > 2 * abs(causes[towards[1]]):
        sentence += f" mostly through {towards[0]}, and partly through {listing(towards[1:])}"
    elif towards:
        sentence += f" through {listing(towards)}"
    if against:
        sentence += f", in spite of {listing(against)}"
    sentence += f"; {remark}." if remark else "."
    return sentence if findings.is_final else f"So far: {sentence}"


def turning_points(findings: Findings) -> list[Swing]:
    """What was out of the seat's hands and pushed towards the result, the surely largest first."""
    sign = 1 if _went_well(findings) else -1
    outside = [swing for swing in findings.swings if swing.segment.cause is not Cause.DECISIONS]
    pushes = [swing for swing in outside if sign * value(swing.change) > 0]
    return sorted(pushes, key=lambda swing: (-least(swing.change), -abs(value(swing.change))))


def moments(findings: Findings) -> list[Moment]:
    """The costliest moves and the largest turns of luck, in the order of play. Nothing in doubt is named."""
    own = [_slip(findings, move) for move in clear_mistakes(findings) or _slips(findings, _SLIP)]
    swings = [
        swing
        for swing in turning_points(findings)
        if swing.is_sure and least(swing.change) >= _MISTAKE * findings.scale
    ]
    # If luck helps to explain the result, one place is kept for it.
    has_a_part = least(findings.totals.luck) and (value(findings.totals.luck) > 0) == _went_well(findings)
    if _luck_is_named(findings) and not has_a_part:  # a lucky throw would belie "in spite of bad luck"
        rivals_count = not hides(findings.match.rules)
        swings = [swing for swing in swings if rivals_count and swing.segment.cause is Cause.RIVALS]
    turns = [_turn(findings, swing) for swing in swings]
    kept = 1 if turns and has_a_part else 0
    named = [*own[: _NAMED - kept], *turns][:_NAMED]
    return sorted(named, key=lambda moment: moment.step)


def _turn(findings: Findings, swing: Swing) -> Moment:
    segment, change, _ = swing
    kind = "good luck" if value(change) > 0 else "bad luck"
    if segment.cause is Cause.RIVALS:
        is_luck = findings.rivals_are_the_bot and hides(findings.match.rules)
        kind = f"{kind} in a rival’s turn" if is_luck else "a rival’s move"
    step = min(segment.steps[-1] + 1, len(findings.match.steps))
    return Moment(step, f"Step {step}: {kind}.", f"{findings.told(segment)}.", f"{effect(findings, change)}.")


def _slip(findings: Findings, move: Decision) -> Moment:
    kind = "a clear mistake" if move in clear_mistakes(findings) else "a small slip"
    played, best = (findings.words(move.step, action) for action in (move.action, move.best))
    words = f"Played: {played}.\nBetter: {best}."
    cost = f"Cost {amount(findings, findings.cost(move))}."
    return Moment(move.step, f"Step {move.step}: {kind}.", words, cost, str(move.best))


def chance_words(chance: Figure) -> str:
    """A simulated chance is the range of its 95% interval."""
    if not isinstance(chance, Estimate):
        return percent(chance)
    decimals = 1 if chance.high - chance.low < 0.03 else 0
    return f"{100 * chance.low:.{decimals}f}–{chance.high:.{decimals}%}"
