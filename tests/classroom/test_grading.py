"""`flightlib grade` with what a course's web site gives a teacher."""

import copy
import csv
import dataclasses
import io
import json
import shutil
import zipfile
from codecs import BOM_UTF8
from pathlib import Path

import pytest

from flightlib.classroom.students import answers, joining, store
from flightlib.classroom.teacher import hand_ins, roster
from flightlib.cli import main

from ..helpers import ROOT
from .test_pooling import workbook

SAMPLES = ROOT / "tests/samples"
OLD = (SAMPLES / "answers-v1.json").read_bytes()
ADA = answers.parse(OLD)
KEYS = list(ADA.lessons["plucky_pilots"].exercises)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()


def work(name, number, right=(0, 1)):
    """A file with Ada's answers to some exercises. She has the first two right."""
    student = copy.deepcopy(ADA)
    student.name, student.numbers_name, student.id = name, name, f"{number:016x}"
    lesson = student.lessons["plucky_pilots"]
    lesson.exercises = {KEYS[at]: lesson.exercises[KEYS[at]] for at in right}
    return student.to_bytes()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def grade(files, *options, delimiter=","):
    Path("class.zip").write_bytes(zipped(files))
    assert main(["grade", "class.zip", *options]) == 0
    return list(csv.reader(Path("grades.csv").read_text("utf-8-sig").splitlines(), delimiter=delimiter))


def scores(rows):
    return [(row[0], row[2]) for row in rows[1:]]


def test_a_zip_is_read_alone_or_in_a_folder_and_one_bad_file_costs_nothing(capsys):
    files = {
        "Ada L_11_assignsubmission_file_/answers-ada.json": work("Ada", 1),
        "Ben_12_assignsubmission_file_/mine.zip": zipped({"../../answers-ben.json": work("Ben", 2, [0])}),
        "__MACOSX/._answers.json": b"\0",
        "big.json": b" " * (answers.SIZE_LIMIT + 1),
        "cut.zip": zipped({"a": "b"})[:20],
        "deep.zip": zipped({"deeper.zip": zipped({"c.json": work("Cai", 3)})}),
    }
    assert scores(grade(files)) == [("Ada", "2"), ("Ben", "1")]
    unreadable = capsys.readouterr().out.partition("Could not be read:\n")[2].splitlines()
    assert all(
        cause in line for cause, line in zip(["limit", "damaged", "two others"], unreadable, strict=True)
    )
    shutil.move("class.zip", "in")
    assert main(["grade", "in"]) == 0 and "from 2 students" in capsys.readouterr().out
    assert not list(Path().rglob("answers-*"))


@pytest.mark.parametrize(
    ("files", "cause"),
    [({str(n): "" for n in range(11)}, "limit of 10 files"), (dict.fromkeys("abc", " " * 900_000), "2 MB")],
    ids=["many", "large"],
)
def test_a_zip_past_a_limit_is_refused_whole(monkeypatch, capsys, files, cause):
    monkeypatch.setattr(hand_ins, "MOST_IN_A_ZIP", 10)
    monkeypatch.setattr(hand_ins, "ZIP_LIMIT", 2_000_000)
    Path("class.zip").write_bytes(zipped(files | {"ada.json": OLD}))
    assert main(["grade", "class.zip"]) == 1
    assert cause in capsys.readouterr().out and not Path("grades.csv").exists()


def test_two_hand_ins_count_once_and_two_namesakes_twice():
    rows = grade(
        {"a.json": work("Sam", 1, [0]), "b.json": work("Sam", 1, [1]), "c.json": work("Sam", 2, [0])}
    )
    assert scores(rows) == [("Sam", "2"), ("Sam", "1")]
    assert "handed in 2 times" in rows[1][-2] and rows[1][-1] == "class.zip/a.json; class.zip/b.json"


def changed(data, **changes):
    return dataclasses.replace(answers.parse(data), **changes).to_bytes()


def test_old_files_are_joined_only_to_their_own_copies():
    other = OLD.replace(b'"10110"', b'"111"')
    upgraded = store.with_id(OLD).to_bytes()
    rows = grade(
        {"a.json": OLD, "a (1).json": OLD, "b.json": upgraded, "c.json": other, "d.json": work("Ada", 1)}
    )
    assert sorted(row[-1].count(".json") for row in rows[1:]) == [1, 1, 3]
    assert sorted(row[6] for row in rows[1:]) == ["3", "5", "5"]


