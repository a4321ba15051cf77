"""The panels of the table, as one audience may know them."""

from collections.abc import Mapping
from typing import Any

from rulesets.kit.contract import GM, Sitter
from rulesets.kit.panels import Order, Slot, verdict
from rulesets.starfinder.combat import knowledge
from rulesets.starfinder.combat.sides import fights
from rulesets.starfinder.combat.state import PARTY, Fight, Unit
from rulesets.starfinder.screens import tokens
from rulesets.starfinder.screens.cards import card
from rulesets.starfinder.screens.glossary import glossary
from rulesets.starfinder.screens.stations import pool_card


def view_for(fight: Fight, audience: str, company: Mapping[str, Sitter]) -> dict[str, Any]:
    seen, active = knowledge.visible(fight, audience), fight.active
    played = {fight.body(unit).id for unit in fight.units.values() if unit.seated and unit.fate != "removed"}
    crewed = [unit for unit in seen if unit.id in played or (unit is active and knowledge.is_own(audience, unit))]
    return {
        "board": fight.board if audience == GM else fight.board.as_seen,
        "markers": tokens.markers(fight, seen * fight.mapped, audience),
        "flashes": tokens.flashes(fight),
        "ranges": None if fight.mapped else tokens.ranges(fight, seen),
        "order": _order(fight, seen, audience),
        "pools": [pool_card(fight, unit, company) for unit in sorted(crewed, key=lambda unit: unit is not active)],
        "friends": [card(fight, unit, audience) for unit in seen if unit.side == PARTY],
        "foes": [card(fight, unit, audience) for unit in seen if unit.side != PARTY],
        "glossary": glossary(),
    }


def _order(fight: Fight, seen: list[Unit], audience: str) -> Order:
    slots = [
        Slot(
            unit.name,
            unit.initiative if knowledge.is_own(audience, unit) else None,
            unit.side == PARTY,
            unit is fight.active,
            unit.fate or ("delaying" if unit.delaying else "hidden" if unit.hidden else ""),
        )
        for unit in fight.order()
        if knowledge.sees(fight, audience, unit) and fight.round is not None
    ]
    sides = ((unit.side == PARTY, unit.up) for unit in seen if fights(fight, unit))
    return Order(fight.round, slots, verdict(sides))
