"""A step in building the wheel, which takes the notebooks without their stored outputs."""

import json
import shutil
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NOT_OURS = shutil.ignore_patterns(".*", "*.json", "classes")  # what editing the lessons leaves beside them


class WithoutOutputs(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        self.folder = Path(tempfile.mkdtemp())
        if version == "editable":  # which reads the notebooks where they are
            return
        shutil.copytree(Path(self.root, "notebooks"), self.folder, ignore=NOT_OURS, dirs_exist_ok=True)
        for path in self.folder.rglob("*.ipynb"):
            notebook = json.loads(path.read_bytes())
            for cell in notebook["cells"]:
                if cell["cell_type"] == "code":
                    cell.update(outputs=[], execution_count=None)
            path.write_text(json.dumps(notebook, ensure_ascii=False), "utf-8")
        build_data["force_include"][str(self.folder)] = "flightlib/notebooks"

    def finalize(self, version: str, build_data: dict, artifact_path: str) -> None:
        shutil.rmtree(self.folder)