def test_work_from_before_a_lesson_gained_exercises_keeps_its_share_of_the_marks(capsys):
    released = json.loads((SAMPLES / "course-v1.json").read_bytes())["new_boats"]["exercises"]
    tried = {
        key: {"numbers": n, "tries": [str(right)], "hint": False}
        for key, [(n, right), *_] in released.items()
    }
    lessons = {"new_boats": {"predictions": {}, "exercises": tried, "tally": ""}}
    old = json.dumps(json.loads(OLD) | {"lessons": lessons}).encode()
    saved_since = joining.joined(answers.parse(work("Ada", 1, [])), store.with_id(old))
    today = answers.parse(changed(old, name="Ben", id="b" * 16))
    today.lessons["new_boats"].excused = []
    Path("list").write_text("Name\nAda\n")
    assert grade({"a.json": old}, "--roster", "list")[1] == ["Ada", "7"]
    assert "mean score 7.0 of 7" in capsys.readouterr().out
    files = {"a.json": saved_since.to_bytes(), "b.json": today.to_bytes()}
    assert [row[2:4] for row in grade(files, "--lesson", "new-boats")[1:]] == [["7", "7"], ["7", "11"]]
    Path("list").write_text("Name,New Boats (5)\nPoints Possible,100\nAda,\nBen,\n")
    assert grade(files, "--lesson", "new-boats", "--roster", "list")[2:] == [["Ada", "100"], ["Ben", "63.64"]]


def test_a_wrong_first_copy_never_costs_the_mark_of_a_right_one():
    given_up = answers.parse(work("Sam", 1))
    for attempt in given_up.lessons["plucky_pilots"].exercises.values():
        attempt.tries, attempt.hint, attempt.solution_after = ["0.0123"] * 9, True, 9
    assert scores(grade({"a.json": given_up.to_bytes(), "b.json": work("Sam", 1)})) == [("Sam", "2")]


@pytest.mark.parametrize(
    ("name", "ours", "theirs", "students"),
    [
        ("Sam", "", "", 1),
        ("Sam Lee", "Sam Lee_1_assignsubmission_file/", "", 1),
        ("Sam Lee", "1/Sam Lee_1_assignsubmission_file/", "2/Sam Lee_7_assignsubmission_file/", 1),
        ("Sam Wu", "", "", 2),
        ("Sam Lee", "leesam_1_70_", "leesam_2_71_", 2),
    ],
)
def test_a_joined_file_takes_its_other_copy_unless_names_or_senders_conflict(name, ours, theirs, students):
    phone = work(name, 2, [1])
    both = joining.joined(answers.parse(work("Sam Lee", 1, [0])), answers.parse(phone))
    rows = grade({f"{ours}a.json": both.to_bytes(), f"{theirs}b.json": phone})
    assert len(rows) - 1 == students and ("Sam Lee", "2") in scores(rows)
    assert any("ask whose it is" in row[-2] for row in rows) == (students == 2)


@pytest.mark.parametrize(
    ("ada", "ben", "sender"),
    [
        ("Ada Byron_1_assignsubmission_file/", "Ben Ng_2_assignsubmission_file_", "Ben Ng"),
        ("byronada_1_70_", "ngben_LATE_2_71_", "ngben"),
    ],
)
def test_whoever_hands_in_anothers_file_has_work_missing_and_adds_nothing_to_it(ada, ben, sender):
    files = {
        f"{ada}a.json": work("Ada", 1, [0]),
        f"{ben}a.json": work("Ada", 1),
        "room.json": work("Ada", 1, []),
    }
    rows = grade(files)
    assert scores(rows) == [("Ada", "1"), (sender, "")] and "their own work is missing" in rows[2][-2]
    assert "room.json" in rows[1][-1]
    assert "missing" not in str(grade(files | {f"{ben}b.json": work("Ben", 2)}))
    files[f"{ben}a.json"] = changed(work("Ada", 1), name="Ben Ng")
    Path("roster").write_text('Full name\n"Byron, Ada"\nBen Ng\n')
    assert grade(files, "--roster", "roster")[1:] == [["Byron, Ada", "1"], ["Ben Ng", ""]]


def test_a_file_that_two_namesakes_handed_in_is_asked_about():
    rows = grade({"leesam_1_70_a.json": work("Sam", 1), "leesam_2_71_a.json": work("Sam", 1)})
    assert ["ask whose it is" in row[-2] for row in rows[1:]] == [True, True]


