import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from flightlib import Estimate
from flightlib.classroom import pooling
from flightlib.classroom.course import unit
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
    pool, trial = pooling.Pool(), unit("plucky_pilots").trial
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
