"""A code exercise, from the student's cell to the gradebook."""

import copy
import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flightlib import plucky_pilots
from flightlib.classroom import Lesson
from flightlib.classroom.course import UNITS, own_questions
from flightlib.classroom.marking import scoring
from flightlib.classroom.marking.misconceptions import ADDING
from flightlib.classroom.students import answers
from flightlib.classroom.students.answers import Answers
from flightlib.classroom.students.joining import joined, parted
from flightlib.classroom.students.store import AnswerFolder
from flightlib.classroom.teacher import printing
from flightlib.cli import command

from ..helpers import ROOT, refused, send, views
from .marking.examples import careful, some_six, total
from .test_lesson import gradebook, said

LESSON = "plucky_pilots"
UNIT = replace(UNITS[LESSON], code=[some_six, total, careful])
SAMPLE = ROOT / "tests/samples/answers-v4.json"
OWN = ROOT / "tests/samples/questions-code-v1.toml"


@pytest.fixture
def check(drawer, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(UNITS, LESSON, UNIT)
    lesson = Lesson(plucky_pilots.table(seed=1))
    return lambda function, key="some_six": views(lesson.check(key, function))[0]


def right(n):
    return 1 - 5**n / 6**n


def adding(n):
    return n / 6


def test_an_untouched_stub_offers_a_hint_and_nothing_to_record(check, drawer):
    def stub(n): ...

    view = check(stub)
    assert "three dots" in said(view) and some_six.hint not in said(view) and "Record" not in said(view)
    send(view, "hint", key="")
    assert some_six.hint in said(view) and "Write your own" in refused(view, "record", key="")
    assert "no brackets" in said(check(right(2))) and not list(drawer.glob("answers*"))
    with pytest.raises(ValueError, match="Did you mean 'some_six'"):
        check(right, "somesix")


def test_the_verdict_names_a_caret_and_a_simulation(check):
    assert "a power is **" in said(check(lambda n: 1 - (5 ^ n) / (6 ^ n)))
    assert "a power is" not in said(check(adding))
    one_die = replace(total, make_cases=lambda: {"rng, dice=1": [1]})
    UNITS[LESSON] = replace(UNIT, code=[one_die])
    lesson = Lesson(plucky_pilots.table())
    [view] = views(lesson.check("total", lambda rng, dice: int(6 * rng.random()) + 1))
    assert "✓ total is right, as far as 50,000 simulated trials can tell." in said(view)


def test_only_the_button_gives_credit_and_a_later_failure_never_takes_it_away(check, drawer, tmp_path):
    view = check(right)
    assert "✓ some_six is right in all 3 cases" in said(view) and "say who you are" in said(view)
    send(view, "sign", key="", value="Ada")
    assert "Record this answer for Ada" in said(view) and AnswerFolder(drawer).students()[0].lessons == {}
    send(view, "record", key="")
    for wrong in [*(lambda n, k=k: k for k in range(6)), lambda n: 1 / 0, adding]:
        send(view := check(wrong), "record", key="")
    assert ADDING.feedback in said(view) and "A right answer is recorded for Ada" in said(view)
    assert len(AnswerFolder(drawer).students()[0].lessons[LESSON].code["some_six"]) == 5
    [row] = gradebook(drawer, tmp_path)
    assert [row[name] for name in ("score", "code score", "code out of")] == ["0", "1", "3"]
    assert row["misconceptions"] == ADDING.title
    assert '"# right\ndef right(n):\n    return 1 - 5**n / 6**n"' in Path("grades.csv").read_text("utf-8")


def test_the_next_student_at_the_computer_gets_no_credit_by_accident(check):
    view = check(right)
    send(view, "start", key="Ada")
    send(view, "record", key="")
    send(view, "start", key="Ben")
    assert "somebody else" in said(view) and "✓" not in said(view) and "Record" not in said(view)
    assert "Write your own" in refused(view, "record", key="")
    again = said(check(right))
    assert "already recorded for Ada" in again and "Record this answer" not in again
    assert "Record this answer for Ben" in said(check(lambda n: 1 - (5 / 6) ** n))


def test_a_class_with_no_python_gets_no_columns_for_it(check, tmp_path):
    [row] = gradebook(ROOT / "tests/samples/answers-v3.json", tmp_path)
    assert not [column for column in row if "code" in column]


def test_the_version_4_sample_opens_whole_and_is_marked_from_its_results():
    student = answers.parse(SAMPLE.read_bytes())
    assert answers.parse(student.to_bytes()) == student and "3 code exercises" in student.summary()
    marks = scoring.mark(student, LESSON, UNIT)
    assert marks.code == {"some_six": "right", "total": "right", "careful": "wrong"} and marks.notes == []
    for program in student.lessons[LESSON].code["some_six"]:
        program.source = "raise SystemExit"
    assert scoring.mark(student, LESSON, UNIT).code == marks.code
    assert "'careful' is not in this" in scoring.mark(student, LESSON, replace(UNIT, code=[])).notes[0]


def places(data):
    """Each container inside some JSON, with each of its keys."""
    if isinstance(data, dict | list):
        for key in list(data) if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from places(data[key])


def test_any_damage_to_the_code_is_refused_or_marked():
    document = json.loads(SAMPLE.read_bytes())
    texts = [{text: 1} for text in ("", "1e+999", "9" * 5000, "[1, 2", "nan")]
    damage = [None, -1, 2, 1e-300, 10**400, float("nan"), "x", [], [[]], {}, {"True": 1, "1": 1}, *texts]
    refusals = marked = 0
    for holder, key in list(places(document["lessons"][LESSON]["code"])):
        sound = holder[key]
        for holder[key] in damage:
            try:
                student = answers.parse(json.dumps(document).encode())
            except ValueError:
                refusals += 1
            else:
                marked += len(scoring.mark(student, LESSON, UNIT).code)
        holder[key] = sound
    assert refusals > 500 and marked > 100


def test_code_that_is_too_long_is_not_recorded():
    work = answers.LessonAnswers()
    with pytest.raises(ValueError, match="longer than 50,000"):
        scoring.record_program(some_six, work, answers.Program("#" * 50_000))
    assert work.code == {}


PROGRAMS = [some_six.run(one)[0] for one in [right, adding, *(lambda n, k=k: k for k in range(5))]]
tries = st.lists(st.sampled_from(PROGRAMS), max_size=8)


def after(student, programs):
    student = copy.deepcopy(student)
    for program in programs:
        scoring.record_program(some_six, student.lesson(LESSON), program)
    return student


def has_passed(student):
    return scoring.mark(student, LESSON, UNIT).code.get("some_six") == "right"


@given(tries, tries, tries)
def test_a_join_keeps_a_pass_from_either_copy_and_parting_gives_it_back(first, second, later):
    ours, theirs = after(Answers("Ada", id="a" * 16), first), after(Answers("Ada", id="b" * 16), second)
    both = joined(ours, theirs)
    assert joined(both, theirs) == both and answers.parse(both.to_bytes()) == both
    assert has_passed(after(both, later)) == (PROGRAMS[0] in first + second + later)
    assert parted(both, ours, theirs).lesson(LESSON) == ours.lesson(LESSON)
    alone = parted(after(both, later), ours, theirs)
    assert has_passed(alone) == (PROGRAMS[0] in first or (PROGRAMS[0] in later and PROGRAMS[0] not in second))


def test_a_teachers_own_is_checked_printed_and_marked_afresh(check, drawer, tmp_path, capsys):
    file = tmp_path / "questions-plucky_pilots.toml"
    file.write_bytes(OWN.read_bytes())
    lesson = Lesson(plucky_pilots.table(seed=1))

    def verdict(key, function):
        return said(views(lesson.check(key, function))[0])

    wrong = verdict("no_six", lambda n: 1 - n / 6)
    assert "no_six(n=2) gave 0.666667, but it should give 0.694444. Chances add only" in wrong
    assert "✓" in verdict("mean_wait", lambda p, wins: len(range(wins)) / p * 1.019)
    assert "✗ mean_wait(p=1/6, wins=1)" in verdict("mean_wait", lambda p, wins: wins / p * 1.021)
    [view] = views(lesson.check("no_six", lambda n: (5 / 6) ** n))
    send(view, "start", key="Ada")
    send(view, "record", key="")
    for old, new, line in [
        ("", "", "Code, no_six: 1 right"),
        ("(5/6)^n", "(4/6)^n", "Code, no_six: 0 right"),
        ("[1, 2, 5]", "[1, 2, 6]", "the cases of no_six have changed"),
    ]:
        Path("mine.toml").write_text(OWN.read_text("utf-8").replace(old, new))
        assert command.main(["grade", str(drawer), "--questions", "mine.toml"]) == 0
        assert line in capsys.readouterr().out
    page = printing.solutions(own_questions.added_to(UNIT, own_questions.load(file)))
    assert "# It returns (5/6)^n" in page and "def some_six(n):\n    return 1 - (5 / 6) ** n" in page


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("code.no_six", 'code."no six"', "'no six' cannot be a name in Python"),
        ("{ n =", "{ lambda =", "'lambda' cannot be a name in Python"),
        ("{ n = [1, 2, 5] }", "[1, 2, 5]", "cases must be like"),
        ("[1, 2, 5]", "[]", r"\[code.no_six\]: cases: n must be a list"),
        ("[1, 2, 5]", str(list(range(201))), "limit of 200"),
        ('"(5/6)^n"', '"1/(n-2)"', "answer: '1/.n-2.' fails for n = 2"),
        ('"(5/6)^n"', "\"__import__('os')\"", "answer: .* fails"),
        ("code.no_six", "code.total", "the lesson has one of that name"),
    ],
)
def test_a_fault_in_a_teachers_own_is_named(old, new, cause, check):
    Path("mine.toml").write_text(OWN.read_text("utf-8").replace(old, new))
    with pytest.raises(ValueError, match=cause):
        Lesson(plucky_pilots.table(), questions="mine.toml")
