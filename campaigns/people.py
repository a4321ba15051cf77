"""The GM's say over who is in a campaign: invites, roles, fresh links and removal."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import gm_for
from campaigns.limits import require_room
from campaigns.models import Member
from campaigns.sockets import recheck


def _role(request: HttpRequest) -> str:
    if request.POST.get("role") not in Member.Role.values:
        raise Http404
    return request.POST["role"]


def _other(gm: Member, member_id: int) -> Member:
    """Nobody demotes or removes themselves, so a campaign always keeps a GM."""
    member = get_object_or_404(gm.campaign.members, pk=member_id)
    if member == gm:
        raise PermissionDenied("Another GM must do that for you.")
    return member


@require_safe
def people(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = gm_for(request, campaign_id)
    invites = [(invite, request.build_absolute_uri(invite.get_absolute_url())) for invite in gm.campaign.invites.all()]
    context = {"campaign": gm.campaign, "gm": gm, "invites": invites, "roles": Member.Role.choices}
    return render(request, "campaigns/people.html", context)


@require_POST
def invite(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = gm_for(request, campaign_id).campaign
    require_room("invites", campaign.invites)
    campaign.invites.create(role=_role(request))
    return redirect("people", campaign.pk)


@require_POST
def revoke(request: HttpRequest, campaign_id: UUID, invite_id: int) -> HttpResponse:
    gm_for(request, campaign_id).campaign.invites.filter(pk=invite_id).delete()
    return redirect("people", campaign_id)


@require_POST
def fresh_link(request: HttpRequest, campaign_id: UUID, member_id: int) -> HttpResponse:
    gm = gm_for(request, campaign_id)
    with transaction.atomic():
        member = _other(gm, member_id)
        gm.campaign.invites.filter(member=member).delete()
        gm.campaign.invites.create(member=member, role=member.role)
    messages.success(request, f"Send {member} the new link below. It works once, and shuts their old device out.")
    return redirect("people", campaign_id)


@require_POST
def set_role(request: HttpRequest, campaign_id: UUID, member_id: int) -> HttpResponse:
    with transaction.atomic():
        member = _other(gm_for(request, campaign_id), member_id)
        member.role = _role(request)
        member.save()
        recheck(member.user_id)
    return redirect("people", campaign_id)


@require_POST
def remove(request: HttpRequest, campaign_id: UUID, member_id: int) -> HttpResponse:
    gm = gm_for(request, campaign_id)
    with transaction.atomic():
        member = _other(gm, member_id)
        member.characters.update(member=gm)
        recheck(member.user_id)
        member.delete()
    messages.success(
        request, f"{member} is removed, and their characters are now yours. Revoke any invite they still have."
    )
    return redirect("people", campaign_id)
