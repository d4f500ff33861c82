from playwright.sync_api import expect

from flightlib import Match
from flightlib.air_challenge import Rules

from .lab import load_game, moving, run_all, show_cell


def click_action(table, hand, action):
    """Pick the action's cards on the board, then click its target there."""
    picked = []
    for card in action.cards if action.kind != "emergency" else ():
        picked.append(next(place for place, held in enumerate(hand) if held == card and place not in picked))
        table.locator(f'.fl-board [data-action="pick:{" ".join(map(str, picked))}"]').last.click()
    moving(table, table.locator(f'.fl-board [data-action="play:{action}"]').first.click)


def test_the_lesson_runs_and_two_people_play_a_game_by_clicking_cards_and_targets(lab):
    match = Match(Rules(stars_to_win=3, runway_length=2), seed=2)
    with lab.open("03_air_challenge.ipynb") as page:
        run_all(page)
        table = show_cell(page, "air_challenge.table()")
        assert table.bounding_box()["height"] < page.locator(".jp-Notebook").bounding_box()["height"]
        table.get_by_label("Player in seat 2").select_option("person")
        load_game(table, match)
        expect(table.get_by_role("slider", name="Stars to win")).to_have_value("3")
        showing, kinds = None, set()
        while not match.over:
            if match.actor != showing:
                expect(table.locator(".fl-board")).to_contain_text("Every hand is covered.")
                table.locator('[data-action="uncover"]').click()
            showing, hand = match.actor, match.state.hands[match.actor]
            action = match.play_bot()
            kinds.add(action.kind)
            click_action(table, hand, action)
        assert kinds >= {"permit", "move", "divert", "end"}
        expect(table.locator(".fl-headline")).to_have_text(f"Player {match.winners[0] + 1} wins!")

        panel = show_cell(page, "panels.bayes")
        panel.get_by_role("slider", name="Answer, % a star").fill("100")
        expect(panel.locator(".fl-reading")).to_contain_text("from 36.1% to 0.0%")
        assert page.problems == []
