"""The expansion sentence by sentence, our rulings, and the harbour game on the sample's numbers."""

import itertools
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flightlib import CHANCE, Match
from flightlib.new_boats import Action, Rules
from flightlib.new_boats.rules import land
from flightlib.new_boats.rules.pieces import NO_COPY, SPECIAL, Card, Phase, Space

from .checks import boat_pieces, harbour, numbers, offered, play, position

RULES = Rules(numbers=numbers())
RICH = {"storage": ("wood",) * 4, "coins": 5}
MIXED = {5: "settlement 1", 6: "meadow 1 food", 9: "forest 2", 10: "meadow 3", 11: "mountain 2"}
SHORE = {1, 2, 3, 4, 7, 8, 12, 13, 14, 15, 16}
FULL = dict.fromkeys(range(1, 20), "meadow 1 food")
PASS_THE_WORKERS = "; ".join(["copy"] * 4)


def after(script, rules=RULES, **values):
    return play(rules, position(rules, **values), script)


def mine(script, rules=RULES, **values):
    return after(script, rules, **values).harbours[0]


def starting(prefix, state, rules=RULES):
    return [text for text in offered(rules, state) if text.startswith(prefix)]


def spaces_for(tile, state):
    return {action.where for action in RULES.actions(state) if action[:2] == ("place", tile)}


def refusal(state, *action):
    with pytest.raises(ValueError, match="is not possible now") as error:
        RULES.apply(state, Action(*action))
    return str(error.value)


def going_on(state, rules=RULES):
    """Each step to the end, with the state before it. Nobody builds, delivers or uses a card."""
    while rules.actor(state) is not None:
        steps = offered(rules, state)
        text = next((t for t in steps if t in ("cultivate", "return")), next(iter(steps)))
        yield state, text
        state = rules.apply(state, steps[text])


# The landing stage, and building


@pytest.mark.parametrize("players", [2, 3, 4])
def test_all_four_boats_begin_at_the_landing_stage_for_all_to_see(players):
    rules = Rules(players=players)
    assert rules.view(rules.start(), None).stage == ["Boat 1", "Boat 2", "Boat 3", "Boat 4"]


def test_the_rulebooks_numbers_are_the_defaults():
    assert (Rules().fee, Rules().surcharge_coins, Rules().surcharge_wood) == (2, 1, 2)


def test_a_special_boat_is_one_way_to_use_the_build_action():
    state = position(RULES, **RICH)
    assert {a.what for a in RULES.actions(state) if a.kind == "build"} == {*SPECIAL, *RULES.numbers.boats}
    built = play(RULES, state, "build Boat 4 on 1 with coin")
    assert (built.harbours[0].workers, built.harbours[0].normal, built.seat) == (1, [], 1)
    assert not starting("build", position(RULES, income=["islet"], **RICH))


def test_a_boat_that_is_built_has_left_the_landing_stage():
    state = after("build Boat 4 on 1 with coin", rival=RICH, **RICH)
    assert state.stage == ["Boat 1", "Boat 2", "Boat 3"]
    assert {a.what for a in RULES.actions(state) if a.surcharge} == set(state.stage)
    assert "Boat 4 has left the landing stage" in refusal(state, "build", "Boat 4", 1, "coin")


def test_it_goes_on_any_free_landing_space():
    state = position(RULES, boats=("", "coin boat"), **RICH)
    assert {a.where for a in RULES.actions(state) if a.what == "Boat 4"} == {1, 3, 4, 5, 6}
    built = play(RULES, state, "build Boat 4 on 4 with coin").harbours[0]
    assert built.boats == ("", "coin boat", "", "Boat 4", "", "")
    assert not starting("build", position(RULES, boats=tuple(RULES.numbers.boats), **RICH))