def test_a_name_may_begin_with_a_dot_but_set_aside_copies_are_passed_over(capsys):
    aside = [
        ".room/removed/a.json",
        "7A/.flightlib-joined/1/ours.json",
        ".ipynb_checkpoints/a.json",
        "._a.json",
    ]
    files = {name: work("Cai", 3) for name in aside}
    files |= {".Ada_1_assignsubmission_file/a.json": work(".Ada", 1), ".Ben.json": work(".Ben", 2)}
    assert scores(grade(files)) == [(".Ada", "2"), (".Ben", "2")]
    shutil.unpack_archive("class.zip", "in")
    assert main(["grade", "in"]) == 0
    said = capsys.readouterr().out
    assert said.count("from 2 students") == 2 and "Could not be read" not in said


def refused(capsys, output, *options):
    before = Path(output).read_bytes()
    with pytest.raises(SystemExit, match="1"):
        main(["grade", "in", "-o", output, *options])
    assert Path(output).read_bytes() == before
    return capsys.readouterr().err


def test_only_our_own_unchanged_gradebook_is_replaced(capsys):
    Path("in/ada.json").write_bytes(OLD)
    Path("in/al.json").write_bytes(work("Al", 3))
    Path("marks.csv").write_text("name,mark\nAda,A\n")
    Path("markbook.xlsx").write_bytes(workbook([["name", "mark"]]))
    assert all("your own" in refused(capsys, name) for name in ("marks.csv", "in/ada.json"))
    assert "is CSV" in refused(capsys, "markbook.xlsx")
    assert "roster itself" in refused(capsys, "marks.csv", "--roster", "marks.csv")
    assert main(["grade", "in"]) == 0
    Path("in/ben.json").write_bytes(work("Ben", 2))
    assert main(["grade", "in"]) == 0
    *kept, last = Path("grades.csv").read_bytes().splitlines(keepends=True)
    Path("grades.csv").write_bytes(b"".join(kept))
    assert last.startswith(b"Ben") and "your own" in refused(capsys, "grades.csv")


def test_a_gradebook_that_is_not_on_record_is_kept_however_it_looks(capsys):
    Path("in/ada.json").write_bytes(OLD)
    shutil.copy(SAMPLES / "gradebook-v1.csv", "grades.csv")
    assert "your own" in refused(capsys, "grades.csv")


CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Notes,Essay (41),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,,10.00,(read only)
"Müller, Zoë",101,007,zm,7B,- reads well,8.00,80.00
"O'Neil, Ben Lee",102,008,bo,7B,  +5 minutes,EX,
"Wu, Cai",103,009,cw,7B,=see Dee,N/A,
"""
MOODLE = """"First name";"Last name";"ID number";"Email address";"Quiz: One (Real)";"Course total (Real)"
Zoë;Müller;007;z@example.org;8,00;8,00
"Ben Lee";O’Neil;008;b@example.org;-;-
Cai;Wu;009;c@example.org;-;-
"""
WORKSHEET = """\
Identifier,"Full name",Status,Grade,"Maximum Grade","Grade can be changed","Last modified (grade)"
"Participant 81","Zoë Müller","Submitted for grading",,10.00,Yes,-
"Participant 82","Ben Lee O'Neil","Submitted for grading",,10.00,Yes,-
"Participant 83","Cai Wu","No submission",,10.00,Yes,-
"""
CLASSROOM = """Last Name,First Name,Email Address,Essay
Date,,,1 Oct
Points,,,100
Müller,Zoë,z@example.org,80
O'Neil,Ben Lee,b@example.org,
Wu,Cai,c@example.org,90
"""
CLASS = {"z.json": work("zoe muller", 1), "b.json": work("Ben ONeil", 2, [0]), "d.json": work("Dee Wu", 3)}
UNDECIDED = "decide these yourself:\n"


def filled(text, *options, files=CLASS):
    """The roster's rows as they were, and as they are in the copy."""
    Path("roster").write_text(text, "utf-8")
    delimiter = ";" if ";" in text else ","
    before = list(csv.reader(text.splitlines(), delimiter=delimiter))
    return before, grade(files, "--roster", "roster", *options, delimiter=delimiter)


@pytest.mark.parametrize(
    ("text", "above"),
    [(CANVAS, ["", "6"]), (MOODLE, []), (CLASSROOM, ["", "6"])],
    ids=["canvas", "moodle", "classroom"],
)
def test_a_roster_gains_a_column_and_keeps_every_other_cell_as_it_was(capsys, text, above):
    before, rows = filled(text)
    assert [row[:-1] for row in rows] == before
    assert [row[-1] for row in rows] == ["Plucky Pilots", *above, "2", "1", ""]
    [unmatched] = capsys.readouterr().out.partition(UNDECIDED)[2].splitlines()
    assert unmatched.startswith("  Dee Wu") and "Is it 'Wu, Cai'?" in unmatched
    assert not Path("grades.csv").read_bytes().startswith(BOM_UTF8)
    for encoding in "cp1252", "utf-16", "utf-8-sig":
        Path("roster").write_text(text, encoding)
        assert grade(CLASS, "--roster", "roster", delimiter=";" if ";" in text else ",") == rows
        assert Path("grades.csv").read_bytes().startswith(BOM_UTF8)


