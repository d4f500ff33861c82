"""Run in the browser. It fetches the spare parts of the libraries when something first imports them."""

import gzip
import importlib
import io
import json
import sys
import zipfile
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

_PACKAGES = Path(__file__).parent


class SpareFinder:
    """The last finder that Python asks for a module."""

    def __init__(self, download: Callable[[str], Any]) -> None:
        self._download = download
        self._archives: dict[str, str] = json.loads((_PACKAGES / "site_spares.json").read_bytes())

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in self._archives:
            return None
        packed = self._download(self._archives[name])
        if packed is None:
            raise OSError(f"Could not fetch {name}. Check your connection, or reload the page.")
        with zipfile.ZipFile(io.BytesIO(gzip.decompress(packed.to_bytes()))) as archive:
            archive.extractall(_PACKAGES)
        importlib.invalidate_caches()
        return PathFinder.find_spec(name, path)


def install(download: Callable[[str], Any]) -> None:
    sys.meta_path.append(SpareFinder(download))
    # JupyterLite configures its package installer as it starts. The site has nothing to install from.
    sys.modules["piplite"] = installer = ModuleType("piplite")
    sys.modules["piplite.piplite"] = vars(installer)["piplite"] = ModuleType("piplite.piplite")
