"""The builder's page, which several people edit at once."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from builder.access import mech_for, within_reach
from builder.models import Mech, homebrew_of
from campaigns.access import gm_for, memberships, public_address
from campaigns.drawing import draw
from campaigns.models import Campaign
from campaigns.news import broadcast_after_commit
from campaigns.struct_forms import fingerprint
from rulesets.kit.contract import Party
from rulesets.kit.errors import Refused


def group(mech: Mech) -> str:
    """One for a whole campaign, since its mechs share a pool of points and each shows the others' problems."""
    return f"workbench.{(mech.campaign_id or mech.pk).hex}"


def announce(mech: Mech) -> None:
    broadcast_after_commit({group(mech): {"type": "design.changed"}})


def party(campaign: Campaign | None) -> Party | None:
    if not campaign:
        return None
    characters = list(campaign.characters.values_list("data", flat=True))
    mechs = list(campaign.mechs.prefetch_related("berths"))
    in_service = [mech.data for mech in mechs if mech.built or mech.in_service]
    return Party(characters, [mech.data for mech in mechs], homebrew_of(campaign), in_service, campaign.settings)


def drawing(mech: Mech) -> str:
    bench = mech.ruleset.workshop.workbench(mech.data, party(mech.campaign))
    state = {
        "approved": mech.is_approved(mech.data),
        "refit": mech.ruleset.workshop.needs_refit(mech.machine),
        "seen": fingerprint(mech.data),
    }
    return draw("builder/bench.html", "workbench", bench, state, mech.ruleset)


def edit(user_id: int | None, mech_id: UUID, change: dict[str, Any]) -> None:
    """Raises `Refused` if what the change replaces is no longer there, or `Unreadable`."""
    with transaction.atomic():
        mech, member = mech_for(user_id, mech_id, lock=True)
        if member and member.is_spectator:
            raise Refused("Spectators can look, but not change anything.")
        homebrew = homebrew_of(member.campaign if member else None)
        mech.data, mech.revision = mech.ruleset.workshop.edit(mech.data, change, homebrew), mech.revision + 1
        mech.save(update_fields=["data", "revision"])
        announce(mech)


@require_safe
@never_cache
def page(request: HttpRequest, mech_id: UUID) -> HttpResponse:
    mech, member = mech_for(request.user.pk, mech_id)
    context = {
        "mech": mech,
        "member": member,
        "bench": drawing(mech),
        "share": public_address(request, reverse("sheet", args=[mech.share_token])),
        "others": within_reach(request.user.pk).filter(ruleset_key=mech.ruleset_key).exclude(pk=mech.pk),
        "places": memberships(request.user.pk).filter(campaign__ruleset_key=mech.ruleset_key).exclude(role="spectator"),
    }
    return render(request, "builder/workbench.html", context | ({"campaign": member.campaign} if member else {}))


@require_POST
def approve(request: HttpRequest, mech_id: UUID) -> HttpResponse:
    with transaction.atomic():
        mech, _ = mech_for(request.user.pk, mech_id, lock=True)
        if not mech.campaign_id:
            raise Http404
        gm_for(request, mech.campaign_id)
        if request.POST.get("seen") != fingerprint(mech.data):
            messages.error(request, f"{mech} changed as you approved it, so it is not approved. Look again.")
            return redirect(mech)
        mech.approved = mech.data
        mech.save(update_fields=["approved"])
        announce(mech)
    return redirect(mech)