@pytest.mark.parametrize(
    "where, wood, coins, helm",
    [(1, 2, 0, 1), (2, 2, 1, 1), (3, 3, 1, 2), (4, 3, 2, 2), (5, 4, 2, 3), (6, 4, 3, 3)],
)
def test_it_costs_what_its_space_does_and_the_chosen_surcharge_and_gives_the_same_helm(
    where, wood, coins, helm
):
    rules = replace(RULES, storage=8)
    for way, more_wood, more_coins in (
        (f"food boat on {where}", 0, 0),
        (f"Boat 4 on {where} with coin", 0, 1),
        (f"Boat 4 on {where} with wood", 2, 0),
    ):
        logs, purse = wood + more_wood, coins + more_coins
        built = mine(f"build {way}", rules, storage=("wood",) * (logs + 1), coins=purse + 1)
        assert (built.storage.count("wood"), built.coins, built.helm) == (1, 1, helm)
        for held, money in (logs, purse), (logs - 1, purse), (logs, purse - 1):
            state = position(rules, storage=("wood",) * held, coins=money)
            assert (f"build {way}" in offered(rules, state)) == ((held, money) == (logs, purse))


def test_the_surcharge_follows_its_sliders_and_cannot_be_left_out():
    rules = replace(RULES, surcharge_coins=3, surcharge_wood=1)
    assert mine("build Boat 4 on 1 with coin", rules, **RICH).coins == 2
    assert mine("build Boat 4 on 1 with wood", rules, **RICH).storage == ("wood",)
    refusal(position(RULES, **RICH), "build", "Boat 4", 1)


def test_paying_comes_before_the_action():
    state = after("build Boat 1 on 1 with coin", land={10: "forest 2 wood"}, coins=1)
    assert (state.mine.coins, state.mine.helm) == (0, 1) and 10 in spaces_for("forest", state)
    assert list(offered(RULES, after("build Boat 3 on 1 with coin; 1", **RICH | {"coins": 2}))) == ["return"]
    full = mine("build Boat 4 on 1 with coin", storage=("wood",) * 5, coins=1, islet="gold")
    assert full.storage == ("wood", "wood", "wood", "gold", "gold")


@pytest.mark.parametrize("boat", SPECIAL)
def test_nobody_builds_a_second_special_boat(boat):
    state = position(RULES, boats=(boat,), **RICH)
    assert {a.what for a in RULES.actions(state) if a.kind == "build"} == set(RULES.numbers.boats)
    assert "more than one special boat" in refusal(state, "build", state.stage[0], 2, "coin")


@pytest.mark.parametrize(
    "boat, sign", [("Boat 1", "any tile"), ("Boat 2", "any cube"), ("Boat 3", "card draw"), ("Boat 4", "")]
)
def test_it_acts_once_when_built_and_once_in_each_later_income_for_its_owner_alone(boat, sign):
    rules = replace(RULES, storage=8)
    state = after(f"build {boat} on 1 with coin", rules, land={10: "meadow 2"}, islet="helm", **RICH)
    assert state.todo == ((sign,) if sign else ()) and state.harbours[0].helm == (1 if sign else 6)
    sailed = [(s.round, s.phase, s.seat) for s, text in going_on(state, rules) if text == f"sail {boat}"]
    assert sailed == [(number, Phase.INCOME, 0) for number in (2, 3, 4, 5)]


def test_a_second_use_in_one_income_is_refused():
    state = after("sail Boat 4", boats=("Boat 4",), income=["islet", "Boat 4"])
    assert "once in each later income" in refusal(state, "sail", "Boat 4")


# No copying


@pytest.mark.parametrize("boat", SPECIAL)
def test_action_e_copies_a_normal_boat_and_refuses_a_special_one(boat):
    state = position(RULES, boats=("helm boat", boat), rival={"boats": ("wood boat",)})
    assert starting("copy", state) == ["copy helm boat"]
    assert NO_COPY in refusal(state, "copy", boat)
    copied = play(RULES, state, "copy helm boat").harbours[0]
    assert (copied.helm, copied.coins, copied.workers) == (1, 1, 1)
    alone = position(RULES, boats=(boat,), islet="helm")
    assert starting("copy", alone) == ["copy"]
    assert play(RULES, alone, "copy").harbours[0] == alone.mine._replace(coins=1, workers=1)


