"""An encounter's state, to and from its row."""

from functools import lru_cache
from hashlib import sha256
from typing import Any

from encounters.models import Backdrop, Encounter
from rulesets.kit.contract import Saved


class NewerFormat(Exception):
    pass


@lru_cache(maxsize=256)
def _backdrop(digest: str) -> bytes:
    return bytes(Backdrop.objects.get(pk=digest).content)


def load(encounter: Encounter) -> Any:
    if encounter.format > encounter.table.format:
        raise NewerFormat(f"Encounter {encounter.pk} was saved in format {encounter.format} by a newer Mechsite.")
    return encounter.table.load(Saved(_backdrop(encounter.backdrop_id), bytes(encounter.state)))


def store(encounter: Encounter, state: Any) -> None:
    """Put a state on the encounter, which the caller then saves."""
    saved = encounter.table.save(state)
    digest = sha256(encounter.campaign_id.bytes + saved.fixed).hexdigest()
    if digest != encounter.backdrop_id:
        Backdrop.objects.get_or_create(pk=digest, defaults={"campaign": encounter.campaign, "content": saved.fixed})
    encounter.backdrop_id, encounter.state, encounter.format = digest, saved.live, encounter.table.format
