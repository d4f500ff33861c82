import asyncio
import sys
import threading
import time
from functools import partial

import pytest

from flightlib.ui import background


@pytest.fixture(params=["threads", "slices"])
def runner(request, monkeypatch):
    monkeypatch.setattr("flightlib.core.IN_BROWSER", request.param == "slices")


@pytest.fixture
def slices(monkeypatch):
    monkeypatch.setattr("flightlib.core.IN_BROWSER", True)
    monkeypatch.setattr(threading, "Thread", None)


def showing(shown, *values):
    for value in values:
        yield partial(shown.append, value)


def failing(action):
    yield None
    action()


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.001)


def run(scenario):
    """On a loop of its own, as Playwright may be using this thread's."""
    loop = asyncio.new_event_loop()
    running = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    try:
        loop.run_until_complete(scenario())
    finally:
        loop.close()
        asyncio._set_running_loop(running)


def test_the_next_job_runs_after_an_error_handler_has_failed(runner, caplog):
    async def scenario():
        shown = []
        latest = background.Latest(lambda error: [][0])
        latest.start(failing(lambda: 1 / 0))
        await until(lambda: "could not be shown" in caplog.text)
        latest.start(showing(shown, 1, 2))
        await until(lambda: shown == [1, 2])

    run(scenario)
    assert "ZeroDivisionError" in caplog.text


def test_a_job_that_exits_is_reported_and_the_next_one_runs(runner):
    shown = []

    async def scenario():
        latest = background.Latest(lambda error: shown.append(str(error)))
        latest.start(failing(sys.exit))
        await until(lambda: shown)
        latest.start(showing(shown, 1))
        latest.wait()

    run(scenario)
    assert shown == ["The work was stopped by a call to exit().", 1]


def test_without_threads_an_endless_job_lets_the_loop_run_and_can_be_replaced(slices):
    shown = []

    def endless():
        while True:
            time.sleep(0.001)
            yield partial(shown.append, "old")

    async def scenario():
        latest = background.Latest(shown.append)
        latest.start(endless())
        assert shown == []
        await until(lambda: len(shown) > 50)
        latest.start(showing(shown, "new", "newer"))
        shown.clear()
        await until(lambda: "newer" in shown)

    run(scenario)
    assert shown == ["new", "newer"]


def test_without_threads_a_message_of_many_turns_passes_between_two_slices(slices, monkeypatch):
    monkeypatch.setattr(background, "_GAP_SECONDS", 0.3)
    monkeypatch.setattr(background, "_SLICE_SECONDS", 0.005)
    steps = []

    def endless():
        while True:
            yield steps.append(time.sleep(0.006))

    async def scenario():
        background.Latest(steps.append).start(endless())
        await until(lambda: steps)
        before = len(steps)
        for _ in range(20):
            await asyncio.sleep(0)
        assert len(steps) - before <= 1

    run(scenario)


def test_without_threads_waiting_does_the_work_and_a_stopped_job_shows_nothing(slices):
    shown = []

    async def scenario():
        latest = background.Latest(shown.append)
        latest.start(showing(shown, 1, 2))
        latest.wait()
        assert shown == [1, 2]
        latest.start(showing(shown, 3))
        latest.stop()
        await asyncio.sleep(0.1)

    run(scenario)
    assert shown == [1, 2]
