import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flightlib.classroom import parse_answer


@pytest.mark.parametrize(
    ("texts", "value"),
    [
        (["175/256", "1-(3/4)^4", " = 1 − (3/4)**4 ", "1-¾⁴", "175 / 256", "1-0,75^4"], 175 / 256),
        (["0.684", ".684", "0,684", ",684", "68.4%", "68,4 %", "68,4\u00a0%", "６８.４％", "+0.684"], 0.684),
        (["sqrt(16)", "√16", "2^2", "2×2", "8÷2", "4.", "16^(1/2)", "6-1-1", "16/2/2"], 4),
        (["-2^2", "-4"], -4),
        (["2^3^2"], 512),
        (["2^-1", "(50)%"], 0.5),
    ],
)
def test_numbers_as_people_type_them(texts, value):
    assert [parse_answer(text) for text in texts] == [value] * len(texts)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "a number is missing"),
        ("about half", "'about' is no number"),
        ("__import__('os')", "is no number"),
        ("nan", "is no number"),
        ("1/0", "divides by zero"),
        ("9^9^9^9", "too large"),
        ("(-8)^(1/3)", "root of a negative"),
        ("(1+2", "left open"),
        ("1 1/2", "out of place"),
        ("1½", "out of place"),
        ("1.2.3", "out of place"),
        ("1,234", "could mean 1.234 or 1234"),
        ("(" * 5000, "longer than 100"),
        (0.5, "must be text"),
    ],
    ids=range(14),
)
def test_anything_else_is_refused_with_its_cause_and_an_example(text, cause):
    with pytest.raises(ValueError, match=f"{cause}.*175/256"):
        parse_answer(text)


@settings(max_examples=500)
@given(st.text("0123456789.,%+-*/^() √sqrt²½") | st.text())
def test_any_text_gives_a_finite_number_or_a_value_error(text):
    with contextlib.suppress(ValueError):
        value = parse_answer(text)
        assert type(value) is float and abs(value) < float("inf")
