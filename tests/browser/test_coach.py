"""The coach in a real browser: advice on the way, and a review at the end, in each of the five games."""

from playwright.sync_api import expect

from flightlib.core import catalogue

from ..test_coach_in_every_game import SHORT
from .coached import advise_and_review
from .lab import PHONE, moving, run_code, small_controls, smallest_text


def finish_and_review(page, rules):
    table = run_code(page, f"import flightlib\nflightlib.{catalogue.game_name(rules)}.table()")
    advise_and_review(table, rules)
    return table


def test_a_game_of_each_of_four_is_finished_and_reviewed(lab):
    """The next test does the same for Plucky Pilots."""
    with lab.scratch() as page:
        for rules in SHORT[1:]:
            table = finish_and_review(page, rules)
            table.get_by_role("button", name="Play again").click()
            expect(table.locator(".fl-plot")).to_be_hidden()


def test_on_a_phone_a_mistake_is_found_and_tried_again(lab):
    with lab.scratch(PHONE) as page:
        table = finish_and_review(page, SHORT[0])
        mistake = table.get_by_role("group", name="a clear mistake").get_by_role("button").first
        mistake.wait_for()
        assert small_controls(table) == [] and smallest_text(table)[0] >= 11
        mistake.tap()
        moving(table, table.get_by_role("button", name="Try instead").tap)
        expect(table.locator(".fl-notice")).to_contain_text("a new line of play")
        expect(table.locator(".fl-chart-title")).to_contain_text("clear mistake")
