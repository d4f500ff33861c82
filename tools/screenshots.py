"""Take the manual's screenshots in real JupyterLab. Run: python -m tools.screenshots"""

import tempfile
from pathlib import Path

from tests.browser.lab import moving, run_code, running_lab

IMAGES = Path(__file__).parents[1] / "docs" / "images"
# Each game's seed, and the number of steps that leads to a position worth showing.
POSITIONS = {"air_challenge": (3, 24), "plucky_pilots": (4, 84), "chinese_flight": (6, 138)}
POSITIONS |= {"aeronautika": (3, 70), "new_boats": (2, 40)}


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, running_lab(Path(scratch)) as lab:
        for game, (seed, steps) in POSITIONS.items():
            with lab.open("00_start.ipynb") as page:
                table = run_code(page, f"from flightlib import {game}\n\n{game}.table(seed={seed})")
                table.get_by_label("Player in seat 1").select_option(index=1)
                for _ in range(steps):
                    moving(table, table.get_by_role("button", name="Step", exact=True).click)
                table.get_by_label("Player in seat 1").select_option("person")
                table.get_by_label("Show the odds").check()
                table.get_by_text("A bot is playing").wait_for(state="hidden")
                for button in table.locator("[data-action=uncover]").all():
                    button.click()
                page.wait_for_timeout(600)
                page.screenshot(path=IMAGES / f"{game.replace('_', '-')}.png")


if __name__ == "__main__":
    main()
