"""A light widget for plotly figures. A page fetches plotly.js from the kernel once, however many it shows."""

import html
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import traitlets

from ..svg import Picture
from ..widget import Box, Widget, source

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_PIN_STYLES = (
    ("#9a6fd6", "dot", "square"),
    ("#2aa17a", "dashdot", "circle"),
    ("#d6609b", "longdash", "triangle-up"),
)
_MAX_PINS = len(_PIN_STYLES)


@dataclass(frozen=True)
class Drawing:
    """A picture that takes a figure's place, with the same reading and numbers."""

    picture: Picture
    title: str
    reading: str
    table: list[list[str]]


class ChartView(Widget):
    """A figure with its reading, its numbers, pinned curves and the controls of a simulation."""

    _esm = source("chart", "js")
    _css = source("chart", "css")
    covered = traitlets.Bool().tag(sync=True)
    locked = traitlets.Bool().tag(sync=True)
    """Whether only a recorded guess can uncover it."""

    def __init__(self) -> None:
        super().__init__()
        self.figure: Figure | Drawing | None = None
        self.on_visible: Callable[..., None] = lambda visible: None
        self.on_run: Callable[[], None] = lambda: None
        self._pins: list[dict[str, Any]] = []
        self._label = ""

    def show(self, figure: "Figure | Drawing | None", label: str = "", **status: Any) -> None:
        """Draw a figure. `label` names its curve if that is pinned."""
        self.figure, self._label = figure, label
        self.error = ""
        self.frame = self._content() | status

    def report(self, **status: Any) -> None:
        """Change `status`, `run` or `stale`, and leave the figure as it is."""
        self.frame = self.frame | status

    def on_library(self) -> None:
        from plotly.offline import get_plotlyjs

        self.send({"library": True}, [get_plotlyjs().encode()])

    def on_reveal(self) -> None:
        self.covered = self.locked

    def on_pin(self) -> None:
        for trace in self._pinnable(self.frame.get("figure", {})):
            name = f"Pinned: {self._label}" if self._label else "Pinned"
            # A line between bars would suggest values that cannot come up.
            mode = "markers" if trace["type"] == "bar" else trace.get("mode", "lines+markers")
            self._pins = [*self._pins, {"x": trace["x"], "y": trace["y"], "name": name, "mode": mode}][
                -_MAX_PINS:
            ]
        self.report(**self._content())

    def on_unpin(self) -> None:
        self._pins = []
        self.report(**self._content())

    def _content(self) -> dict[str, Any]:
        if self.figure is None:
            return {}
        if isinstance(self.figure, Drawing):
            return vars(self.figure) | {"picture": str(self.figure.picture)}
        spec = json.loads(self.figure.to_json())
        notes = spec["layout"].pop("meta", None)
        notes = notes if isinstance(notes, dict) else {}
        for pin, (colour, dash, symbol) in zip(self._pins, _PIN_STYLES, strict=False):
            marker = {"color": colour, "symbol": symbol, "size": 8}
            spec["data"].append(pin | {"marker": marker, "line": {"color": colour, "dash": dash}})
        # The page sets the title as text, which wraps where plotly's would be cut off.
        title = spec["layout"].pop("title", {}).get("text", "")
        return {
            "figure": spec,
            "title": html.unescape(title),
            "reading": notes.get("reading", ""),
            "table": notes.get("table", []),
            "pinnable": bool(self._pinnable(spec)),
            "pinned": bool(self._pins),
        }

    @staticmethod
    def _pinnable(spec: dict[str, Any]) -> list[dict[str, Any]]:
        return [trace for trace in spec.get("data", []) if trace.get("meta") == "pinnable"][:1]


class Chart(Box):
    """Shows a plotly figure in the notebook's theme."""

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
