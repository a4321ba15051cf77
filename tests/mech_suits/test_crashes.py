"""Crashing into walls, objects, suits and creatures."""

import pytest

from rulesets.kit.errors import Refused
from tests.mech_suits.table import Table, duel, pilot


def road(at="14,6", rules=None, **foe):
    """30 ft of clear run."""
    return Table(**rules or {}).suit(crew=pilot()).foe(at=at, **foe).begin()


def test_two_suits_take_the_same_and_the_crash_ends_the_movement():
    table = duel(at="12,5").act("crash", 6, 6, target="theirs")
    assert table.hp("ours", "theirs") == (94, 94)
    assert table.why_not("move") == table.why_not("crash") == "You have no movement left."


def test_a_crash_below_the_threshold_does_nothing_to_the_suit():
    table = road("14,5", kind="object", size="huge").act("crash", 3, 3, 3, target="brute")
    assert table.hp("ours", "brute") == (100, 41)


def test_a_smaller_vehicle_does_not_hurt_the_suit():
    assert road(kind="vehicle").act("crash", 6, 6, 6, target="brute").hp("ours", "brute") == (100, 32)


def test_a_wall_stops_the_suit_dead():
    table = road("40,20").gm("draw a wall", **{"from": "14,0", "to": "14,20"})
    assert table.act("crash into a wall", 4, 4, 4, to="20,5").hp() == (94, 24)
    assert table["ours"].at == (11, 5)


def test_all_movement_since_the_start_of_the_turn_counts_up_to_20_dice():
    table = road("55,6").edit("ours", speed=200).act("dash").act("move", to="40,5")
    assert table.preview("crash", target="brute").notes[0].text == "235 ft: 20d6 bludgeoning to Brute."


def test_a_crash_needs_a_run_and_enough_movement():
    assert "at least 10 ft" in duel().why_not("crash")
    assert "clear run" in duel(at="17,5").why_not("crash")


def test_a_creature_that_saves_gets_clear():
    table = road().act("crash", target="brute").answer("yes", 10)
    assert (table["ours"].at, table.hp("brute"), table["brute"].reactions) == ((12, 5), (50,), 0)
    assert not table["brute"].box.overlaps(table["ours"].box)


def test_a_creature_that_fails_is_run_down_and_the_suit_is_unhurt():
    table = road().act("crash", target="brute").answer("yes", 9, 6, 6, 6)
    assert (table["ours"].at, table.hp("ours", "brute")) == ((11, 5), (100, 32))


def test_a_creature_with_no_reaction_gets_no_save():
    table = road().gm("condition", unit="brute", condition="stunned")
    assert table.act("crash", 1, 1, 1, target="brute").hp("brute") == (47,)


def test_the_gm_can_switch_off_crashing_into_creatures():
    with pytest.raises(Refused, match="house rules"):
        road(rules={"spare_creatures": True}).act("crash", target="brute")


def walled(thickness=1, **rules):
    return road("40,20", rules).gm("draw a wall", thickness=thickness, **{"from": "14,0", "to": "14,20"})


def ram(table, *dice):
    """From 30 ft off. The turn then comes round again."""
    table.gm("move a token", unit="ours", to="5,5").act("crash into a wall", *dice, to="20,5")
    return table.last("wall").text, table.end_turn().end_turn().state.board


def test_a_wall_takes_the_same_damage_and_gives_way_where_it_is_struck():
    table = walled()
    assert ram(table, 5, 5, 5)[0] == "The wall takes 15, and holds."
    text, board = ram(table, 4, 4, 4)
    assert text == "The wall takes 12, and gives way."
    assert [(wall.start, wall.end) for wall in board.walls] == [((14, 0), (14, 5)), ((14, 8), (14, 20))]
    assert table.act("move", to="16,5")["ours"].at == (16, 5)


def test_a_thicker_wall_has_more_hit_points():
    assert ram(walled(2, wall_hp=10), 6, 6, 6)[0].endswith("holds.")
    assert ram(walled(1, wall_hp=10), 6, 6, 6)[0].endswith("gives way.")


def test_a_closed_door_is_knocked_in():
    table = walled(wall_hp=10).gm("draw a door", **{"from": "14,4", "to": "14,9"})
    assert not ram(table, 6, 6, 6)[1].doors
