import dataclasses
import json
from dataclasses import dataclass

import pytest
from IPython.core.completer import provisionalcompleter
from IPython.core.interactiveshell import InteractiveShell

import flightlib
from flightlib import Match, chinese_flight, plucky_pilots, slider
from flightlib.core import catalogue
from flightlib.core.exactness import NotExact, changed_rules, require_standard
from flightlib.core.match import from_bytes, to_bytes
from flightlib.core.settings import settings

every_game = pytest.mark.parametrize("game", catalogue.games())


def test_the_released_games_keep_their_numbers():
    released = ["plucky_pilots", "chinese_flight", "air_challenge", "aeronautika", "new_boats"]
    assert [catalogue.named(game).number for game in released] == [1, 2, 3, 4, 5]
    with pytest.raises(ValueError, match="cannot be game 1, which is Plucky Pilots"):
        catalogue.register(dataclasses.replace(catalogue.named("new boats"), number=1, name="other"))


@every_game
def test_the_help_for_rules_gives_each_field_with_its_range_and_source(game):
    kind = catalogue.named(game).rules
    lines = {line.strip().partition(":")[0]: line for line in kind.__doc__.splitlines()}
    for name, about in settings(kind()).items():
        assert about.accepts in lines[name] and about.source in lines[name]


@pytest.mark.parametrize("jedi", [True, False])
@pytest.mark.parametrize("part", ["", ".odds", ".bots", ".board", ".charts", ".panels"])
@every_game
def test_tab_lists_the_public_names_and_no_others(game, part, jedi):
    shell = InteractiveShell(user_ns={"flightlib": flightlib})
    shell.Completer.use_jedi = jedi
    line = f"flightlib.{game}{part}."
    public = set(shell.ev(line + "__all__"))
    with provisionalcompleter():
        offered = {found.text.rpartition(".")[2] for found in shell.Completer.completions(line, len(line))}
    assert {name for name in offered if not name.startswith("_")} == public


@dataclass(frozen=True)
class Longer(plucky_pilots.Rules):
    laps: int = slider(1, 1, 3)


def test_a_save_from_before_a_field_was_added_gives_it_its_default():
    document = json.loads(to_bytes(Match(Longer(rods=3, laps=2), seed=1)))
    del document["rules"]["laps"]
    for game in (Longer, Longer(laps=3)):
        assert from_bytes(json.dumps(document).encode(), "old.json", game).rules == Longer(rods=3)


def test_a_subclass_is_exact_only_where_it_changes_nothing_that_the_figure_ignores():
    class Loading:
        def chances(self, state):
            return {1: 1, 6: 1}

    @dataclass(frozen=True)
    class Harmless(chinese_flight.Rules):
        planes: int = 2

        def describe(self, state, step, seat):
            return "something"

    class Loaded(Loading, Harmless):
        pass

    assert changed_rules(Harmless()) == [] and changed_rules(Loaded()) == ["chances"]
    require_standard(Loaded(), "a launch", follows=["chances"])
    with pytest.raises(NotExact, match="for a duel, because Loaded changes chances"):
        require_standard(Loaded(), "a duel")
