from playwright.sync_api import expect

from .lab import moving, plotted, run_all, show_cell


def test_an_invented_game_is_played_with_its_odds_and_repaired_with_a_slider(lab):
    with lab.notebook("09_invent_a_game.ipynb") as page:
        run_all(page)
        table = show_cell(page, "ui.Table(Balloon")
        table.get_by_label("Show the odds").check()
        moving(table, table.get_by_role("button", name="pump").click)
        expect(table.locator(".fl-tiles")).to_contain_text("pumpingTrue")
        expect(table.locator(".fl-coach")).to_contain_text("Exact, with best play")
        panel = show_cell(page, "ui.fairness(")
        chances = plotted(panel)
        assert chances[0] > 0.55 and chances == sorted(chances, reverse=True)
        panel.get_by_role("slider", name="Head start").fill("1")
        expect(panel.locator(".fl-reading")).to_contain_text(
            f"head start 1, the first seat wins {chances[1]:.1%}"
        )
        table = show_cell(page, "ui.Table(Balloon")
        table.get_by_role("button", name="Compare").click()
        expect(table).to_contain_text("Head start: 0 → 1")
        expect(table.get_by_role("cell", name="Length in steps")).to_be_visible()
        table.get_by_role("button", name="Compare").click()
        expect(table).not_to_contain_text("Length in steps")
        snakes = show_cell(page, "ui.Table(Snakes")
        moving(snakes, snakes.locator(".fl-board [data-action=throw]").click)
        moving(snakes, snakes.locator(".fl-board [data-action^=play]").first.click)
        expect(snakes.locator(".fl-log")).to_contain_text("Move to")
        assert page.problems == []
