"""A whole lesson in the live room: a teacher at the projector, and three students on phones."""

import csv

import psutil
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from flightlib.classroom.course import UNITS
from flightlib.cli import command

from ..classroom.room.classmates import until
from .lab import PHONE, run_code, small_controls, smallest_text

LESSON = """from flightlib import classroom, plucky_pilots
lesson = classroom.Lesson(plucky_pilots.table(plucky_pilots.Rules(gold_to_win=10)))
lesson.room()"""
MARKUP = "<img src=x> Cy"


def press(place, name):
    place.get_by_role("button", name=name).first.click()


def open_on_loopback(room):
    """Gives the address that the projector shows."""
    room.get_by_text("Live room").click()
    room.get_by_label("Who can join").select_option("127.0.0.1")
    press(room, "Open the room")
    expect(room.get_by_role("img", name="QR code")).to_be_visible()
    return "http://" + room.locator(".room-address").text_content()


def join(lab, address, name, is_namesake=False):
    phone = lab.new_page(PHONE)
    phone.goto(address)
    expect(phone.get_by_label("Your name")).to_be_focused()
    phone.keyboard.type(name + "\n")
    if is_namesake:
        press(phone, "No, I am new")
    expect(phone.locator("#name")).to_have_text(name)
    return phone


def type_into(phone, label, text):
    phone.get_by_label(label).tap()
    phone.keyboard.type(text + "\n")


def check_usable(phone):
    assert small_controls(phone.locator("main")) == []
    assert smallest_text(phone.locator("main"))[0] >= 11
    assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert [fault["id"] for fault in Axe().run(phone).response["violations"]] == []


def kill_the_kernel_of(lab, address):
    port = int(address.split(":")[2].partition("/")[0])
    [kernel] = [
        child
        for child in psutil.Process(lab.pid).children(recursive=True)
        if any(one.status == "LISTEN" and one.laddr.port == port for one in child.net_connections())
    ]
    kernel.kill()


