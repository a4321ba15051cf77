"""Every way in which a design breaks the building rules. None of them stops it from fighting."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from rulesets.kit.reading import plain
from rulesets.starfinder.building.design import Design
from rulesets.starfinder.building.mechs import costs
from rulesets.starfinder.catalogue.cores import CORES, TEMPLATES
from rulesets.starfinder.catalogue.frames import FRAMES
from rulesets.starfinder.catalogue.limbs import LOWER_LIMBS, UPPER_LIMBS
from rulesets.starfinder.catalogue.systems import RACK_SLOTS, SYSTEMS
from rulesets.starfinder.catalogue.tables import minimum_points
from rulesets.starfinder.catalogue.weapons import WEAPONS


class Problem(Struct, frozen=True):
    kind: str
    detail: str


def problems(design: Design) -> list[Problem]:
    return [*_slots(design), *_weapons(design), *_systems(design), *_choices(design), *_core(design), *_budget(design)]


def _slots(design: Design) -> Iterator[Problem]:
    available = {
        "frame": FRAMES[design.frame].slots,
        "upper": UPPER_LIMBS[design.upper_limbs].slots,
        "lower": LOWER_LIMBS[design.lower_limbs].slots,
        "rack": RACK_SLOTS if "weapon rack" in map(plain, design.aux) else 0,
        "aux": FRAMES[design.frame].aux_slots,
    }
    used = Counter({"aux": len(design.aux)})
    for weapon in design.weapons:
        used[weapon.slot] += WEAPONS[weapon.name].slots
    for slot, room in available.items():
        if used[slot] > room:
            yield Problem("slots_exceeded", f"{slot} slots: {used[slot]} used, {room} available")


def _weapons(design: Design) -> Iterator[Problem]:
    for weapon in design.weapons:
        mounts = WEAPONS[weapon.name].mounts.split()
        if weapon.slot.replace("rack", "upper") not in mounts:
            yield Problem("wrong_mount", f"{weapon.name} fits {' or '.join(mounts)} slots, not {weapon.slot}")
        if (weapon.level or 0) > design.tier + 1:
            yield Problem("weapon_level", f"{weapon.name} is level {weapon.level}; the limit is tier + 1")


def _systems(design: Design) -> Iterator[Problem]:
    copies = Counter(map(plain, design.aux))
    for name, count in copies.items():
        system = SYSTEMS.get(name)
        if not system:
            yield Problem("undefined_component", f"{name} is not in the catalogue; it fills a slot and does nothing")
            continue
        if system.needs_frame and system.needs_frame not in FRAMES[design.frame].types:
            yield Problem("prerequisite", f"{system.name} needs a {system.needs_frame} frame")
        if system.needs_system and system.needs_system not in copies:
            yield Problem("prerequisite", f"{system.name} needs {system.needs_system}")
        if system.most and count > system.most:
            yield Problem("too_many", f"{system.name}: {count} installed, at most {system.most} allowed")
    if sum(SYSTEMS[name].starmetal for name in copies if name in SYSTEMS) > 1:
        yield Problem("too_many", "a mech may have only one starmetal frame")


def _choices(design: Design) -> Iterator[Problem]:
    has_choice, systems = UPPER_LIMBS[design.upper_limbs].choice, set(map(plain, design.aux))
    if has_choice and not design.upper_limbs_choice:
        yield Problem("choice", f"{design.upper_limbs} add +1 to melee or to ranged attacks: choose one")
    if design.upper_limbs_choice and not has_choice:
        yield Problem("choice", f"{design.upper_limbs} offer no choice of attack bonus")
    if "weapon core" in systems and len(set(design.weapon_core_energy or ())) != 2:
        yield Problem("choice", "a weapon core needs two different energy types")
    if "siccatite frame" in systems and not design.siccatite_energy:
        yield Problem("choice", "a siccatite frame needs fire or cold")


def _core(design: Design) -> Iterator[Problem]:
    if not design.template:
        return
    template = TEMPLATES[design.template]
    if template.needs_type and template.needs_type != design.core.type:
        yield Problem("prerequisite", f"the {template.name} template needs an {template.needs_type} core")
    if CORES[design.core.type][design.core.mk].rate < template.needs_rate:
        yield Problem("prerequisite", f"the {template.name} template needs a core rate of {template.needs_rate}")


def _budget(design: Design) -> Iterator[Problem]:
    if design.budget is None:
        return
    cost, floor = sum(points for _, points in costs(design)), minimum_points(design.tier)
    if cost > design.budget:
        yield Problem("over_budget", f"it costs {cost:g} MP; the budget is {design.budget:g}")
    if design.budget < floor:
        yield Problem("tier_too_high", f"tier {design.tier} needs {floor} MP assigned; the budget is {design.budget:g}")
