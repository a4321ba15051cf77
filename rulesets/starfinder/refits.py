"""Rebuilding a mech to its new design."""

from collections import Counter

from msgspec.structs import replace

from rulesets.kit.dice import Dice, Formula
from rulesets.kit.downtime import Machine, Work
from rulesets.kit.events import Event
from rulesets.kit.rolls import roll
from rulesets.starfinder.building.design import Design, as_design
from rulesets.starfinder.building.mechs import mech_sheet
from rulesets.starfinder.condition import Condition

HOUR, WEEK = 60, 7 * 24 * 60


def changed_parts(old: Design, new: Design) -> int:
    """Components swapped, added or taken out. A swap is one job."""

    def slots(design: Design) -> list[Counter[object]]:
        singles = (design.lower_limbs, (design.upper_limbs, design.upper_limbs_choice), design.core, design.template)
        energies = ((tuple(design.weapon_core_energy or ()), design.siccatite_energy), design.tier)
        groups = (design.weapons, design.aux, Counter(design.upgrades).elements())
        return [Counter[object](group) for group in (*([part] for part in (*singles, *energies)), *groups)]

    return sum(max((a - b).total(), (b - a).total()) for a, b in zip(slots(old), slots(new), strict=True))


def needs_refit(machine: Machine) -> bool:
    old, new = as_design(machine.built), as_design(machine.drawn)
    return old.frame != new.frame or bool(changed_parts(old, new))


def refit(machine: Machine, dice: Dice) -> Work:
    """Damage and failures stay as they were."""
    old, new, condition = as_design(machine.built), as_design(machine.drawn), Condition.read(machine.condition)
    hours = [roll(dice, Formula(4, 6), against="hours") for _ in range(changed_parts(old, new))]
    days = [roll(dice, Formula(1, 4), against="days")] if old.frame != new.frame else []
    minutes = min(WEEK, HOUR * (sum(rolled.result for rolled in hours) + 24 * sum(rolled.result for rolled in days)))
    refitted = replace(condition, hull=condition.hull or mech_sheet(old).hp, ammunition={})
    event = Event("refitted", f"{new.name} is refitted.", rolls=(*hours, *days))
    return Work(replace(machine, built=machine.drawn, condition=refitted.as_data()), [event], minutes)
