import gc
from collections import Counter

import pytest
from hypothesis import settings
from xdist.scheduler import LoadScopeScheduling

from flightlib.classroom.students.answers import FOLDER_VARIABLE
from flightlib.ui import owner
from flightlib.ui.background import Latest

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")
IN_A_BROWSER = ("tests/browser/", "tests/site/test_in_chromium")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="add the slow tests, and all that need a browser")


def is_slow(item):
    in_a_browser = item.nodeid.startswith(IN_A_BROWSER)
    return bool(item.get_closest_marker("slow")) or (in_a_browser and not item.get_closest_marker("everyday"))


def pytest_collection_modifyitems(config, items):
    """The longest jobs start first, so that the workers finish together.

    Tests that are asked for by name are always run."""
    sizes = Counter(item.path for item in items)
    items.sort(key=lambda item: 0 if item.nodeid.startswith(IN_A_BROWSER) else 1 / sizes[item.path])
    if config.getoption("all") or config.getoption("file_or_dir") or config.getoption("keyword"):
        return
    config.hook.pytest_deselected(items=[item for item in items if is_slow(item)])
    items[:] = [item for item in items if not is_slow(item)]


def pytest_collection_finish():
    """The garbage collector would look through every test, library and cache again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


class SharingOneBrowser(LoadScopeScheduling):
    """Each file goes to one worker, and so does all of tests/browser, which shares a server and its pages."""

    def _split_scope(self, nodeid):
        return "browser" if nodeid.startswith("tests/browser/") else nodeid.partition("::")[0]


def pytest_xdist_make_scheduler(config, log):
    return SharingOneBrowser(config, log)


@pytest.fixture(autouse=True)
def no_work_is_left_running(monkeypatch):
    """A table with the odds on would go on playing rollouts, and slow every later test."""
    started = set()
    start = Latest.start

    def noted(worker, job):
        started.add(worker)
        start(worker, job)

    monkeypatch.setattr(Latest, "start", noted)
    yield
    for worker in list(started):
        worker.stop()


@pytest.fixture(autouse=True)
def nobody_is_working(monkeypatch):
    """Each test is a kernel of its own, whose widgets follow no earlier test's student."""
    monkeypatch.setattr(owner, "_current", owner.Owner())
    monkeypatch.setattr(owner, "_followers", [])


@pytest.fixture
def drawer(tmp_path, monkeypatch):
    """An empty folder for answer files."""
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "answers"))
    return tmp_path / "answers"
