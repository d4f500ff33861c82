"""The promises that the project as a whole makes."""

import importlib
import inspect
import itertools
import json
import re
import subprocess
import sys
import tomllib

import pytest

from flightlib.classroom import notebooks
from flightlib.core import catalogue
from flightlib.core.settings import settings, shown
from flightlib.ui import Chart, Table
from flightlib.ui.charts.explorer import Explorer
from flightlib.ui.widget import Widget

from .helpers import ROOT, prose, value_of

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def parameters(thing):
    """Names in order, with * before the keyword-only ones and = after the optional ones."""
    listed = inspect.signature(thing).parameters.values()
    return [f"{'*' * (p.kind is p.KEYWORD_ONLY)}{p.name}{'=' * (p.default is not p.empty)}" for p in listed]


def public_api(name="flightlib"):
    module = importlib.import_module(name)
    for key in module.__all__:
        thing, path = getattr(module, key), f"{name}.{key}"
        if inspect.ismodule(thing):
            yield from public_api(thing.__name__)
        else:
            yield path, thing


def test_the_released_api_still_works_the_same_way():
    """A released name stays. Its parameters may become optional, and new ones are optional and last."""
    samples = sorted((ROOT / "tests/samples").glob("api*.json"))
    released = [promise for sample in samples for promise in json.loads(sample.read_bytes()).items()]
    api = dict([*public_api(), *public_api("flightlib.ui")])
    assert set(api) == set(dict(released)), "An export is a promise: list it in tests/samples/api*.json."
    for path, promised in released:
        if "parameters" in promised:
            for by_keyword in (False, True):
                now = [name for name in parameters(api[path]) if name.startswith("*") == by_keyword]
                then = [name for name in promised["parameters"] if name.startswith("*") == by_keyword]
                if path == "flightlib.air_challenge.Rules":  # the changelog gives this upgrade step
                    then = [name.replace("actions=", "actions_per_turn=") for name in then]
                assert len(now) >= len(then), path
                assert all(new in (old, f"{old}=") for old, new in zip(then, now, strict=False)), path
                assert all(name.endswith("=") for name in now[len(then) :]), path
        assert [name for name in promised.get("members", []) if not hasattr(api[path], name)] == [], path


def test_every_public_name_is_in_the_manual():
    manual = " ".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    names = [path.rpartition(".")[2] for path, _ in [*public_api(), *public_api("flightlib.ui")]]
    assert [name for name in names if not re.search(rf"[`.]{name}\b", manual)] == []


def test_rules_and_odds_load_no_drawing_library():
    code = (
        "import sys, flightlib; game = flightlib.plucky_pilots; game.odds.best_turn_gold(game.Rules());"
        "game = flightlib.chinese_flight; game.odds.duel(game.Rules());"
        "game = flightlib.air_challenge; game.odds.permit_wait(game.Rules());"
        "game = flightlib.aeronautika; game.odds.fuel_used(game.Rules(), 5);"
        "flightlib.simulate(flightlib.new_boats.Rules(), 2); flightlib.classroom.parse_answer('1/2');"
        "flightlib.sweep(flightlib.plucky_pilots.Rules(), {'rods': [3]}, 2);"
        "print({'plotly', 'ipywidgets', 'anywidget', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_conda_environment_has_the_same_requirements():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    listed = re.findall(r"^  - (\S+[<>=]\S+)$", (ROOT / "environment.yml").read_text(), re.MULTILINE)
    # conda needs no markers: it picks the build that suits the machine.
    wanted = [line.partition(";")[0] for line in project["dependencies"] if "== 'darwin'" not in line]
    assert listed == [f"python{project['requires-python']}", *wanted]


@pytest.mark.parametrize("game", catalogue.games())
def test_the_manual_has_the_table_that_the_rules_generate(game):
    rows = []
    for name, about in settings(catalogue.named(game).rules).items():
        default = "built in" if about.file else shown(about.default)
        rows.append(f"| `{name}` | {default} | {about.accepts} | {about.source} | {about.note} |")
    table = "\n".join(rows)
    assert table in (ROOT / "docs" / f"{game.replace('_', '-')}.md").read_text("utf-8"), f"Use this:\n{table}"


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))], ids=lambda p: p.name
)
def test_the_manuals_links_lead_somewhere_and_its_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text("utf-8"), {"__name__": "__main__"}
    assert [
        link for link in re.findall(r"\]\(([^)#:]+)[)#]", text) if not (page.parent / link).exists()
    ] == []
    for example in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(example, names)


@pytest.mark.parametrize("path", [*NOTEBOOKS, notebooks.TEMPLATE[0]], ids=lambda path: path.name)
def test_a_notebook_is_small_and_stores_no_widget_and_a_readers_copy_has_no_output(path):
    assert path.stat().st_size <= 500_000 and "vnd.jupyter.widget" not in path.read_text("utf-8")
    assert not any(cell.get("outputs") for cell in json.loads(notebooks.contents(path))["cells"])


def test_the_start_page_lists_every_lesson_and_each_links_to_the_next():
    assert prose(NOTEBOOKS[0].name).count(".ipynb)") == len(NOTEBOOKS) - 1
    stored, given = (
        json.loads(text) for text in (NOTEBOOKS[0].read_bytes(), notebooks.contents(NOTEBOOKS[0]))
    )
    assert stored["cells"][0] == given["cells"][0]
    for path, following in itertools.pairwise(NOTEBOOKS[1:]):
        assert f"]({following.name})" in "".join(json.loads(path.read_bytes())["cells"][-1]["source"])
        assert all(
            (path.parent / link).exists() for link in re.findall(r"\]\((\w+\.ipynb)", prose(path.name))
        )


def pictures_in(shown):
    """How many boards and charts a cell's last value has."""
    if isinstance(shown, Table | Explorer | Chart) or hasattr(shown, "_repr_html_"):
        return 1
    return sum(map(pictures_in, getattr(shown, "children", ())))


@pytest.mark.parametrize("path", [*NOTEBOOKS, notebooks.TEMPLATE[0]], ids=lambda path: path.name)
def test_each_cell_needs_only_the_first_and_has_its_text_and_stills_stored(path, capsys, drawer, monkeypatch):
    shown_in_widgets = []
    monkeypatch.setattr(Widget, "show_error", lambda widget, error: shown_in_widgets.append(error))
    monkeypatch.chdir(path.parent)
    first, *rest = (cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code")
    names = {"__name__": "__main__"}
    for cell in first, *reversed(rest):
        shown = value_of("".join(cell["source"]), names if cell is first else dict(names))
        outputs = cell["outputs"]
        assert capsys.readouterr().out == "".join(line for out in outputs for line in out.get("text", ""))
        assert sum("image/png" in out.get("data", {}) for out in outputs) == pictures_in(shown), cell[
            "source"
        ]
    assert shown_in_widgets == []


def test_the_glossary_points_to_the_right_lessons():
    text = "".join("".join(cell["source"]) for cell in json.loads(NOTEBOOKS[0].read_bytes())["cells"])
    lessons = {int(path.name[:2]): prose(path.name).lower() for path in NOTEBOOKS[1:]}
    entries = re.findall(r"^\| \*\*(.+)\*\* \| .+ \| ([\d, ]+) \|$", text, re.MULTILINE)
    assert len(entries) > 40
    for word, numbers in entries:
        name = re.split(r",| and ", word.lower().replace("’", "'"))[0]
        assert any(name in lessons[int(number)].replace("’", "'") for number in numbers.split(",")), word
