import io
import re

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from flightlib import Estimate
from flightlib.classroom import syllabus
from flightlib.classroom.pooling.pool import Pool
from flightlib.classroom.pooling.reading import SIZE_LIMIT, read
from flightlib.classroom.pooling.rows import TRIALS, Row, added
from flightlib.classroom.widgets import chart
from flightlib.cli import command

from ..helpers import NASTY

CLEAN = "name,trials,successes\nZoë,30,21\nBen Ali,1200,0\n"
ENTRIES = [("Zoë", 30, 21), ("Ben Ali", 1200, 0)]


def pooled(*inputs, columns=TRIALS):
    """The inputs are labelled a, b and so on."""
    sources = {}
    for label, data in zip("abcd", inputs, strict=False):
        sources |= read(data, label, [columns], {})
    return Pool(sources)


def entries(pool):
    assert not pool.questions
    return [(row.name, *row.counts) for row in pool.rows]


def workbook(*sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        *(
            CLEAN.replace(",", mark).encode(code)
            for mark in ";\t|"
            for code in ("utf-8-sig", "utf-16", "cp1252")
        ),
        CLEAN.replace("\n", "\r\n\r\n").encode(),
        CLEAN.replace(",", " "),
        "sep=;\nClass 10b; week 3\n;;;\n SUCCESSES ;Note;Name;Trials\n21,0;a, "
        "b;Zoë;30,00\n;;;\n0;;Ben Ali;1.200\n",
        '"Name", "Trials", "Successes"\n"Zoë", 30.0, 21.000\nBen\u00a0Ali,"1,200",0',
        workbook(
            [["Notes"]],
            [
                ["Class 10b"],
                [],
                [None, "Trials", "NAME", "successes"],
                [None, 30.0, "Zoë", "21"],
                [],
                [None, 1200, "Ben Ali", 0],
            ],
        ),
    ],
    ids=range(15),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(data):
    pool = pooled(data)
    assert (entries(pool), pool.faults) == (ENTRIES, [])
    assert pool.notes in ([], ["a [Sheet1]: skipped, as it lacks the columns."])


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("gbk", ["张敏", "刘洋", "陈静"]),
        ("cp1251", ["Ольга", "Дмитрий", "Наталья"]),
        ("cp932", ["佐藤さくら", "鈴木ひろし", "高橋あい"]),
    ],
)
def test_names_survive_the_encodings_that_excel_saves_in(code, names):
    text = "name,trials,successes\n" + "".join(f"{name},20,7\n" for name in names)
    assert [row.name for row in pooled(text.encode(code)).rows] == names


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Cai;10;11", "11 successes are more than its 10 trials"),
        ("Cai;ten;1", "trials must be a whole number from 0 to a billion, not 'ten'"),
        ("Cai;10;-1", "successes must be a whole number"),
        ("Cai;10;2,5", "successes must be a whole number"),
        ("Cai;10;²", "successes must be a whole number"),
        ("Cai;1.2345;1", "trials must be a whole number"),
        ("Cai;10", "successes is empty"),
        ("Cai;0;0", "no throws"),
        ("Cai;30.000;1", "could mean 30 or 30000"),
        ("Cai;10;5;3", "more cells than the header"),
        (f"Cai;{'9' * 5000};1", "from 0 to a billion"),
    ],
    ids=range(11),
)
def test_a_bad_row_is_reported_by_its_number_and_the_rest_count(row, cause):
    pool = pooled(f"Title\n\n{CLEAN.replace(',', ';')}{row}\n")
    [fault] = pool.faults
    assert entries(pool) == ENTRIES and fault.startswith("a, row 6 is not counted") and cause in fault


def test_a_workbook_gives_its_own_row_numbers_and_its_decimals_are_no_thousands():
    [fault] = pooled(workbook([[], ["name", "trials", "successes"], [], ["Ada", 1.234, 1]])).faults
    assert fault.startswith("a, row 4 is not counted") and fault.endswith("not '1.2340'.")


def test_a_repeated_header_is_passed_over_and_a_repeated_name_is_counted():
    pool = pooled(CLEAN + "name,trials,successes\n zoë ,5,1\n,4,2\n")
    assert entries(pool) == [*ENTRIES, ("zoë", 5, 1), ("a:6", 4, 2)] and not pool.faults
    assert pool.notes == ["a, row 5 ('zoë', 5, 1) repeats a name. Both are counted."]


def test_an_open_quotation_mark_swallows_no_row_in_silence():
    pool = pooled(b'name\ttrials\tsuccesses\n"Eve 9 3\nFay"\t20\t14\nGus\t5\t1')
    assert entries(pool) == [("Gus", 5, 1)] and "quotation mark" in pool.faults[0]


