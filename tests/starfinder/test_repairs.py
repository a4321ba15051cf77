import pytest

from rulesets.kit.downtime import Machine
from rulesets.kit.errors import Refused
from rulesets.starfinder import repairs
from rulesets.starfinder.condition import Condition
from tests.starfinder.table import ANVIL, ScriptedDice, character, mounted


def work(condition, job, dice, funds=1000, drawn=ANVIL):
    script = ScriptedDice(dice)
    done = repairs.do_job(Machine(drawn, ANVIL, condition), job, [character("Cy")], funds, script)
    assert not script.faces
    return done


@pytest.mark.parametrize(("level", "d20", "fixed"), [(1, 19, False), (1, 20, True), (2, 20, False)])
def test_a_failure_takes_ten_minutes_and_dc_20_or_25(level, d20, fixed):
    done = work({"failures": {"core": level}, "damage": 9}, "core", [d20])
    assert (done.minutes, done.cost, done.machine.condition["damage"]) == (10, 0, 9)
    assert ("core" not in done.machine.condition["failures"]) == fixed


def test_the_last_few_points_cost_only_their_own_upbs():
    assert work({"damage": 3}, "hull", [17]).cost == 30


def test_no_repair_without_the_upbs_or_once_destroyed():
    with pytest.raises(Refused, match="Needs 100 UPB; the ledger has 99"):
        work({"damage": 20}, "hull", [], funds=99)
    with pytest.raises(Refused):
        work({"damage": 200, "destroyed": True}, "hull", [])


def test_short_jobs_add_up_to_a_shield_point():
    condition = Condition(shields_lost=5)
    for _ in range(3):
        condition = repairs.rest(condition, 10)
    assert condition.shields_lost == 4


def test_a_refit_takes_4d6_hours_a_component_and_1d4_days_for_a_frame():
    swapped = ANVIL | {"weapons": [*ANVIL["weapons"][1:], *mounted("upper: shears")], "aux": ["thrusters"]}
    assert work({}, "refit", [1] * 4 + [2] * 4, drawn=swapped).minutes == 12 * 60
    done = work({"damage": 9}, "refit", [3], drawn=ANVIL | {"frame": "juggernaut"})
    assert (done.minutes, done.machine.built["frame"], done.machine.condition["damage"]) == (72 * 60, "juggernaut", 9)


def test_a_new_name_or_budget_needs_no_refit():
    assert not repairs.needs_refit(Machine(ANVIL | {"name": "Other", "budget": 300}, ANVIL, {}))
