"""The controls that belong to one chart alone."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from ...core.bots import roster
from ...core.game import Game
from ...core.settings import Setting, Settings, settings, shown


def bot_option(rules: Game) -> dict[str, Setting]:
    """A choice of the bot that plays a chart's simulated games."""
    names = tuple(roster(rules))
    return {"bot": Setting(names[0], "Bots", choices=names)}


def make_options(wanted: Mapping[str, Setting], earlier: Settings | None = None) -> Settings:
    """An object with a field for each option, which sliders can set as they set rules.

    A value that the user chose in `earlier` stays while it is allowed. Any other takes its default, so an
    option whose default depends on the rules goes back when they do.
    """
    values = {name: about.default for name, about in wanted.items()}
    if earlier is not None:
        for name, before in settings(earlier).items():
            value = getattr(earlier, name)
            if value != before.default and _allows(wanted[name], value):
                values[name] = value
    fields = [(name, Any, dataclasses.field(metadata={"setting": about})) for name, about in wanted.items()]
    kind = dataclasses.make_dataclass("Options", fields, bases=(Settings,), frozen=True)
    options: Settings = kind(**values)
    return options


def in_words(options: Settings) -> list[str]:
    """Each option with its value, such as 'routes 2'."""
    return [
        f"{about.label.lower()} {shown(getattr(options, name))}" for name, about in settings(options).items()
    ]


def _allows(about: Setting, value: object) -> bool:
    try:
        about.checked(about.label, value)
    except ValueError:
        return False
    return True
