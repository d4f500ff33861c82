"""Rule sliders, generated from a game's settings."""

from collections.abc import Callable
from typing import Any

from ..core.settings import Setting, changes, revised, settings
from ..core.text import quote, suggestion
from . import background
from .widget import Box, Widget, source


class _Shared:
    """The rules behind several sets of sliders, and everything that follows them."""

    def __init__(self, rules: Any) -> None:
        self.rules = rules
        # Kept, because a range made up for a plain field would otherwise shift with its value.
        self.settings = settings(rules)
        self.followers: list[Callable[[Any], None]] = []

    def set(self, rules: Any) -> None:
        with background.interrupting():
            if rules != self.rules:
                self.rules = rules
                for follower in self.followers:
                    follower(rules)


class SlidersView(Widget):
    """The controls for some of the fields."""

    _esm = source("sliders", "js")
    _css = source("sliders", "css")

    def __init__(self, shared: _Shared, fields: tuple[str, ...] | None) -> None:
        super().__init__()
        self._shared, self._fields = shared, fields
        shared.followers.insert(0, self._draw)
        self._draw(shared.rules)

    def on_set(self, values: dict[str, Any]) -> None:
        self.error = ""
        self._shared.set(revised(self._shared.rules, **values))

    def on_reset(self) -> None:
        self.on_set({name: about.default for name, about in self._shared.settings.items()})

    def on_file(self, field: str, name: str, data: bytes = b"") -> None:
        kind = settings(self._shared.rules)[field].file
        assert kind is not None
        self.on_set({field: kind.parse(data, name)})

    def _draw(self, rules: Any) -> None:
        about = self._shared.settings
        names = about if self._fields is None else self._fields
        self.error = ""
        self.frame = {
            "controls": [_control(name, about[name], rules, self._fields is None) for name in names],
            "changes": changes(rules),
            "resettable": hasattr(rules, "start"),
        }


def _control(name: str, about: Setting, rules: Any, foldable: bool) -> dict[str, Any]:
    value, minor = getattr(rules, name), about.minor and foldable
    control = {"name": name, "label": about.label, "source": about.source, "note": about.note, "minor": minor}
    if about.file:
        own = value != about.default
        return control | {"kind": "file", "limit": about.file.limit, "value": own}
    kind = "range" if about.span else "choice" if about.choices else "switch"
    accepts = list(about.span or about.choices)
    return control | {"kind": kind, "accepts": accepts, "default": about.standard(rules), "value": value}


class Sliders(Box):
    """Sliders for a game's rules, each marked with its rulebook or assumed value."""

    def __init__(self, rules: Any) -> None:
        self._show(_Shared(rules), None)

    def _show(self, shared: _Shared, fields: tuple[str, ...] | None) -> None:
        self._shared = shared
        self._view = SlidersView(shared, fields)
        super().__init__("fl-stack", self._view)

    @property
    def rules(self) -> Any:
        """The rules as the sliders set them. Assign to move the sliders."""
        return self._shared.rules

    @rules.setter
    def rules(self, rules: Any) -> None:
        if type(rules).__name__ != type(self.rules).__name__ or set(settings(rules)) != set(
            settings(self.rules)
        ):
            raise ValueError(f"These sliders are for another game than {quote(rules)}.")
        if type(rules) is not type(self.rules):
            self._shared.settings = settings(rules)
        self._shared.set(rules)

    def follow(self, follower: Callable[[Any], None]) -> None:
        """Call `follower(rules)` after every change. An error in it shows under the sliders."""

        def guarded(rules: Any) -> None:
            with self._view.showing_errors():
                follower(rules)

        self._shared.followers.append(guarded)

    def only(self, *fields: str) -> "Sliders":
        """Sliders for these fields alone, which move together with this set."""
        for name in fields:
            if name not in settings(self.rules):
                raise ValueError(f"There is no rule {quote(name)}. {suggestion(name, settings(self.rules))}")
        part = Sliders.__new__(Sliders)
        part._show(self._shared, fields)
        return part


def settings_of(sliders: Sliders) -> dict[str, Setting]:
    """Every field's setting, with the range that these sliders give it."""
    return dict(sliders._shared.settings)
