"""What a match, a distribution, some rules or a result looks like as the last line of a cell."""

from markupsafe import Markup

from ...analysis.coach import story
from ...analysis.coach.advice import Advice, verdict
from ...analysis.coach.review import Review
from ...analysis.experiment import Experiment
from ...analysis.simulation.comparisons import Change
from ...analysis.simulation.results import Result, measure_names
from ...analysis.tournament.standings import Standings
from ...core import catalogue, game
from ...core.catalogue import Rulebook, title_of
from ...core.game import CHANCE
from ...core.match import Match
from ...core.rows import Records
from ...core.settings import settings, shown
from ...core.text import count, listing, quote
from ...probability.distribution import Distribution
from ...probability.estimate import Estimate, SimulatedDistribution
from ..svg import tag
from ..table.hiding import Viewpoint
from ..table.look import Look, Scene
from ..table.own_board import PlainLook
from .bars import bars
from .html import block, note, share_cells, table


def paint(thing: object) -> str | None:
    """Its HTML, or None if its text will have to do."""
    match thing:
        case Match():
            return str(match_board(thing))
        case Distribution() | SimulatedDistribution():
            return str(bars(thing))
        case Experiment():
            return str(sample_table(thing))
        case Rulebook():
            return str(rules_table(thing))
        case Result():
            return str(result_table(thing))
        case Change():
            from ..charts.comparing import drawing  # it loads the widget libraries

            drawn = drawing(thing)
            return str(
                block(drawn.title, drawn.picture, note(f"{drawn.reading} The seed is {thing.a.seed}."))
            )
        case Standings():
            return str(standings_table(thing))
        case Records():
            return str(records_table(thing))
        case Advice():
            return str(advice_table(thing))
        case Review():
            return str(review_table(thing))
    return None


_REMEMBERED = 30
_TOLD = 3
_STYLE = """
.fl-still > svg { display: block; width: 100%; max-width: 56em; max-height: 32em; }
.fl-still .fl-tiles { display: flex; flex-wrap: wrap; gap: 0.6em; }
.fl-still .fl-tiles > div { display: grid; padding: 6px 1em; border: 1px solid #8792a0; border-radius: 8px; }
"""


def match_board(match: Match) -> Markup:
    """What the seat to act sees, with the latest steps and the actions that `play` will take."""
    rules = match.rules
    record = catalogue.record_of(rules)
    look: Look = record.look() if record else PlainLook(rules)
    scene = _scene(match, [name for name, _ in look.seats(rules)])
    scores = [(name, look.score(scene, seat)) for seat, name in enumerate(scene.names)]
    parts = [tag("style", Markup(_STYLE)), tag("div", look.board(scene), class_="fl-still")]
    if any(score for _, score in scores):
        parts.append(note("; ".join(f"{name}: {score}" for name, score in scores)))
    told = [(moment.turn, look.describe(scene, moment)) for moment in scene.past]
    lines = [words if seat is None else f"{scene.names[seat]}: {words}" for seat, words in told if words]
    if lines:
        parts.append(note("Latest steps: " + " → ".join(lines[-_TOLD:])))
    if match.actions:
        parts.append(note("Actions: " + listing((repr(str(action)) for action in match.actions), "or", 60)))
    return block(f"{_headline(match, scene)}, after {count(len(match.steps), 'step')}", *parts)


def _scene(match: Match, names: list[str]) -> Scene:
    rules = match.rules
    viewpoint = Viewpoint(rules)
    viewpoint.open(None if match.actor == CHANCE else match.actor)
    states = match.states
    steps = match.steps
    past = [
        viewpoint.moment(index, states[index], steps[index], game.turn(rules, states[index]))
        for index in range(max(0, len(steps) - _REMEMBERED), len(steps))
    ]
    turn = game.turn(rules, match.state)
    return Scene(rules, viewpoint.view(match.state), names, turn, past=past, viewer=viewpoint.seat)


def _headline(match: Match, scene: Scene) -> str:
    if match.unfinished:
        return "Unfinished"
    if match.over:
        return f"Won by {listing(scene.names[seat] for seat in match.winners)}" if match.winners else "A draw"
    if match.actor == CHANCE or scene.turn is None:
        return "A throw comes next"
    return f"{scene.names[scene.turn]} (seat {scene.turn}) is to play"


_SHARE = ["Simulated", "95% interval", "0 to 100%"]
_FIRST_ROWS = 10
_MOST_PAIRED = 40


def sample_table(experiment: Experiment) -> Markup:
    outcomes = experiment.sample(5, seed=1)
    rows = [[trial, tag("code", quote(outcome, 150))] for trial, outcome in enumerate(outcomes, 1)]
    asking = note("Ask it for a probability(…), a distribution(…) or a mean(…).")
    return block(f"Five trials of {experiment.name}", table(["Trial", "Outcome"], rows), asking)


