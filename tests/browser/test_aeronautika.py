from playwright.sync_api import expect

from flightlib import Match
from flightlib.aeronautika import Rules

from .lab import load_game, moving, plotted, run_all, show_cell

CUT_OFF = """(buttons) => buttons
    .filter((b) => b.scrollWidth > b.clientWidth + 1 || b.scrollHeight > b.clientHeight + 1)
    .map((b) => b.textContent)"""


def test_the_lesson_runs_and_a_pilot_flies_to_london_by_clicking_cards_and_spaces(lab):
    match = Match(Rules(players=1, distance=5), seed=1)
    with lab.open("04_aeronautika.ipynb") as page:
        run_all(page)
        table = show_cell(page, "aeronautika.table()")
        assert table.bounding_box()["height"] < page.locator(".jp-Notebook").bounding_box()["height"]
        load_game(table, match)
        while not match.over:
            hand, picked = match.state.hands[0], []
            action = match.play_bot()
            mode = ["swap"] if action.kind == "swap" else []
            if mode:
                table.locator('.fl-board [data-action="pick:swap"]').click()
            for card in action.cards:
                picked.append(next(at for at, held in enumerate(hand) if held == card and at not in picked))
                pick = " ".join([*mode, *map(str, picked)])
                table.locator(f'.fl-board [data-action="pick:{pick}"]').last.click()
            assert table.locator(".fl-actions button").evaluate_all(CUT_OFF) == []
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