def test_a_lesson_from_the_qr_code_to_the_gradebook_with_the_kernel_killed_halfway(lab, tmp_path):
    answers = lab.folder / "classes" / "my-class"
    with lab.notebook(lab.write("room.ipynb", "")) as page:
        room = run_code(page, LESSON).locator(".fl-room")
        address = open_on_loopback(room)
        phones = ada, twin, cy = [
            join(lab, address, name, at == 1) for at, name in enumerate(("Ada", "Ada", MARKUP))
        ]
        expect(room.locator(".room-chips li")).to_have_text(["Ada", "Ada", MARKUP])

        press(room, "Predict")
        press(room, "at least one shows yellow")
        expect(ada.get_by_label("Your guess")).to_be_visible()
        check_usable(ada)
        for phone, guess in zip(phones, ("100%", "1", "1/4"), strict=True):
            type_into(phone, "Your guess", guess)
        expect(room.locator(".room-count")).to_contain_text("3 of 3")
        room.get_by_role("button", name="Show the guesses").dblclick(delay=150)
        expect(room.get_by_role("img", name="95% to 100%: 2")).to_be_visible()
        expect(room.locator(".room-answer")).to_be_empty()
        press(room, "vote again")
        expect(ada.locator("main")).to_contain_text("Your first guess was: 100%")
        type_into(ada, "Your guess", "70%")
        expect(room.locator(".room-count")).to_contain_text("1 of 3")
        press(room, "Show the guesses")
        press(room, "Show the answer")
        expect(room.locator(".room-mark")).to_have_text("68.4%")
        expect(cy.locator("main")).to_contain_text("68.4%")

        press(room, "Real dice")
        ada.get_by_role("button", name="At least one six").dblclick()
        twin.get_by_role("button", name="Anything else").tap()
        expect(room.locator(".room-figures")).to_contain_text("2 in 3 trials")

        press(room, "Class v bot")
        for phone in phones:
            expect(phone.locator(".fl-headline")).to_have_text("Vote on our move")
            phone.locator(".fl-actions button").first.tap()
        expect(room.locator(".room-count")).to_contain_text("3 of 3")
        assert room.locator(".room-board svg").first.bounding_box()["height"] > 200
        check_usable(ada)
        press(room, "Play the class’s choice")
        expect(cy.locator("main")).not_to_contain_text("Your vote")

        press(room, "Same luck")
        for phone in (ada, twin):
            phone.locator(".fl-actions").get_by_role("button", name="Throw").tap()
            expect(phone.locator(".fl-log li").first).to_be_attached()
        assert ada.locator(".fl-log li").last.inner_text() == twin.locator(".fl-log li").last.inner_text()
        expect(ada.get_by_role("button", name="Undo")).to_be_hidden()
        expect(room.locator(".room-games li", has_text="Step 0")).to_have_count(1)

        press(room, "Exercises")
        exercise = UNITS["plucky_pilots"].exercises[0]
        type_into(ada, "Answer 1", str(exercise.problem(**exercise.numbers_for("Ada")).answer))
        type_into(cy, "Answer 1", str(1 - exercise.problem(**exercise.numbers_for(MARKUP)).answer))
        expect(ada.locator(".fl-right-answer")).to_be_visible()
        expect(room.locator(".room-slips")).to_contain_text("answering the opposite question")
        expect(room.locator(".room-slide")).not_to_contain_text("Cy")
        room.get_by_label("Names").click()
        expect(room.locator(".room-slips")).to_contain_text(MARKUP)
        check_usable(cy)

        press(room, "Explain")
        room.locator(".room-questions button").first.click()
        type_into(twin, "in your own words", "<b>All</b> must miss.")
        expect(twin.locator("main")).to_contain_text("✓ Saved")
        press(room, "Show the answers")
        expect(room.locator(".room-texts")).to_contain_text("<b>All</b> must miss.")

        assert [problem for phone in phones for problem in phone.problems] == page.problems == []

        kill_the_kernel_of(lab, address)
        expect(cy.get_by_role("status")).to_contain_text("Looking for the room")
        type_into(cy, "in your own words", "Typed offline.")
        until(lambda: "Typed offline." in cy.evaluate("JSON.stringify(localStorage)"))
        cy.goto("about:blank")
        page.get_by_role("dialog").get_by_role("button", name="Ok").click()
        room = run_code(page, LESSON + " # again").locator(".fl-room")
        expect(room.locator(".room-texts")).to_contain_text("<b>All</b> must miss.")
        expect(ada.get_by_role("status")).to_be_empty()
        press(room, "Real dice")
        twin.reload()
        expect(twin.locator("main")).to_contain_text("0 in 1 trial")
        ada.get_by_role("button", name="Anything else").tap()
        expect(room.locator(".room-figures")).to_contain_text("2 in 4 trials")
        cy.goto(address)
        expect(cy.locator("main")).to_contain_text("0 in 0 trials")
        until(lambda: any("Typed offline." in path.read_text() for path in answers.glob("*.json")))

        new = lab.new_page(PHONE)
        new.goto(address)
        type_into(new, "Your name", "ada")
        press(new, "Yes, as ada")
        check_usable(new)
        press(room, "1 waiting")
        press(room.get_by_role("dialog"), "1 exercise")
        expect(new.locator("main")).to_contain_text("2 in 3 trials")
        new.context.close()

        press(room, "Students")
        room.get_by_role("textbox", name="Name", exact=True).nth(1).click()
        page.keyboard.press("End")
        page.keyboard.type(" B\n")
        expect(twin.locator("#name")).to_have_text("Ada B")
        press(room, "Close the room")
        expect(ada.get_by_role("status")).to_contain_text("The room is closed")
        for phone in phones:
            assert [problem for problem in phone.problems if "WebSocket connection" not in problem] == []
            phone.context.close()

    gradebook = tmp_path / "grades.csv"
    assert command.main(["grade", str(answers), "-o", str(gradebook)]) == 0
    rows = list(csv.DictReader(gradebook.read_text("utf-8-sig").splitlines()))
    assert {row["name"]: row["score"] for row in rows} == {"Ada": "1", "Ada B": "0", MARKUP: "0"}
