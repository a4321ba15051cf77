"""One socket's stay in a seat: arriving, keeping up, lining an action up, and leaving."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from campaigns.drawing import draw, swap
from encounters import feed, fragments, presence, storage
from encounters.access import SPECTATOR, Claim, check, holding
from encounters.broadcast import latest_number, publish, republish
from encounters.fragments import PARTS
from encounters.models import Encounter, Presence
from rulesets.kit.contract import GM, Seat


@dataclass(frozen=True)
class Snapshot:
    number: int
    epoch: int
    html: str


def redraw(claim: Claim, channel: str) -> Snapshot:
    """Count the socket as present, and draw its whole page from the saved state."""
    with holding(claim) as (encounter, member):
        details = {"member": member, "seat": claim.seat, "seen_at": timezone.now()}
        encounter.presences.update_or_create(channel=channel, defaults=details)
        state, company = storage.load(encounter), presence.company(encounter)
        publish(encounter, state, company)
        audience = encounter.table.audience(claim.seat)
        panels = "".join(fragment.swap for fragment in fragments.everything(encounter, state, claim.seat, company))
        log = swap("feed", feed.page(encounter, audience)[0], "innerHTML")
        return Snapshot(latest_number(encounter, audience), encounter.epoch, panels + log)


def beat(claim: Claim, channel: str) -> int | None:
    """The number of the audience's latest broadcast, or None if this socket had been given up for gone."""
    with holding(claim) as (encounter, _):
        if encounter.presences.filter(seen_at__lte=presence.cutoff()).delete()[0]:
            republish(encounter)
        if not encounter.presences.filter(channel=channel).update(seen_at=timezone.now()):
            return None
        return latest_number(encounter, encounter.table.audience(claim.seat))


def line_up(claim: Claim, channel: str, option: str, picks: Mapping[str, str]) -> str:
    """An option's form and preview. Crewmates are told what it is; a blank option closes it."""
    encounter, _ = check(claim)
    draft = None
    if option and not encounter.ended_at and claim.seat != SPECTATOR:
        seat = Seat(claim.seat, presence.company(encounter).sitters)
        draft = encounter.table.draft(storage.load(encounter), seat, option, picks)
    intent = draft.intent[:200].replace("\0", "") if draft and claim.seat != GM else ""
    if Presence.objects.filter(channel=channel).exclude(intent=intent).exists():
        with holding(claim) as (encounter, _):
            encounter.presences.filter(channel=channel).update(intent=intent)
            republish(encounter)
    return swap("draft", draw(PARTS, "draft", draft)) + swap("overlay", draw(PARTS, "overlay", draft and draft.overlay))


def leave(claim: Claim, channel: str) -> None:
    with transaction.atomic():
        encounter = Encounter.objects.select_for_update().filter(pk=claim.encounter_id).first()
        if encounter and encounter.presences.filter(channel=channel).delete()[0]:
            republish(encounter)
