"""The list of lessons, and lessons on tables that the course does not know."""

import json
import shutil
from dataclasses import dataclass

import pytest

from flightlib import chinese_flight, plucky_pilots, ui
from flightlib.classroom import Lesson, make_code, notebooks, syllabus
from flightlib.classroom.course import UNITS
from flightlib.classroom.widgets.desk import LinkedCode
from flightlib.core import catalogue

from ..helpers import ROOT, refused, send, views
from .test_lesson import said

pytestmark = pytest.mark.usefixtures("drawer")


def test_every_game_and_every_unit_has_its_lesson():
    lessons = syllabus.lessons()
    assert [lesson.key for lesson in lessons if lesson.topic is None] == list(catalogue.games())
    assert {lesson.key for lesson in lessons if lesson.unit} == set(UNITS)
    assert all(lesson.title and lesson.question.endswith("?") for lesson in lessons)
    third = syllabus.named("Chinese-flight")
    assert (third.number, third.title, third.question) == (3, "Chinese Flight", "Is a six ever due?")
    with pytest.raises(ValueError, match="Did you mean 'new_boats'"):
        syllabus.named("new boat")


def test_a_new_notebook_is_a_lesson_and_reaches_the_start_page(tmp_path, monkeypatch):
    monkeypatch.setattr(syllabus, "FOLDER", tmp_path)
    monkeypatch.setattr(syllabus, "START_PAGE", shutil.copy(syllabus.START_PAGE, tmp_path / "00_start.ipynb"))
    heading = {"cell_type": "markdown", "metadata": {}, "source": ["# Yellows: how many?"]}
    notebook = {
        "cells": [heading],
        "metadata": {"flightlib": {"game": "plucky_pilots", "ideas": "binomials"}},
    }
    (tmp_path / "18_colours.ipynb").write_text(json.dumps(notebook))
    [lesson] = syllabus.lessons()
    assert (lesson.topic, lesson.game.name, lesson.unit) == ("colours", "plucky_pilots", None)
    notebooks.copy_into(tmp_path / "copies")
    row = "| [18. Yellows](18_colours.ipynb) | How many? | binomials |"
    assert row in (tmp_path / "copies/00_start.ipynb").read_text("utf-8")


def test_a_game_with_no_questions_still_has_a_lesson(monkeypatch):
    monkeypatch.delitem(UNITS, "plucky_pilots")
    lesson = Lesson(plucky_pilots.table())
    [desk] = views(lesson.desk())
    send(desk, "make", key="", value="on Reef")
    assert "On the table above: on Reef" in said(desk)
    assert "no exercises" in said(views(lesson.exercises())[0])
    assert "nothing to try" in said(views(lesson.class_data())[0])


def test_a_subclass_of_the_rules_gets_the_games_lesson(drawer):
    @dataclass(frozen=True)
    class Mine(plucky_pilots.Rules):
        pass

    for table in plucky_pilots.table(Mine()), ui.Table(Mine()):
        lesson = Lesson(table)
        send(views(lesson.predict("best stop"))[0], "guess", key="4")
        code = make_code(plucky_pilots.Rules())
        assert "rules of your own" in refused(views(lesson.desk())[0], "open", key="", value=code)
    assert list(json.loads((drawer / "answers.json").read_bytes())["lessons"]) == ["plucky_pilots"]


def test_a_code_from_a_link_goes_on_the_first_table_of_its_game_and_each_student_gets_it():
    other, table, later = chinese_flight.table(), plucky_pilots.table(), plucky_pilots.table()
    desk = views(Lesson(table).desk())[0]
    send(desk, "sign", key="", value="Ada")
    linked = LinkedCode(make_code(plucky_pilots.Rules(rods=3), seed=77))
    linked.offer([3, other])
    assert "for Plucky Pilots" in linked.problem and not linked.is_mistyped
    linked.offer([table, later])
    assert (linked.problem, table.rules.rods, table.match.seed, later.rules.rods) == ("", 3, 77, 4)
    assert views(table)[0].to_keep["save"] == ""  # or each reload would push a real game out of storage
    send(desk, "start", key="Bo")
    assert table.match.seed == 77
    mistyped = LinkedCode("ABCD")
    assert mistyped.is_mistyped and "typing mistake" in mistyped.problem


def test_a_topic_of_ones_own_needs_its_questions_and_no_table(drawer):
    for table in None, plucky_pilots.table():
        lesson = Lesson(table, "dice week", ROOT / "tests/samples/questions-v1.toml")
        send(views(lesson.predict("charm"))[0], "guess", key="Yes")
        assert ("Class code" in said(views(lesson.desk())[0])) == (table is not None)
        with pytest.raises(ValueError, match="Did you mean 'yellows'"):
            Lesson(table, "yelows")
    assert list(json.loads((drawer / "answers.json").read_bytes())["lessons"]) == ["dice week"]


@pytest.mark.parametrize("topic", [None, "", "../up", "a/b", "week.", " week", "x" * 61, 3])
def test_a_topic_must_make_a_name(topic):
    with pytest.raises(ValueError, match="topic"):
        Lesson(topic=topic, questions=ROOT / "tests/samples/questions-v1.toml")
