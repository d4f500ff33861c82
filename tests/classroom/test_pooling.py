import io
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from flightlib import Estimate
from flightlib.classroom import pooling, syllabus
from flightlib.classroom.widgets import chart
from flightlib.cli import command

from ..helpers import NASTY

CLEAN = "name,trials,successes\nZoë,30,21\nBen Ali,1200,0\n"
ENTRIES = [("Zoë", 30, 21), ("Ben Ali", 1200, 0)]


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
    pool = pooling.read(data, "class")
    assert (pool.entries, pool.faults, pool.notes) == (ENTRIES, [], [])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Cai;10;11", "11 successes are more than its 10 trials"),
        ("Cai;ten;1", "trials must be a whole number of 0 or more, not 'ten'"),
        ("Cai;10;-1", "successes must be a whole number"),
        ("Cai;10;2,5", "successes must be a whole number"),
        ("Cai;10;²", "successes must be a whole number"),
        ("Cai;1.2345;1", "trials must be a whole number"),
        ("Cai;10", "successes is empty"),
        ("Cai;0;0", "no trials"),
        ("Cai;30.000;1", "could mean 30 or 30000"),
        ("Cai;10;5;3", "more cells than the header"),
        (f"Cai;{'9' * 5000};1", "above the limit"),
    ],
    ids=range(11),
)
def test_a_bad_row_is_reported_by_its_number_and_the_rest_count(row, cause):
    pool = pooling.read(f"Title\n\n{CLEAN.replace(',', ';')}{row}\n", "class.csv")
    [fault] = pool.faults
    assert pool.entries == ENTRIES and fault.startswith("class.csv, row 6 is not counted") and cause in fault


def test_a_workbook_gives_its_own_row_numbers_and_its_decimals_are_no_thousands():
    pool = pooling.read(workbook([[], ["name", "trials", "successes"], [], ["Ada", 1.234, 1]]), "a.xlsx")
    assert pool.faults == [
        "a.xlsx, row 4 is not counted: trials must be a whole number of 0 or more, not '1.2340'."
    ]


def test_repeats_and_totals_are_flagged():
    pool = pooling.read(CLEAN + ",1230,21\nTotal,1230,21\nname,trials,successes\n zoë ,5,1\n,4,2\n", "a")
    assert (pool.trials, pool.successes) == (1239, 24)
    assert [note.split(". ")[0] for note in pool.notes] == [
        "a, row 4 looks like a total, so it is not counted.",
        "a, row 5 looks like a total, so it is not counted.",
        "a, row 6 repeats the header, so it is not counted.",
        "a, row 7 repeats the name 'zoë' from a, row 2",
        "a, row 8 has no name",
    ]


