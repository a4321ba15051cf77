"""Telling the table: numbered per audience, rendered once, and only what has changed."""

import logging
from collections.abc import Sequence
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
    drawn: dict[str, Fragment] = {}
    for audience in encounter.table.audiences:
        number = latest_number(encounter, audience) + 1
        try:
            message, shows = _compose(encounter, state, company, audience, news, drawn)
        except Exception:
            # A failed broadcast never undoes a command. Its number goes missing, so sockets will redraw.
            logger.exception("Could not draw encounter %s", encounter.pk)
            encounter.sent[audience] = {"number": number, "shows": {}}
            continue
        if message["shared"] or any(message["seats"].values()):
            broadcast_after_commit(group(encounter.pk, audience), message | {"type": "table.update", "number": number})
        else:
            number -= 1
        encounter.sent[audience] = {"number": number, "shows": shows}
    encounter.save(update_fields=["sent"])


def republish(encounter: Encounter, news: Sequence[ChatMessage] = ()) -> None:
    """For a change outside the state: presence, seats or chat."""
    publish(encounter, storage.load(encounter), presence.company(encounter), news)


def _compose(
    encounter: Encounter,
    state: Any,
    company: Company,
    audience: str,
    news: Sequence[Event | ChatMessage],
    drawn: dict[str, Fragment],
) -> tuple[dict[str, Any], dict[str, str]]:
    """The message, and the digest of each fragment that the audience's pages will then show."""
    before, shows = encounter.sent.get(audience, {}).get("shows", {}), {}

    def changed(owner: str, found: list[Fragment]) -> str:
        shows.update({f"{owner}/{fragment.name}": fragment.digest for fragment in found})
        fresh = (fragment for fragment in found if before.get(f"{owner}/{fragment.name}") != fragment.digest)
        return "".join(drawn.setdefault(fragment.digest, fragment).swap for fragment in fresh)

    seats = [seat for seat in company.occupied if encounter.table.audience(seat) == audience]
    if not seats:
        return {"shared": "", "seats": {}}, {}
    heard = [item for item in news if isinstance(item, ChatMessage) or audience in item.seen_by]
    shared = changed("", fragments.for_audience(encounter, state, audience, company)) + feed.appended(heard)
    own = {seat: changed(seat, fragments.for_seat(encounter, state, seat, company)) for seat in seats}
    return {"shared": shared, "seats": own}, shows
