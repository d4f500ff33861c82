"""Run in the browser. It fits JupyterLite's kernel to the site."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import pyodide_kernel  # type: ignore[import-not-found]
from pyodide.ffi import create_once_callable  # type: ignore[import-not-found]

import flightlib.ui


def start(synchronise: Callable[..., Awaitable[None]]) -> None:
    """Keep the working folder in step with the browser's storage, through `synchronise` in folder.js."""
    shell = pyodide_kernel.ipython_shell
    kernel = pyodide_kernel.kernel_instance
    run_cell = kernel.run
    handle_message = kernel.comm_manager.comm_msg

    async def run_cell_and_save(code: str) -> Any:
        await synchronise()
        try:
            return await run_cell(code)
        finally:
            await synchronise()

    def handle_message_and_save(*message: Any) -> Awaitable[None]:
        return synchronise(create_once_callable(partial(handle_message, *message)))

    kernel.run = run_cell_and_save
    kernel.comm_manager.comm_msg = handle_message_and_save
    shell.Completer.use_jedi = False
    displays = shell.display_formatter.ipython_display_formatter
    displays.for_type_by_name("plotly.graph_objs._figure", "Figure", _show_figure)


def _show_figure(figure: Any) -> None:
    """The site leaves out plotly's own viewer, which would be a second copy of plotly.js."""
    data, _ = pyodide_kernel.ipython_shell.display_formatter.format(flightlib.ui.Chart(figure))
    pyodide_kernel.ipython_shell.display_pub.publish(data)
