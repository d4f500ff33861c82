"""Two students do a lesson at once on a real JupyterHub, one in JupyterLab and one in Notebook 7.

Run: python -m tools.try_hub ENVIRONMENT [SCREENSHOTS]

ENVIRONMENT is a virtual environment with flightlib, jupyterhub and notebook installed. npm's
configurable-http-proxy must be on the PATH. The hub listens on 127.0.0.1 only.
"""

import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from flightlib.classroom import notebooks
from tests.browser.lab import QUIET, Lab, find_browser, moving, plotted, run_all, show_cell, wait_for_kernel

APPS = {"ann": "lab/tree", "ben": "notebooks"}
PATIENCE = 180


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"http://127.0.0.1:{listener.getsockname()[1]}"


@contextmanager
def running_hub(environment, scratch, password):
    address = free_address()
    exposed = [f"--{app}.expose_app_in_browser=True" for app in ("LabApp", "JupyterNotebookApp")]
    settings = {
        "JupyterHub": {
            "bind_url": address,
            "hub_bind_url": free_address(),
            "authenticator_class": "dummy",
            "spawner_class": "simple",
        },
        "ConfigurableHTTPProxy": {"api_url": free_address()},
        "Authenticator": {"allowed_users": list(APPS), "allow_all": False},
        "DummyAuthenticator": {"password": password},
        "SimpleLocalProcessSpawner": {"home_dir_template": f"{scratch}/{{username}}"},
        "Spawner": {"args": ["--allow-root", *exposed], "http_timeout": PATIENCE},
    }
    (scratch / "hub.json").write_text(json.dumps(settings))
    variables = os.environ | {"PATH": f"{environment / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    log = scratch / "hub.log"
    with log.open("w") as output:
        command = [environment / "bin/jupyterhub", "-f", "hub.json"]
        hub = subprocess.Popen(command, cwd=scratch, env=variables, stdout=output, stderr=output)
    try:
        while "JupyterHub is now running" not in log.read_text():
            assert hub.poll() is None, log.read_text()
            time.sleep(0.5)
        yield address
    finally:
        hub.terminate()
        hub.wait()


def log_in(page, address, user, password):
    page.set_default_timeout(1000 * PATIENCE)
    page.goto(f"{address}/hub/user-redirect/{APPS[user]}/01_plucky_pilots.ipynb")
    page.get_by_label("Username").fill(user)
    page.get_by_label("Password").fill(password)
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/user/{user}/**")
    wait_for_kernel(page)


def do_lesson(page, name):
    run_all(page)
    table = show_cell(page, "plucky_pilots.table")
    moving(table, table.get_by_role("button", name="Throw the rods").click)
    desk = show_cell(page, "lesson.desk()")
    desk.get_by_label("Your name").click()
    page.keyboard.type(f"{name}\n")
    expect(desk).to_contain_text(f"Working as {name}")
    panel = show_cell(page, "panels.throws(")
    before = plotted(panel)
    panel.get_by_role("slider", name="Rods").press("ArrowRight")
    while plotted(panel) == before:
        page.wait_for_timeout(100)
    with page.expect_download() as download:
        show_cell(page, "lesson.exercises()").get_by_role("button", name="Download to hand in").first.click()
    assert json.loads(download.value.path().read_bytes())["name"] == name
    assert page.locator("[data-mime-type*=stderr], .fl-error:not([hidden])").all_text_contents() == []


def main(environment, screenshots=None):
    password = secrets.token_urlsafe()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        scratch = Path(folder)
        for user in APPS:
            notebooks.copy_into(scratch / user)
        with running_hub(Path(environment).absolute(), scratch, password) as address:
            browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
            lab = Lab(scratch, {"url": address, "token": ""}, browser)
            pages = {user: lab.new_page() for user in APPS}
            for user, page in pages.items():
                try:
                    log_in(page, address, user, password)
                    do_lesson(page, user.title())
                finally:
                    if screenshots:
                        page.screenshot(path=Path(screenshots, f"hub-{user}.png"))
                    print(f"{user} in /{APPS[user]}. Problems in the page: {page.problems}")
            browser.close()
        for user in APPS:
            assert [path.name for path in (scratch / user).glob("answers*.json")] == [f"answers-{user}.json"]
        print("Each student played, moved a slider and handed in, and has only their own answer file.")


if __name__ == "__main__":
    main(*sys.argv[1:])
