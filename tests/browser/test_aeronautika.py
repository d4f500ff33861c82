from playwright.sync_api import expect

from flightlib import Match
from flightlib.aeronautika import Rules

from .lab import load_game, moving, plotted, run_all, show_cell


def test_the_lesson_runs_and_a_pilot_flies_to_london_by_clicking_cards_and_spaces(lab):
    match = Match(Rules(players=1, distance=5), seed=1)
    with lab.open("04_aeronautika.ipynb") as page:
        run_all(page)
        table = show_cell(page, "aeronautika.table()")
        assert table.bounding_box()["height"] < page.locator(".jp-Notebook").bounding_box()["height"]
        load_game(table, match)
        while not match.over:
            hand, picked = match.state.hands[0], []
            for card in (action := match.play_bot()).cards:
                picked.append(next(at for at, held in enumerate(hand) if held == card and at not in picked))
                table.locator(f'.fl-board [data-action="pick:{" ".join(map(str, picked))}"]').last.click()
            moving(table, table.locator(f'.fl-board [data-action="play:{action}"]').click)
        expect(table.locator(".fl-headline")).to_have_text("Pilot 1 wins!")
        expect(table.locator(".fl-board")).to_contain_text(
            f"London, {10 * match.state.sky.pilots[0].turns} min"
        )

        panel = show_cell(page, "panels.fuel_used")
        assert abs(sum(plotted(panel)) - 1) < 1e-6
        panel.get_by_role("slider", name="Tank").fill("36")
        expect(panel.locator(".fl-reading")).to_contain_text("3.7% of deals need more than 36")
        assert page.problems == []
