"""Reading the log back: what stands, what was undone, and what an audience was told."""

import msgspec
from django.db.models import QuerySet

from encounters.models import Encounter, LogEntry
from rulesets.kit.events import Event

EVENTS = msgspec.json.Decoder(list[Event])


def events_for(content: bytes | memoryview, audience: str) -> list[Event]:
    return [event for event in EVENTS.decode(content) if audience in event.seen_by]


def told(encounter: Encounter, audience: str) -> QuerySet[LogEntry]:
    return encounter.log.filter(seen_by__contains=f",{audience},").order_by("version")


def standing_entries(encounter: Encounter, audience: str) -> QuerySet[LogEntry]:
    """The fight as it finally went."""
    return told(encounter, audience).filter(undone=False, restores=None)


def reachable(encounter: Encounter) -> QuerySet[LogEntry]:
    """What a rewind may go to. Before the table opened, the party's mechs were stand-ins."""
    return encounter.log.filter(version__gte=encounter.opened_version or 0, version__lt=encounter.version)


def difference(encounter: Encounter, now: int, then: int) -> tuple[list[int], list[int]]:
    """Going from one version to another: the entries that are lost, and the undone ones that come back."""
    jumps = dict(encounter.log.exclude(restores=None).values_list("version", "restores"))
    lost, back = [], []
    while now != then:
        if now > then:
            lost += [now] * (now not in jumps)
            now = jumps.get(now) or now - 1
        else:
            back += [then] * (then not in jumps)
            then = jumps.get(then) or then - 1
    return lost[::-1], back[::-1]


def strike_out(encounter: Encounter, restored: int) -> None:
    """Mark what no longer stands once the latest entry has gone back. Nothing is ever removed."""
    for versions, undone in zip(difference(encounter, encounter.version - 1, restored), (True, False), strict=True):
        encounter.log.filter(version__in=versions).update(undone=undone)
