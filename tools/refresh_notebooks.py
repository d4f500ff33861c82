"""Run the notebooks and store their text outputs, which nbval then checks.

Widget outputs are left out, because a stored one opens as "model not found".
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

WIDGET = "application/vnd.jupyter.widget-view+json"
IGNORE = "nbval-ignore-output"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, store_widget_state=False, coalesce_streams=True).execute()
    notebook.metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"},
        "language_info": {"name": "python"},
    }
    for cell in notebook.cells:
        if cell.cell_type == "code":
            shows_widget = any(WIDGET in output.get("data", {}) for output in cell.outputs)
            tags = [tag for tag in cell.metadata.get("tags", []) if tag != IGNORE] + [IGNORE] * shows_widget
            cell.metadata = {"tags": tags} if tags else {}
            if shows_widget:
                cell.outputs, cell.execution_count = [], None
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for name in sys.argv[1:] or sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb")):
        refresh(Path(name))
