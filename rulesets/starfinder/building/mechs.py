"""Every statistic of a designed mech, with the sum behind it."""

from collections.abc import Iterable

from rulesets.kit.dice import Formula
from rulesets.kit.reading import plain
from rulesets.kit.rolls import Breakdown, terms, total
from rulesets.starfinder.building.design import Design
from rulesets.starfinder.catalogue import tables
from rulesets.starfinder.catalogue.cores import CORES, TEMPLATES, Core
from rulesets.starfinder.catalogue.frames import FRAMES
from rulesets.starfinder.catalogue.limbs import LOWER_LIMBS, UPPER_LIMBS
from rulesets.starfinder.catalogue.systems import SYSTEMS, UPGRADES
from rulesets.starfinder.catalogue.weapons import WEAPONS, Model
from rulesets.starfinder.sheet import Installed, Sheet, Weapon

SPEEDS = ("land", "fly", "swim", "hover")


def statistics(design: Design) -> dict[str, Breakdown]:
    tier, frame = design.tier, FRAMES[design.frame]
    lower, upper = LOWER_LIMBS[design.lower_limbs], UPPER_LIMBS[design.upper_limbs]
    core = CORES[design.core.type][design.core.mk]
    by_tier, core_name = f"tier {tier}", f"{design.core.type} mk {design.core.mk}"
    change = TEMPLATES[design.template].change if design.template else Core(0, 0, 0)

    def parts(figure: str, times: int = 1, label: str = "") -> Breakdown:
        fitted = [(part, 1) for part in (frame, lower, upper)]
        bought = [(UPGRADES[name], copies) for name, copies in design.upgrades.items()]
        return terms(*((part.name + label, getattr(part, figure, 0) * n * times) for part, n in [*fitted, *bought]))

    def power(figure: str) -> Breakdown:
        return terms((core_name, getattr(core, figure)), (f"{design.template} template", getattr(change, figure)))

    def limb_attack(kind: str) -> Breakdown:
        return parts(kind) + terms((f"chosen for {kind}", upper.choice and design.upper_limbs_choice == kind))

    found = {
        "hp": parts("hp") + parts("hp_per_tier", tier, " per tier"),
        "sp": terms((by_tier, tables.base_shields(tier))) + parts("shields_per_tier", tier),
        "hardness": terms((by_tier, tier // 2)) + parts("hardness"),
        "eac": terms((by_tier, tables.base_armor(tier))) + parts("eac"),
        "kac": terms((by_tier, tables.base_armor(tier))) + parts("kac"),
        "fort": terms((by_tier, tables.base_save(tier))) + parts("fort"),
        "ref": terms((by_tier, tables.base_save(tier))) + parts("ref"),
        "will": terms((by_tier, tables.base_save(tier))),
        "str": terms((by_tier, tables.base_strength(tier))) + parts("strength"),
        "attack": terms((by_tier, tables.base_attack(tier))),
        "melee": limb_attack("melee"),
        "ranged": limb_attack("ranged"),
        "pp_initial": power("initial"),
        "pp_rate": power("rate"),
        "pp_max": power("maximum"),
        "initiative": terms((by_tier, tier // 5)),
        "skills": terms(("base", 5), (by_tier, tier // 2)),
        "dc": terms((by_tier, tables.ability_dc(tier))),
        "computer": (
            terms(("superior computer", max(1, tier // 2)))
            if "superior computer" in design.upgrades
            else terms(("base", 1), (by_tier, tier // 4))
        ),
        "reach": terms((frame.size, tables.REACH[frame.size])),
    }
    found["encumbered"] = terms(("from Strength", 20 * total(found["str"])))
    found["overburdened"] = terms(("from Strength", 40 * total(found["str"])))
    return found | {speed: parts(speed) + parts("speed") for speed in SPEEDS if parts(speed)}


def costs(design: Design) -> list[tuple[str, float]]:
    """Mech Points by part. Half points are kept: the book gives no rounding."""
    per_tier = [
        (design.frame, FRAMES[design.frame].cost),
        (design.lower_limbs, LOWER_LIMBS[design.lower_limbs].cost),
        (design.upper_limbs, UPPER_LIMBS[design.upper_limbs].cost),
        (f"{design.core.type} mk {design.core.mk}", design.core.mk),
        *([(f"{design.template} template", TEMPLATES[design.template].cost)] if design.template else []),
        *((name, SYSTEMS[plain(name)].cost) for name in design.aux if plain(name) in SYSTEMS),
        *((name, UPGRADES[name].cost_of(copies)) for name, copies in design.upgrades.items()),
    ]
    weapons = [(weapon.name, WEAPONS[weapon.name].cost * (weapon.level or design.tier)) for weapon in design.weapons]
    return [(name, cost * design.tier) for name, cost in per_tier if cost] + weapons


def mount(model: Model, number: int, level: int, slot: str, reach: int) -> Weapon:
    dice = tables.damage_dice(level, model.grade) if model.grade else Formula()
    properties = tuple(model.properties.split())
    return Weapon(
        id=f"w{number}",
        name=model.name,
        level=level,
        mount=slot,
        slots=model.slots,
        dice=dice,
        grade=model.grade,
        types=tuple(model.types.replace(" or ", " ").replace("&", " ").split()),
        either=" or " in model.types,
        critical=model.critical,
        lingering=tables.lingering_dice(dice),
        reach=0 if model.range else reach + 5 * ("reach" in properties),
        range=model.range,
        thrown=model.thrown,
        explode=model.explode,
        capacity=model.capacity,
        properties=properties,
        features=model.features,
    )


def install(names: Iterable[str], core_energy: Iterable[str] = (), siccatite: str = "") -> tuple[Installed, ...]:
    """Auxiliary systems. One that the catalogue lacks fills its slot and does nothing."""
    energies = {"weapon core": tuple(core_energy), "siccatite frame": (siccatite or "fire",)}
    installed = []
    for number, name in enumerate(names, start=1):
        if system := SYSTEMS.get(plain(name)):
            letters = tuple(tables.ENERGIES[energy] for energy in energies.get(system.name, ()))
            installed.append(Installed(f"s{number}", system.name, system.features, system.constant, letters))
        else:
            installed.append(Installed(f"s{number}", name))
    return tuple(installed)


def mech_sheet(design: Design) -> Sheet:
    frame, upper = FRAMES[design.frame], UPPER_LIMBS[design.upper_limbs]
    stat = {name: total(breakdown) for name, breakdown in statistics(design).items()}
    return Sheet(
        kind="mech",
        size=frame.size,
        summary=f"Tier {design.tier} {frame.size.title()} {frame.name}",
        level=design.tier,
        cr=design.tier,
        hp=stat["hp"],
        shields=stat["sp"],
        shield_rate=design.tier,
        hardness=stat["hardness"],
        eac=stat["eac"],
        kac=stat["kac"],
        saves={save: stat[save] for save in ("fort", "ref", "will")},
        initiative=stat["initiative"],
        strength=stat["str"],
        speeds={speed: stat[speed] for speed in SPEEDS if speed in stat},
        reach=stat["reach"],
        power=Core(stat["pp_rate"], max(0, stat["pp_initial"]), stat["pp_max"]),
        operators=frame.operators,
        base_attack=stat["attack"],
        limb_melee=stat["melee"],
        limb_ranged=stat["ranged"],
        upper_slots=upper.slots,
        damage=terms(("tier", design.tier)),
        melee_damage=terms(("Strength", stat["str"])),
        dc=stat["dc"],
        weapons=tuple(
            mount(WEAPONS[weapon.name], number, weapon.level or design.tier, weapon.slot, stat["reach"])
            for number, weapon in enumerate(design.weapons, start=1)
        ),
        systems=install(design.aux, design.weapon_core_energy or (), design.siccatite_energy or ""),
        features=(
            *LOWER_LIMBS[design.lower_limbs].features,
            *upper.features,
            *(TEMPLATES[design.template].features if design.template else ()),
            *(feature for name in design.upgrades for feature in UPGRADES[name].features),
        ),
        immunities=("construct",),
    )
