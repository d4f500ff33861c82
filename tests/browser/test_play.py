"""`flightlib play`. The tests share one server."""

import json
import shutil
import time
import urllib.request
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from ..classroom.course.test_own_questions import MARKDOWN
from .lab import PATIENCE, PHONE, forget_answers, moving, serving, small_controls, smallest_text, type_into
from .test_room import join, open_on_loopback, press

# ipywidgets looks for each widget every 100 ms, and a busy device can stall through all of its patience.
STALLING = """const later = window.setTimeout;
window.setTimeout = (job, delay, ...rest) => later(job, delay === 100 ? 3000 : delay, ...rest);"""


@pytest.fixture(scope="module")
def play(lab, tmp_path_factory):
    folder = tmp_path_factory.mktemp("play")
    questions = shutil.copy(MARKDOWN, folder / "questions-air_challenge.toml")
    options = [f"--folder={folder}", f"--questions={questions}", "--Voila.ip=127.0.0.1"]
    culling = ["--MappingKernelManager.cull_idle_timeout=15", "--MappingKernelManager.cull_interval=1"]
    with serving(folder, "play", "air-challenge", *options, *culling) as (_, address):
        yield SimpleNamespace(
            folder=folder,
            address=address,
            page_of=lambda notebook: address.replace("04_air_challenge", notebook),
            kernels=lambda: {path.name for path in (folder / "runtime").glob("voila_*/kernel-*.json")},
        )


@pytest.fixture(scope="module", autouse=True)
def left_idle(lab, play):
    """An open page with its kernel, and the kernel of a page that never connected.

    They come first, so that they grow idle while the other tests run."""
    page = lab.new_page()
    page.goto(play.page_of("00_start"))
    page.locator(".fl-board svg").wait_for()
    [in_use] = play.kernels()
    page.request.get(play.page_of("00_start"))
    [abandoned] = play.kernels() - {in_use}
    yield page, in_use, abandoned
    page.context.close()


def wait_until(page, condition):
    deadline = time.monotonic() + PATIENCE / 1000
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(100)


def test_a_lesson_opens_whole_on_a_busy_device_behind_a_token_with_a_teachers_questions(lab, play):
    forget_answers(play)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    assert "/login" in direct.open(play.address.partition("?")[0]).url
    page = lab.new_page()
    page.add_init_script(STALLING)
    page.goto(play.address)
    page.get_by_role("button", name="Less", exact=True).click()
    page.get_by_text("You guessed: Less").wait_for()
    page.locator(".fl-board svg").wait_for()
    page.locator(".fl-question", has_text="Two dice are thrown").locator("math").wait_for()
    assert "import" not in page.inner_text("body") and "Shift + Enter" not in page.inner_text("body")
    assert page.problems == []
    page.context.close()
    assert json.loads((play.folder / "answers.json").read_bytes())["lessons"]["air_challenge"]["predictions"]


def test_a_lesson_is_veiled_and_shows_the_code_that_it_is_about(lab, play):
    forget_answers(play)
    page = lab.new_page()
    page.goto(play.page_of("09_invent_a_game"))
    page.locator("pre", has_text="class Balloon").first.wait_for()
    veiled = page.locator("[class*='celltag_after:'].jp-MarkdownOutput").first
    expect(page.locator("body[data-fl-veil]")).to_be_attached()
    expect(veiled).to_be_hidden()
    form = page.locator(".fl-form", has_text="A wrong guess costs nothing").first
    if form.get_by_label("Your guess").count():
        type_into(form, "Your guess", "60%")
    else:
        form.get_by_role("button").first.click()
    veiled.wait_for()
    assert page.problems == []
    page.context.close()


def test_a_phone_gets_its_game_back_after_a_reload_and_its_first_kernel_is_stopped(lab, play):
    earlier = play.kernels()
    page = lab.new_page(PHONE)
    page.goto(play.page_of("00_start"))
    table = page.locator(".fl-stage").first
    table.locator(".fl-narrow").wait_for()
    [first] = play.kernels() - earlier
    moving(table, table.get_by_role("button", name="Throw the rods").tap)
    first_throw = table.locator(".fl-log li").last.inner_text()
    page.reload()
    moving(table, table.get_by_role("button", name="Go back to it").tap)
    expect(table.locator(".fl-log li").last).to_have_text(first_throw, use_inner_text=True)
    assert small_controls(table) == [] and page.problems == []
    assert table.locator(".fl-board svg").bounding_box()["width"] >= 345
    assert smallest_text(table)[0] >= 11

    [ours] = play.kernels() - earlier
    assert ours != first
    page.context.close()


def test_the_room_comes_back_by_itself_after_a_reload(lab, play):
    forget_answers(play)
    page = lab.new_page()
    page.goto(play.page_of("01_plucky_pilots"))
    room = page.locator(".fl-room")
    address = open_on_loopback(room)
    phone = join(lab, address, "Ada")
    page.reload()
    expect(room.locator(".room-head-count")).to_have_text("1 is here")
    assert address.endswith(room.locator(".room-address").text_content())
    press(room, "Real dice")
    phone.get_by_role("button", name="Anything else").tap()
    expect(room.locator(".room-figures")).to_contain_text("0 in 1 trial")
    phone.context.close()
    page.context.close()


def test_an_idle_kernel_lasts_as_long_as_its_page_is_open(play, left_idle):
    page, in_use, abandoned = left_idle
    wait_until(page, lambda: abandoned not in play.kernels())
    assert in_use in play.kernels()
    page.goto("about:blank")
    wait_until(page, lambda: in_use not in play.kernels())
