"""A student's and a teacher's way through a lesson, from the first guess to the gradebook."""

import csv
import json
import shutil

import pytest

import flightlib
from flightlib import chinese_flight, plucky_pilots
from flightlib.classroom import Lesson, make_code, syllabus
from flightlib.classroom.course import UNITS
from flightlib.classroom.students import answers
from flightlib.cli import command

from ..helpers import ROOT, refused, send, views

pytestmark = pytest.mark.usefixtures("drawer")
SAMPLE = ROOT / "tests/samples/answers-v1.json"


def parts(part):
    return [part, *(inner for child in part.get("parts", ()) for inner in parts(child))]


def said(view):
    return " ".join(str(part.get("text", part.get("label", ""))) for part in parts(view.frame))


def student(name, game=plucky_pilots):
    lesson = Lesson(game.table(seed=1))
    [view] = views(lesson.exercises())
    if f"Working as {name}" not in said(view):
        send(view, "start", key=name)
    return lesson, view


def problem(name, key, game="plucky_pilots"):
    exercise = next(exercise for exercise in UNITS[game].exercises if exercise.key == key)
    return exercise.problem(**exercise.numbers_for(name))


def gradebook(folder, tmp_path):
    assert command.main(["grade", str(folder), "-o", str(tmp_path / "grades.csv")]) == 0
    return list(csv.DictReader((tmp_path / "grades.csv").read_text("utf-8-sig").splitlines()))


def test_a_chart_stays_covered_until_a_guess_is_recorded_and_the_first_guess_stands():
    def opened():
        table = plucky_pilots.table()
        return views(Lesson(table).predict("one yellow", plucky_pilots.panels.advance(table.sliders)))[:2]

    question, chart = opened()
    send(chart, "reveal")
    assert "37/40" in refused(question, "guess", key="", value="lots")
    assert chart.covered and "68.4" not in said(question)
    for guess in "100%", "68%":
        send(question, "guess", key="", value=guess)
    assert not chart.covered and "68.4%" in said(question)
    question, chart = opened()
    assert not chart.covered and "You guessed: 100%" in said(question)


def test_a_teacher_can_show_every_chart_and_cover_them_again(drawer):
    table = plucky_pilots.table()
    lesson = Lesson(table)
    [desk], (_, chart, *_) = (
        views(lesson.desk()),
        views(lesson.predict("best stop", plucky_pilots.panels.advance(table.sliders))),
    )
    assert [send(desk, "show_all", key="", value=on) and chart.covered for on in (True, False)] == [
        False,
        True,
    ]
    assert not drawer.exists()


@pytest.mark.parametrize("game", [lesson.key for lesson in syllabus.lessons() if lesson.game])
def test_every_button_of_every_lesson_works(game):
    listing = syllabus.named(game)
    table = getattr(flightlib, listing.game.name).table(seed=1)
    lesson = Lesson(table, listing.topic)
    [exercises] = views(lesson.exercises())
    send(exercises, "sign", key="", value="Ada")
    for key, prediction in UNITS[game].predictions.items():
        [view] = views(lesson.predict(key))
        send(view, "guess", key=prediction.choices[-1] if prediction.choices else "", value="1/2")
        assert "You guessed" in said(view) and (prediction.outcome() in said(view)) == prediction.told
    for exercise in UNITS[game].exercises:
        send(exercises, "hint", key=exercise.key)
        send(exercises, "solution", key=exercise.key)
        assert problem("Ada", exercise.key, game).solution in said(exercises)
    [desk] = views(lesson.desk())
    for position in listing.game.rules().positions():
        send(desk, "make", key="", value=position)
        assert position in said(desk) and views(table)[0].frame["headline"].endswith(
            ("1’s turn", "Red’s turn")
        )


