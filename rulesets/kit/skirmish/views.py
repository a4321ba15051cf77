"""The board, its tokens and the turn order, as one audience may know them."""

from typing import Any

from msgspec import Struct

from rulesets.kit.contract import GM
from rulesets.kit.panels import Gauge, Order, Slot, Tag
from rulesets.kit.skirmish.state import PARTY, Skirmish
from rulesets.kit.squares import Box, Square
from rulesets.kit.statblocks import Figure


class Marker(Struct):
    id: str
    name: str
    initials: str
    place: Box
    shape: str
    condition: str
    friendly: bool
    down: bool
    active: bool
    hidden: bool


class Markers(Struct):
    size: Square
    units: list[Marker]
    smoke: list[Square]


class UnitCard(Struct):
    """What `card` in templates/kit/tokens.html draws. For a foe, players get only the fields up to `tags`."""

    id: str
    name: str
    summary: str
    condition: str
    active: bool
    tags: list[Tag] = []
    seats: list[str] = []
    gauges: list[Gauge] = []
    figures: list[Figure] = []
    facts: list[tuple[str, str]] = []
    picture: Any = None
    """What the ruleset's `picture` macro draws beside the gauges."""


def panels(fight: Skirmish[Any], audience: str) -> dict[str, Any]:
    return {"board": fight.board_for(audience), "tokens": _markers(fight, audience), "order": _order(fight, audience)}


def _initials(name: str) -> str:
    words = name.split()
    return (words[0][0] + words[-1][: 2 if words[-1].isdigit() else 1] if len(words) > 1 else name[:2]).upper()


def _markers(fight: Skirmish[Any], audience: str) -> Markers:
    acting = fight.body(fight.active) if fight.active else None
    markers = [
        Marker(
            id=unit.id,
            name=unit.name,
            initials=_initials(unit.name),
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


def _order(fight: Skirmish[Any], audience: str) -> Order:
    seen = [actor for actor in fight.order() if fight.sees(audience, actor)]
    slots = [
        Slot(
            fight.front(actor).name,
            actor.initiative if audience in (GM, actor.side) else None,
            actor.side == PARTY,
            actor is fight.active,
            actor.looks[1] if not actor.up else "hidden" if fight.body(actor).hidden else "",
        )
        for actor in (seen if fight.round is not None else ())
    ]
    verdict = ""
    for friendly, text in ((False, "No foe is left standing."), (True, "The party is down.")):
        side = [actor for actor in seen if (actor.side == PARTY) == friendly]
        verdict = text if side and not any(fight.is_fighting(actor) for actor in side) else verdict
    return Order(fight.round, slots, verdict)