def test_building_12_copies_a_normal_boat_and_refuses_a_special_one():
    state = after("sail Boat 3; 12; use", boats=("helm boat", "Boat 3"), income=["Boat 3"], coins=2)
    assert list(offered(RULES, state)) == ["copy helm boat"]
    assert NO_COPY in refusal(state, "copy", "Boat 3")
    copied = play(RULES, state, "copy helm boat").harbours[0]
    assert (copied.helm, copied.coins, copied.workers) == (1, 0, 2)
    alone = after("sail Boat 3; 12", boats=("Boat 3",), income=["Boat 3"], coins=2)
    assert list(offered(RULES, alone)) == ["return"]


# Boat 1


def boat_1(hexes):
    return after("sail Boat 1", land=hexes, boats=("Boat 1",), income=["Boat 1", "islet"])


def test_boat_1_places_one_tile_of_any_kind_at_once_whatever_is_in_the_bag():
    rules = Rules(numbers=numbers(bag={"mountain": 0}))
    state = boat_1(None)
    assert {a[:2] for a in rules.actions(state)} == {
        ("place", tile) for tile in ("forest", "meadow", "mountain", "settlement")
    }
    state = play(rules, state, "place mountain on 5")
    assert state.mine.land[4] == Space("mountain", 1, "stone") and not starting("place", state)


@pytest.mark.parametrize(
    "where, beside",
    [
        (10, {5, 6, 9, 11, 14, 15}),
        (1, {2, 4, 5}),
        (12, {7, 11, 16}),
        (18, {14, 15, 17, 19}),
        (4, {1, 5, 8, 9}),
    ],
)
@pytest.mark.parametrize("landscape", ["meadow 1 food", "mountain 4"])
def test_boat_1_may_chart_a_space_beside_land_of_any_kind_or_height(where, beside, landscape):
    assert spaces_for("forest", boat_1({where: landscape})) == beside


@pytest.mark.parametrize("tile, where, level", [("forest", 9, 3), ("meadow", 10, 4), ("mountain", 11, 3)])
def test_boat_1_may_stack_on_a_free_space_of_its_own_kind_at_any_level(tile, where, level):
    assert spaces_for(tile, boat_1(MIXED)) == SHORE | {where}
    assert play(RULES, boat_1(MIXED), f"place {tile} on {where}").mine.land[where - 1][:2] == (tile, level)


def test_a_settlement_stacks_on_any_kind_but_never_on_a_cube():
    assert spaces_for("settlement", boat_1(MIXED)) == SHORE | {5, 9, 10, 11}
    assert play(RULES, boat_1(MIXED), "place settlement on 9").mine.land[8] == Space("settlement", 3, "cloth")
    refusal(boat_1(MIXED), "place", "settlement", 6)


def test_a_tile_is_lost_only_if_it_has_nowhere_to_go():
    assert list(offered(RULES, boat_1(FULL))) == ["discard any tile"]
    assert list(offered(RULES, boat_1(FULL | {3: "forest 1"}))) == [
        "place forest on 3",
        "place settlement on 3",
    ]
    state = position(RULES, land=FULL, income=["forest", "islet"])
    assert play(RULES, state, "discard forest") == state._replace(income=("islet",))


# Boat 2


@pytest.mark.parametrize(
    "face_down, values",
    [
        (0, {}),
        (1, {"land": {10: "meadow 2"}}),
        (2, {"land": MIXED}),
        (3, {"land": MIXED, "deliveries": 2}),
        (4, {"land": MIXED, "deliveries": 2, "boats": ("Boat 2", "coin boat")}),
    ],
)
def test_boat_2_gives_a_cube_of_any_kind_for_each_face_down_milestone(face_down, values):
    state = after("sail Boat 2", income=["Boat 2", "islet"], **{"boats": ("Boat 2",)} | values)
    wanted = ("gold", "wood", "gold", "cloth")[:face_down]
    for good in wanted:
        assert list(offered(RULES, state)) == [
            f"take {g}" for g in ("wood", "food", "stone", "cloth", "gold")
        ]
        state = play(RULES, state, f"take {good}")
    assert state.mine.storage == wanted and not starting("take", state)