def test_a_wrong_answer_is_told_its_misconception_and_gets_a_hint_before_the_solution():
    _, view = student("Ada", chinese_flight)
    asked = problem("Ada", "next_throw", "chinese_flight")
    send(view, "solution", key="next_throw")
    assert "Cannot read" in refused(view, "answer", key="next_throw", value="soon")
    assert asked.hint not in said(view) and asked.solution not in said(view)
    send(view, "answer", key="next_throw", value="80%")
    assert "a six being due" in said(view) and asked.hint in said(view) and asked.solution not in said(view)
    send(view, "answer", key="next_throw", value="1/6")
    assert "✓ 1/6 is right" in said(view) and asked.solution in said(view)


def test_one_file_keeps_every_lesson_and_each_student_has_their_own(drawer):
    early, first = student("Zoë O’Neil")
    send(views(early.predict("best stop"))[0], "guess", key="4")
    _, second = student("Zoë O’Neil", chinese_flight)
    send(second, "answer", key="next_throw", value="1/6")
    send(first, "answer", key="charm", value="7/64")
    [path] = drawer.glob("answers*")
    kept = answers.parse(path.read_bytes()).lessons
    assert kept["plucky_pilots"].predictions == {"best stop": "4"}
    assert [[a.tries for a in work.exercises.values()] for work in kept.values()] == [[["7/64"]], [["1/6"]]]
    assert "✓ 7/64 is right" in said(views(Lesson(plucky_pilots.table()).exercises())[0])
    for name in "Zoë O Neil", "../Ben":
        assert "✓" not in said(student(name)[1])
    send(first, "refresh")
    send(first, "resume", key=answers.parse(path.read_bytes()).id)
    assert "✓" in said(first) and len(list(drawer.glob("answers*"))) == 3


def test_a_damaged_answer_file_is_named_and_never_overwritten(drawer):
    student("Ada")
    path = drawer / "answers-ada.json"
    path.write_bytes(cut := path.read_bytes()[:40])
    lesson = Lesson(plucky_pilots.table())
    [view], [desk] = views(lesson.predict("best stop")), views(lesson.desk())
    assert refused(view, "guess", key="4") and "answers-ada.json: the file is cut short" in said(desk)
    send(desk, "sign", key="", value="Ada")
    send(view, "guess", key="4")
    assert path.read_bytes() == cut


def test_a_code_sets_the_table_and_a_wrong_one_leaves_it():
    table = plucky_pilots.table()
    [desk] = views(Lesson(table).desk())
    code = make_code(plucky_pilots.Rules(rods=3), "far behind on Storm", 77)
    send(desk, "open", key="", value=code.lower())
    before = table.match
    assert (table.sliders.rules.rods, before.seed, before.state.gold, before.actions) == (
        3,
        77,
        (12, 25),
        ("stop", "fly"),
    )
    assert "typing mistake" in refused(desk, "open", key="", value=code[:-1])
    assert "for Chinese Flight" in refused(desk, "open", key="", value=make_code(chinese_flight.Rules()))
    assert table.match.states == before.states


def test_the_tally_is_kept_and_pooled_with_pasted_and_uploaded_results():
    lesson, _ = student("Ben")
    view, chart = views(lesson.class_data())
    for key in "1", "0", "1", "1", "":
        send(view, "tally", key=key)
    view, chart = views(Lesson(plucky_pilots.table()).class_data())
    send(view, "paste", key="", value="name, trials, successes\nCai, 10, 4\nDee, 3, 9")
    send(view, "upload", b"Name;Trials;Successes\nben;20;11", key="b.csv")
    send(view, "choose", key=["b.csv", 2, "keep"])
    send(view, "upload", SAMPLE.read_bytes(), key="ada.json")
    send(view, "upload", b"\x89PNG\0", key="photo.png")
    assert [row[:3] for row in chart.frame["table"][1:]] == [
        ["Ben", "2", "3"], ["Cai", "4", "10"], ["ben", "11", "20"], ["Ada", "3", "5"], ["Pooled", "20", "38"],
    ]  # fmt: skip
    assert all(words in said(view) for words in ("row 3 is not counted", "repeats", "Cannot read photo.png"))
    send(view, "remove", key="")
    assert len(chart.frame["table"]) == 3


