"""Moving as a vehicle."""

import pytest

from rulesets.kit.simulation import play_out
from rulesets.kit.skirmish.state import PARTY
from tests.cutefinder.table import ACE, POD, ROOKIE, RULES, Table, duel, refused

CRAWLER = POD | {"frame": "crawler", "parts": ["cannon"]}
JET = POD | {"parts": ["lift jets"]}
DRIVER = ROOKIE | {"skills": "Profession (driver) +10, Fly +5", "wisdom": 1}
PASS, FAIL = 10, 9


def rolling(speed=30, **settings):
    return duel(CRAWLER, DRIVER, gap=200, **settings).edit("ours", "speed as a vehicle", speed)


def motion(table):
    return table["ours"].at, table["ours"].speed


def test_any_other_frame_is_a_vehicle_without_mecha_proficiency():
    assert {"move", "accelerate"} & duel(CRAWLER, DRIVER).options().keys() == {"accelerate"}
    assert {"move", "accelerate"} & duel(CRAWLER, ACE).options().keys() == {"move"}


def test_a_walker_flies_as_a_vehicle_with_the_skill_for_flying():
    table = duel(JET, DRIVER, gap=200)
    with refused("only 60 ft"):
        table.act("move", to=(18, 10), travel="fly")
    table.act("accelerate", [15])
    assert table.last("driving").rolls[0].modifiers[0].source == "Fly"
    assert motion(table) == ((13, 10), 40)
    assert table.figures("ours")["AC"] == 13
    assert "move" not in table.options()


def test_mecha_proficiency_flies_it_as_a_creature():
    table = duel(JET, ACE, gap=200).tool("draw terrain", **{"from": (7, 0), "to": (20, 29)})
    assert table.act("move", to=(13, 10), travel="fly").fight.turn.operated == ["move"]


def test_wisdom_stands_in_for_a_skill():
    table = duel(CRAWLER, ROOKIE | {"wisdom": 3}, gap=200).act("accelerate", [17])
    assert (table.last("driving").rolls[0].modifiers[0].source, table["ours"].speed) == ("Wisdom", 30)


@pytest.mark.parametrize(
    ("action", "picks", "dice", "then"),
    [
        ("accelerate", {"swerve": "right"}, [PASS], ((16, 12), 60)),
        ("accelerate", {"swerve": "right"}, [FAIL], ((11, 10), 30)),
        ("decelerate", {"speed": 10}, [PASS], ((7, 10), 10)),
        ("decelerate", {}, [PASS, 3], ((8, 10), 0)),
        ("decelerate", {"swerve": "left"}, [FAIL], ((10, 8), 30)),
        ("keep it going", {"swerve": "left"}, [PASS], ((10, 8), 30)),
        ("keep it going", {"swerve": "left"}, [FAIL], ((11, 10), 30)),
        ("turn", {"facing": "south"}, [PASS], ((5, 16), 30)),
        ("turn", {"facing": "south"}, [FAIL], ((11, 10), 30)),
        ("let it run", {}, [], ((11, 10), 30)),
    ],
)
def test_driving_actions(action, picks, dice, then):
    assert motion(rolling().act(action, dice, **picks)) == then


def test_it_reverses_only_from_a_stop():
    assert motion(rolling(0).act("reverse", [PASS])) == ((2, 10), 0)
    assert motion(rolling(0).act("reverse", [FAIL])) == ((5, 10), 0)
    assert "reverse" not in rolling().options()


def test_the_dc_rises_with_speed_and_damage_and_falls_out_of_combat():
    def dc(table, action="turn"):
        return table.act(action, [1], facing="south").last("driving").rolls[0].against

    assert dc(rolling(60)) == "DC 25"
    assert dc(rolling(0).edit("ours", "HP", 10)) == "DC 22"
    assert dc(rolling().edit("theirs", "HP", -1)) == "DC 5"
    assert dc(rolling(driving_dc=15)) == "DC 15"


def test_broken_halves_top_speed():
    table = rolling(60).edit("ours", "HP", 10)
    assert table["ours"].speed == 30
    assert "top speed" in table.options()["accelerate"]


def test_driving_comes_first_and_only_keeping_on_leaves_an_attack():
    with refused("driving comes first"):
        rolling().act("attack/0", target="theirs")
    with refused("no standard action left"):
        rolling().act("accelerate", [PASS]).act("attack/0", target="theirs")
    table = rolling().act("keep it going", [PASS]).act("attack/0", [1], target="theirs")
    assert "one driving action" in table.options()["turn"]


def test_an_undriven_vehicle_runs_on_as_the_turn_ends():
    assert motion(rolling().end_turn()) == ((11, 10), 30)


def test_a_ram_deals_its_dice_and_takes_half():
    table = duel(CRAWLER | {"size": "gargantuan"}, DRIVER, POD | {"size": "gargantuan"}, gap=20)
    table.act("accelerate", [PASS, 8, 8, 8, 8])
    assert (table["theirs"].damage, table["ours"].damage) == (32 - 10, 16 - 10)
    assert motion(table) == ((8, 10), 0)


def test_a_wall_is_rammed_and_the_preview_says_so():
    table = rolling().tool("draw a wall", **{"from": (10, 0), "to": (10, 30)})
    assert "rams a wall" in table.draft("let it run").notes[0].text
    assert motion(table.act("let it run", [4])) == ((8, 10), 0)


@pytest.mark.parametrize(("dice", "damage"), [([2], 0), ([3, 4], 4), ([8, 4, 5], 9)])
def test_a_smaller_creature_is_overrun(dice, damage):
    table = Table().mecha("ours", CRAWLER, DRIVER, (5, 10)).creature("beast", (8, 10), melee="", cmd=20).begin()
    table.act("accelerate", [PASS, *dice])
    assert (table["beast"].damage, table["ours"].at) == (damage, (11, 10))


def test_a_wreck_stops():
    assert rolling().edit("ours", "HP", -1)["ours"].speed == 0


def test_the_autopilot_drives_into_reach():
    table = Table().mecha("ours", CRAWLER | {"parts": []}, DRIVER, (5, 10)).creature("post", (30, 22), melee="").begin()
    assert play_out(RULES, table.fight, "seed").winner == PARTY
