"""What `lab` does for itself, apart from any lesson."""

import json
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from ..classroom.room.classmates import until
from .lab import CLOSE_NOTEBOOK, serving, show_cell, wait_for_kernel

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def test_lab_keeps_an_administrators_settings_and_turns_the_news_off(tmp_path):
    theme = "@jupyterlab/apputils-extension:themes"
    (tmp_path / "admin").mkdir()
    (tmp_path / "admin/overrides.json").write_text(json.dumps({theme: {"theme": "JupyterLab Dark"}}))
    (tmp_path / "config").mkdir()
    configuration = {"LabApp": {"app_settings_dir": str(tmp_path / "admin")}}
    (tmp_path / "config/jupyter_lab_config.json").write_text(json.dumps(configuration))
    with serving(tmp_path, "lab", str(tmp_path / "lessons"), "--allow-root", "--ip=127.0.0.1"):
        server = json.loads(next((tmp_path / "runtime").glob("jpserver-*.json")).read_text())

        def default(plugin, setting):
            with DIRECT.open(f"{server['url']}lab/api/settings/{plugin}?token={server['token']}") as answer:
                return json.load(answer)["schema"]["properties"][setting]["default"]

        assert default(theme, "theme") == "JupyterLab Dark"
        assert default("@jupyterlab/apputils-extension:notification", "fetchNews") == "false"


def test_the_server_wants_its_token(lab):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        DIRECT.open(f"{lab.url}api/contents")


def test_a_newcomer_lands_on_the_start_notebook_and_plays_and_on_a_phone_it_has_the_screen(lab):
    with lab.open() as page:
        expect(page.get_by_role("heading", name="Welcome to flightlib")).to_be_visible()
        page.get_by_text("import plucky_pilots").click()
        page.keyboard.press("Shift+Enter")
        table = show_cell(page, "plucky_pilots.table()")
        box = table.locator(".fl-stage").bounding_box()
        assert box["height"] < page.locator(".jp-Notebook:visible").bounding_box()["height"]
        table.get_by_label("Show the odds").check()
        expect(table.locator(".fl-facts")).to_contain_text("4.00 gold")
        table.get_by_role("slider", name="Rods").press("ArrowLeft")
        expect(table.locator(".fl-facts")).to_contain_text("2.12 gold")
        assert page.problems == []
        # The phone comes once JupyterLab has saved this layout, with the file browser open.
        layout = f"{lab.url}lab/api/workspaces/default"
        until(lambda: '"current": "filebrowser"' in page.request.get(layout).text())

    phone = lab.new_page()
    phone.set_viewport_size({"width": 390, "height": 800})
    phone.goto(f"{lab.url}?token={lab.token}")
    expect(phone.get_by_role("link", name="Plucky Pilots").first).to_be_visible()
    wait_for_kernel(phone)
    assert phone.locator(".jp-NotebookPanel:visible").bounding_box()["width"] > 300
    phone.evaluate(CLOSE_NOTEBOOK)
    phone.context.close()
