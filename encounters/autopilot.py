"""The autopilot as one more client of the arbiter. Any process may take a step, and the row's lock lets one."""

import logging
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from encounters import handovers, storage
from encounters.access import locked
from encounters.arbiter import carry_out
from encounters.directions import HandOver
from encounters.models import Encounter
from rulesets.kit.contract import GM
from rulesets.kit.errors import Refused

logger = logging.getLogger(__name__)


@transaction.atomic
def step(encounter_id: UUID) -> float | None:
    """Take the next step if it is due. Returns the seconds until one may be, or None if the table waits on people."""
    encounter = locked(encounter_id)
    if not encounter or not encounter.autopilot_due or encounter.ended_at:
        return None
    if encounter.autopilot_due <= timezone.now():
        _move(encounter)
    return (encounter.autopilot_due - timezone.now()).total_seconds() if encounter.autopilot_due else None


def _move(encounter: Encounter) -> None:
    table, state = encounter.table, storage.load(encounter)
    move = table.autopilot(state, handovers.flown(encounter, table.standing(state, GM)))
    if not move:
        encounter.autopilot_due = None
        encounter.save(update_fields=["autopilot_due"])
        return
    try:
        # No client's id can hold a colon.
        carry_out(encounter, move.command, move.seat, f"autopilot:{encounter.version}")
    except Refused as refusal:
        logger.error("The autopilot was refused in encounter %s: %s", encounter.pk, refusal)
        carry_out(encounter, HandOver(handovers.EVERYONE, "gm"))
