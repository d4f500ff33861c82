"""Using the coach as a person does, in JupyterLab or on the site."""

import re

from playwright.sync_api import expect

from flightlib import CHANCE, Match
from flightlib.core.match import rewind, to_bytes

from ..analysis.coach.games import finished
from .lab import load_game, moving, plotted


def at_its_last_choice(rules):
    match = finished(rules, 1, "random")
    while match.over or match.actor != 0 or len(match.actions) < 2:
        match.undo()
    return match


def all_but_finished(rules):
    match = finished(rules, 1, "random")
    rewind(match, len(match.steps) - 1)
    resting = Match(rules, match.seed, auto_chance=False)
    for step in match.steps:
        resting.throw() if resting.actor == CHANCE else resting.play(step)
    return resting


def take_advice(table, rules):
    load_game(table, at_its_last_choice(rules))
    table.get_by_label("Show the odds").check()
    table.locator(".fl-actions .fl-chip").first.wait_for()
    table.locator(".fl-coach summary").click()
    expect(table.locator(".fl-coach")).to_contain_text("plays on")
    expect(table.locator(".fl-curve polyline")).to_have_attribute("points", re.compile(r"\d"))
    moving(table, table.locator(".fl-advice button").first.click)
    table.locator(".fl-coach summary").click()
    table.get_by_label("Show the odds").uncheck()
    expect(table.locator(".fl-chip:visible")).to_have_count(0)


def advise_and_review(table, rules):
    """Take the coach's advice in one game. Then finish one that was badly played, and open its review."""
    take_advice(table, rules)
    saved = {"name": "game.json", "mimeType": "application/json", "buffer": to_bytes(all_but_finished(rules))}
    table.locator("input[accept='.json']").set_input_files(saved)
    expect(table.locator(".fl-notice")).to_contain_text("The saved game is loaded.")
    # If the last step is a bot's, the game may be over by now, and the button greyed out.
    table.get_by_role("button", name="Auto-play").dispatch_event("click")
    table.get_by_role("button", name="Review the game").click()
    assert plotted(table)
    expect(table.locator(".fl-legend")).to_contain_text("’s ")
