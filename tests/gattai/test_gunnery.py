"""Attacks, tracking weapons, damage and criticals."""

import pytest

from tests.gattai.table import VETERAN, duel, refused

PLASMA, PARTICLE = "Shoot/w1", "Shoot/w2"
MISSILES = {"weapons": [{"name": "High explosive missile launcher"}]}


def firing(ship=None, **setup):
    table = duel(ship, **setup)
    table.gunnery("ship")
    return table


@pytest.mark.parametrize(("far", "bonus"), [(5, 5), (6, 3), (10, 3), (11, 1)])
def test_each_range_increment_after_the_first_costs_two(far, bonus):
    table = firing(at=(0, -far))
    table.do("gunner", PLASMA, [1])
    assert table.last_roll("attack").total == 1 + bonus


def test_the_computer_helps_one_check_for_each_node():
    table = duel()
    table.helm("ship")
    table.do("pilot", "Evade", [1], to=(0, -1), computer="on")
    assert table.last_roll("check").total == 11
    table.gunnery("ship")
    with refused("No computer node"):
        table.do("gunner", PLASMA, computer="on")


def test_a_weapon_fires_once_a_round_and_one_arc_at_a_ship():
    guns = {"weapons": [{"name": "Coilgun"}, {"name": "Coilgun", "mount": "starboard"}]}
    table = firing(guns, at=(1, -2))
    with refused("two weapons"):
        table.do("gunner", "Fire at Will")
    table.do("gunner", "Shoot/w1", [1])
    table["gunner"].taken = []
    assert "already used this round" in table.draft("gunner", "Shoot/w1").problem
    assert "no enemy in its arc" in table.draft("gunner", "Shoot/w2").problem


def test_fire_at_will_and_broadside():
    table = firing(figures=VETERAN)
    table.do("gunner", "Fire at Will", [1, 1])
    table.next_round()
    table.gunnery("ship")
    table.do("gunner", "Broadside", [1, 1])
    assert [event.rolls[0].total for event in table.told("attack")] == [2, 2, 4, 4]


def test_precise_targeting_is_critical_on_an_empty_quadrant():
    table = firing(figures=VETERAN)
    table["foe"].shields["forward"] = 0
    table.do("gunner", "Precise Targeting/w1", [15, 1, 1, 20])
    assert table["foe"].looming == ["sensors"]


def test_a_snap_shot_waits_for_the_gunner_and_is_lost_if_they_fire():
    table = firing()
    with refused("Only if no gunner acts"):
        table.do("pilot", "Snap Shot")
    table.do("gunner", PLASMA, [1])
    with refused("has fired this round"):
        table.do("pilot", "Snap Shot")


@pytest.mark.parametrize(
    ("dice", "criticals"), [([20, 2, 3], 0), ([20, 3, 3, 5], 1), ([19, 8, 9, 5], 1), ([20, 8, 9, 5, 5], 2)]
)
def test_criticals_come_from_a_twenty_on_the_hull_and_from_thresholds(dice, criticals):
    table = firing()
    table.do("gunner", PLASMA, dice)
    assert table["foe"].looming == ["life support"] * criticals


def test_a_natural_twenty_hits_only_by_house_rule():
    for natural_rolls, dice in ((False, [20]), (True, [20, 1, 1])):
        table = firing(natural_rolls=natural_rolls)
        table.gm("Edit a ship", unit="foe", value="AC before ranks", to=40)
        table.do("gunner", PLASMA, dice)
        assert (table["foe"].sp < 20) == natural_rolls


def test_a_ship_shot_down_still_fires_that_phase():
    table = firing()
    table["foe"].damage = 54
    table.do("gunner", PLASMA, [15, 3, 3])
    table.do("foe-1", "Shoot/w1", [1])
    table.next_round()
    assert table["foe"].fate == "disabled"


@pytest.mark.parametrize(("amount", "hp"), [(5, 180), (6, 174)])
def test_the_damage_threshold_stops_all_or_nothing(amount, hp):
    table = duel(foe="iron-tyrant")
    table.gm("Deal damage", unit="foe", quadrant="forward", amount=20 + amount)
    assert table["foe"].hp == hp


@pytest.mark.parametrize(("amount", "fate"), [(1, "disabled"), (2, "destroyed")])
def test_damage_beyond_twice_the_hull_destroys(amount, fate):
    table = duel()
    table["foe"].damage = 109
    table.gm("Deal damage", unit="foe", quadrant="straight to the hull", amount=amount)
    assert table["foe"].fate == fate


def to_next_gunnery(table, dice):
    table.next_round()
    table.helm("ship")
    table.move_on()
    table.move_on(dice)


def test_a_tracking_shot_that_falls_short_rolls_again_without_bonuses():
    table = firing(MISSILES, at=(0, -14))
    table.do("gunner", "Shoot/w1", [6], computer="on")
    assert (table.last_roll("attack").against, table["foe"].sp) == ("TL 12", 20)
    to_next_gunnery(table, [7, 1, 1, 1, 1])
    assert (table.last_roll("attack").total, table["foe"].sp, table.fight.missiles) == (12, 16, [])


def test_a_miss_removes_a_tracking_shot_and_a_launcher_runs_out():
    table = firing(MISSILES, at=(0, -14))
    table.gm("Edit a ship", unit="ship", value="high explosive missile launcher shots (1)", to=1)
    table.do("gunner", "Shoot/w1", [7])
    to_next_gunnery(table, [6])
    assert not table.fight.missiles
    assert "no shots left" in table.draft("gunner", "Shoot/w1").problem


def test_three_steps_of_critical_damage():
    table = duel()
    table.helm("ship")
    table.fault("ship", "engines")
    assert "Piloting +7" in table.draft("pilot", "Evade", to=(0, -1)).notes[-1].text
    table.fault("ship", "engines", "malfunctioning")
    assert "no push actions" in table.draft("pilot", "Evade").problem
    assert "Piloting +5" in table.draft("pilot", "Maneuver").notes[-1].text
    table.fault("ship", "engines", "wrecked")
    assert table.draft("pilot", "Fly").problem == "Engines wrecked."
    assert table.draft("pilot", "Glide", to=(0, -1)).command


@pytest.mark.parametrize(("level", "bonus"), [("glitching", 5), ("malfunctioning", 3), ("wrecked", 1)])
def test_a_failing_core_hinders_everyone(level, bonus):
    table = firing()
    table.fault("ship", "power core", level)
    table.do("gunner", PLASMA, [1])
    assert table.last_roll("attack").total == 1 + bonus


def test_a_turret_suffers_with_any_arc():
    table = duel()
    table.fault("foe", "aft weapons", "wrecked")
    assert "wrecked" in table.draft("foe-1", "Shoot/w2").problem
    assert "wrecked" not in table.draft("foe-1", "Shoot/w1").problem


def test_a_hit_on_a_wrecked_system_moves_down_and_past_the_core_hurts_the_crew():
    table = duel()
    table.fault("ship", "engines", "wrecked")
    table.gm("Deal damage", [70], unit="ship", quadrant="straight to the hull", amount=9)
    assert table["ship"].faults["power core"] == 1
    table.fault("ship", "power core", "wrecked")
    table.gm("Deal damage", [70, 2, 20], unit="ship", quadrant="straight to the hull", amount=8)
    assert table["gunner"].damage == 4