def test_the_version_1_sample_opens_whole_and_is_marked_afresh(tmp_path, capsys):
    old, opened = (
        json.loads(SAMPLE.read_bytes()),
        answers.parse(answers.parse(SAMPLE.read_bytes()).to_bytes()),
    )
    lesson = opened.lessons["plucky_pilots"]
    assert (opened.name, opened.numbers_name, list(opened.lessons)) == ("Ada", "Ada", list(old["lessons"]))
    assert old["lessons"]["plucky_pilots"] == {
        "predictions": lesson.predictions,
        "exercises": {key: vars(attempt) for key, attempt in lesson.exercises.items()},
        "tally": lesson.tally,
    }
    (tmp_path / "in").mkdir()
    shutil.copy(SAMPLE, tmp_path / "in")
    row = gradebook(tmp_path / "in", tmp_path)[0]
    assert list(row.values())[:8] == ["Ada", "Plucky Pilots", "2", "6", "1", "1", "5", "3"]
    assert [row[f"exercise {n}"] for n in range(1, 7)] == [
        "right first time",
        "right",
        "wrong",
        "",
        "saw the solution",
        "",
    ]
    assert (row["misconceptions"], row["notes"]) == (
        "adding overlapping chances; treating unequal outcomes as equal",
        "",
    )
    assert "1 student: adding overlapping chances" in capsys.readouterr().out


def test_grading_lists_what_it_cannot_read_and_keeps_names_as_text(drawer, tmp_path, capsys):
    _, view = student('=HYPERLINK("x")')
    send(view, "answer", key="charm", value="10.9%")
    student("Idle")
    text = SAMPLE.read_text("utf-8")
    (drawer / "late").mkdir()
    files = {
        "late/ada.json": text.replace("\n", "\r\n").encode("utf-16"),
        "ada (1).json": text.encode("utf-8-sig"),
        "copied.json": text.replace('"Ada"', '"Eve"').encode(),
        "cut.json": text[:99].encode(),
        "newer.json": text.replace('"version": 1', '"version": 99').encode(),
        "odd.json": text.replace('"tries": [', '"tries": [1,').encode(),
        "01.ipynb": b"{}",
        ".DS_Store": b"\0",
    }
    for name, data in files.items():
        (drawer / name).write_bytes(data)
    rows = gradebook(drawer, tmp_path)
    assert [(row["name"], row["score"]) for row in rows] == [
        ('\'=HYPERLINK("x")', "1"),
        ("Ada", "2"),
        ("Eve", "2"),
        ("Idle", ""),
    ]
    assert "handed in 2 times" in rows[1]["notes"] and "another student's numbers" in rows[2]["notes"]
    unreadable = capsys.readouterr().out.partition("Could not be read:\n")[2].splitlines()
    causes = "a notebook", "cut short", "newer flightlib", "'tries' is missing from exercise"
    assert all(cause in line for cause, line in zip(causes, unreadable, strict=True))


@pytest.mark.parametrize(
    "top", ["", "name, trials, successes\n", "name, trials, successes\nName\tTrials\tSuccesses\n"]
)
def test_pasted_results_need_no_header_and_no_commas(top):
    view, chart = views(Lesson(plucky_pilots.table()).class_data())
    typed = "Ana Díaz\t20\t7\nNg, Ben\t10\t2" if "\t" in top else "Ana Díaz 20 7\nNg, Ben; 10; 2"
    send(view, "paste", key="", value=top + typed)
    assert [row[:3] for row in chart.frame["table"][1:3]] == [["Ana Díaz", "7", "20"], ["Ng, Ben", "2", "10"]]


def test_showing_every_chart_tells_no_answer_before_a_guess():
    lesson = Lesson(plucky_pilots.table(), show_all=True)
    view = views(lesson.predict("one yellow"))[0]
    assert "175/256" not in said(view)
    send(view, "guess", key="", value="1")
    assert "175/256" in said(view)
