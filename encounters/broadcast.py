"""Telling the table: numbered per audience, rendered once, and only what has changed."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from campaigns.sockets import broadcast_after_commit
from encounters import feed, fragments, presence, storage
from encounters.fragments import Fragment
from encounters.models import ChatMessage, Encounter
from encounters.presence import Company
from rulesets.kit.events import Event

logger = logging.getLogger(__name__)


def group(encounter_id: UUID, audience: str) -> str:
    return f"table.{encounter_id.hex}.{audience}"


def latest_number(encounter: Encounter, audience: str) -> int:
    return int(encounter.sent.get(audience, {}).get("number", 0))


def publish(encounter: Encounter, state: Any, company: Company, news: Sequence[Event | ChatMessage] = ()) -> None:
    """Call with the encounter locked. An audience for whom nothing has changed hears nothing at all."""
    try:
        updates = _compose(encounter, state, company, news)
    except Exception:
        # A failed broadcast never undoes a command. Its number goes missing, so sockets will redraw.
        logger.exception("Could not draw encounter %s", encounter.pk)
        encounter.sent = {name: {"number": latest_number(encounter, name) + 1} for name in encounter.table.audiences}
    else:
        for audience, update in updates.items():
            number = latest_number(encounter, audience)
            if update.shared or any(update.seats.values()):
                number += 1
                message = {"type": "table.update", "number": number, "shared": update.shared, "seats": update.seats}
                broadcast_after_commit(group(encounter.pk, audience), message)
            encounter.sent[audience] = {"number": number, "shows": update.shows}
    encounter.save(update_fields=["sent"])


def republish(encounter: Encounter, news: Sequence[ChatMessage] = ()) -> None:
    """For a change outside the state: presence, seats or chat."""
    publish(encounter, storage.load(encounter), presence.company(encounter), news)


@dataclass
class Update:
    """For one audience. `showed` and `shows` are the digests of the fragments on its pages, before and after."""

    showed: dict[str, str]
    shows: dict[str, str] = field(default_factory=dict)
    shared: str = ""
    seats: dict[str, str] = field(default_factory=dict)

    def changes(self, owner: str, found: list[Fragment], drawn: dict[str, Fragment]) -> str:
        keyed = {f"{owner}/{fragment.name}": fragment for fragment in found}
        self.shows |= {key: fragment.digest for key, fragment in keyed.items()}
        fresh = (fragment for key, fragment in keyed.items() if self.showed.get(key) != fragment.digest)
        return "".join(drawn.setdefault(fragment.digest, fragment).swap for fragment in fresh)


def _compose(
    encounter: Encounter, state: Any, company: Company, news: Sequence[Event | ChatMessage]
) -> dict[str, Update]:
    table, drawn = encounter.table, dict[str, Fragment]()
    updates = {audience: Update(encounter.sent.get(audience, {}).get("shows", {})) for audience in table.audiences}
    for seat, found in fragments.for_seats(encounter, state, sorted(company.occupied), company).items():
        update = updates[table.audience(seat)]
        update.seats[seat] = update.changes(seat, found, drawn)
    for audience, update in updates.items():
        if update.seats:
            heard = [item for item in news if isinstance(item, ChatMessage) or audience in item.seen_by]
            panels = fragments.for_audience(encounter, state, audience, company)
            update.shared = update.changes("", panels, drawn) + feed.appended(heard)
    return updates
