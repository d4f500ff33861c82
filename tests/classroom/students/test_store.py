"""The folder of answer files, and the joining of two copies."""

import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flightlib.classroom.course import UNITS
from flightlib.classroom.marking import scoring
from flightlib.classroom.students import answers
from flightlib.classroom.students.answers import Answers, Attempt
from flightlib.classroom.students.joining import joined
from flightlib.classroom.students.names import tidy_name
from flightlib.classroom.students.store import AnswerFolder, with_id
from flightlib.classroom.students.working import WhoIsWorking

from ...helpers import ROOT

SAMPLES = ROOT / "tests/samples"
LESSON = "plucky_pilots"
UNIT = UNITS[LESSON]


def test_the_version_2_sample_opens_whole():
    data = (SAMPLES / "answers-v2.json").read_bytes()
    student = answers.parse(data)
    lesson = student.lessons[LESSON]
    assert (student.id, student.name, student.numbers_name) == ("5d0c7a19e3b24f68", "Ada Byron", "Ada")
    assert (lesson.tally, lesson.faces, list(lesson.explanations)) == (
        "1011001",
        {"1": 3, "6": 2},
        ["fifth_rod"],
    )
    assert answers.parse(student.to_bytes()) == student
    marks = scoring.mark(student, LESSON, UNIT)
    assert (marks.score, marks.notes) == (2, [])


def test_the_version_3_sample_opens_whole():
    data = (SAMPLES / "answers-v3.json").read_bytes()
    student = answers.parse(data)
    lesson = student.lessons[LESSON]
    assert student.ids == ["5d0c7a19e3b24f68", "0123456789abcdef"]
    assert answers.parse(student.to_bytes()) == student
    assert (lesson.tally, lesson.faces, lesson.invented) == ("101100", {"1": 1, "6": 2}, "YNNY")
    assert lesson.other_guesses == {"one yellow": ["1/2"]} and len(lesson.attempts("charm")) == 2
    marks = scoring.mark(student, LESSON, UNIT)
    assert (marks.score, marks.notes) == (3, [])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"5d0c7a19e3b24f68"', '"../x"', "'id' is damaged"),
        ('"6": 2', '"6": -2', "the count of '6'"),
        ('"01"', '"02"', "only 0 and 1"),
        ('"batches"', '"other"', "'batches' is missing"),
    ],
)
def test_damage_is_named(old, new, cause):
    with pytest.raises(ValueError, match=cause):
        answers.parse((SAMPLES / "answers-v2.json").read_text("utf-8").replace(old, new).encode())


def test_a_version_1_file_goes_on_in_place_with_an_id_that_stays(tmp_path):
    shutil.copy(SAMPLES / "answers-v1.json", tmp_path / "answers-ada.json")
    working = WhoIsWorking(AnswerFolder(tmp_path))
    assert working.student() is None
    working.sign_in(working.folder.students()[0].id)
    before = working.read()
    with working.changing() as student:
        student.lesson(LESSON).add_trial(True)
    [path] = tmp_path.glob("answers*")
    after = answers.parse(path.read_bytes())
    assert (path.name, after.id, after.lesson(LESSON).tally) == ("answers-ada.json", before.id, "101101")
    assert after.lesson(LESSON).exercises == before.lesson(LESSON).exercises
    working.folder.join(before.id, with_id((SAMPLES / "answers-v1.json").read_bytes()))
    assert (working.read().id, working.read().lesson(LESSON).tally) == (before.id, "101101")


