"""Namesakes, new phones, joins and renames: only the teacher says whose work is whose."""

import csv
import json

from flightlib.classroom.course import UNITS
from flightlib.classroom.marking import scoring
from flightlib.cli.command import main

from .classmates import play_on, saved

UNIT = UNITS["plucky_pilots"]
PREDICT = "predict one yellow"


def guess(teacher, guesses):
    teacher.do("start", key=PREDICT)
    for phone, value in guesses.items():
        phone.do("guess", value=value)


def test_thirty_students_get_back_to_their_work_with_one_press(teacher):
    names = [f"Student {number}" for number in range(30)]
    guess(teacher, {phone: f"{at}.5%" for at, phone in enumerate(teacher.admit(*names))})
    teacher.reopen()
    teacher.do("start", key=PREDICT)
    phones = teacher.returning(*(name.upper() for name in names))
    assert teacher.frame["waiting"] == 30
    assert not any(".5%" in phone.heard for phone in phones)
    teacher.do("ask", about="waiting")
    teacher.answer("Let 30 in")
    assert (teacher.frame["waiting"], teacher.frame["dialog"], teacher.room.students) == (0, None, names)
    assert [phone.words.split(" | ")[-2] for phone in phones] == [f"{at}.5%" for at in range(30)]
    assert all(student["online"] for student in teacher.frame["students"])
    assert len(saved(teacher)) == 30


def test_a_name_alone_opens_nothing_and_a_wrong_yes_can_be_undone(teacher):
    [ada] = teacher.admit("Ada")
    guess(teacher, {ada: "12.5%"})
    [other] = teacher.returning("Ada")
    assert other.send("guess", value="1", stage=ada.screen["stage"]) == "Join the room first."
    teacher.do("let_in", numbers=[1])
    teacher.do("ask", about="waiting")
    dialog = teacher.frame["dialog"]
    assert not dialog["buttons"] and "already come" in dialog["rows"][0]["text"]
    teacher.answer("Turn away", row=0)
    assert other.look()["stage"] == "name" and "12.5" not in other.heard

    [other] = teacher.returning("Ada")
    teacher.do("ask", about="waiting")
    teacher.answer("This is Ada: 1 prediction", row=0)
    assert "12.5" in other.words
    teacher.undo_join(teacher.id_of("Ada"))
    assert "12.5" not in other.words and "12.5" in ada.words


def test_whatever_could_mean_two_things_is_left_to_the_teacher(teacher):
    old = teacher.admit("Sam", "Sam", "Bo", "Bo B", "Cy", "Di Lee", "Zoë", "Ed")
    guess(teacher, {old[0]: "11%", old[1]: "22%"})
    teacher.reopen()
    teacher.do("lock", on=True)
    teacher.do("start", key=PREDICT)
    sam, *_ = teacher.returning("Sam", "Bo", "Cy", "Cy", "Di", "zoe", "Ed")
    teacher.do("ask", about="waiting")
    [button] = teacher.frame["dialog"]["buttons"]
    assert "about Ed and zoe." in teacher.frame["dialog"]["text"]
    teacher.returning("Ed")  # between the teacher's look and their press
    teacher.do(button["do"], **button["arguments"])
    assert [row["name"] for row in teacher.frame["dialog"]["rows"]] == [
        "Sam",
        "Bo",
        "Cy",
        "Cy",
        "Di",
        "Ed",
        "Ed",
    ]

    assert "22%" not in json.dumps(teacher.frame["dialog"])
    teacher.do("names", on=True)
    assert " | 1 | " in sam.words and "phone 1." in teacher.frame["dialog"]["rows"][0]["text"]
    teacher.answer("last guessed 22%", row=0)
    assert "22%" in sam.words and "11%" not in sam.heard
    teacher.returning("Sam")
    buttons = teacher.frame["dialog"]["rows"][-1]["buttons"]
    assert ["came today" in button["label"] for button in buttons] == [False, True, False]


