"""Who is still fighting."""

from rulesets.kit.contract import GM
from rulesets.kit.standing import Combatant, Standing, winner
from rulesets.starfinder.combat import knowledge
from rulesets.starfinder.combat.sides import fighters, fights
from rulesets.starfinder.combat.state import Fight, Unit


def _combatant(fight: Fight, unit: Unit) -> Combatant:
    seats = tuple(player.id for player in fight.players(unit))
    return Combatant(unit.id, unit.name, unit.side, unit.hp, unit.sheet.hp, unit.up, seats)


def standing(fight: Fight, audience: str) -> Standing:
    # An unarmed vehicle decides nothing, but it takes turns, which the GM may want to hand to the autopilot.
    listed = [unit for unit in fight.on_map() if fights(fight, unit) or unit.sheet.kind == "vehicle"]
    active = fight.active if fight.active and knowledge.sees(fight, audience, fight.active) else None
    return Standing(
        round=fight.round,
        combatants=tuple(_combatant(fight, unit) for unit in listed if knowledge.is_own(audience, unit)),
        turn=active.turn_key if active else "",
        acting=(active.id,) if active else (),
        winner=winner(tuple(_combatant(fight, unit) for unit in fighters(fight))) if audience == GM else "",
        interrupted=bool(fight.prompt),
    )
