"""Who counts as a combatant."""

from rulesets.starfinder.combat.state import Fight, Unit


def fights(fight: Fight, unit: Unit) -> bool:
    """Scenery does not: objects, unarmed vehicles and empty mechs."""
    if unit.is_mech:
        return bool(fight.crew(unit))
    return not unit.sheet.is_thing or (unit.sheet.kind == "vehicle" and bool(unit.sheet.weapons))


def fighters(fight: Fight) -> list[Unit]:
    return [unit for unit in fight.on_map() if fights(fight, unit)]
