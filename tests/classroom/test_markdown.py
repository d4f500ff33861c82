"""Markdown with maths: what it shows, its plain text, and that it never becomes script."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from flightlib.classroom.markdown import notebook_cell, rich

HTML = {"p", "em", "strong", "code", "pre", "blockquote", "ul", "ol", "li", "table", "tr", "td", "br", "a"}
HTML |= {"nobr"}
ATTRIBUTES = {"href", "target", "rel", "start", "display", "alttext", "displaystyle", "mathvariant", "form"}
ATTRIBUTES |= {"stretchy", "fence", "accent", "linethickness", "columnalign", "width", "height"}
ATTRIBUTES |= {"minsize", "maxsize"}
PIECES = [
    *"$${}[]()<>\"'`*_^&|\\!x1%\n\ue000",
    *("$$", "\n\n", "&#xe000;", "&lt;", "&#60;", "```"),
    *("<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "<style>", "</math>", "<!--", " "),
    *("[a](javascript:alert(1))", "[a](JaVa&#83;cript:x)", "<javascript:x>", "[a]: data:text/html,x", "[a]"),
    *("![a](https://example.org/a.png)", '[a](https://example.org/"onclick="x "$x$")', "|a|\n|-|\n|"),
    *(r"\href{javascript:x}{y}", r"\text{<script>}", r"\text{&lt;b&gt;}", r"\style{position:fixed}{x}"),
    *(
        r"\class{fl-error}{x}",
        r'\color{" onclick="x}',
        r"\unicode{x3c}",
        r"\hspace{1em onclick=x}",
        r"\text{",
    ),
    *(r"\operatorname{<b>}", r"\left<", r"\right>", r"\frac", r"\def\a{\a\a}\a", r"\includegraphics{//a.b}"),
]
JUMBLE = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


class Inspector(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert tag in HTML or re.fullmatch("m(?!eta|arquee|glyph|action)[a-z]+", tag)
        assert dict(attributes).keys() <= ATTRIBUTES
        assert dict(attributes).get("href", "http://").startswith(("http://", "https://"))

    def handle_comment(self, data):
        raise AssertionError(data)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(JUMBLE | JUMBLE.map("${}$".format))
@example(r"$\text{<script>alert(1)</script>}$")
def test_no_text_becomes_script_style_or_a_request(text):
    try:
        markup = rich(text).markup
    except ValueError:
        return
    Inspector().feed(markup)


@pytest.mark.parametrize(
    ("text", "plain", "tags"),
    [
        (r"Find $\mathrm{P}\left(X \le 2\right)$ or $\Pr(A)$.", r"Find P(X \le 2) or Pr(A).", "math math"),
        (r"$\binom{5}{2} \frac56 \sqrt{np}$", r"\binom{5}{2} \frac56 \sqrt{np}", "math"),
        (r"$p = 25% + 5\%$", r"p = 25% + 5\%", "math"),
        ("It costs $5 or $10, or $2-$3.", None, ""),
        (r"Pay $5 ($p$) or \$4.", "Pay $5 (p) or $4.", "math"),
        ("2*3*4, (1/6)*(5/6)*n, 2**3**4 and a * b * c", None, ""),
        ("*Not* **both**, `a*b*$c$`", "Not both, a*b*$c$", "em strong code"),
        ("> 5", None, ""),
        ("1. <b>Tom & Jo</b>", None, ""),
        ("See\n\n| x | $P(A|B)$ |\n|-|-|\n| 1 | 2 |", "See x P(A|B) 1 2", "table math"),
        ("[this](https://example.org) and [that](javascript:x)", "this and that", "a"),
    ],
)
def test_what_is_shown_and_its_plain_text(text, plain, tags):
    assert rich(text) == (plain or text)
    assert (
        re.findall(r"<(math|em|strong|code|table|a|b|p|ol|blockquote)\b", rich(text).markup) == tags.split()
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (r"$\frac{1}$", "cannot read the formula"),
        (r"$1} + 2$", "cannot read the formula"),
        (r"$\def\a{\a\a}\a$", "cannot read the formula"),
        (r"$\fraq12$", "unknown command"),
        (r"$ \frac12 $", "outside a formula"),
        (r"\(x^2\)", "outside a formula"),
        ("![a](https://example.org/a.png)", "picture"),
    ],
)
def test_what_cannot_be_shown_is_named(text, message):
    with pytest.raises(ValueError, match=message):
        rich(text)


def test_plain_text_that_is_added_stays_text():
    joined = "<b>" + rich("*a*") + "<i>"
    assert (joined, joined.markup) == ("<b>a<i>", "&lt;b&gt;<em>a</em>&lt;i&gt;")


def test_a_notebook_keeps_its_headings_tables_and_html():
    page = notebook_cell("# Hi\n\n<kbd>A</kbd> $a<b$\n\n| $P(A|B)$ |\n|-|\n| 1 |\n\n$$x_1 * y_1 * z$$")
    assert all(
        part in page for part in ("<h1>", "<kbd>", "<mo>&lt;</mo>", "<th><nobr><math", 'display="block"')
    )
    assert "<em>" not in page


def test_a_formula_stays_on_a_line_with_its_punctuation():
    for markup in rich("If $a$ is ($b$), find $$c$$.").markup, notebook_cell("If $a$ is ($b$), find $$c$$."):
        assert re.findall("<nobr>(.*?)</nobr>", re.sub("</?m[^>]*>", "", markup)) == ["a", "(b),"]


@pytest.mark.parametrize("shape", [r"$$\begin{aligned}%s\end{aligned}$$", r"\begin{align*}%s\end{align*}"])
def test_lines_of_working_are_aligned(shape):
    shown = re.sub("<math [^>]*>", "", notebook_cell(shape % r"a &= 5\% \\ &= c"))
    assert shown.count("<mtr>") == 2 and "&amp;" not in shown and "<mi>c</mi>" in shown


def test_a_price_in_a_notebook_may_be_written_as_jupyter_wants_it():
    assert notebook_cell(r"\\$2, \$3 or $4").striptags() == "$2, $3 or $4"