def far_off():
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = "name", 1
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Ada,30,21\n", "no column is headed 'name', 'trials' or 'successes'"),
        (b"name;trials;hits\n", "no column is headed 'successes'"),
        (b"name,trials,successes,Trials\n", "more than one column is headed 'trials'"),
        (b"\xd0\xcf\x11\xe0....", "Save it as xlsx"),
        (workbook([["name"]])[:900], "not a readable xlsx"),
        (far_off(), "far-off"),
        (b"x" * (pooling.SIZE_LIMIT + 1), "limit of 10,000 kB"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(ValueError, match=f"Cannot read class: .*{cause}"):
        pooling.read(data, "class")


def test_the_command_pools_files_and_lists_what_it_left_out(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, trials in ("a.csv", 10), ("b.csv", 20):
        (tmp_path / name).write_text(f"name,trials,successes\nAda,{trials},0\n")
    assert command.main(["pool", "a.csv", "b.csv"]) == 0
    out, err = capsys.readouterr()
    assert "0 successes in 30 trials" in out and "0.000 to 0.114" in out and "b.csv, row 2 repeats" in err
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
    pool, trial = pooling.Pool(), syllabus.named("plucky_pilots").unit.trial
    for entry in (NASTY[:12], 20, 10), ("Ben", 20, 2):
        pool.add(pooling.Entry(*entry), "")
    figure = chart.class_chart(pool, trial)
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
    pool = pooling.read("name;trials;successes\nA;2,5E+01;1.2e1\nB;2.55E+01;3\n", "sheet")
    assert (pool.trials, pool.successes) == (25, 12)
    assert pool.faults == [
        "sheet, row 3 is not counted: trials must be a whole number of 0 or more, not '2.55E+01'."
    ]


HEADER = ["name", "trials", "successes"]
CLASS = [["A", 20, 14], ["B", 25, 17], ["C", 30, 21]]
OTHER = [["D", 40, 2], ["E", 40, 3]]


def sheet(*rows, header=HEADER):
    return "".join(",".join(map(str, row)) + "\n" for row in [header, *rows]).encode()


def counted(pool):
    return pool.successes, pool.trials


@pytest.mark.parametrize("label", ["Whole class", "Gesamt", "Kokku", "ყველა", "7B", ""])
@pytest.mark.parametrize("place", range(4))
def test_a_total_is_known_by_its_numbers_in_any_language_and_place(label, place):
    pool = pooling.read(sheet(*CLASS[:place], [label, 75, 52], *CLASS[place:]), "a")
    assert counted(pool) == (52, 75) and not pool.faults
    assert pool.notes[0].startswith(f"a, row {place + 2} looks like a total") and label in pool.notes[0]


@pytest.mark.parametrize(
    "rows",
    [
        [*CLASS, ["7A", 75, 52], *OTHER, ["7B", 80, 5], ["Kokku", 155, 57]],
        [["Kokku", 155, 57], *CLASS, ["7A", 75, 52], *OTHER, ["7B", 80, 5]],
        [["7A", 75, 52], *CLASS, ["7B", 80, 5], *OTHER],
        [["Kokku", 155, 57], *CLASS, *OTHER, ["Kokku", 155, 57], ["Mean", 31, 11.4]],
        [*CLASS, *OTHER, ["F", "ten", 4], ["Kokku", 155, 61]],
        [*CLASS, *OTHER, ["Summe", 115, 54]],
    ],
    ids=["below", "grand above", "above", "twice", "with a bad row", "out of date"],
)
def test_subtotals_and_untidy_totals_are_left_out_too(rows):
    assert counted(pooling.read(sheet(*rows), "a")) == (57, 155)


@pytest.mark.parametrize("row", [["Average", 25, 17], ["Moyenne", 25, 17], ["Class mean", 25, 17.33]])
def test_a_mean_is_left_out_if_its_label_says_so(row):
    pool = pooling.read(sheet(*CLASS, row), "a")
    assert counted(pool) == (52, 75) and not pool.faults and "row 5 looks like a mean" in pool.notes[0]


@pytest.mark.parametrize(
    "rows",
    [[*CLASS, ["Dana", 25, 17]], [["A", 10, 4], ["B", 10, 6], ["Dana", 20, 10]]],
    ids=["the mean", "the sum of two"],
)
def test_a_row_that_could_be_a_student_is_counted_and_flagged(rows):
    pool = pooling.read(sheet(*rows), "a")
    [note] = pool.notes
    assert len(pool.entries) == len(rows) and "so it is counted" in note and "Dana" in note


def test_a_student_whose_name_sounds_like_a_total_is_counted():
    pool = pooling.read(sheet(*CLASS, ["Sum", 30, 9], ["Media Khan", 20, 3]), "a")
    assert counted(pool) == (64, 125)


def test_a_workbook_names_the_sheets_that_were_counted_and_skipped():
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
    pool = pooling.read(saved.getvalue(), "a")
    said = "\n".join(pool.remarks)
    assert counted(pool) == (57, 155) and not pool.faults
    assert "counted sheet 'Sheet1' (3 rows) and sheet 'Sheet2' (2 rows)" in said and "from 'throws'" in said
    for name, reason in (3, "it is a summary"), (4, "it is hidden"), (5, "it is a copy"), (6, "no column"):
        assert f"'Sheet{name}' is skipped: {reason}" in said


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
    pool = pooling.read(sheet(*rows, header=["Timestamp", *header, "Success rate"]), "a")
    assert [list(entry) for entry in pool.entries] == CLASS
    assert pool.taken == ["a: took name from {!r}, trials from {!r}, successes from {!r}.".format(*header)]


def test_the_teacher_names_the_columns_that_are_unclear(tmp_path, capsys):
    path = tmp_path / "a.csv"
    path.write_bytes(sheet(*CLASS, header=["kes", "katsed", "edu"]))
    with pytest.raises(pooling.ColumnsError) as refusal:
        pooling.read(path.read_bytes(), "a")
    assert refusal.value.headings == ["kes", "katsed", "edu"]
    assert command.main(["pool", str(path)]) == 1 and "--trials" in capsys.readouterr().err
    assert command.main(["pool", str(path), "--trials", "Katsed", "--successes", "edu"]) == 0
    assert "52 successes in 75 trials" in capsys.readouterr().out


def test_each_pasted_line_stands_alone():
    good = ["Ada\t20\t14\t70%", "Ben Ali 25 17", "Ng, Cai, 30, 21, late", "Group 1 10 4", "Dee;5;0"]
    bad = ['"Eve, ten, 3', "Fay 20 14 6", "Gus,1,200,30", "hello"]
    pool = pooling.read("\n".join(["name, trials, successes", *bad, *good]), "Pasted")
    assert [entry.name for entry in pool.entries] == ["Ada", "Ben Ali", "Ng Cai", "Group 1", "Dee"]
    assert counted(pool) == (56, 90) and pool.unread == bad
    assert [fault.split(" is not")[0] for fault in pool.faults] == [f"Pasted, row {n}" for n in range(2, 6)]


def test_a_pasted_sheet_goes_by_its_own_header():
    pool = pooling.read("name, trials, successes\nHits\tThrows\tName\n14\t20\tAda\tlate\n", "Pasted")
    assert (pool.entries, pool.faults) == ([("Ada", 20, 14)], [])


def test_a_copy_counts_once_but_another_file_of_the_same_name_counts(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "b").mkdir()
    (tmp_path / "a.csv").write_bytes(sheet(*CLASS))
    (tmp_path / "copy.xlsx").write_bytes(workbook([HEADER, *CLASS[::-1]]))
    (tmp_path / "b/a.csv").write_bytes(sheet(*OTHER))
    assert command.main(["pool", "a.csv", "copy.xlsx", "b/a.csv", "a.csv"]) == 0
    out, err = capsys.readouterr()
    assert "57 successes in 155 trials" in out and "copy.xlsx is not counted: it is a copy of a.csv" in err


def test_a_pool_can_be_kept_and_downloaded():
    pool = pooling.read("=Ada, 20, 14\nBen, x, 1\n", "Pasted")
    assert pooling.Pool.from_dict(json.loads(json.dumps(pool.to_dict()))) == pool
    assert b"'=Ada" in pool.to_csv() and pooling.read(pool.to_csv(), "again").entries == pool.entries
    for damaged in {}, pool.to_dict() | {"entries": [["Ada", 2, 3]]}:
        with pytest.raises(ValueError, match="damaged|successes"):
            pooling.Pool.from_dict(damaged)


def test_a_total_that_includes_an_unreadable_row_is_not_counted_in_silence():
    rows = [["A", "n/a", 14], ["B", 1250, 17], ["C", 30, 21]]
    assert counted(pooling.read(sheet(*rows, ["Whole class", 1300, 52]), "a")) == (38, 1280)
    assert "row 5 could be a total" in pooling.read(sheet(*rows, ["Kokku", 1300, 52]), "a").notes[0]


def test_a_student_with_the_sum_of_a_pair_in_another_file_is_no_summary():
    sources = {"pair": pooling.read("A 10 4\nB 10 6", "pair"), "one": pooling.read("C 20 10", "one")}
    assert counted(pooling.combine(sources)) == (20, 40)
