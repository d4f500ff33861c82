"""Markdown with $maths$. Formulas become MathML, which a browser shows with no script or font of ours.

The two libraries are loaded only when there is something for them to do.
"""

import html
import re
from functools import lru_cache
from typing import Any, Self
from xml.etree.ElementTree import Element

from markupsafe import Markup, escape

from ..ui.svg import join, tag

PIECE = re.compile(
    r"""
      (?P<ticks>`+) .+? (?P=ticks)                                   # code
    | \\[\\$*`]                                                      # an escaped sign
    | (?:\$\$ | (?P<bare>(?=\\begin\{(?:align|equation|gather))))    # on a line of its own
      (?P<block>.+? (?(bare)\\end\{(?:align|equation|gather)\*?\})) (?(bare)|\$\$)
    | \$ (?![\s$]) (?P<inline>(?:\\.|[^\\$])+?) (?<![\s(]) \$ (?!\d) # but not the prices in "$5 or $10"
    | (?<=[\w)%!}]) (?P<times>\*+) (?=[\w({])                        # as in 2*3*4
    | (?P<stray>\\(?:[A-Za-z]+|\())
    """,
    re.VERBOSE | re.DOTALL,
)
"""What must be found before Markdown is read, since it would take a formula's signs for its own."""
PICTURE = re.compile(r"""(?<= src=")(?!data:|https?:)[^"]+|(?<= src=')(?!data:|https?:)[^']+""")
_MARK = "\ue000"
_PLACE = re.compile(rf"{_MARK}(\d+){_MARK}")
_TAGS = {
    "paragraph": "p",
    "heading": "p",
    "emphasis": "em",
    "strong": "strong",
    "codespan": "code",
    "block_code": "pre",
    "block_quote": "blockquote",
    "list": "ul",
    "list_item": "li",
    "table": "table",
    "table_head": "tr",
    "table_row": "tr",
    "table_cell": "td",
}
_LAYOUT = re.compile(r"displaystyle|mathvariant|stretchy|fence|form|accent|linethickness|columnalign")
_SIZES = re.compile(r"(width|minsize|maxsize)=-?\d(\.\d+)?em")


class Rich(str):
    """Plain text, with any formula in LaTeX, that also knows how it looks on a page. `+` keeps both."""

    markup: Markup

    def __new__(cls, plain: str, markup: str = "") -> Self:
        rich = super().__new__(cls, plain)
        rich.markup = Markup(markup)
        return rich

    def __html__(self) -> Markup:
        return self.markup

    def __add__(self, other: str) -> "Rich":
        return Rich(f"{self}{other}", self.markup + other)

    def __radd__(self, other: str) -> "Rich":
        return Rich(f"{other}{self}", escape(other) + self.markup)


def for_script(data: object) -> object:
    """Text, or data with text inside, as the widgets' scripts take it."""
    if isinstance(data, Rich):
        return {"markup": str(data.markup), "length": len(data)}
    if isinstance(data, dict):
        return {key: for_script(value) for key, value in data.items()}
    if isinstance(data, tuple):
        return tuple(map(for_script, data))
    return list(map(for_script, data)) if isinstance(data, list) else data


@lru_cache(maxsize=4096)
def rich(text: str) -> Rich:
    """Anybody's Markdown, made safe: HTML stays text, a link leads only to the web, and nothing is fetched.

    The first paragraph has no tag, so that it can go on from a label. A fault is a ValueError.
    """
    import mistune

    source, formulas = _without_formulas(text, strict=True)
    parser = mistune.create_markdown(renderer=None, plugins=["table"])
    # A single line such as "> 5" or "- 3" is no quotation or list.
    tokens: Any = parser(source) if "\n" in source else parser.inline(source, {"ref_links": {}})
    markup = str(join(_element(token, formulas) for token in tokens))
    markup = re.sub(r"(?s)^<p>(.*?)</p>", r"\1", markup)
    plain = re.sub(r"(?s)<math [^>]*alttext=\"([^\"]*)\".*?</math>", r"\1", markup)
    plain = re.sub(r"<(p|li|td|pre|br)\b", r" \g<0>", plain)
    return Rich(Markup(plain).striptags(), _unbroken(markup))


def _unbroken(markup: str) -> Markup:
    """A browser would break the line between a formula and its punctuation."""
    formula = r'(?s)[(“]*<math display="inline".*?</math>[.,;:?!)”]*'
    return Markup(re.sub(formula, r"<nobr>\g<0></nobr>", markup))


