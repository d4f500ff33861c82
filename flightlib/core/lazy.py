"""Package attributes that are imported on first use, so that rules and odds load no drawing library."""

import importlib
from collections.abc import Callable
from typing import Any


def lazy(package: str, **homes: str) -> Callable[[str], Any]:
    """A module `__getattr__`. Each keyword is a submodule's own name, or a name found in that submodule."""

    def get(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = importlib.import_module(f"{package}.{homes[name]}")
        return module if name == homes[name] else getattr(module, name)

    return get
