"""The board, its tokens and the turn order, as one audience may know them."""

from typing import Any

from msgspec import Struct

from rulesets.kit.contract import GM
from rulesets.kit.panels import Marker, Order, Slot, initials, verdict
from rulesets.kit.skirmish.state import PARTY, Skirmish, Token
from rulesets.kit.squares import Square


class Markers(Struct):
    size: Square
    units: list[Marker]
    smoke: list[Square]


def panels(fight: Skirmish[Any], audience: str) -> dict[str, Any]:
    return {"board": fight.board_for(audience), "tokens": _markers(fight, audience), "order": _order(fight, audience)}


def _markers(fight: Skirmish[Any], audience: str) -> Markers:
    acting = fight.body(fight.active) if fight.active else None
    markers = [
        Marker(
            id=unit.id,
            name=unit.name,
            initials=initials(unit.name),
            place=unit.box,
            shape=unit.looks[0],
            condition=unit.looks[1],
            friendly=unit.side == PARTY,
            down=not unit.up,
            active=unit is acting,
            hidden=not fight.sees(PARTY, unit) or unit.hidden,
        )
        for unit in sorted(fight.visible(audience), key=lambda unit: unit.up)
    ]
    return Markers(fight.board.size, markers, sorted(fight.board_for(audience).terrain("smoke")))


def _note(fight: Skirmish[Any], actor: Token) -> str:
    front: Token = fight.front(actor)
    if not front.up:
        return front.looks[1]
    return f"pilot {actor.looks[1]}" if not actor.up else "hidden" if fight.body(actor).hidden else ""


def _order(fight: Skirmish[Any], audience: str) -> Order:
    seen = [actor for actor in fight.order() if fight.sees(audience, actor)]
    slots = [
        Slot(
            fight.front(actor).name,
            actor.initiative if audience in (GM, actor.side) else None,
            actor.side == PARTY,
            actor is fight.active,
            _note(fight, actor),
        )
        for actor in (seen if fight.round is not None else ())
    ]
    return Order(fight.round, slots, verdict((actor.side == PARTY, fight.is_fighting(actor)) for actor in seen))