@pytest.mark.parametrize("held, script", [(4, "sail Boat 2; take gold"), (5, "sail Boat 2")])
def test_boat_2s_cubes_that_do_not_fit_are_lost(held, script):
    state = after(script, land=MIXED, boats=("Boat 2",), storage=("food",) * held, income=["Boat 2", "islet"])
    assert state.mine.storage == ("food",) * held + ("gold",) * (5 - held) and state.todo == ()


def test_as_second_boat_it_acts_before_the_two_boat_milestone_flips():
    state = after("build Boat 2 on 2 with coin", land={10: "meadow 2"}, boats=("coin boat",), **RICH)
    assert (state.mine.milestones, state.todo, state.mine.helm) == (("level",), ("any cube",), 1)
    state = play(RULES, state, "take gold")
    assert (state.harbours[0].milestones, state.harbours[0].helm, state.seat) == (("boats", "level"), 2, 1)


def test_as_third_boat_it_counts_the_two_boat_milestone():
    state = after("build Boat 2 on 3 with coin", boats=("coin boat", "food boat"), **RICH)
    assert state.todo == ("any cube",)


# Boat 3


def peek(card, rules=RULES, **values):
    usual = {"boats": ("Boat 3",), "income": ["Boat 3", "islet"], "coins": 2}
    return after(f"sail Boat 3; {card}", rules, **usual | values)


def test_boat_3_draws_any_card_alike_and_its_owner_alone_sees_it():
    drawing = after("sail Boat 3", boats=("Boat 3",), income=["Boat 3"])
    assert RULES.actor(drawing) == CHANCE and RULES.chances(drawing) == dict.fromkeys(range(1, 16), 1)
    assert [RULES.view(peek(14), seat).card.number for seat in (0, 1, None)] == [14, 0, 0]
    assert ["Customs" in RULES.describe(drawing, 14, seat) for seat in (0, 1, None)] == [True, False, False]


def test_using_the_card_shows_it_costs_the_fee_and_acts_at_once():
    assert list(offered(RULES, peek(11))) == ["use", "return"]
    state = play(RULES, peek(11, coins=3), "use")
    assert (state.mine.coins, state.mine.helm, state.mine.storage) == (1, 6, ("gold", "gold"))
    assert state.harbours[1] == harbour()
    assert RULES.view(state, 1).under == (Card(11, True),) and "Mint" in RULES.describe(
        peek(11), Action("use"), 1
    )
    assert play(RULES, peek(9), "use; forest; place forest on 9; meadow").todo == ("meadow",)


def test_declining_is_free_and_shows_nothing():
    state = play(RULES, peek(11), "return")
    assert state.mine == peek(11).mine and RULES.view(state, 1).under == (Card(0),)
    assert RULES.view(state, 0).under == (Card(11),)


@pytest.mark.parametrize("choice", ["use", "return"])
def test_the_card_goes_to_the_bottom_and_no_other_is_drawn(choice):
    state = play(RULES, peek(1, under=[Card(4)]), choice)
    assert [card.number for card in state.under] == [4, 1] and state.card is None
    assert all(text.startswith("islet") for text in offered(RULES, state))
    assert set(RULES.top_cards(state)) == set(range(1, 16)) - {1, 4}


def test_a_card_cannot_be_used_without_an_action_or_without_the_fee_in_hand():
    peeks = {n: peek(n, boats=("Boat 3", "coin boat")) for n in range(1, 16)}
    assert [n for n, state in peeks.items() if "use" not in offered(RULES, state)] == [3, 6, 10]
    assert list(offered(RULES, peek(8, coins=1))) == ["return"]
    for fee in 0, 5:
        rules = replace(RULES, fee=fee)
        assert play(rules, peek(1, rules, coins=5), "use").mine.coins == 5 - fee


