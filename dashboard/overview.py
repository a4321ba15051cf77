"""The parts of a campaign's page that change while it is open, as one member may see them."""

from types import SimpleNamespace

from django.db.models import Q, QuerySet
from markupsafe import Markup

from builder import ledger
from builder.workbench import party
from campaigns.drawing import draw
from campaigns.models import Member
from dashboard.models import JournalEntry
from encounters import presence
from encounters.models import Presence, Seat

SECTIONS = ("guidance", "encounters", "mechs", "people", "ledger", "journal")
LATEST = 5


def journal_for(member: Member) -> QuerySet[JournalEntry]:
    readable = Q() if member.is_gm else Q(shared=True) | Q(author=member)
    return member.campaign.journal.filter(readable).select_related("author")


def sections(member: Member, csrf_input: str) -> dict[str, Markup]:
    campaign, cutoff = member.campaign, presence.cutoff()
    known = campaign.encounters.all() if member.is_gm else campaign.encounters.exclude(opened_version=None)
    encounters = list(known.defer("state", "sent"))
    running = [encounter for encounter in encounters if not (encounter.ended_at or encounter.is_prepared)]
    characters, fleet = list(campaign.characters.select_related("berth__mech")), party(campaign)
    seats = list(Seat.objects.filter(encounter__in=running))
    at_tables = set(
        Presence.objects.filter(member__campaign=campaign, seen_at__gt=cutoff).values_list("member", flat=True)
    )
    members, (clock, funds) = list(campaign.members.all()), ledger.totals(campaign)
    page = SimpleNamespace(
        csrf=csrf_input,
        member=member,
        campaign=campaign,
        stages={
            "Running": running,
            "Prepared": [encounter for encounter in encounters if encounter.is_prepared],
            "Finished": [encounter for encounter in encounters if encounter.ended_at],
        },
        hp={piece: hp for encounter in running for piece, hp in encounter.summary.get("hp", {}).items()},
        seated_in={
            seat.encounter_id for seat in seats if member.pk in (seat.holder_id, seat.lent_to_id) and not seat.lapsed
        },
        present={(seat.encounter_id, seat.key) for seat in seats if not seat.lapsed},
        members=members,
        online={member.pk, *at_tables, *(one.pk for one in members if one.seen_at and one.seen_at > cutoff)},
        characters=characters,
        own=[character for character in characters if character.member_id == member.pk],
        mechs=[(mech, mech.problems(fleet)) for mech in campaign.mechs.prefetch_related("berths__character")],
        clock=ledger.clock_text(clock),
        funds=funds,
        ledger=campaign.ledger.all()[:LATEST],
        journal=journal_for(member)[:LATEST],
    )
    return {name: draw("dashboard/live.html", name, page) for name in SECTIONS}
