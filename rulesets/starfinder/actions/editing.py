"""The GM's tool for any one of a combatant's values."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rulesets.kit.dice import MAX_DICE
from rulesets.kit.forms import Choice
from rulesets.starfinder.actions.tools import pick_anyone
from rulesets.starfinder.catalogue.tables import DAMAGE_TYPES
from rulesets.starfinder.combat import figures
from rulesets.starfinder.combat.menu import COMBATANTS, FIGURES, tool
from rulesets.starfinder.combat.plan import Plan
from rulesets.starfinder.combat.play import Play, Step
from rulesets.starfinder.combat.state import FOES, PARTY, Unit
from rulesets.starfinder.sheet import Weapon

MOST, MAX_NAME = 5000, 60
ON_THE_SHEET = {
    "eac": "EAC",
    "kac": "KAC",
    "hardness": "hardness",
    "reduction": "DR",
    "base_attack": "base attack",
    "strength": "Strength",
    "dc": "save DC",
    "initiative": "initiative modifier",
    "level": "tier or level",
    "reach": "natural reach",
}
POWER = {"maximum": "maximum Power Points", "rate": "Power Points a turn"}


class Value(Struct, frozen=True):
    key: str
    label: str
    now: int
    low: int
    high: int
    put: Callable[[int], object]


def values(unit: Unit) -> Iterator[Value]:
    sheet = unit.sheet

    def on_sheet(name: str, value: Any) -> None:
        unit.sheet = replace(unit.sheet, **{name: value})
        unit.shields, unit.stamina = min(unit.shields, unit.sheet.shields), min(unit.stamina, unit.sheet.stamina)

    def in_table(name: str, key: str, value: int) -> None:
        on_sheet(name, getattr(sheet, name) | {key: value})

    def set_power(name: str, value: int) -> None:
        on_sheet("power", replace(sheet.power, **{name: value}))
        unit.pp = min(unit.pp, unit.sheet.power.maximum)

    def set_hp(hp: int, most: int) -> None:
        on_sheet("hp", most)
        unit.damage, unit.fate = most - hp, unit.fate if not hp else ""

    yield Value("hp", "Hit Points", unit.hp, 1, sheet.hp, lambda hp: set_hp(hp, sheet.hp))
    if unit.up:
        yield Value("most-hp", "maximum HP", sheet.hp, 1, MOST, lambda most: set_hp(max(1, most - unit.damage), most))
    pools = (
        {"shields": "Shield Points"}
        if unit.is_mech
        else {"stamina": "Stamina", "resolve": "Resolve"}
        if unit.seated
        else {}
    )
    for name, label in pools.items():
        yield Value(name, label, getattr(unit, name), 0, getattr(sheet, name), partial(setattr, unit, name))
        yield Value(f"most-{name}", f"maximum {label}", getattr(sheet, name), 0, MOST, partial(on_sheet, name))
    if unit.is_mech:
        yield Value("pp", "Power Points", unit.pp, 0, max(unit.pp, sheet.power.maximum), partial(setattr, unit, "pp"))
        for name, label in POWER.items():
            yield Value(f"power-{name}", label, getattr(sheet.power, name), 0, 30, partial(set_power, name))
        yield Value("shield_rate", "Shield Points a turn", sheet.shield_rate, 0, 99, partial(on_sheet, "shield_rate"))
    for name, label in ON_THE_SHEET.items():
        low, high = (1, 20) if name == "level" else (0 if name in ("hardness", "reduction", "reach") else -20, 99)
        yield Value(name, label, getattr(sheet, name), low, high, partial(on_sheet, name))
    for save, label in figures.SAVE_NAMES.items():
        yield Value(save, label, sheet.saves.get(save, 0), -20, 99, partial(in_table, "saves", save))
    for mode in dict.fromkeys(("land", "fly", "swim", *sheet.speeds)):
        yield Value(mode, f"{mode} speed", sheet.speeds.get(mode, 0), 0, 500, partial(in_table, "speeds", mode))
    for skill, ranks in sheet.ranks.items():
        yield Value(f"ranks-{skill}", f"{skill.title()} ranks", ranks, 0, 20, partial(in_table, "ranks", skill))
    for skill, bonus in sheet.skills.items():
        yield Value(f"skill-{skill}", skill.title(), bonus, -20, 99, partial(in_table, "skills", skill))
    for kind, amount in sheet.resistances.items():
        label = f"{DAMAGE_TYPES[kind]} resistance"
        yield Value(f"resists-{kind}", label, amount, 0, 99, partial(in_table, "resistances", kind))
    yield Value("reaction", "reactions left", unit.reaction, 0, 1, lambda left: setattr(unit, "reaction", bool(left)))
    for weapon in sheet.weapons:
        yield from _weapon_values(unit, weapon)


def _weapon_values(unit: Unit, weapon: Weapon) -> Iterator[Value]:
    part, key, name = unit.part(weapon.id), weapon.id, weapon.name

    def on_part(field: str, value: int) -> None:
        setattr(unit.touch(key), field, value)

    def on_weapon(field: str, value: Any) -> None:
        changed = replace(weapon, **{field: value})
        unit.sheet = replace(unit.sheet, weapons=tuple(changed if w is weapon else w for w in unit.sheet.weapons))

    def on_dice(field: str, value: int) -> None:
        on_weapon("dice", replace(weapon.dice, **{field: value}))

    if weapon.bonus is not None:
        yield Value(f"{key}-bonus", f"{name} attack bonus", weapon.bonus, -20, 99, partial(on_weapon, "bonus"))
    if (dice := weapon.dice).count:
        yield Value(f"{key}-dice", f"{name} d{dice.sides}s", dice.count, 1, MAX_DICE, partial(on_dice, "count"))
        yield Value(f"{key}-extra", f"{name} added damage", dice.bonus, -99, 999, partial(on_dice, "bonus"))
    far = "reach" if weapon.melee else "range"
    yield Value(f"{key}-{far}", f"{name} {far}", getattr(weapon, far), 5, 1000, partial(on_weapon, far))
    if most := weapon.capacity:
        spare = figures.spare_loads(unit, weapon)
        loads = spare + part.reloads
        yield Value(f"{key}-shots", f"{name} shots", most - part.fired, 0, most, lambda n: on_part("fired", most - n))
        yield Value(f"{key}-loads", f"{name} spare loads", spare, 0, loads, lambda n: on_part("reloads", loads - n))
    if part.used:
        yield Value(f"{key}-uses", f"{name} uses left this round", 0, 0, 1, lambda n: on_part("used", not n))
    if part.damage:
        yield Value(f"{key}-damage", f"damage to {name}", part.damage, 0, MOST, partial(on_part, "damage"))


@tool("edit a value", FIGURES)
def edit_value(plan: Plan) -> None:
    """Set any figure outright. It lasts for this encounter; damage and ammunition also go back to the hangar."""
    unit = pick_anyone(plan)
    known = {value.key: value for value in values(unit)}
    choices = [Choice(v.key, v.label[0].upper() + v.label[1:], str(int(v.now))) for v in known.values()]
    value = known[plan.choose("value", "Value", choices)]
    plan.verb, plan.again = "Set", ("unit",)
    start = min(max(int(value.now), value.low), value.high)
    plan.then(SetValue(unit.id, value.key, plan.number(f"to-{value.key}", "Becomes", value.low, value.high, start)))


class SetValue(Step, tag="set_value"):
    unit: str
    key: str
    to: int

    def run(self, play: Play) -> None:
        unit = play[self.unit]
        value = next(value for value in values(unit) if value.key == self.key)
        value.put(self.to)
        play.tell("edited", f"The GM sets {unit.name}'s {value.label} to {self.to}.", unit, outside="")


@tool("rename or change side", COMBATANTS)
def rename(plan: Plan) -> None:
    """A combatant that no player runs can go over to the other side, with its crew."""
    unit = pick_anyone(plan, lambda unit: unit.on_map or unit.seated)
    name = " ".join(plan.text(f"name-{unit.id}", "Name", default=unit.name).split())
    plan.require(f"A name has at most {MAX_NAME} characters." if len(name) > MAX_NAME else "")
    free = unit.on_map and not plan.fight.players(unit)
    turns = free and plan.toggle("turn", "Joins the foes" if unit.side == PARTY else "Joins the party")
    plan.verb = "Set"
    plan.then(Rename(unit.id, name, {PARTY: FOES, FOES: PARTY}[unit.side] if turns else unit.side))


class Rename(Step, tag="rename"):
    unit: str
    name: str
    side: str

    def run(self, play: Play) -> None:
        unit = play[self.unit]
        if self.name != unit.name:
            play.tell("edited", f"{unit.name} is now called {self.name}.", unit)
            unit.name = self.name
        if self.side != unit.side:
            for member in (unit, *play.fight.crew(unit)):
                member.side, member.hidden = self.side, False
            play.tell("edited", f"{unit.name} changes sides.", unit)
