"""The start notebook's prose after its list of lessons, for a page that needs no Python."""

import json
import re
from dataclasses import dataclass

import mistune
from markupsafe import Markup

from ...classroom import notebooks, syllabus

PAGE = "guide.html"


@dataclass(frozen=True)
class Section:
    heading: str
    html: Markup

    @property
    def anchor(self) -> str:
        return "-".join(re.findall(r"\w+", self.heading.lower()))


def sections() -> list[Section]:
    found = []
    for cell in json.loads(notebooks.without_code(syllabus.START_PAGE))["cells"][1:]:
        if cell["cell_type"] == "markdown":
            source = re.sub(r"(\]\(\w+)\.ipynb", r"\1.html", "".join(cell["source"]))
            heading = source.partition("\n")[0].lstrip("# ")
            found.append(Section(heading, Markup(mistune.html(source))))
    return found
