"""A light widget for plotly figures. A page fetches plotly.js from the kernel once, however many it shows."""

import html
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

import traitlets
from markupsafe import Markup

from ..svg import Picture
from ..widget import Box, Widget, source
from . import axes
from .axes import Trace
from .numbers import to_csv

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

PINNABLE = "pinnable"
"""The `meta` of the trace that the Pin button keeps."""

_PIN_STYLES = (
    ("#9a6fd6", "dot", "square"),
    ("#2aa17a", "dashdot", "circle"),
    ("#d6609b", "longdash", "triangle-up"),
)


@dataclass(frozen=True)
class Drawing:
    """A picture that takes a figure's place, with the same reading and numbers."""

    picture: Markup
    """SVG, or a table in HTML."""
    title: str
    reading: str
    table: Sequence[Sequence[str]]
    narrow: Picture | None = None
    """An upright picture to show in place of `picture` on a phone."""


@dataclass(frozen=True)
class Graph:
    """A plotly figure as plain data. A page needs no more, and plotly is slow to load and to check."""

    data: Sequence[Trace]
    layout: dict[str, Any]

    def figure(self) -> "Figure":
        from plotly.graph_objects import Figure

        return Figure(list(self.data), self.layout | {"template": "none"})

    def to_json(self) -> str:
        return json.dumps(vars(self), default=_plain)


def _plain(value: Any) -> object:
    """What JSON has for a range, an array, a fraction or one of numpy's numbers."""
    return list(value) if isinstance(value, Iterable) else float(value)


Content: TypeAlias = "Graph | Figure | Drawing"


def for_user(content: Content) -> "Figure | Drawing":
    return content.figure() if isinstance(content, Graph) else content


class ChartView(Widget):
    """A figure with its reading, its numbers, pinned curves and the controls of a simulation."""

    _esm = source("chart", "js")
    _css = source("chart", "css")
    covered = traitlets.Bool().tag(sync=True)
    locked = traitlets.Bool().tag(sync=True)
    """Whether only a recorded guess can uncover it."""

    def __init__(self) -> None:
        super().__init__()
        self.content: Content | None = None
        self.on_visible: Callable[..., None] = lambda visible: None
        self.on_run: Callable[[], None] = lambda: None
        self._pins: list[Trace] = []
        self._label = ""

    @property
    def figure(self) -> "Figure | Drawing | None":
        return None if self.content is None else for_user(self.content)

    def show(self, figure: "Content | None", label: str = "", **status: object) -> None:
        """Draw a figure. `label` names its curve if that is pinned."""
        self.content = figure
        self._label = label
        self.error = ""
        self.frame = self._content() | status

    def report(self, **status: object) -> None:
        """Change `status`, `run` or `stale`, and leave the figure as it is."""
        self.frame = self.frame | status

    def handle(self, do: str, /, **arguments: Any) -> None:
        """A press of Stop that crosses with the end of a run must not start another."""
        button = self.frame.get("run")
        if arguments.pop("seen", button) == button:
            super().handle(do, **arguments)

    def on_library(self) -> None:
        from plotly.offline import get_plotlyjs

        self.send({"library": True}, [get_plotlyjs().encode()])

    def on_csv(self, asker: str) -> None:
        """Send the numbers. Every view of this widget hears, and only the one that asked saves them."""
        self.send({"csv": asker}, [to_csv(self.frame.get("table", []))])

    def on_reveal(self) -> None:
        self.covered = self.locked

    def on_pin(self) -> None:
        trace = _pinnable(self.frame.get("figure", {}))
        if trace is None:
            return
        pin: Trace = {key: trace[key] for key in ("x", "y", "error_y") if key in trace}
        pin["name"] = html.escape(f"Pinned: {self._label}" if self._label else "Pinned", quote=False)
        # A line between bars would suggest values that cannot come up.
        pin["mode"] = "markers" if trace["type"] == "bar" else trace.get("mode", "lines+markers")
        self._pins = [*self._pins, pin][-len(_PIN_STYLES) :]
        self.report(**self._content())

    def on_unpin(self) -> None:
        self._pins = []
        self.report(**self._content())

    def _content(self) -> dict[str, Any]:
        if self.content is None:
            return {}
        if isinstance(self.content, Drawing):
            pictures = {"picture": str(self.content.picture), "narrow": str(self.content.narrow or "")}
            return vars(self.content) | pictures
        # A page's JSON has no infinity, so such a point is left out.
        spec = json.loads(self.content.to_json(), parse_constant=lambda name: None)
        notes = spec["layout"].pop("meta", None)
        if not isinstance(notes, dict):
            notes = {}
        if self._pins:
            spec["data"].extend(map(_styled, self._pins, _PIN_STYLES))
            axes.fit(spec["data"], spec["layout"])
        # The page sets the title as text, which wraps where plotly's would be cut off.
        title = spec["layout"].pop("title", {}).get("text", "")
        return {
            "figure": spec,
            "title": html.unescape(title),
            "reading": notes.get("reading", ""),
            "table": notes.get("table", []),
            "phone": notes.get("phone", {}),
            "pinnable": _pinnable(spec) is not None,
            "pinned": bool(self._pins),
        }


def _pinnable(spec: dict[str, Any]) -> Trace | None:
    return next((trace for trace in spec.get("data", []) if trace.get("meta") == PINNABLE), None)


def _styled(pin: Trace, style: tuple[str, str, str]) -> Trace:
    colour, dash, symbol = style
    styled = pin | {"marker": {"color": colour, "symbol": symbol, "size": 8}}
    styled["line"] = {"color": colour, "dash": dash}
    if "error_y" in pin:
        styled["error_y"] = pin["error_y"] | {"color": colour}
    return styled


class Chart(Box):
    """Shows a plotly figure in the notebook's theme, with no network.

    Args:
        figure: Any plotly figure, such as one from a game's `charts`.

    >>> from flightlib.plucky_pilots import Rules, charts
    >>> chart = Chart(charts.advance(Rules()))
    >>> chart.figure = charts.advance(Rules(), routes=2)
    """

    def __init__(self, figure: "Figure") -> None:
        self._view = ChartView()
        self.figure = figure
        super().__init__("fl-stack", self._view)

    @property
    def figure(self) -> "Figure":
        """The figure on show. Assign another to redraw."""
        return self._view.figure

    @figure.setter
    def figure(self, figure: "Figure") -> None:
        if not hasattr(figure, "to_plotly_json"):
            raise ValueError(f"A Chart shows a plotly figure, not a {type(figure).__name__}.")
        self._view.show(figure)
