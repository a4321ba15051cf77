"""What a mech carries from one encounter to the next."""

from typing import Any

import msgspec
from msgspec import Struct

from rulesets.kit.errors import Refused
from rulesets.kit.reading import as_data
from rulesets.starfinder.combat.state import Part, Unit


class Offer(Struct, frozen=True):
    """One way of finishing a repair whose check has been rolled."""

    hp: int
    minutes: int
    cost: int


class Condition(Struct, frozen=True):
    version: int = 1
    damage: int = 0
    shields_lost: int = 0
    failures: dict[str, int] = {}
    dead_system: str = ""
    ammunition: dict[str, tuple[int, int]] = {}
    """By weapon: shots gone from its load, and spare loads used."""
    orders: dict[str, str] = {}
    destroyed: bool = False
    resting: int = 0
    """Minutes toward the next Shield Point."""
    offers: tuple[Offer, ...] = ()

    @classmethod
    def read(cls, data: dict[str, Any]) -> "Condition":
        return msgspec.convert(data, cls)

    def as_data(self) -> dict[str, Any]:
        data: dict[str, Any] = as_data(self)
        return data


def after_fight(mech: Unit) -> Condition:
    return Condition(
        damage=mech.damage,
        shields_lost=mech.sheet.shields - mech.shields,
        failures=mech.failures,
        dead_system=mech.dead_system,
        ammunition={key: (part.fired, part.reloads) for key, part in mech.parts.items() if part.fired or part.reloads},
        orders=mech.orders,
        destroyed=mech.damage > 2 * mech.sheet.hp,
    )


def carry_in(mech: Unit, condition: Condition) -> None:
    if condition.destroyed:
        raise Refused(f"{mech.name} is destroyed, and cannot fight again.")
    if condition.offers:
        raise Refused(f"{mech.name}'s repair is waiting for a choice in the hangar.")
    mech.damage, mech.shields = condition.damage, max(0, mech.sheet.shields - condition.shields_lost)
    mech.failures, mech.dead_system, mech.orders = (
        dict(condition.failures),
        condition.dead_system,
        dict(condition.orders),
    )
    mech.fate = "" if mech.hp else "wrecked"
    for key, (fired, reloads) in condition.ammunition.items():
        mech.parts[key] = Part(fired=fired, reloads=reloads, stowed=mech.part(key).stowed)
