"""What `lab` and `play` do for themselves, apart from any lesson."""

import json
import time

from playwright.sync_api import expect

from .lab import PATIENCE, serving


def kernels(scratch):
    return {path.name for path in (scratch / "runtime").glob("voila_*/kernel-*.json")}


def wait_until(page, condition):
    deadline = time.monotonic() + PATIENCE / 1000
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(100)


def opened(page):
    """The start page has no widget, so its kernel is the sign that Voila's script has run."""
    expect(page.get_by_role("link", name="Plucky Pilots").first).to_be_visible()
    page.wait_for_load_state("networkidle")


def test_play_leaves_no_kernel_behind(lab, tmp_path):
    with serving(tmp_path, "play", f"--folder={tmp_path}", "--Voila.ip=127.0.0.1") as (_, address):
        page = lab.new_page()
        with page.expect_websocket():
            page.goto(address)
        opened(page)
        [first] = kernels(tmp_path)
        with page.expect_websocket():
            page.reload()
        opened(page)
        wait_until(page, lambda: first not in kernels(tmp_path))
        assert len(kernels(tmp_path)) == 1
        page.goto("about:blank")
        wait_until(page, lambda: not kernels(tmp_path))
        page.context.close()


def test_play_stops_an_idle_kernel_only_once_its_page_has_gone(lab, tmp_path):
    culling = ["--MappingKernelManager.cull_idle_timeout=10", "--MappingKernelManager.cull_interval=1"]
    with serving(tmp_path, "play", f"--folder={tmp_path}", "--Voila.ip=127.0.0.1", *culling) as (_, address):
        page = lab.new_page()
        with page.expect_websocket():
            page.goto(address)
        opened(page)
        [ours] = kernels(tmp_path)
        page.request.get(address)  # a page that never connects
        assert len(kernels(tmp_path)) == 2
        wait_until(page, lambda: len(kernels(tmp_path)) < 2)
        assert kernels(tmp_path) == {ours}
        page.context.close()


def test_lab_keeps_an_administrators_settings_and_turns_the_news_off(lab, tmp_path):
    theme = "@jupyterlab/apputils-extension:themes"
    (tmp_path / "admin").mkdir()
    (tmp_path / "admin/overrides.json").write_text(json.dumps({theme: {"theme": "JupyterLab Dark"}}))
    (tmp_path / "config").mkdir()
    configuration = {"LabApp": {"app_settings_dir": str(tmp_path / "admin")}}
    (tmp_path / "config/jupyter_lab_config.json").write_text(json.dumps(configuration))
    with serving(tmp_path, "lab", str(tmp_path / "lessons"), "--allow-root", "--ip=127.0.0.1"):
        server = json.loads(next((tmp_path / "runtime").glob("jpserver-*.json")).read_text())
        page = lab.new_page()

        def default(plugin, setting):
            answer = page.request.get(f"{server['url']}lab/api/settings/{plugin}?token={server['token']}")
            return answer.json()["schema"]["properties"][setting]["default"]

        assert default(theme, "theme") == "JupyterLab Dark"
        assert default("@jupyterlab/apputils-extension:notification", "fetchNews") == "false"
        page.context.close()


def test_on_a_phone_the_notebook_has_the_screen(lab):
    with lab.open("00_start.ipynb") as desktop:
        desktop.wait_for_timeout(1500)  # JupyterLab saves its layout, with the file browser open
    page = lab.new_page()
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{lab.url}?token={lab.token}")
    expect(page.get_by_role("link", name="Plucky Pilots").first).to_be_visible()
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    assert page.locator(".jp-NotebookPanel:visible").bounding_box()["width"] > 300
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll?.() ?? null")
    page.context.close()