def test_a_class_is_kept_by_id_and_marked_with_no_widget_and_nobody_signed_in(tmp_path):
    folder = AnswerFolder(tmp_path)
    first, second = folder.add("Sam"), folder.add("Sam")
    exercise = UNIT.exercises[1]
    with folder.changing(second.id) as student:
        attempt = scoring.attempt_at(student, LESSON, exercise)
        wrong = scoring.record_try(exercise, attempt, "{rods}/{faces}".format(**attempt.numbers))
        scoring.record_try(exercise, attempt, "1-(1-1/{faces})^{rods}".format(**attempt.numbers))
        student.lesson(LESSON).add_face("6", 2)
    folder.rename(second.id, "Samantha")
    reopened = AnswerFolder(tmp_path)
    marks = scoring.mark(reopened.read(second.id), LESSON, UNIT)
    assert (marks.score, marks.misconceptions, marks.notes) == (1, [wrong.misconception], [])
    assert reopened.read(first.id).lessons == {} and reopened.read(second.id).lesson(LESSON).faces == {"6": 2}
    folder.file_of(first.id).unlink()
    assert [path.name for path in tmp_path.glob("*.json")] == ["answers-samantha.json"]
    with pytest.raises(ValueError, match="no longer"):
        reopened.read(first.id)


def test_a_change_that_fails_or_outgrows_the_file_saves_nothing(tmp_path):
    folder = AnswerFolder(tmp_path)
    student = folder.add("Ada").id
    with pytest.raises(ValueError, match="at most 1,000 kB"), folder.changing(student) as changed:
        changed.lesson(LESSON).explanations["long"] = "x" * answers.SIZE_LIMIT
    with pytest.raises(KeyError), folder.changing(student) as changed:
        changed.lesson(LESSON).predictions.pop("missing")
    assert folder.read(student).lessons == {}


@pytest.mark.parametrize("name", ["answers-a (1).json", "answers-a(1).json", "answers-a-2.json"])
def test_a_downloaded_copy_never_becomes_the_live_file(tmp_path, name):
    student = AnswerFolder(tmp_path).add("A")
    shutil.copy(tmp_path / "answers-a.json", tmp_path / name)
    working = WhoIsWorking(AnswerFolder(tmp_path))
    working.sign_in(student.id)
    with working.changing() as changed:
        changed.lesson(LESSON).add_trial(True)
    assert answers.parse((tmp_path / name).read_bytes()) == student
    assert answers.parse((tmp_path / "answers-a.json").read_bytes()).lesson(LESSON).tally == "1"


def test_the_store_works_in_a_browsers_python_which_has_no_locks(tmp_path, monkeypatch):
    monkeypatch.setattr("flightlib.core.IN_BROWSER", True)
    monkeypatch.setitem(sys.modules, "filelock", None)
    AnswerFolder(tmp_path).add("Ada")
    assert [student.name for student in AnswerFolder(tmp_path).students()] == ["Ada"]