def notebook_cell(text: str) -> Markup:
    """The prose of a notebook that is trusted, as its code is. It may hold HTML and pictures."""
    import mistune

    text = re.sub(r"\\\\(?=\$\d)", r"\\", text)  # Jupyter wants two backslashes before a price
    source, formulas = _without_formulas(text, strict=False)
    return _unbroken(_PLACE.sub(lambda place: formulas[int(place[1])], str(mistune.html(source))))


def _without_formulas(text: str, strict: bool) -> tuple[str, list[Markup]]:
    """The text with a numbered place for each formula, and the formulas."""
    formulas: list[Markup] = []

    def replace(piece: re.Match[str]) -> str:
        if latex := piece["block"] or piece["inline"]:
            formulas.append(_formula(latex, "block" if piece["block"] else "inline", strict))
            return f"{_MARK}{len(formulas) - 1}{_MARK}"
        if piece["stray"] and strict:
            raise ValueError(f"{piece[0]} is outside a formula. Write one as $x^2$, with no space by a $.")
        return piece[0].replace("*", r"\*") if piece["times"] else piece[0]

    return PIECE.sub(replace, text.replace(_MARK, "")), formulas


def _element(token: dict[str, Any], formulas: list[Markup]) -> Markup:
    """Only the tags that are named here can reach a page."""
    kind = token["type"]
    about = token.get("attrs", {})
    parts = _PLACE.split(token.get("raw", ""))
    if kind == "text":
        parts = [html.unescape(part) for part in parts]
    inside = join(formulas[int(part)] if at % 2 else part for at, part in enumerate(parts))
    inside += join(_element(child, formulas) for child in token.get("children", []))
    if kind == "image":
        raise ValueError("a question cannot hold a picture. Put it in the notebook.")
    if kind == "link" and about["url"].startswith(("https://", "http://")):
        return tag("a", inside, href=html.unescape(about["url"]), target="_blank", rel="noreferrer")
    if kind in ("softbreak", "linebreak"):
        return Markup(" " if kind == "softbreak" else "<br>")
    if about.get("ordered"):
        return tag("ol", inside, start=about.get("start"))
    return tag(_TAGS[kind], inside) if kind in _TAGS else inside


def _formula(latex: str, display: str, strict: bool) -> Markup:
    from latex2mathml.converter import convert_to_element

    braces = re.sub(r"\\.", "", latex)
    try:
        if braces.count("{") != braces.count("}") or re.search(r"\\(def|\w*new\w+|Declare\w+)\b", latex):
            raise ValueError  # the library would drop what follows a brace, and a macro may never end
        # To LaTeX, a bare % begins a comment. The library knows `aligned` only as `align*`.
        readable = re.sub(r"(?<!\\)%", r"\\%", latex).replace("{aligned}", "{align*}")
        formula = convert_to_element(readable, display=display)
        if any(len(part) < 2 for name in ("mfrac", "msup", "msub") for part in formula.iter(name)):
            raise ValueError
    except Exception:  # the library's own errors share no base class
        raise ValueError(f"cannot read the formula ${latex[:60]}$. Check its braces and commands.") from None
    if strict and (unknown := re.search(r"\\[A-Za-z]+", " ".join(formula.itertext()))):
        raise ValueError(f"the formula ${latex[:60]}$ has the unknown command {unknown[0]}.")
    plain = re.sub(r"\\(?:left|right)\b|\\(?=Pr\b)|\\math[a-z]+\{(P)\}", r"\1", latex)  # P( asks for a chance
    return tag("math", *map(_mathml, formula), display=display, alttext=plain)


def _mathml(element: Element) -> Markup:
    """The library's own text would pass on any HTML in a formula, and its links, classes and styles."""
    kept = {
        name: value
        for name, value in element.items()
        if _LAYOUT.fullmatch(name) or _SIZES.fullmatch(f"{name}={value}")
    }
    # Without a font for mathematics, a root's bar touches the letter below it.
    room = tag("mspace", height="0.75em") if element.tag == "msqrt" else None
    if element.tag == "mi" and _text(element) == "~":  # the library takes \sim for a letter
        return tag("mo", "∼")
    return tag(element.tag, room, _text(element), *map(_mathml, element), **kept)


def _text(element: Element) -> str:
    return re.sub(r"\\(?=[%$])", "", html.unescape(element.text or ""))
