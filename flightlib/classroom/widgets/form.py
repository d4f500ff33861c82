"""A small widget for text, buttons and boxes to type in. The classroom's widgets are made of it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...ui.widget import Widget, source
from ..markdown import for_script

Part = dict[str, Any]
_STATIC = Path(__file__).with_name("static")


class Form(Widget):
    """Subclasses give `parts`. A control whose `do` is x calls `on_x` with its `key` and any `value`."""

    _esm = source("form", "js", _STATIC)
    _css = source("form", "css", _STATIC)

    def parts(self) -> Sequence[Part | None]:
        raise NotImplementedError

    def about(self) -> dict[str, Any]:
        """What the page must know beside the parts. When the `owner` changes, it empties its boxes."""
        return {}

    def draw(self) -> None:
        with self.showing_errors():
            self.frame = {"parts": [part for part in self.parts() if part]} | self.about()

    def download(self, page: str, name: str, data: bytes) -> None:
        """Hand a file to the page on which a `download_button` was pressed."""
        self.send({"download": name, "view": page}, [data])

    def receive(self, message: dict[str, Any], buffers: Sequence[Any] = ()) -> None:
        with self.hold_sync():
            self.error = ""
            super().receive(message, buffers)


class Notice(Form):
    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def parts(self) -> Sequence[Part | None]:
        return [words(self._text, "quiet")]


def words(text: str, style: str = "plain") -> Part | None:
    """A paragraph, in one of the styles of form.css."""
    return {"kind": "words", "text": for_script(text), "style": style} if text else None


def group(style: str, *parts: Part | None) -> Part:
    return {"kind": "group", "style": style, "parts": [part for part in parts if part]}


def button(label: str, do: str, key: object = "", primary: bool = False, enabled: bool = True) -> Part:
    about = {"label": for_script(label), "primary": primary, "enabled": enabled}
    return {"kind": "button", "do": do, "key": key} | about


def download_button(label: str, do: str) -> Part:
    """Its key names the page, for `Form.download`."""
    return button(label, do) | {"downloads": True}


def entry(
    label: str, submit: str, do: str, key: object = "", value: str = "", hint: str = "", lines: int = 1
) -> Part:
    """A box to type in, with the button that sends it."""
    about = {"label": label, "submit": submit, "value": value, "hint": hint, "lines": lines}
    return {"kind": "entry", "do": do, "key": key} | about


def essay(label: str, do: str, key: object, value: str, question: str = "") -> Part:
    """A box for some sentences, which is sent as it is typed. `value` is what is saved.

    With the key, the `question` names the draft that the page keeps of anything unsaved.
    """
    return {"kind": "essay", "label": label, "do": do, "key": key, "saved": value, "question": question}


def choices(labels: Sequence[str], submit: str, do: str, options: Sequence[str]) -> Part:
    """A menu of the options for each label, with the button that sends the list of those chosen."""
    about = {"labels": list(labels), "submit": submit, "options": list(options)}
    return {"kind": "choices", "do": do, "key": ""} | about


def choice(label: str, submit: str, do: str, options: Sequence[str]) -> Part:
    """One menu, whose value is sent alone."""
    return choices([label], submit, do, options)


def switch(label: str, do: str, on: bool) -> Part:
    return {"kind": "switch", "label": label, "do": do, "key": "", "on": on}


def upload(label: str, do: str, accept: str, limit: int) -> Part:
    """Each file is sent with its name as the key."""
    return {"kind": "upload", "label": label, "do": do, "accept": accept, "limit": limit}
