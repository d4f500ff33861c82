"""Run the notebooks and store their text outputs, which nbval then checks.

Widget outputs are left out, because a stored one opens as "model not found". So is HTML, which a
notebook shows without its styles until it is trusted.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from flightlib.classroom import notebooks

LEFT_OUT = {"application/vnd.jupyter.widget-view+json", "text/html"}
IGNORE = "nbval-ignore-output"


def refresh(path: Path) -> None:
    notebook = nbformat.reads(notebooks.contents(path).decode(), as_version=4)
    about = {key: value for key, value in notebook.metadata.items() if key == "flightlib"}
    NotebookClient(notebook, record_timing=False, store_widget_state=False, coalesce_streams=True).execute()
    notebook.metadata = about | {
        "kernelspec": {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"},
        "language_info": {"name": "python"},
    }
    for cell in notebook.cells:
        if cell.cell_type == "code":
            is_drawn = any(LEFT_OUT & output.get("data", {}).keys() for output in cell.outputs)
            tags = [tag for tag in cell.metadata.get("tags", []) if tag != IGNORE]
            if is_drawn:
                tags.append(IGNORE)
                cell.outputs = []
                cell.execution_count = None
            cell.metadata = {"tags": tags} if tags else {}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for name in sys.argv[1:] or notebooks.originals():
        refresh(Path(name).resolve())
