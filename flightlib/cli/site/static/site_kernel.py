"""Run in the browser. It fits JupyterLite's kernel to the site, and tells the page who is working."""

import gzip
import importlib
import json
import os
import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from pyodide.ffi import JsException, create_once_callable, to_js  # type: ignore[import-not-found]

# JupyterLite configures its package installer as it starts. The site has nothing to install from.
sys.modules["piplite"] = _installer = ModuleType("piplite")
sys.modules["piplite.piplite"] = vars(_installer)["piplite"] = ModuleType("piplite.piplite")

_SPARES = Path(__file__).with_name("site_spares.json")


class SpareFinder:
    """The last finder that Python asks for a module. It fetches any that has not come yet."""

    def __init__(self, download: Callable[[str], Any], install: Callable[[object], None]) -> None:
        self._download = download
        self._install = install
        self._archives: dict[str, str] = json.loads(_SPARES.read_bytes())

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in self._archives:
            return None
        packed = None
        with suppress(JsException):
            packed = self._download(self._archives[name])
        if packed is None:
            raise OSError(f"Could not fetch {name}. Check your connection, or reload the page.")
        self._install(to_js(gzip.decompress(packed.to_bytes())))
        importlib.invalidate_caches()
        return PathFinder.find_spec(name, path)


def start(finder: SpareFinder, synchronise: Callable[..., Awaitable[None]]) -> Callable[[], str]:
    """`synchronise` is from folder.js. The result gives the page its news of the visit, as JSON."""
    sys.meta_path.append(finder)
    import pyodide_kernel  # type: ignore[import-not-found]

    from flightlib.classroom.students.working import working_in
    from flightlib.classroom.widgets.desk import LinkedCode
    from flightlib.ui import Chart

    shell = pyodide_kernel.ipython_shell
    kernel = pyodide_kernel.kernel_instance
    run_cell = kernel.run
    handle_message = kernel.comm_manager.comm_msg
    linked = LinkedCode(os.getenv("FLIGHTLIB_CLASS_CODE", ""))
    working = working_in(Path.cwd())
    working.session = os.getenv("FLIGHTLIB_SESSION", "")

    async def run_cell_and_save(code: str) -> Any:
        await synchronise()
        try:
            return await run_cell(code)
        finally:
            await synchronise()

    def handle_message_and_save(*message: Any) -> Awaitable[None]:
        return synchronise(create_once_callable(partial(handle_message, *message)))

    def offer_code(cell: Any) -> None:
        if "run_aside" not in cell.info.raw_cell:
            linked.offer([cell.result, *shell.user_ns.values()])

    def news() -> str:
        student = working.read()
        ids = student.ids if student.name else []
        return json.dumps({"ids": ids, "problem": linked.problem, "mistyped": linked.is_mistyped})

    def show_figure(figure: Any) -> None:
        """The site leaves out plotly's own viewer, which would be a second copy of plotly.js."""
        shell.display_pub.publish(shell.display_formatter.format(Chart(figure))[0])

    kernel.run = run_cell_and_save
    kernel.comm_manager.comm_msg = handle_message_and_save
    shell.events.register("post_run_cell", offer_code)
    shell.Completer.use_jedi = False
    displays = shell.display_formatter.ipython_display_formatter
    displays.for_type_by_name("plotly.graph_objs._figure", "Figure", show_figure)
    return news


def run_aside(shell: Any, source: str) -> None:
    """A student's version of a cell gives their other cells its new names, and changes no other name."""
    before = dict(shell.user_ns)
    with suppress(Exception):
        shell.ex(shell.transform_cell(source))
    shell.user_ns.update(before)
