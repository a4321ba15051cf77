"""The one way that a fight changes."""

import zlib
from typing import Any

import msgspec
from msgspec import Struct

from campaigns.models import Member
from encounters import presence, storage
from encounters.access import SPECTATOR, Claim, holding
from encounters.broadcast import publish
from encounters.models import Encounter
from rulesets.kit.contract import Outcome, Seat
from rulesets.kit.dice import RandomDice
from rulesets.kit.errors import Refused, Unreadable


class Answer(Struct, frozen=True):
    id: str
    accepted: bool
    reason: str = ""


def submit(claim: Claim, command_id: str, command: Any, epoch: int | None = None) -> Answer:
    """Apply a command to the current state, exactly once, and broadcast the result after the commit.

    `command` is a client's JSON, or a typed command that the server itself has made.
    """
    with holding(claim) as (encounter, member):
        if earlier := _earlier_answer(encounter, claim.seat, command_id):
            return earlier
        table, dice, company = encounter.table, RandomDice(), presence.company(encounter)
        try:
            if encounter.ended_at:
                raise Refused("This encounter has ended.")
            if claim.seat == SPECTATOR:
                raise Refused("You are only watching.")
            if epoch not in (None, encounter.epoch):
                raise Refused("The table has changed since you sent that.")
            typed = command if isinstance(command, Struct) else table.read_command(command)
            outcome = table.apply(storage.load(encounter), Seat(claim.seat, company.sitters), typed, dice)
        except (Refused, Unreadable) as refusal:
            encounter.refusals.create(seat=claim.seat, command_id=command_id, reason=str(refusal))
            return Answer(command_id, False, str(refusal))
        _record(encounter, member, claim.seat, command_id, typed, dice, outcome)
        publish(encounter, outcome.state, company, news=outcome.events)
        return Answer(command_id, True)


def _earlier_answer(encounter: Encounter, seat: str, command_id: str) -> Answer | None:
    if encounter.log.filter(seat=seat, command_id=command_id).exists():
        return Answer(command_id, True)
    refusal = encounter.refusals.filter(seat=seat, command_id=command_id).first()
    return Answer(command_id, False, refusal.reason) if refusal else None


def _record(
    encounter: Encounter,
    member: Member,
    seat: str,
    command_id: str,
    command: Any,
    dice: RandomDice,
    outcome: Outcome[Any],
) -> None:
    storage.store(encounter, outcome.state)
    encounter.version += 1
    encounter.save(update_fields=["version", "format", "backdrop", "state"])
    audiences = sorted({audience for event in outcome.events for audience in event.seen_by})
    encounter.log.create(
        version=encounter.version,
        seat=seat,
        member=member,
        command_id=command_id,
        command=msgspec.json.encode(command),
        dice=dice.rolled,
        events=msgspec.json.encode(outcome.events),
        seen_by=f",{','.join(audiences)},",
        format=encounter.format,
        backdrop_id=encounter.backdrop_id,
        state=zlib.compress(encounter.state),
    )
