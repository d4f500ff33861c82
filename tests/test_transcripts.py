"""A seed gives the games that it gave when they were released, on any processor."""

import os
import subprocess
import sys

import pytest
from numpy._core._multiarray_umath import __cpu_dispatch__ as optional_instructions

from flightlib.core import catalogue

from . import transcripts
from .helpers import ROOT


@pytest.mark.parametrize("game", catalogue.games())
def test_seeded_games_are_unchanged(game):
    recorded = transcripts.recorded(game)
    assert transcripts.steps(game, {}, None, 1, "") == recorded["seed 1"]
    assert [case for case in recorded["cases"] if transcripts.digest(game, case) != case["sha256"]] == []


@pytest.mark.parametrize("game", catalogue.games())
def test_a_processor_without_vector_instructions_plays_the_same_games(game):
    code = f"from tests.transcripts import *; print(digest({game!r}, recorded({game!r})['cases'][0]))"
    plain = os.environ | {"NPY_DISABLE_CPU_FEATURES": " ".join(optional_instructions)}
    printed = subprocess.check_output([sys.executable, "-c", code], text=True, env=plain, cwd=ROOT)
    assert printed.strip() == transcripts.recorded(game)["cases"][0]["sha256"]