def test_a_short_stack_comes_round_again_in_the_same_order():
    rules = replace(RULES, buildings=3, rounds=7)
    state = after("build Boat 3 on 1 with coin; 14; use", rules, **RICH)
    draws = [
        (text, len(rules.chances(s))) for s, text in going_on(state, rules) if s.todo[:1] == ("card draw",)
    ]
    assert draws == [("1", 14), ("2", 13), ("14", 1), ("1", 1), ("2", 1), ("14", 1)]


def test_a_card_that_comes_round_is_known_to_the_others_only_if_it_was_once_shown():
    rules = replace(RULES, buildings=3)
    for shown in True, False:
        state = peek(5, rules, under=[Card(5, shown), Card(1), Card(2)])
        assert rules.view(state, 1).card.number == (5 if shown else 0)


# Boat 4

ISLETS = {
    "coins": (4, 0, ()),
    "wood": (0, 0, ("wood",) * 3),
    "food": (0, 0, ("food",) * 3),
    "stone and cloth": (0, 0, ("stone", "cloth")),
    "gold": (0, 0, ("gold",) * 2),
    "helm": (0, 5, ()),
}


@pytest.mark.parametrize("islet", ISLETS)
def test_an_islet_acts_when_placed_and_boat_4_repeats_it(islet):
    rules = replace(RULES, storage=8)
    for times, script in (1, f"islet {islet}"), (2, f"islet {islet}; sail Boat 4"):
        got = mine(script, rules, boats=("Boat 4",), income=["islet", "Boat 4"])
        assert (got.coins, got.helm, got.storage) == tuple(times * part for part in ISLETS[islet])
        assert got.islets == (islet,)


def test_boat_4_does_nothing_before_this_rounds_islet_whatever_was_placed_earlier():
    state = position(RULES, boats=("Boat 4",), islets=("helm",), islet="helm")
    state = next(s for s, _ in going_on(state) if "sail Boat 4" in offered(RULES, s))
    assert state.round == 2 and play(RULES, state, "sail Boat 4").mine == state.mine


def test_boat_4_built_by_a_worker_repeats_its_owners_islet_of_this_round():
    got = mine(
        "build Boat 4 on 1 with coin",
        islets=("helm", "coins"),
        islet="coins",
        rival={"islet": "helm"},
        **RICH,
    )
    assert (got.coins, got.helm) == (5 - 1 + 4, 1)


# The harbour game


def test_the_start():
    assert RULES.start().harbours == (harbour(coins=1, workers=0),) * 2
    assert (Rules().rounds, Rules().workers, Rules().storage, Rules().buildings) == (5, 2, 5, 15)
    for players in 1, 5:
        with pytest.raises(ValueError, match="players"):
            Rules(players=players)


def test_a_round_is_prices_then_each_income_then_workers_in_turn_and_the_lead_passes_on():
    rules = replace(RULES, players=3, rounds=4)
    turns = [(s.round, s.phase, rules.thrower(s)) for s, _ in going_on(rules.start(), rules)]
    expected = []
    for number, order in enumerate([(0, 1, 2), (1, 2, 0), (2, 0, 1), (0, 1, 2)], 1):
        expected += [(number, "prices", None), *((number, "income", seat) for seat in order)]
        expected += [(number, "workers", seat) for seat in order * 2]
    assert [turn for turn, _ in itertools.groupby(turns)] == expected


def test_prices_are_dealt_afresh_for_each_kind_and_tiles_come_from_a_refilled_bag():
    state, usual = after(PASS_THE_WORKERS), {1: 2, 2: 1, 3: 1}
    for cards, price in zip([{1: 1}, usual, usual, usual, {1: 1, 2: 1, 4: 1}], "13214", strict=True):
        assert RULES.chances(state) == cards
        state = play(RULES, state, price)
    assert (state.round, state.prices) == (2, (1, 3, 2, 1, 4))
    for _ in range(2):
        assert RULES.chances(state) == {"forest": 3, "meadow": 3, "mountain": 3, "settlement": 2}
        state = play(RULES, state, "settlement; place settlement on 9; islet helm")