def test_a_renamed_student_on_a_new_phone_keeps_full_marks(teaching):
    teacher = teaching(topic="yellows")
    unit = UNITS["yellows"]
    _, old = teacher.admit("Sam Lee", "Sammy")
    teacher.do("start", key="exercises")
    for exercise in unit.exercises:
        old.do(
            "answer", key=exercise.key, value=str(exercise.problem(**exercise.numbers_for("Sammy")).answer)
        )
    sammy = teacher.id_of("Sammy")
    teacher.do("rename", student=sammy, name="Sam Lee")
    *_, new = teacher.admit("Ada", "Sam Lee")
    for exercise in unit.exercises:
        new.do("hint", key=exercise.key)
        new.do("solution", key=exercise.key)

    teacher.do("ask", about="choosing", student=teacher.id_of("Sam Lee"))
    assert [row["name"] for row in teacher.frame["dialog"]["rows"]] == ["Sam Lee", "Sam Lee", "Ada"]
    teacher.answer("Choose", row=1)
    assert [row["text"].partition(",")[0] for row in teacher.frame["dialog"]["rows"]] == [
        f"has {len(unit.exercises)} exercises"
    ] * 2
    assert len(teacher.room.students) == 4
    teacher.answer("Join them")
    marks = scoring.mark(teacher.view.session.roll.folder.read(sammy), "yellows", unit)
    assert (marks.score, marks.notes, len(teacher.room.students)) == (len(unit.exercises), [], 3)
    assert new.words == old.words


def test_votes_and_games_follow_a_join_and_its_undoing(teacher):
    old, new = teacher.admit("Ada", "Ada")
    first, second = (student["id"] for student in teacher.frame["students"])
    teacher.do("start", key="same luck")
    for phone, steps in ((old, 1), (new, 2000)):
        play_on(phone, lambda ids: ids[0], steps)
    games = [phone.look()["table"]["length"] for phone in (old, new)]
    teacher.do("start", key=PREDICT)
    teacher.do("command", command="again")
    new.do("guess", value="70%")
    teacher.do("start", key="class game")
    new.vote()

    def seen():
        found = []
        for key in ("class game", PREDICT):
            teacher.do("start", key=key)
            found.append(
                [" is in" in phone.words or "✓" in str(phone.screen["table"]) for phone in (old, new)]
            )
            assert teacher.slide["progress"]["done"] == 1
        teacher.do("start", key="same luck")
        assert teacher.slide["progress"]["done"] == 1
        return [*found, [phone.look()["table"]["length"] for phone in (old, new)]]

    teacher.join(second, first)
    assert seen() == [[True, True], [True, True], [games[1]] * 2]
    teacher.undo_join(first)
    assert seen() == [[False, True], [False, True], games] and 0 < games[0] < games[1]


def test_renaming_an_absent_student_gives_them_no_mark(teacher, tmp_path):
    teacher.admit("Absent")
    teacher.reopen()
    ada, bo = teacher.admit("Ada", "Bo")
    teacher.do("start", key="exercises")
    ada.do("hint", key=UNIT.exercises[0].key)
    assert bo.words and teacher.slide["progress"]["of"] == 2
    teacher.do("rename", student=teacher.id_of("Absent"), name="Away")
    teacher.do("start", key="dice")
    bo.do("tally", key="1")
    assert saved(teacher)["Away"].lessons == {} == saved(teacher)["Bo"].lesson("plucky_pilots").exercises
    main(["grade", str(teacher.room.folder), "-o", str(tmp_path / "grades.csv")])
    rows = csv.DictReader((tmp_path / "grades.csv").read_text("utf-8-sig").splitlines())
    assert [row["name"] for row in rows if row["score"]] == ["Ada", "Bo"]


def test_names_may_have_marks_for_the_direction_of_writing(teacher):
    teacher.admit("\u200fشيماء\u200f")
    assert teacher.room.students == ["شيماء"]
    teacher.do("rename", student=teacher.id_of("شيماء"), name="\u202bשרה\u202c")
    assert teacher.room.students == ["שרה"]
    teacher.returning("\u2067שרה\u2069")
    assert teacher.frame["waiting"] == 1
