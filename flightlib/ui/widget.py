"""The base of our widgets: messages from the page come in, and errors go back where they can be seen."""

import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from . import background, cells

WIDGET_OUTPUT = "application/vnd.jupyter.widget-view+json"
"""The kind of output by which a cell shows a widget."""
_STATIC = Path(__file__).with_name("static")


def source(name: str, kind: str, folder: Path = _STATIC, parts: Sequence[str] = ()) -> str:
    """A widget's script or style sheet, after what all of them share and any other `parts` that it needs."""
    paths = [_STATIC / f"shared.{kind}", *(folder / f"{part}.{kind}" for part in [*parts, name])]
    if kind == "css":
        paths.append(_STATIC / "page.css")
    return "\n".join(path.read_text("utf-8") for path in paths)


class Widget(anywidget.AnyWidget):
    """Draws `frame`. A message {"do": "x", ...} from the page calls `on_x(...)`."""

    frame: Any = traitlets.Dict().tag(sync=True)
    error = traitlets.Unicode().tag(sync=True)
    answered = traitlets.Unicode().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.on_msg(lambda _, message, buffers: self.receive(message, buffers))

    def receive(self, message: dict[str, Any], buffers: Sequence[bytes | memoryview] = ()) -> None:
        """Act on a message. Its id is echoed last, so the page knows when it may send the next."""
        arguments = {key: value for key, value in message.items() if key not in ("do", "id")}
        if buffers:
            arguments["data"] = bytes(buffers[0])
        with background.interrupting(), self.hold_sync():
            with self.showing_errors():
                self.handle(message["do"], **arguments)
            self.answered = message.get("id", self.answered)

    def handle(self, do: str, /, **arguments: object) -> None:
        getattr(self, f"on_{do}")(**arguments)

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """JupyterLab sends a callback's exception to a log that nobody sees, so show it in the widget."""
        try:
            yield
        except Exception as error:
            self.show_error(error)

    def show_error(self, error: Exception) -> None:
        if isinstance(error, ValueError | OSError):
            self.error = str(error)
        else:
            place = traceback.extract_tb(error.__traceback__)[-1]
            self.error = f"{type(error).__name__}: {error} (in {place.name}, line {place.lineno})"


def views(widget: object) -> list[Widget]:
    """Those of our widgets that are inside this one, in page order."""
    if isinstance(widget, Widget):
        return [widget]
    return [view for child in getattr(widget, "children", ()) for view in views(child)]


class Box(ipywidgets.Box):  # type: ignore[misc]
    """Widgets laid out by a class in the style sheets."""

    def __init__(self, style: str, *children: ipywidgets.Widget) -> None:
        super().__init__(children)
        self.add_class(style)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: to see it in JupyterLab, choose Run ▸ Run All Cells>"

    def _repr_mimebundle_(self, **options: object) -> object:
        # A notebook is saved without its widgets. This output is saved, and speaks for a missing widget.
        if cells.running() and hasattr(get_ipython(), "kernel"):
            display({"text/html": (_STATIC / "reopened.html").read_text("utf-8")}, raw=True)
        return super()._repr_mimebundle_(**options)