def test_income_is_taken_whole_in_any_order():
    start = position(RULES, boats=("coin boat",), income=["islet", "coin boat", "forest"])
    orders = itertools.permutations(["islet gold", "sail coin boat", "place forest on 9"])
    (state,) = {play(RULES, start, "; ".join(order)) for order in orders}
    assert (state.seat, state.harbours[0].coins, state.harbours[0].storage) == (1, 1, ("gold", "gold"))


def test_each_islet_is_placed_once_so_a_seventh_round_has_none():
    rules = replace(RULES, rounds=7)
    placed = [
        (s.round, text) for s, text in going_on(rules.start(), rules) if "islet" in text and s.seat == 0
    ]
    assert placed == [(number, f"islet {islet}") for number, islet in enumerate(ISLETS, 1)]


@pytest.mark.parametrize(
    "tile, below, cube",
    [
        ("forest", 2, "wood"),
        ("meadow", 2, "food"),
        ("settlement", 2, "cloth"),
        ("mountain", 1, "stone"),
        ("mountain", 2, "gold"),
        ("mountain", 3, "gold"),
    ],
)
def test_cultivating_draws_a_tile_which_comes_with_its_cube(tile, below, cube):
    got = mine(f"cultivate; {tile}; place {tile} on 10", land={10: f"{tile} {below}"})
    assert (got.land[9], got.workers) == (Space(tile, below + 1, cube), 1)


@pytest.mark.parametrize(
    "boat, then, gains",
    [
        ("coin boat", "", {"coins": 1}),
        ("wood boat", "", {"storage": ("wood",)}),
        ("food boat", "", {"storage": ("food",)}),
        ("trade boat", "; take stone", {"storage": ("stone",)}),
        ("trade boat", "; take cloth", {"storage": ("cloth",)}),
        ("tile boat", "; forest; place forest on 9", {"land": {9: "forest 1 wood", 10: "meadow 1 food"}}),
        ("helm boat", "", {"helm": 1}),
    ],
)
def test_a_normal_boat_acts_when_built_and_in_income_and_is_built_once(boat, then, gains):
    expected = harbour(boats=(boat,), **gains)
    assert mine(f"sail {boat}{then}", boats=(boat,), income=[boat]) == expected
    built = mine(f"build {boat} on 1{then}", storage=("wood", "wood"))
    assert built == expected._replace(helm=expected.helm + 1, workers=1)
    assert not starting(f"build {boat}", position(RULES, boats=(boat,), **RICH))


def test_storage_holds_five_cubes():
    assert mine("islet wood", storage=("food",) * 4, income=["islet"]).storage == ("food",) * 4 + ("wood",)
    assert after("copy trade boat", boats=("trade boat",), storage=("food",) * 5).seat == 1


def test_a_delivery_pays_worth_times_price_frees_the_spaces_and_lowers_the_price():
    hexes = {9: "meadow 3 food", 10: "meadow 1 food", 11: "forest 1 wood"}
    state = position(RULES, land=hexes, storage=("food", "gold"))
    assert starting("deliver", state) == ["deliver wood", "deliver food", "deliver gold"]
    fed = play(RULES, state, "deliver food")
    got = fed.harbours[0]
    assert (got.helm, got.storage, got.deliveries, fed.prices) == (
        (3 + 1 + 1) * 2,
        ("gold",),
        1,
        (1, 1, 3, 2, 4),
    )
    assert got.land[8:11] == (Space("meadow", 3), Space("meadow", 1), Space("forest", 1, "wood"))
    assert play(RULES, state, "deliver wood").prices == state.prices


def test_a_delivery_takes_the_best_cubes_up_to_its_limit():
    hexes = dict.fromkeys(range(1, 4), "meadow 2 food")
    got = mine("deliver food", land=hexes, storage=("food",) * 5)
    assert (got.helm, got.storage) == ((3 * 2 + 3) * 2, ("food", "food"))


def test_wood_on_the_land_pays_its_level_without_change():
    hexes = {9: "forest 3 wood", 10: "forest 2 wood"}
    assert [s.cube for s in mine("build coin boat on 1", land=hexes).land[8:10]] == ["wood", ""]
    got = mine("build coin boat on 1", land={9: "forest 3 wood"})
    assert (got.land[8], got.storage) == (Space("forest", 3), ())