def test_text_from_a_workbook_and_our_own_heading_never_become_formulas():
    Path("roster").write_bytes(workbook([["Name", "Notes"], ["Zoë Müller", "@home"]]))
    student = answers.parse(work("Zoë Müller", 1))
    student.lessons["=1+1"] = student.lessons.pop("plucky_pilots")
    options = ["--roster", "roster", "--questions", str(SAMPLES / "questions-v1.toml")]
    header, row = grade({"z.json": student.to_bytes()}, *options)
    assert (header[2], row[1]) == ("'=1+1", "'@home")


CANVAS_100 = """LastName,FirstName,ID,SIS Login ID,Section,Plucky Pilots (5120)
    Points Possible,,,,,100.00
Müller,Zoë,101,zm,7B,
O'Neil,Ben Lee,102,bo,7B,
"""
EXPORT = MOODLE.replace("Course total", "Assignment: Plucky Pilots").replace("8,00;8,00", "8,00;-")


@pytest.mark.parametrize(
    ("text", "options", "at", "column"),
    [
        (CANVAS_100, [], 5, ["100.00", "33.33", "16.67"]),
        (CANVAS_100.replace("100.00", "0.75"), [], 5, ["0.75", "0.25", "0.13"]),
        (CANVAS_100.replace("100.00", "600"), [], 5, ["600", "200", "100"]),
        (
            CANVAS_100.replace("Plucky Pilots", "Dice"),
            ["--column=dice (5120)"],
            5,
            ["100.00", "33.33", "16.67"],
        ),
        (WORKSHEET, [], 3, ["3.33", "1.67", ""]),
        (WORKSHEET.replace("10.00", '"10,00"'), [], 3, ["3,33", "1,67", ""]),
        ("Maximum grade,Full name,Grade\n10,Zoë Müller,\n", [], 2, ["3.33"]),
        ("Plucky Pilots（7）,Student\n100,Points Possible\n,Zoë Müller\n", [], 0, ["100", "33.33"]),
        (EXPORT, ["--out-of=20"], 5, ["6,67", "3,33", "-"]),
    ],
)
def test_a_score_is_scaled_into_the_column_that_is_there(capsys, text, options, at, column):
    before, rows = filled(text, *options)
    assert [row[at] for row in rows[1:]] == column
    assert [row[:at] + row[at + 1 :] for row in rows] == [row[:at] + row[at + 1 :] for row in before]
    assert filled(Path("grades.csv").read_text("utf-8"), *options)[1] == rows
    assert " keeps " not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "options", "question"),
    [
        (EXPORT, [], "out of? Give its maximum"),
        (EXPORT, ["--out-of=nan"], "out of? Give its maximum"),
        (EXPORT.replace("Pilots (Real)", "Pilots (Percentage)"), [], "--column"),
        (EXPORT.replace("Quiz: One", "Quiz: Plucky Pilots"), ["--out-of=10"], "--column"),
        (EXPORT, ["--column=Dice"], "--column"),
        (CANVAS_100.replace("100.00", "0.00"), [], "out of?"),
        (CANVAS_100.replace("100.00", '"1,000"'), [], "out of?"),
        (CANVAS_100, ["--out-of=10"], "out of 100, and --out-of says 10"),
        (WORKSHEET.replace("Maximum Grade", "Scale"), [], "on a scale"),
        (WORKSHEET, ["--lesson=plucky"], "no lesson 'plucky'"),
    ],
)
def test_what_a_roster_leaves_open_is_asked_and_nothing_is_written(capsys, text, options, question):
    with pytest.raises(SystemExit, match="1"):
        filled(text, *options)
    assert question in capsys.readouterr().err and not Path("grades.csv").exists()


def test_a_worksheet_has_room_for_one_lesson(capsys):
    student = answers.parse(work("Cai Wu", 1))
    student.lesson("yellows").predictions["any"] = "1"
    files = {"c.json": student.to_bytes()}
    with pytest.raises(SystemExit):
        filled(WORKSHEET, files=files)
    assert "--lesson: plucky_pilots or yellows" in capsys.readouterr().err
    assert filled(WORKSHEET, "--lesson", "Plucky Pilots", files=files)[1][3][3] == "3.33"


