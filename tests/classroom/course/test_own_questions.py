"""A teacher's own questions, from the file to the gradebook."""

import csv
import io
import json
import re
import shutil
from fractions import Fraction

import pytest
from scipy import stats

from flightlib import chinese_flight, plucky_pilots, ui
from flightlib.classroom import Lesson, markdown
from flightlib.classroom.course import UNITS, own_questions
from flightlib.classroom.teacher import printing
from flightlib.cli import command

from ...helpers import ROOT, send, views
from ...toys import Piglet
from ..test_lesson import said

pytestmark = pytest.mark.usefixtures("drawer")
SAMPLE = ROOT / "tests/samples/questions-v1.toml"
TEXT = SAMPLE.read_text("utf-8")
MARKDOWN = ROOT / "tests/samples/questions-v2.toml"


@pytest.fixture
def load(tmp_path):
    def run(text):
        (tmp_path / "mine.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return own_questions.load(tmp_path / "mine.toml")

    return run


def everything(unit):
    guesses = [(p.question, p.choices, p.outcome(), p.answer()) for p in unit.predictions.values()]
    problems = [e.problem(**numbers) for e in unit.exercises for numbers in e.variants]
    return guesses, problems, unit.explanations


def grades(folder, *options):
    output = folder.with_name("grades.csv")
    assert command.main(["grade", str(folder), "-o", str(output), *map(str, options)]) == 0
    return list(csv.DictReader(io.StringIO(output.read_text("utf-8-sig"))))


def answer_no_six(table, name, key="no_six"):
    exercises = views(Lesson(table, questions=SAMPLE).exercises())[0]
    send(exercises, "sign", key="", value=name)
    dice = re.search(r"You throw (\d) dice. What is the chance of no six", said(exercises))[1]
    send(exercises, "answer", key=key, value=f"1-{dice}/6")
    assert "is not right. Chances add only" in said(exercises) and "Start with one die" in said(exercises)
    send(exercises, "answer", key=key, value=f"(5/6)^{dice}")
    assert "is right" in said(exercises)
    return dice


def test_the_version_1_sample_is_right_for_every_combination():
    unit = own_questions.load(SAMPLE)
    no_six, two_hits = unit.exercises
    assert [no_six.problem(n=n).answer for n in (2, 3, 4)] == pytest.approx(
        stats.binom.pmf(0, [2, 3, 4], 1 / 6)
    )
    assert len(two_hits.variants) == 4
    for numbers in two_hits.variants:
        problem = two_hits.problem(**numbers)
        assert problem.answer == pytest.approx(
            stats.binom.pmf(2, numbers["n"], float(Fraction(numbers["p"])))
        )
        assert f"{numbers['n']} rods hits with chance {numbers['p']}." in problem.question
    assert [guess.answer() for guess in unit.predictions.values()] == ["No", pytest.approx(1 / 36)]


def as_word_types(text):
    text = re.sub(r'"([^"\n]*)"', r"“\1”", text).replace("1 - n", "1 – n").replace("n = [", "n\u00a0= [")
    return re.sub(r"(?m)^[a-z]", lambda first: first[0].upper(), text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("typing", [str, as_word_types, "```toml\n{}```".format])
def test_a_file_as_notepad_or_word_saves_it_reads_like_a_clean_one(load, encoding, typing):
    saved = everything(load(typing(TEXT).replace("\n", "\r\n").encode(encoding)))
    clean = everything(own_questions.load(SAMPLE))
    assert (saved[0], saved[2]) == (clean[0], clean[2])
    assert [(p.question, p.answer, [*p.mistakes.values()]) for p in saved[1]] == [
        (p.question, p.answer, [*p.mistakes.values()]) for p in clean[1]
    ]


def test_the_ending_that_notepad_adds_does_no_harm(tmp_path):
    shutil.copy(SAMPLE, tmp_path / "mine.toml.txt")
    assert len(own_questions.load(tmp_path / "mine.toml").exercises) == 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(5/6)^n", "1/(n-4)", r"\[exercises.no_six\]: answer: .* for n = 4.* divides by zero"),
        ("(5/6)^n", "(5/6)^m", r"\[exercises.no_six\]: answer: .*'m' is no number"),
        ("(5/6)^n", "__import__('os').getcwd()", r"\[exercises.no_six\]: answer: .*is no number"),
        ("(5/6)^n", "9^9^9^n", "too large"),
        ("1 - n/6", "sqrt(3-n)", r"\[exercises.no_six\]: mistakes: .* for n = 4"),
        ("1 - n/6", "5^n/6^n", "is the right answer"),
        ('"1 - n/6"', "0.5", "quotation marks round"),
        ("You throw {n}", "You throw some", "never says {n}"),
        ("one die.", "{k} dice.", r"\[exercises.no_six\]: hint: it uses {k}"),
        ("hint =", "hnit =", r"\[exercises.no_six\].*Did you mean 'hint'"),
        ("[2, 3, 4]", "[]", r"\[exercises.no_six\]: vary: n must be a list"),
        ("[2, 3, 4]", "[true]", r"\[exercises.no_six\]: vary: n"),
        ("[2, 3, 4]", "[nan]", r"\[exercises.no_six\]: vary: n"),
        ("[2, 3, 4]", str(list(range(201))), "limit of 200 combinations"),
        *(
            ("[2, 3, 4]", typed, r"\[exercises.no_six\]: in .* could be a decimal mark")
            for typed in ("[0,25, 0,5]", "[0,25,0,5]", "[0,25]", "[1,5, 2]", "[0,05, 0,1]", "[1,000, 2,000]")
        ),
        ("[2, 3, 4]", "[0,25, 0.5]", "could be a decimal mark"),
        ('["Yes", "No"]', "[0,25, 0,5]", r"\[predictions.charm\]: in .* could be a decimal mark"),
        ('"(5/6)^n"', "0,25", r"\[exercises.no_six\] is not valid.*answer = 0,25.*decimals with a point"),
        ('"(5/6)^n"', "1/6", r"\[exercises.no_six\] is not valid.*answer = 1/6.*in quotation marks"),
        ('kind = "chance"', "tolerance = -1", "tolerance: it must be 0 or more"),
        ('kind = "chance"', 'tolerance = "a bit"', "tolerance: 'a bit' fails"),
        ('kind = "chance"', 'kind = "whole"', r"\[exercises.two_hits\]: kind"),
        ('answer = "No"', 'answer = "Maybe"', r"\[predictions.charm\]: answer: it must be 'Yes' or 'No'"),
        ('["Yes", "No"]', '["No", "No"]', r"\[predictions.charm\]: choices"),
        ("model =", "#", r"\[explain.fifth_rod\]: it has no 'model'"),
        ('one die."', "one die.", r"\[exercises.no_six\] is not valid TOML.*line 17"),
        ("[explain.fifth_rod]", "[explain]", r"such as \[explain.first\]"),
        ("[explain.", "[explains.", "Did you mean 'explain'"),
        ("format = 1", "format = 3", "newer flightlib"),
        ("format = 1", "#" * 100_001, "limit of 100 kB"),
        (TEXT, "format = 1", "no questions"),
        ("one die.", r"$2 \times 3$.", "has a formula, so the file must begin with format = 2"),
        (TEXT, "{\\rtf1 format = 1}", "Save it as plain text"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_named_by_its_entry_as_the_file_loads(load, old, new, message):
    with pytest.raises(ValueError, match=f"Cannot load mine.toml: .*{message}"):
        load(TEXT.replace(old, new))


def test_every_faulty_entry_is_listed_at_once(load):
    with pytest.raises(ValueError, match=r"(?s)predictions.charm.*explain.fifth_rod"):
        load(TEXT.replace("outcome =", "result =").replace("model =", "#"))


@pytest.mark.parametrize(
    ("formula", "n", "value", "kind"),
    [
        ("2n", 3, 6, "whole"),
        ("n^2", -3, 9, "whole"),
        ("n^2", '"1/2"', 0.25, "number"),
        ("{n}(n-1)/4", 3, 1.5, "number"),
        ("n! / (n C (n-1))", 4, 6, "whole"),
        ("n%", 2.5, 0.025, "number"),
        ("C(n, n-1)", 100, 100, "whole"),
        ("0.1*n - 0.3", 3, 0, "whole"),
        ("1/C(52, n)", 13, 1 / 635013559600, "number"),
    ],
)
def test_a_number_keeps_its_meaning_inside_a_sum(load, formula, n, value, kind):
    text = f'[exercises.a]\nquestion = "{{n}} of {{{{H}}}}?"\nvary.n = [{n}]\nanswer = "{formula}"'
    [exercise] = load(text).exercises
    problem = exercise.problem(**exercise.variants[0])
    assert (problem.answer, problem.kind) == (pytest.approx(value), kind)
    assert problem.question.endswith(" of {H}?")


@pytest.mark.parametrize("typed", ["[2,3,4]", "[2,3, 4,5,6]", "[2,3]", '["0,25", "0,5"]', "[0.25,0.5, 1]"])
def test_a_list_that_is_clear_is_not_asked_about(load, typed):
    text = TEXT.replace("[2, 3, 4]", typed).replace("one die.", "[0,25, 0,5].") + "# [0,25, 0,5]"
    assert [numbers["n"] for numbers in load(text).exercises[0].variants] == json.loads(typed)


def only_problem(load, question, answer, more=""):
    return load(f'[exercises.a]\nquestion = "{question}"\nanswer = {answer}\n{more}').exercises[0].problem()


@pytest.mark.parametrize(
    ("question", "shown"),
    [
        ("What is the chance of no six?", "25%"),
        ("Find, to 3 decimal places, the probability of a hit.", "25%"),
        ("Two coins are tossed. Find P(X = 2).", "25%"),
        ("Two coins. Chance of no head?", "25%"),
        ("Each of two rods hits with chance 1/8. How many hits do you expect?", "0.25"),
        ("The chance of a hit is 1/8, so how many do you expect?", "0.25"),
        ("What is the mean if the probability is 1/8? Give your answer as a fraction.", "0.25"),
    ],
)
def test_a_number_is_a_chance_only_where_the_question_asks_for_one(load, question, shown):
    assert only_problem(load, question, 0.25).solution == f"The answer is {shown}."
    assert only_problem(load, question, 0.25, 'kind = "chance"').solution == "The answer is 25%."


def test_a_mean_that_happens_to_be_whole_is_no_count(load):
    assert only_problem(load, "How many sixes do you expect in six throws?", 1).judge("6 x 0.167").right
    assert not only_problem(load, "In how many ways?", 1).judge("6 x 0.167").right


def test_in_a_notebook_a_slip_is_shown_under_the_board_until_it_is_mended(tmp_path, monkeypatch):
    path, table = tmp_path / "mine.toml", plucky_pilots.table()
    path.write_text(TEXT.replace("hint =", "hnit ="), "utf-8")
    with pytest.raises(ValueError, match="hnit"):
        Lesson(table, questions=path)
    run = ui.cells.Run("first", None)
    monkeypatch.setattr(ui.cells, "running", lambda: run)
    Lesson(table, questions=tmp_path / "missing.toml")
    assert "missing.toml" in views(table)[1].error
    lesson = Lesson(table, questions=path)
    assert ["hnit" in view.error for view in views(table) if view.error] == [True]
    for box in lesson.predict("charm"), lesson.explain("fifth_rod"):
        assert "hnit" in views(box)[0].error
    assert "Your guess" in said(views(lesson.predict("one yellow"))[0])
    path.write_text(TEXT, "utf-8")
    Lesson(table, questions=path)
    assert not any(view.error for view in views(table))


@pytest.mark.parametrize("tolerance", ["5", '"2%"', '"± 5"', '"5,0"'])
def test_a_tolerance_is_a_distance_or_a_share_of_the_answer(load, tolerance):
    problem = only_problem(load, "How many turns?", 250, f"tolerance = {tolerance}")
    verdicts = [problem.judge(text).right for text in ("244.9", "245", "252.5", "255", "256")]
    assert verdicts == [False, True, True, True, False]


def test_the_manuals_tolerance_covers_a_normal_table_read_at_two_places(load):
    for z in (step / 1000 + 0.00049 for step in range(-2996, 3000, 110)):
        problem = only_problem(load, "What is the chance?", stats.norm.sf(z), "tolerance = 0.002")
        assert problem.judge(f"{stats.norm.sf(round(z, 2)):.4f}").right


def test_students_get_their_own_numbers_and_the_gradebook_counts_the_exercises(drawer, capsys):
    dice = {answer_no_six(plucky_pilots.table(), name) for name in ("Ada", "Ben", "Cai", "Dee", "Eve")}
    send(views(Lesson(plucky_pilots.table()).exercises())[0], "sign", key="", value="Fay")
    send(views(Lesson(plucky_pilots.table()).exercises())[0], "answer", key="charm", value="7/64")
    rows = grades(drawer, "--questions", SAMPLE)
    assert len(dice) > 1 and [(row["score"], row["out of"]) for row in rows] == [("1", "8")] * 6
    assert (rows[0]["exercise 7"], rows[0]["misconceptions"]) == ("right", "1 - n/6 in no_six")
    assert (grades(drawer)[0]["out of"], "add --questions" in capsys.readouterr().out) == ("6", True)


def test_an_exercise_with_a_built_in_key_stands_beside_it(drawer):
    answer_no_six(chinese_flight.table(), "Ada", "own:no_six")
    [row] = grades(drawer, "--questions", SAMPLE)
    built_in = len(UNITS["chinese_flight"].exercises)
    assert (row["exercise 1"], row[f"exercise {built_in + 1}"], row["notes"]) == ("", "right", "")


def test_an_invented_game_goes_by_its_class_name(drawer):
    answer_no_six(ui.Table(Piglet()), "Ada")
    assert "Working as Ada" in said(views(Lesson(ui.Table(Piglet())).desk())[0])
    [row] = grades(drawer, "--questions", SAMPLE)
    assert (row["lesson"], row["score"], row["out of"]) == ("Piglet", "1", "2")


def test_a_file_named_after_its_lesson_needs_no_code_and_each_question_appears_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLE, "questions-Piglet.toml")
    lesson = Lesson(ui.Table(Piglet()))
    [charm] = views(lesson.predict("charm"))
    send(charm, "guess", key="Yes")
    assert said(charm).strip().endswith("No: about 44%.")
    _, guess, explain = views(lesson.exercises())
    assert "both show a six" in said(guess) and "each extra rod" in said(explain)


def test_a_file_that_nobody_answered_counts_only_where_its_name_says(drawer, tmp_path, capsys):
    (tmp_path / "in").mkdir()
    shutil.copy(ROOT / "tests/samples/answers-v1.json", tmp_path / "in")
    named = shutil.copy(SAMPLE, tmp_path / "questions-plucky_pilots.toml")
    assert grades(tmp_path / "in", "--questions", named)[0]["out of"] == "8"
    assert grades(tmp_path / "in", "--questions", SAMPLE)[0]["out of"] == "8"  # it is the only lesson
    exercises = views(Lesson(chinese_flight.table()).exercises())[0]
    send(exercises, "sign", key="", value="Ben")
    send(exercises, "answer", key="no_six", value="0.5")
    shutil.copy(drawer / "answers-ben.json", tmp_path / "in")
    assert grades(tmp_path / "in", "--questions", SAMPLE)[0]["out of"] == "6"
    assert "counts in no lesson" in capsys.readouterr().out


def test_the_version_2_sample_has_markdown_and_maths():
    unit = own_questions.load(MARKDOWN)
    two_sixes, raffle = unit.exercises
    problem = two_sixes.problem(n=10)
    assert problem.answer == pytest.approx(stats.binom.pmf(2, 10, 1 / 6))
    assert problem.question == r"Let X \sim B(10, \frac{1}{6}). Find P(X = 2)."
    assert problem.solution.startswith(r"It is \binom{10}{2}") and problem.solution.endswith("is 29.1%.")
    problem = raffle.problem(prize=15)
    assert problem.question.startswith("A ticket costs $2, and the prize is $15. Winnings $0 $15 Probability")
    assert "<td>$15</td>" in problem.question.markup and problem.working == "It is 0*9/10 + 15*1/10 - 2."
    assert unit.predictions["double"].choices[1] == unit.predictions["double"].answer() == r"\frac{1}{6}"
    for page in printing.worksheet(unit), printing.solutions(unit):
        assert "<mfrac>" in page and "\\" not in re.sub("<math [^>]*>", "", page) and "&lt;" not in page


def test_format_1_stays_plain(load):
    question = "Is *this* $x^2$ or <b>"
    assert printing.tag("p", only_problem(load, question, 1).question) == printing.tag("p", question)


def only_text(load, typed):
    text = f'format = 2\n[exercises.a]\nquestion = "{{n}} {{p}}"\nhint = {typed}\nanswer = 1\n'
    return load(text + 'vary = { n = [12], p = ["30%"] }').exercises[0].problem(n=12, p="30%").hint


@pytest.mark.parametrize("marks", ["''", '""', "“”", "‘’", ("'''\n", "'''"), ('"""\n', '"""')])
def test_backslashes_mean_the_same_in_any_quotation_marks(load, marks):
    latex = r"$\frac12 \times \beta \neq \rho \sqrt2 \, \begin{cases} 1 \\ 2 \end{cases}$ for \$5"
    assert only_text(load, latex.join(marks)).markup == markdown.rich(latex).markup
    doubled = latex.replace("\\", "\\\\")
    assert only_text(load, f'"{doubled}"').markup == markdown.rich(latex).markup


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"$\frac{n}{6} \frac{1}{{n}} \frac{1}{k}$", r"$\frac{12}{6} \frac{1}{12} \frac{1}{k}$"),
        (r"$2^{n} + 2^{{n}-1} + 2^{n-1} + {n}^2$", r"$2^{12} + 2^{12-1} + 2^{n-1} + 12^2$"),
        (r"$\hat{p} = {p} \text{ of {n} dice} \{n\}$", r"$\hat{p} = 30% \text{ of 12 dice} \{n\}$"),
        (r"${n}-${n} for {{H}} in {n}*{n}*2", r"\$12-\$12 for {H} in 12\*12\*2"),
    ],
)
def test_a_students_number_is_told_from_latexs_braces(load, typed, meant):
    assert only_text(load, f"'{typed}'").markup == markdown.rich(meant).markup


def test_a_formula_that_only_a_later_number_spoils_is_named_at_once(load):
    text = 'format = 2\n[exercises.a]\nquestion = "Find $\\sqrt{n}$."\nanswer = 1\nvary = { n = [3, "$5"] }'
    with pytest.raises(ValueError, match="question: .* outside a formula"):
        load(text)


def test_a_formula_without_its_dollars_is_named_by_its_entry(load):
    with pytest.raises(ValueError, match=r"\[exercises.a\]: hint: \\bar is outside a formula"):
        only_text(load, r'"\bar{x}"')


def test_maths_reaches_the_widgets_and_is_latex_in_the_gradebook(drawer):
    exercises, guess, explain = views(Lesson(topic="dice", questions=MARKDOWN).exercises())
    send(exercises, "sign", key="", value="Ada")
    send(exercises, "hint", key="two_sixes")
    send(guess, "guess", key=r"\frac{1}{6}")
    send(explain, "write", key="mean", value="It *averages* out.")
    assert "Hint: The sixes can come in <strong>any" in said(exercises) and "guessed: <nobr><math" in said(
        guess
    )
    [row] = grades(drawer, "--questions", MARKDOWN)
    assert row[r"explain: Why is \bar{x} steadier when n is large?"] == "It *averages* out."
