import os

import pytest

from .lab import find_browser, running_lab

# Each kernel runs this first. The pages look the same after a few rollouts as after seconds of them.
FEW_ROLLOUTS = """from unittest import mock
mock.patch("flightlib.ui.table.coach.a_seconds_games", lambda rules: 10).start()
mock.patch("flightlib.ui.table.reviewing._GAMES", (24, 24)).start()
mock.patch("flightlib.aeronautika.odds._RACES", 3).start()"""


@pytest.fixture(scope="package")
def lab(tmp_path_factory):
    if not find_browser():
        reason = "The browser tests were skipped: install Chromium, or name a browser in FLIGHTLIB_BROWSER."
        (pytest.fail if os.environ.get("FLIGHTLIB_REQUIRE_BROWSER") else pytest.skip)(reason)
    folder = tmp_path_factory.mktemp("lab")
    startup = folder / "ipython/profile_default/startup"
    startup.mkdir(parents=True)
    (startup / "few_rollouts.py").write_text(FEW_ROLLOUTS)
    with running_lab(folder, quick=True) as running:
        yield running
