"""The quicker ways to make and copy a NamedTuple, against the standard ones."""

import itertools
import pickle
from typing import NamedTuple

import pytest

from flightlib.core.tuples import make_all, maker, quick_replace


class Plain(NamedTuple):
    type: str
    self: int
    seat: int | None = 3


@quick_replace
class Quick(NamedTuple):
    type: str
    self: int
    seat: int | None = 3


class Child(Quick):
    pass


@pytest.mark.parametrize("kind", [Quick, Child])
def test_any_choice_of_fields_is_replaced_as_the_standard_method_does(kind):
    changes = {"type": "", "self": 0, "seat": None}
    for size in range(4):
        for chosen in itertools.combinations(changes.items(), size):
            copy = kind("a", 1)._replace(**dict(chosen))
            assert copy == Plain("a", 1)._replace(**dict(chosen))
            assert type(pickle.loads(pickle.dumps(copy))) is kind


def test_an_unknown_field_is_refused():
    with pytest.raises(TypeError, match="colour"):
        Quick("a", 1)._replace(colour="red")


def test_the_quick_makers_give_what_the_class_itself_gives():
    rows = [("a", 1, None), ("b", 2, 3)]
    for made in make_all(Plain, rows), list(map(maker(Plain), rows)):
        assert [(type(one), one.type, one.self, one.seat) for one in made] == [(Plain, *row) for row in rows]
