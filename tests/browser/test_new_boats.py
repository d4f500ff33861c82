from playwright.sync_api import expect

from flightlib import Match
from flightlib.new_boats import Rules, bots

from .lab import PHONE, load_game, moving, run_all, show_cell, smallest_text
from .test_touch import bare_table, tap

PLANS = [bots.aims_for(3), bots.aims_for(1)]


def play_on_the_board(table, match, press, move):
    """Two people play a whole game, each pressing what a bot would choose."""
    board, kinds = table.locator(".fl-board"), set()
    while not match.over:
        if match.state.card:
            expect(board).to_contain_text("seen by its owner only")
            press(table.locator('[data-action="uncover"]'))
        kinds.add((action := match.play_bot(PLANS[match.actor])).kind)
        if action.where and (piece := board.locator(f'[data-action="pick:{action.what}"]')).count():
            press(piece)
        move(board.locator(f'[data-action="play:{action}"]').first)
    assert kinds >= {"islet", "place", "build", "sail", "deliver"}
    assert [harbour.special for harbour in match.state.harbours] == ["Boat 3", "Boat 1"]
    expect(table.locator(".fl-headline")).to_have_text(f"Player {match.winners[0] + 1} wins!")
    totals = table.locator(".fl-breakdown tr").last.locator("td")
    expect(totals).to_have_text([str(harbour.helm) for harbour in match.state.harbours])


def test_the_lesson_runs_and_two_people_play_a_game_by_clicking_on_the_board(lab):
    match = Match(Rules(rounds=3), seed=1)
    with lab.open("05_new_boats.ipynb") as page:
        run_all(page)
        table = show_cell(page, "new_boats.table()")
        assert table.bounding_box()["height"] < page.locator(".jp-Notebook").bounding_box()["height"]
        table.get_by_label("Player in seat 2").select_option("person")
        load_game(table, match)
        play_on_the_board(
            table, match, lambda target: target.click(), lambda target: moving(table, target.click)
        )

        steps = show_cell(page, "walkthrough()")
        steps.get_by_role("slider").press("End")
        expect(steps.locator(".fl-reading")).to_contain_text("The mountain rises")
        steps.get_by_label("Example").select_option("No copy: action E")
        expect(steps.get_by_role("slider")).to_have_value("1")
        steps.get_by_role("slider").press("ArrowRight")
        expect(steps.locator(".fl-reading")).to_contain_text("Copying Boat 1 is refused")
        assert page.problems == []


def test_a_game_is_played_to_its_end_by_touching_the_upright_board(lab):
    with bare_table(lab, "new_boats", PHONE) as (page, controller):
        table = page.locator(".fl-table")
        expect(page.locator(".fl-narrow")).to_be_visible()

        def touch(target):
            tap(page, controller, target)

        play_on_the_board(table, Match(Rules(), seed=3), touch, touch)
        size, words = smallest_text(table)
        assert size >= 11, words
