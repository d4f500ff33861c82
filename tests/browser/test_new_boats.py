from playwright.sync_api import expect

from flightlib import Match
from flightlib.new_boats import Rules, bots

from .lab import load_game, moving, run_all, show_cell


def test_the_lesson_runs_and_two_people_play_a_game_by_clicking_on_the_board(lab):
    match, plans = Match(Rules(rounds=3), seed=1), [bots.aims_for(3), bots.aims_for(1)]
    with lab.open("05_new_boats.ipynb") as page:
        run_all(page)
        table = show_cell(page, "new_boats.table()")
        assert table.bounding_box()["height"] < page.locator(".jp-Notebook").bounding_box()["height"]
        table.get_by_label("Player in seat 2").select_option("person")
        load_game(table, match)
        board, kinds = table.locator(".fl-board"), set()
        while not match.over:
            if match.state.card:
                expect(board).to_contain_text("seen by its owner only")
                table.get_by_role("button", name="Show my hand").click()
            kinds.add((action := match.play_bot(plans[match.actor])).kind)
            if action.where and (piece := board.locator(f'[data-action="pick:{action.what}"]')).count():
                piece.click()
            moving(table, board.locator(f'[data-action="play:{action}"]').first.click)
        assert kinds >= {"islet", "place", "build", "sail", "deliver"}
        assert [harbour.special for harbour in match.state.harbours] == ["Boat 3", "Boat 1"]
        expect(table.locator(".fl-headline")).to_have_text(f"Player {match.winners[0] + 1} wins!")

        steps = show_cell(page, "walkthrough()")
        steps.get_by_label("Example").select_option("No copy: action E")
        steps.get_by_role("slider").fill("2")
        expect(steps.locator(".fl-reading")).to_contain_text("Copying Boat 1 is refused")
        assert page.problems == []