def far_off():
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = "name", 1
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Ada,30,21\n", "no column is headed 'trials' or 'successes'"),
        (b"name;trials;misses\nA;2;1", "no column is headed 'successes'"),
        (b"name,trials,successes,Trials\n", "more than one column is headed 'trials'"),
        (b"Ada,30,21\nname,trials,successes\nBen,9,1", "counts above its header"),
        (b'{"format": "flightlib-answers"}', "this is an answer file"),
        (b"\xd0\xcf\x11\xe0....", "Save it as xlsx"),
        (workbook([["name"]])[:900], "not a readable xlsx"),
        (far_off(), "far-off"),
        (b"x" * (SIZE_LIMIT + 1), "limit of 10,000 kB"),
    ],
    ids=range(10),
)
def test_a_file_that_cannot_be_read_says_why(data, cause, tmp_path, capsys):
    (tmp_path / "class").write_bytes(data)
    assert command.main(["pool", str(tmp_path / "class")]) == 1
    out, err = capsys.readouterr()
    assert not out and err.startswith("Cannot read") and cause in err


def test_the_command_pools_files_and_lists_what_it_left_out(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, trials in ("a.csv", 10), ("b.csv", 20):
        (tmp_path / name).write_text(f"name,trials,successes\nAda,{trials},0\n")
    assert command.main(["pool", "a.csv", "b.csv"]) == 0
    out, err = capsys.readouterr()
    assert "0 successes in 30 trials" in out and "0.000 to 0.114" in out and "repeats a name" in err
    assert command.main(["pool", "gone.csv", "a.csv"]) == 1
    out, err = capsys.readouterr()
    assert "0 successes in 10 trials" in out and "Cannot read gone.csv" in err


@given(st.integers(1, 60), st.floats(0.02, 0.98))
def test_the_chance_that_a_students_interval_misses(trials, chance):
    intervals = [stats.binomtest(k, trials).proportion_ci(method="wilson") for k in range(trials + 1)]
    missing = [k for k, (low, high) in enumerate(intervals) if not low <= chance <= high]
    assert chart.chance_of_missing(trials, chance) == pytest.approx(
        stats.binom.pmf(missing, trials, chance).sum(), abs=1e-12
    )


def test_one_chart_has_the_students_the_pool_the_simulation_and_the_exact_value():
    trial = syllabus.named("plucky_pilots").unit.trial
    figure = chart.class_chart([Row(NASTY[:12], (20, 10)), Row("Ben", (20, 2))], trial).figure()
    band, exact, inside, outside, pooled, simulated = figure.data
    assert (exact.y[0], inside.y, outside.y, pooled.y) == (671 / 1296, (0.5,), (0.1,), (0.3,))
    assert (min(band.y), simulated.name) == (
        Estimate.proportion(12, 40).low,
        "Simulated: 2,000 trials, 95% bars",
    )
    expected = 2 * chart.chance_of_missing(20, 671 / 1296)
    assert f"1 of 2 students; by chance alone, about {expected:.1f} should" in figure.layout.meta["reading"]
    assert "<" not in figure.layout.xaxis.ticktext[0]


def test_a_count_in_scientific_notation_is_read_if_it_is_whole():
    pool = pooled("name;trials;successes\nA;2,5E+01;1.2e1\nB;2.55E+01;3\n")
    assert entries(pool) == [("A", 25, 12)] and "not '2.55E+01'" in pool.faults[0]


HEADER = ["name", "trials", "successes"]
CLASS = [["A", 20, 14], ["B", 25, 17], ["C", 30, 21]]
OTHER = [["D", 40, 2], ["E", 40, 3]]


def sheet(*rows, header=HEADER):
    return "".join(",".join(map(str, row)) + "\n" for row in [header, *rows]).encode()


def counted(pool):
    """The successes and the trials."""
    assert not pool.questions
    return added(pool.rows)[::-1]


@pytest.fixture
def pool_command(tmp_path, capsys, monkeypatch):
    """Saves the files as a, b and so on, and gives the command's exit code and what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*files, flags=()):
        for label, data in zip("abcd", files, strict=False):
            (tmp_path / label).write_bytes(data)
        return command.main(["pool", *"abcd"[: len(files)], *flags]), *capsys.readouterr()

    return run


@pytest.mark.parametrize("label", ["Whole class", "Gesamt", "Kokku", "ყველა", "7B", ""])
@pytest.mark.parametrize("place", range(4))
def test_a_total_is_known_by_its_numbers_in_any_language_and_place(label, place):
    pool = pooled(sheet(*CLASS[:place], [label, 75, 52], *CLASS[place:]))
    assert counted(pool) == (52, 75) and not pool.faults
    assert pool.notes == [f"a, row {place + 2} ({label!r}, 75, 52) is left out, as it is a total."]


@pytest.mark.parametrize(
    "files",
    [
        [[["Kokku", 155, 57], *CLASS, *OTHER, ["Kokku", 155, 57], ["Mean", 31, 11.4]]],
        [[*CLASS, ["Total 7A", 75, 52], *OTHER, ["Subtotal", 80, 5], ["Grand total", 155, 57]]],
        [CLASS, [*OTHER, ["Summe", 80, 5]]],
        [CLASS, OTHER, [["Kokku", 155, 57]]],
        *([[*CLASS, *OTHER, [label, 31, 11]]] for label in ("Average", "Moyenne", "Class mean")),
    ],
)
def test_what_the_arithmetic_proves_is_left_out_with_no_question(files):
    pool = pooled(*(sheet(*rows) for rows in files))
    assert counted(pool) == (57, 155) and not pool.faults and "is left out" in pool.notes[0]


@pytest.mark.parametrize(
    ("rows", "doubted"),
    [
        ([*CLASS, ["7A", 75, 52], *OTHER, ["7B", 80, 5], ["Kokku", 155, 57]], [5, 8]),
        ([["Kokku", 155, 57], *CLASS, ["7A", 75, 52], *OTHER, ["7B", 80, 5]], [6, 9]),
        ([["7A", 75, 52], *CLASS, ["7B", 80, 5], *OTHER], [2, 6]),
        ([*CLASS, *OTHER, ["F", "ten", 4], ["Kokku", 155, 61]], [8]),
        ([*CLASS, *OTHER, ["F", "n/a", 4], ["Kokku", 175, 61]], [8]),
        ([*CLASS, *OTHER, ["Summe", 115, 54]], [7]),
        ([*CLASS, *OTHER, ["Expected", 30, 15]], [7]),
        ([*CLASS, *OTHER, ["Average", 20, 3]], [7]),
    ],
    ids=["below", "grand above", "above", "bad trials", "lost trials", "out of date", "expected", "no mean"],
)
def test_any_other_summary_gets_a_question_and_no_result(rows, doubted, pool_command):
    code, out, err = pool_command(sheet(*rows))
    assert (code, out) == (1, "") and re.findall(r'--skip "a:(\d+)"', err) == list(map(str, doubted))
    _, out, _ = pool_command(sheet(*rows), flags=[f"--skip=a:{number}" for number in doubted])
    assert "57 successes in 155 trials, from 5 rows" in out


@pytest.mark.parametrize("row", [["Sum Li", 45, 31], ["Dana", 45, 31], ["Sum", 30, 9]])
def test_a_student_who_looks_like_a_total_is_asked_about_and_can_be_kept(row, pool_command):
    data = sheet(*CLASS[:2], row, *OTHER)
    code, out, err = pool_command(data)
    assert (code, out) == (1, "") and f"row 4 ({row[0]!r}" in err and '--keep "a:4"' in err
    code, out, err = pool_command(data, flags=["--keep", "a:4"])
    assert (code, err) == (0, "") and f"{36 + row[2]} successes in {125 + row[1]} trials" in out


@pytest.mark.parametrize(("flag", "cause"), [("--skip=4", "as in 7a.csv:5"), ("--keep=a:9", "no row 9")])
def test_a_flag_that_names_no_row_is_refused(flag, cause, pool_command, capsys):
    with pytest.raises(SystemExit, match="1"):
        pool_command(sheet(*CLASS), flags=[flag])
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("row", [["Dana", 25, 17], ["Media Khan", 25, 17], ["Sum Li", 30, 9]])
def test_everyone_else_is_a_student_with_no_flag(row):
    pool = pooled(sheet(*CLASS, row))
    assert len(entries(pool)) == 4 and pool.notes == []


@given(st.lists(st.integers(0, 20), min_size=1, max_size=40))
def test_a_class_with_equal_trials_is_never_asked_about(successes):
    pool = pooled(sheet(*([f"Student {n}", 20, hits] for n, hits in enumerate(successes))))
    assert counted(pool) == (sum(successes), 20 * len(successes)) and pool.notes == []


def test_a_workbook_names_the_sheets_that_were_skipped(pool_command):
    data = workbook(
        [HEADER, *CLASS],
        [["name", "throws", "successes"], *OTHER],
        [HEADER, ["7A", 75, 52], ["7B", 80, 5]],
        [HEADER, ["Old", 100, 5]],
        [HEADER, *CLASS],
        [["Seating plan"]],
    )
    book, saved = openpyxl.load_workbook(io.BytesIO(data)), io.BytesIO()
    book["Sheet4"].sheet_state = "hidden"
    book.save(saved)
    assert "('7A', 75, 52) adds up a [Sheet1]" in pool_command(saved.getvalue())[2]
    code, out, err = pool_command(saved.getvalue(), flags=["--skip=a [Sheet3]:2", "--skip=a [Sheet3]:3"])
    assert code == 0 and "57 successes in 155 trials" in out
    for number, said in (2, "took trials from 'throws'"), (4, "hidden"), (5, "pooled already"), (6, "lacks"):
        assert re.search(rf"\[Sheet{number}\]: .*{said}", err)


@pytest.mark.parametrize(
    "header",
    [
        ["What is your name?", "How many throws did you make?", "How many successes?"],
        ["Student", "No. of rolls", "How many rolls were hits?"],
        ["Élève", "Nombre de lancers", "Succès"],
        ["Who", "Versuche", "Treffer"],
    ],
)
def test_columns_are_found_by_their_meaning(header):
    rows = [["2026/10/01 9:00", *row, 0.7] for row in CLASS]
    pool = pooled(sheet(*rows, header=["Timestamp", *header, "Success rate"]))
    assert list(map(list, entries(pool))) == CLASS
    assert pool.notes == ["a: took name from {!r}, trials from {!r} and successes from {!r}.".format(*header)]


def test_an_empty_column_of_names_gives_way_to_a_filled_one():
    rows = [["anonymous", "", *row] for row in CLASS]
    pool = pooled(sheet(*rows, header=["Email", "Name", "Type your name", "Trials", "Successes"]))
    assert list(map(list, entries(pool))) == CLASS


def test_the_teacher_names_the_columns_that_are_unclear(pool_command):
    data = sheet(*CLASS, header=["kes", "katsed 1", "edu 2"])
    code, out, err = pool_command(data)
    assert (code, out) == (1, "") and "--trials" in err
    code, out, _ = pool_command(data, flags=["--trials", "Katsed 1", "--successes", "edu 2"])
    assert code == 0 and "52 successes in 75 trials" in out


def test_each_pasted_line_stands_alone():
    good = ["Ada\t20\t14\t70%", "Ben Ali 25 17", "Ng, Cai, 30, 21, late", "Group 1 10 4", "Dee;5;0"]
    bad = ['"Eve, ten, 3', "Fay 20 14 6", "Gus,1,200,30", "hello", "Hal, , 20, 7", "Ivy, 13, 7, 20"]
    bad += ["Jo, 20, 7, Kim, 20, 9", "Media, 10, 11"]
    pool = pooled("\n".join(["name, trials, successes", *bad, *good]))
    assert [row.name for row in pool.rows] == ["Ada", "Ben Ali", "Ng Cai", "Group 1", "Dee"]
    assert counted(pool) == (56, 90)
    assert [fault.split(" is not")[0] for fault in pool.faults] == [f"a, row {n}" for n in range(2, 10)]


def test_a_pasted_sheet_goes_by_its_own_header():
    pool = pooled("name, trials, successes\nHits\tThrows\tName\n14\t20\tAda\tlate\n")
    assert (entries(pool), pool.faults) == ([("Ada", 20, 14)], [])


@pytest.mark.parametrize("names", ["ABC", [""] * 3])
def test_a_copy_counts_once(names, pool_command):
    rows = [[name, *row[1:]] for name, row in zip(names, CLASS, strict=True)]
    code, out, err = pool_command(sheet(*rows), workbook([HEADER, *rows[::-1]]), sheet(*OTHER))
    assert code == 0 and "57 successes in 155 trials" in out and "b: 3 rows pooled already" in err


def test_a_later_copy_adds_its_new_rows_and_asks_about_a_changed_one():
    assert counted(pooled(sheet(*CLASS), sheet(*CLASS, *OTHER, ["Total", 155, 57]))) == (57, 155)
    assert list(pooled(sheet(*CLASS), sheet(*CLASS[:2], ["C", 30, 22])).questions) == [("b", 4)]


def test_a_namesake_with_the_same_counts_is_neither_merged_nor_counted_unasked():
    assert list(pooled(sheet(*CLASS), sheet(*OTHER, CLASS[0])).questions) == [("b", 4)]
    assert list(pooled(sheet(*CLASS, CLASS[0])).questions) == [("a", 5)]
    assert list(pooled(sheet(*CLASS), sheet(*CLASS, CLASS[0])).questions) == [("b", 5)]


def test_two_sheets_with_no_names_may_share_their_counts():
    first, second = (sheet(*(["", 20, hits] for hits in some)) for some in ([7, 8, 9], [7, 8, 10]))
    assert counted(pooled(first, second)) == (49, 120)