def rules_table(rules: Rulebook) -> Markup:
    rows = []
    for name, about in settings(rules).items():
        value = getattr(rules, name)
        standard = about.standard(rules)
        words: object = shown(value)
        if about.file:
            words = "built in" if value == standard else tag("b", "your own")
        elif value != standard:
            words = tag("b", f"{shown(value)} (standard: {shown(standard)})")
        rows.append([about.label, tag("code", name), words, about.accepts, about.source])
    header = ["Rule", "Field", "Value", "Accepts", "Source"]
    return block(f"The rules of {title_of(rules)}", table(header, rows))


def result_table(result: Result) -> Markup:
    rows = [
        [f"Seat {seat} ({bot}) wins", *share_cells(result.win(seat))] for seat, bot in enumerate(result.bots)
    ]
    if result.draws.value:
        rows.append(["A draw", *share_cells(result.draws)])
    means = {"throws": result.throws}
    means |= {name: result.mean(name) for name in measure_names(result)}
    for name, mean in means.items():
        rows.append([f"Mean {name}", f"{mean.value:.2f}", f"{mean.low:.2f} to {mean.high:.2f}", None])
    parts = [table([None, *_SHARE], rows)]
    if result.unfinished:
        parts.append(note(f"Unfinished: {result.unfinished:,}. The game's own measures leave those out."))
    return block(f"{count(result.games, 'simulated game')}, seed {result.seed}", *parts)


def standings_table(standings: Standings) -> Markup:
    rows = []
    for name in standings.ranking:
        places = standings.places(name)
        place = f"{places[0]} to {places[-1]}" if len(places) > 1 else places[0]
        rows.append([place, name, *share_cells(standings.win(name))])
    parts = [table(["Place", "Entrant", "Games won", *_SHARE[1:]], rows)]
    if any(len(standings.places(name)) > 1 for name in standings.bots):
        parts.append(note("A range of places is too close to call. More games would narrow it."))
    if standings.unfinished:
        parts.append(note(f"Unfinished: {standings.unfinished:,}."))
    parts += [note(f"{name} {story}") for name, story in standings.forfeits.items()]
    if len(standings.bots) > _MOST_PAIRED:
        parts.append(note("For one entrant against another, use head_to_head."))
    elif len(standings.bots) > 1:
        parts.append(_head_to_head(standings))
    return block(
        f"{count(standings.games, 'simulated game')} with seats rotated, seed {standings.seed}", *parts
    )


def _head_to_head(standings: Standings) -> Markup:
    ranking = standings.ranking
    rows = [[tag("b", name), *(_meeting(standings, name, rival) for rival in ranking)] for name in ranking]
    about = note(
        "Each cell is the row's share of the games that one of the two won, with its 95% interval. "
        "It is bold where the interval leaves out 50%."
    )
    summary = tag("summary", "Head to head", style="cursor:pointer;font-weight:600")
    few = "" if len(ranking) <= 8 else None
    return tag("details", summary, about, table([None, *ranking], rows), open=few)


def _meeting(standings: Standings, name: str, rival: str) -> Markup | None:
    share = standings.head_to_head(name, rival)
    if share is None:
        return None
    figure = tag("span" if share.low <= 0.5 <= share.high else "b", f"{share.value:.0%}")
    interval = tag("div", f"{share.low:.0%} to {share.high:.0%}", style="font-size:0.92em")
    return tag("div", figure, interval, style="white-space:nowrap")


def records_table(records: Records) -> Markup:
    rows = [[row.get(name) for name in records.columns] for row in records[:_FIRST_ROWS]]
    title = f"{count(len(records), 'row')}, seed {records.seed}"
    if len(records) > _FIRST_ROWS:
        title += f"; these are the first {_FIRST_ROWS}"
    return block(title, table(records.columns, rows))


def advice_table(advice: Advice) -> Markup:
    own_measure, marks = advice.own_measure, advice.measures
    header = (
        ["Action", "Simulated", "95% interval", "0 to 100%", "Games"] if advice.games else ["Action", "Exact"]
    )
    if own_measure:
        header.append(own_measure.name.capitalize())
    rows = []
    for action in advice.actions:
        win = advice.win(action)
        cells = [*share_cells(win), f"{win.n:,}"] if isinstance(win, Estimate) else [f"{win:.1%}"]
        if own_measure:
            cells.append(f"{marks[action].value:.1f} ({marks[action].low:.1f} to {marks[action].high:.1f})")
        rows.append([tag("b", str(action)) if action == advice.best else str(action), *cells])
    words = verdict(advice, {action: str(action) for action in advice.actions})
    return block(
        f"Seat {advice.seat}’s chance of winning", note(words), table(header, rows), note(advice.method)
    )


def review_table(review: Review) -> Markup:
    findings = review.findings
    moments = [
        tag("li", tag("b", f"{moment.heading} "), f"{moment.words} ", tag("i", moment.effect))
        for moment in story.moments(findings)
    ]
    return block(story.answer(findings), tag("ol", *moments), note(review.method))