def entered(people, files):
    """The score that each of these gets, in a Canvas roster that numbers them from 1."""
    lines = [f'"{name}",{number}' for number, name in enumerate(people, 1)]
    return [row[-1] for row in filled("\n".join(["Student,ID", *lines]), files=files)[1][1:]]


@pytest.mark.parametrize(
    ("typed", "people", "column"),
    [
        ("王小明", ["王, 小明"], ["2"]),
        ("Ana Garcia Lopez", ["García López, Ana", "García, Ana"], ["2", ""]),
        ("Ana Maria Diaz", ["Díaz, Ana", "Díaz, Eva"], ["2", ""]),
        ("Sam Lee", ["Lee, Sam", "Lee, Sam"], ["", ""]),
        ("Sam Lee", ["Lee, Sam", "Lee, Sam Jo"], ["", ""]),
        ("Ali Morgan", ["Morgan, Ali", "Ali, Morgan"], ["", ""]),
        ("Zoe Muller", ["Muller, Zoe", "Müller, Zoë"], ["", ""]),
        ("Sam", ["Sam", "Lee, Sam"], ["", ""]),
        ("Sam", ["Lee, Sam"], [""]),
        ("रीना", ["राना"], [""]),
        ("🎲", ["🎈"], [""]),
    ],
)
def test_a_name_that_could_be_two_students_is_asked_about(capsys, typed, people, column):
    assert entered(people, {"a.json": work(typed, 1)}) == column
    assert (UNDECIDED in capsys.readouterr().out) == ("2" not in column)


def test_two_files_fit_one_row_only_if_that_student_handed_both_in(capsys):
    assert entered(["Lee, Sam"], {"a.json": work("Sam Lee", 1), "b.json": work("Sam Lee", 2)}) == [""]
    files = {"leesam_1_70_a.json": work("Sam Lee", 1), "leesam_1_71_b.json": work("Sam Lee", 2)}
    assert entered(["Lee, Sam"], files | {"c.json": work("Sam Lee", 3, [0])}) == ["2"]
    assert entered(["Lee, Sam"], files | {"leesam_1_72_c.json": work("Sam Lee", 3, [0])}) == [""]
    assert "give different scores" in capsys.readouterr().out


def test_who_handed_a_file_in_settles_whose_it_is(capsys):
    files = {
        "leesam_LATE_2_900_answers.json": work("Sam Lee", 1),
        "wucai_3_901_answers.json": work("xX_ace_Xx", 3, [0]),
        "wucai_3_902_answers.json": work("Ben Ng", 4),
        "oheve_77_903_answers.json": work("Eve Oh", 5),
    }
    assert entered(["Lee, Sam", "Lee, Sam", "Wu, Cai", "Ng, Ben", "Oh, Eve"], files) == ["", "2", "1", "", ""]
    assert "was handed in by 'Wu, Cai'" in capsys.readouterr().out
    twins = WORKSHEET.replace("Zoë Müller", "Cai Wu")
    rows = filled(twins, files={"Cai Wu_83_assignsubmission_file/a.json": work("Cai", 1)})[1]
    assert [row[3] for row in rows[1:]] == ["", "", "3.33"]


@pytest.mark.parametrize("name", ["Year_2_2026_dice.zip", "year_2_2026_dice.zip"])
def test_a_students_own_name_for_a_zip_is_no_sender(name):
    files = {
        name: zipped({"a.json": work("Sam Lee", 1)}),
        "Maths_3_1_x.zip": zipped({"b.json": work("ace", 2)}),
    }
    assert entered(["Lee, Sam", "Wu, Cai", "Ng, Ben"], files) == ["2", "", ""]


def test_a_score_that_is_there_stays(capsys):
    assert filled("Name,Plucky Pilots\nZoë Müller,5\n")[1][1] == ["Zoë Müller", "5"]
    assert "Zoë Müller keeps 5 for Plucky Pilots, but scores 2" in capsys.readouterr().out


def test_the_work_of_matching_grows_as_the_roster_does(monkeypatch):
    looks = []
    words_of = roster.words_of
    monkeypatch.setattr(roster, "words_of", lambda name: looks.append(name) or words_of(name))
    names = [f"First{number % 7} Last{number}" for number in range(100)]
    files = {f"{number}.json": work(f"{name} Jr", number) for number, name in enumerate(names)}
    assert entered(names, files) == ["2"] * 100 and len(looks) <= 5 * 100
