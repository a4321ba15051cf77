"""The front page, and a campaign's home and settings."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from builder.workbench import party
from campaigns.access import gm_for, member_for, memberships
from campaigns.forms import posted
from campaigns.struct_forms import StructForm
from encounters import muster
from encounters.models import Seat
from rulesets.registry import RULESETS


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    joined = memberships(request.user.pk).order_by("-campaign__created_at")
    return render(
        request,
        "dashboard/front.html",
        {"memberships": joined, "demo_hours": settings.DEMO_HOURS, "rulesets": RULESETS.values()},
    )


@require_safe
def credits_page(request: HttpRequest) -> HttpResponse:
    return render(request, "dashboard/credits.html", {"rulesets": RULESETS.values()})


@require_safe
def campaign_home(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_for(request, campaign_id)
    campaign, workshop = member.campaign, member.campaign.ruleset.workshop
    characters = list(campaign.characters.select_related("member", "berth__mech"))
    fleet = party(campaign)
    taken = {str(character) for character in characters}
    seats = Seat.objects.filter(encounter__campaign=campaign).values_list(
        "encounter_id", "key", "holder_id", "lent_to_id"
    )
    invite = campaign.players_invite if member.is_gm else None
    context = {
        "member": member,
        "campaign": campaign,
        "members": campaign.members.all(),
        "characters": characters,
        "own": [character for character in characters if character.member_id == member.pk],
        "ready_made": {
            key: workshop.card("character", data)
            for key, data in workshop.ready_characters().items()
            if data["name"] not in taken
        },
        "mechs": [
            (mech, workshop.design_problems(mech.data, fleet))
            for mech in campaign.mechs.prefetch_related("berths__character")
        ],
        "stock": {key: workshop.card("design", data) for key, data in workshop.stock_designs().items()},
        "encounters": campaign.encounters.defer("state", "sent"),
        "seated_in": {encounter for encounter, _, *users in seats if member.pk in users},
        "present": {(encounter, key) for encounter, key, *_ in seats},
        "invite": invite and request.build_absolute_uri(invite.get_absolute_url()),
    }
    if member.is_gm:
        context["foes"] = campaign.foes.all()
        context["foe_forms"] = {key: kind.__doc__ for key, kind in workshop.foe_forms.items()}
    return render(request, "dashboard/campaign.html", context)


def campaign_settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = gm_for(request, campaign_id).campaign
    form = StructForm(campaign.ruleset.workshop.settings_form, posted(request), campaign.settings)
    if form.is_valid():
        with transaction.atomic():
            campaign.settings = form.result
            campaign.save(update_fields=["settings"])
            for encounter in campaign.encounters.filter(ended_at=None):
                muster.as_gm(encounter, encounter.table.resettling(form.result))
        messages.success(request, "House rules saved. They apply to running encounters too.")
        return redirect(campaign)
    return render(request, "dashboard/settings.html", {"form": form, "campaign": campaign})
