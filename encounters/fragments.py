"""The pieces of the table's page. Each is drawn by one macro from one value, and is sent when that value changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import Any

import msgspec
from markupsafe import Markup
from msgspec.structs import replace

from campaigns.drawing import draw, swap
from encounters.access import SPECTATOR
from encounters.models import Encounter
from encounters.presence import Company
from rulesets.kit.contract import Controls, Seat

PARTS = "encounters/parts.html"


@dataclass(frozen=True)
class Fragment:
    template: str
    name: str
    value: Any

    @cached_property
    def digest(self) -> str:
        return blake2b(msgspec.msgpack.encode((self.name, self.value)), digest_size=8).hexdigest()

    @cached_property
    def html(self) -> Markup:
        return draw(self.template, self.name, self.value)

    @property
    def swap(self) -> str:
        return swap(f"panel-{self.name}", self.html)


def for_audience(encounter: Encounter, state: Any, audience: str, company: Company) -> list[Fragment]:
    panels = encounter.table.view_for(state, audience, company.sitters)
    template = f"{encounter.campaign.ruleset_key}/panels.html"
    return [
        *(Fragment(template, name, value) for name, value in panels.items()),
        Fragment(PARTS, "online", company.names),
        Fragment(PARTS, "holders", company.holders),
    ]


def for_seats(encounter: Encounter, state: Any, seats: Sequence[str], company: Company) -> dict[str, list[Fragment]]:
    playing = [] if encounter.ended_at else [seat for seat in seats if seat != SPECTATOR]
    offered = encounter.table.options(state, *(Seat(seat, company.sitters) for seat in playing))
    idle = Controls("This encounter has ended." if encounter.ended_at else "You are watching.", "", "", (), (), (), ())
    found = dict.fromkeys(seats, idle) | dict(zip(playing, offered, strict=True))
    return {
        seat: [
            Fragment(PARTS, "console", replace(controls, groups=(), standing_orders=())),
            Fragment(PARTS, "menu", controls.groups),
            Fragment(PARTS, "orders", controls.standing_orders),
        ]
        for seat, controls in found.items()
    }


def everything(encounter: Encounter, state: Any, seat: str, company: Company) -> list[Fragment]:
    audience = encounter.table.audience(seat)
    return for_audience(encounter, state, audience, company) + for_seats(encounter, state, [seat], company)[seat]
