"""Who is still fighting."""

from rulesets.kit.contract import GM
from rulesets.kit.standing import Combatant, Standing, winner
from rulesets.starfinder.combat import knowledge
from rulesets.starfinder.combat.sides import fighters
from rulesets.starfinder.combat.state import Fight


def standing(fight: Fight, audience: str) -> Standing:
    everyone = tuple(
        Combatant(
            unit.id, unit.name, unit.side, unit.hp, unit.sheet.hp, unit.up, tuple(p.id for p in fight.players(unit))
        )
        for unit in fighters(fight)
    )
    active = fight.active if fight.active and knowledge.sees(fight, audience, fight.active) else None
    return Standing(
        round=fight.round,
        combatants=tuple(one for one in everyone if audience in (GM, one.side)),
        turn=active.turn_key if active else "",
        acting=(active.id,) if active else (),
        winner=winner(everyone) if audience == GM else "",
        interrupted=bool(fight.prompt),
    )
