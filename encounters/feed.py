"""The log and the chat as one stream, as an audience may see it."""

from collections.abc import Sequence
from datetime import datetime

import msgspec
from markupsafe import Markup

from campaigns.drawing import draw, swap
from encounters.fragments import PARTS
from encounters.models import ChatMessage, Encounter
from rulesets.kit.events import Event
from rulesets.kit.rolls import Roll

ON_THE_TABLE = 60
_EVENTS = msgspec.json.Decoder(list[Event])


def lines(items: Sequence[Event | ChatMessage]) -> Markup:
    def line(item: Event | ChatMessage) -> Markup:
        if isinstance(item, Event):
            return draw(PARTS, "event", item)
        return draw(PARTS, "chat", item, msgspec.json.decode(item.roll, type=Roll) if item.roll else None)

    return Markup().join(map(line, items))


def appended(items: Sequence[Event | ChatMessage]) -> str:
    return swap("feed", lines(items), "beforeend") if items else ""


def page(
    encounter: Encounter, audience: str, size: int = ON_THE_TABLE, before: datetime | None = None
) -> tuple[Markup, datetime | None]:
    """The latest `size` commands and messages before a moment, and that moment for the page before."""
    earlier = {"created_at__lt": before} if before else {}
    entries = encounter.log.filter(seen_by__contains=f",{audience},", **earlier).order_by("-version")
    timed: list[tuple[datetime, Sequence[Event | ChatMessage]]] = [
        (moment, [event for event in _EVENTS.decode(events) if audience in event.seen_by])
        for moment, events in entries.values_list("created_at", "events")[: size + 1]
    ]
    timed += [(said.created_at, [said]) for said in encounter.chat.filter(**earlier).order_by("-pk")[: size + 1]]
    shown = sorted(timed, key=lambda pair: pair[0], reverse=True)[:size][::-1]
    return lines([item for _, items in shown for item in items]), shown[0][0] if len(timed) > size else None