@given(st.lists(st.integers(1, 4), min_size=1, max_size=7), st.data())
def test_a_payment_wastes_least_and_then_takes_the_fewest_cubes(values, data):
    held = [land.Cube(value, n) for n, value in enumerate(values)]
    price = data.draw(st.integers(0, sum(values)))
    ways = [(sum(some), n) for n in range(len(values) + 1) for some in itertools.combinations(values, n)]
    paid = land.payment(held, price)
    assert (land.worth(paid), len(set(paid))) == min(way for way in ways if way[0] >= price)


@pytest.mark.parametrize(
    "name, script, other_helm, values",
    [
        ("boats", "build coin boat on 2", 1, {"boats": ("Boat 4",), **RICH}),
        ("boats", "build Boat 4 on 2 with coin", 1, {"boats": ("coin boat",), **RICH}),
        ("spaces", "cultivate; forest; place forest on 4", 0, {"land": dict.fromkeys([1, 2, 3], "meadow 1")}),
        ("level", "cultivate; meadow; place meadow on 10", 0, {"land": {10: "meadow 1"}}),
        ("deliveries", "deliver food", 2, {"deliveries": 1}),
    ],
)
def test_a_milestone_turns_face_down_when_reached_and_pays_once(name, script, other_helm, values):
    assert position(RULES, **values).mine.milestones == ()
    state = after(script, **values)
    assert (state.harbours[0].milestones, state.harbours[0].helm) == ((name,), other_helm + 1)
    later = play(RULES, state, "copy; " + starting("copy", state._replace(seat=0))[0])
    assert later.harbours[0].helm == other_helm + 1


@pytest.mark.parametrize("seed", range(8))
def test_two_of_our_own_milestones_can_be_reached_by_round_3_on_the_packages_numbers(seed):
    match = Match(Rules(), seed)
    while match.state.round <= 3:
        uncharted = [
            a for a in match.actions if a.kind == "place" and not match.state.mine.land[a.where - 1].level
        ]
        behind = "deliveries" not in match.state.mine.milestones
        wanted = [a for a in match.actions if a.kind == ("deliver" if behind else "cultivate")]
        match.play((uncharted or wanted or match.actions)[0])
    assert all({"spaces", "deliveries"} <= set(h.milestones) for h in match.state.harbours)


@pytest.mark.parametrize("helm, winners", [(3, (1,)), (4, (0, 1)), (5, (0,))])
def test_most_helm_points_after_the_last_round_wins_and_a_tie_is_shared(helm, winners):
    state = position(RULES, helm=helm, rival={"helm": 4, "coins": 9})._replace(round=5)
    assert RULES.winners(state) == ()
    state = play(RULES, state, PASS_THE_WORKERS)
    assert (RULES.actor(state), RULES.winners(state)) == (None, winners)
    assert RULES.measures(state) == {"helm": helm, "lead": helm - 4}


# Prepared positions


@pytest.mark.parametrize("name", RULES.positions())
@pytest.mark.parametrize("players, storage", [(2, 5), (3, 2), (4, 8)])
def test_a_prepared_position_plays_to_the_end_and_saves_and_loads(name, players, storage, tmp_path):
    match = Match(Rules(players=players, storage=storage), 3, position=name)
    assert (match.actor, match.state.round, match.steps) == (0, players + 1, ())
    while not match.over:
        match.play_bot("random")
    for before, state in itertools.pairwise(match.states):
        boat_pieces(match.rules, before, state)
    match.save(tmp_path / "game.json")
    assert Match.load(tmp_path / "game.json").states == match.states


def test_an_unknown_or_impossible_position_is_refused():
    with pytest.raises(ValueError, match="no position 'frist boat'. Did you mean 'first boat'"):
        Match(RULES, 1, position="frist boat")
    with pytest.raises(ValueError, match="no position 3"):
        Match(RULES, 1, position=3)
    with pytest.raises(ValueError, match="at least 5 rounds with 4 players"):
        Match(Rules(players=4, rounds=4), 1, position="first boat")
