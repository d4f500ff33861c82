"""Joining two copies of a student's answers, and parting them again. Only a person may ask for either."""

import copy
from collections import Counter

from .answers import Answers, Attempt, Batch, LessonAnswers, new_id

_INVENTED = "invented throws"


def joined(ours: Answers, theirs: Answers) -> Answers:
    """All the work of both, under our id and name. Joining the same copy again adds nothing."""
    both = copy.deepcopy(ours)
    if not ours.name:
        both.name = theirs.name
        both.numbers_name = theirs.numbers_name
    for id_, numbers_name in {theirs.id: theirs.numbers_name, **theirs.joined}.items():
        if id_ and id_ != ours.id:
            both.joined[id_] = numbers_name
    for key, lesson in copy.deepcopy(theirs.lessons).items():
        _add(both.lesson(key), lesson)
    return both


def parted(now: Answers, ours: Answers, theirs: Answers) -> Answers:
    """Our copy as it was before it was joined with theirs, with whatever has been done since."""
    at_joining = joined(ours, theirs)
    alone = copy.deepcopy(ours)
    if now.name != at_joining.name:
        alone.rename(now.name)
    for key, lesson in copy.deepcopy(now.lessons).items():
        later = _changes(lesson, at_joining.lesson(key), alone.lesson(key))
        # A text that was rewritten since takes the place of the old one.
        alone.lesson(key).explanations.update(later.explanations)
        alone.lesson(key).invented = later.invented or alone.lesson(key).invented
        _add(alone.lesson(key), later)
    return alone


def _changes(now: LessonAnswers, before: LessonAnswers, ours: LessonAnswers) -> LessonAnswers:
    """What has been done since `before`, without any work that it goes on from and that is not `ours`."""
    changes = LessonAnswers(
        predictions={key: guess for key, guess in now.predictions.items() if key not in before.predictions},
        explanations={
            key: text for key, text in now.explanations.items() if text != before.explanations.get(key)
        },
        invented=now.invented if now.invented != before.invented else "",
    )
    for key in now.exercises:
        theirs = [attempt for attempt in before.attempts(key) if attempt not in ours.attempts(key)]
        attempts = [attempt for attempt in now.attempts(key) if attempt not in before.attempts(key)]
        if attempts:
            changes.set_attempts(key, [_without_beginning(attempt, theirs) for attempt in attempts])
    for key, programs in now.code.items():
        if new := [program for program in programs if program not in before.code.get(key, [])]:
            changes.code[key] = new
    for key, batch in now.batches.items():
        earlier = before.batches.get(key)
        if earlier is None or (key in ours.batches and batch != earlier):
            changes.batches[key] = batch
        elif batch.entered > earlier.entered:
            tally = "".join(batch.tally[place] for place in batch.places() if place >= len(earlier.tally))
            changes.batches[new_id()] = Batch(tally, dict(batch.counts() - earlier.counts()))
    return changes


def _without_beginning(attempt: Attempt, beginnings: list[Attempt]) -> Attempt:
    made = max((len(early.tries) for early in beginnings if _grew_into(early, attempt)), default=0)
    solution_after = None if attempt.solution_after is None else max(0, attempt.solution_after - made)
    return Attempt(attempt.numbers, attempt.tries[made:], attempt.hint, solution_after)


def _add(ours: LessonAnswers, theirs: LessonAnswers) -> None:
    for key, guess in theirs.predictions.items():
        if ours.predictions.setdefault(key, guess) != guess:
            _set_aside(ours, key, guess)
    ours.excused += [key for key in theirs.excused if key not in ours.excused]
    ours.invented = ours.invented or theirs.invented
    if not ours.invented.startswith(theirs.invented):
        _set_aside(ours, _INVENTED, theirs.invented)
    for key, guesses in theirs.other_guesses.items():
        for guess in guesses:
            _set_aside(ours, key, guess)
    for key in theirs.exercises:
        ours.set_attempts(key, _latest(ours.attempts(key) + theirs.attempts(key)))
    for key, text in theirs.explanations.items():
        ours.explanations[key] = both_texts(ours.explanations.get(key, ""), text)
    for key, programs in theirs.code.items():
        kept = ours.code.setdefault(key, [])
        kept += [program for program in programs if program not in kept]
    for key, batch in theirs.batches.items():
        ours.batches[key] = _batch(ours.batches.get(key, Batch()), batch)


def _set_aside(lesson: LessonAnswers, key: str, guess: str) -> None:
    if guess not in [lesson.predictions.get(key), *lesson.other_guesses.get(key, [])]:
        lesson.other_guesses.setdefault(key, []).append(guess)


def _latest(attempts: list[Attempt]) -> list[Attempt]:
    """Attempts are never mixed, so each keeps its mark. Only an earlier state of another is left out."""
    kept: list[Attempt] = []
    for attempt in attempts:
        if not any(_grew_into(attempt, other) for other in kept):
            kept = [other for other in kept if not _grew_into(other, attempt)] + [attempt]
    return kept


def _grew_into(early: Attempt, late: Attempt) -> bool:
    return (
        early.numbers == late.numbers
        and early.tries == late.tries[: len(early.tries)]
        and (late.hint or not early.hint)
        and early.solution_after in (None, late.solution_after)
        and len(early.unaided) <= len(late.unaided)
    )


def both_texts(ours: str, theirs: str) -> str:
    if theirs in ours:
        return ours
    if ours in theirs:
        return theirs
    return f"{ours}\n\n{theirs}"


def _batch(ours: Batch, theirs: Batch) -> Batch:
    return Batch(
        tally=max(ours.tally, theirs.tally, key=len),
        faces=dict(Counter(ours.faces) | Counter(theirs.faces)),
        tally_undone=sorted({*ours.tally_undone, *theirs.tally_undone}),
        faces_undone=dict(Counter(ours.faces_undone) | Counter(theirs.faces_undone)),
    )