def test_the_store_and_marking_load_no_widget():
    code = (
        "import sys; from flightlib.classroom import syllabus;"
        "from flightlib.classroom.marking import scoring;"
        "from flightlib.classroom.students import working;"
        "assert not {'ipywidgets', 'plotly'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


@given(st.lists(st.tuples(st.integers(0, 1), st.sampled_from(["hit", "miss", "face", "carry"])), max_size=40))
def test_carrying_a_file_back_and_forth_counts_every_trial_once(steps):
    devices = [Answers("Ada"), Answers("Ada")]
    for at, step in [*steps, (0, "carry"), (1, "carry"), (1, "carry")]:
        if step == "carry":
            devices[at] = joined(devices[at], answers.parse(devices[1 - at].to_bytes()))
        elif step == "face":
            devices[at].lesson(LESSON).add_face("6")
        else:
            devices[at].lesson(LESSON).add_trial(step == "hit")
    done = [step for _, step in steps]
    for lesson in (device.lesson(LESSON) for device in devices):
        counted = [lesson.tally.count("1"), lesson.tally.count("0"), lesson.faces["6"]]
        assert counted == [done.count(step) for step in ("hit", "miss", "face")]


@pytest.mark.parametrize(
    ("ours", "theirs", "result"),
    [
        (Attempt({}, ["1/7"], True, 1), Attempt({}, ["7/64"]), scoring.FIRST_TRY),
        (Attempt({}, ["7/64"]), Attempt({}, ["1/7"], True, 1), scoring.FIRST_TRY),
        (Attempt({}, ["1/7"], True), Attempt({}, ["1/7", "7/64"], True, 1), scoring.SAW_SOLUTION),
        (Attempt({}, ["7/64"], True, 0), Attempt({}, ["1/7", "1/8"], True), scoring.SAW_SOLUTION),
    ],
)
def test_joining_neither_loses_a_mark_nor_gives_one(ours, theirs, result):
    here, there = Answers("Ada"), Answers("Ada")
    for student, attempt, text in (here, ours, "One idea."), (there, theirs, "Another."):
        student.lesson(LESSON).exercises["charm"] = attempt
        student.lesson(LESSON).explanations["why"] = text
    both = joined(here, there)
    assert scoring.mark(both, LESSON, UNIT).results[4] == result
    tries = {text for attempt in both.lesson(LESSON).attempts("charm") for text in attempt.tries}
    assert tries == {*ours.tries, *theirs.tries}
    assert both.lesson(LESSON).explanations == {"why": "One idea.\n\nAnother."}
    assert joined(both, there) == both


def test_full_marks_survive_a_join_with_a_busier_copy_that_has_other_numbers():
    first, second = Answers("Sam", id="1" * 16), Answers("Samantha", id="2" * 16)
    for exercise in UNIT.exercises:
        attempt = scoring.attempt_at(first, LESSON, exercise)
        scoring.record_try(exercise, attempt, str(exercise.problem(**attempt.numbers).answer))
        scoring.attempt_at(second, LESSON, exercise).tries += ["0.011", "0.012"]
    assert first.lesson(LESSON).exercises["match"].numbers != UNIT.exercises[1].numbers_for("Samantha")
    for both in joined(first, second), joined(second, first):
        marks = scoring.mark(both, LESSON, UNIT)
        assert (marks.results, marks.notes) == ([scoring.FIRST_TRY] * len(UNIT.exercises), [])


def test_a_correction_downwards_wins_over_the_older_copy_whichever_is_ours():
    old = Answers("Ada", id="1" * 16)
    old.lesson(LESSON).set_faces({"5": 9, "6": 21})
    for success in True, True, False:
        old.lesson(LESSON).add_trial(success)
    corrected = answers.parse(old.to_bytes())
    corrected.lesson(LESSON).set_faces({"5": 10, "6": 12})
    corrected.lesson(LESSON).undo_trial()
    old.lesson(LESSON).add_face("5")
    for both in joined(old, corrected), joined(corrected, old):
        assert (both.lesson(LESSON).faces, both.lesson(LESSON).tally) == ({"5": 11, "6": 12}, "11")


def test_an_attempt_at_numbers_that_the_teacher_has_changed_is_kept():
    student = Answers("Ada")
    earlier = student.lesson(LESSON).exercises["charm"] = Attempt({"rods": 99}, ["1/2"])
    fresh = scoring.attempt_at(student, LESSON, UNIT.exercises[4])
    assert student.lesson(LESSON).attempts("charm") == [fresh, earlier]


def test_both_originals_of_a_join_stay_on_the_disk_even_after_it_is_undone(tmp_path):
    folder = AnswerFolder(tmp_path)
    sams = [folder.add("Sam"), folder.add("Sam")]
    folder.join(sams[0].id, sams[1])
    assert [student.ids for student in folder.students()] == [[sam.id for sam in sams]]
    folder.undo_join(sams[0].id)
    assert [folder.read(sam.id) for sam in sams] == sams
    assert [answers.parse(path.read_bytes()) for path in sorted(tmp_path.glob(".*/*/*/*.json"))] == sams
    with pytest.raises(ValueError, match="no join to undo"):
        folder.undo_join(sams[0].id)


def test_unseen_marks_round_a_name_are_dropped():
    assert tidy_name("\u200f\u202bשרה\u202c  Levi\u200e") == "שרה Levi"
