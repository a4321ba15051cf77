"""The GM's say over who is in a campaign: invites, roles, fresh links and removal."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import gm_for, public_address
from campaigns.limits import require_room
from campaigns.models import Member
from campaigns.news import recheck


def _role(request: HttpRequest) -> str:
    if request.POST.get("role") not in Member.Role.values:
        raise Http404
    return request.POST["role"]


def _other(gm: Member, member_id: int) -> Member:
    """Nobody demotes or removes themselves, so a campaign always keeps a GM."""
    gm.campaign.lock()
    # Asked again under the lock, or two GMs could each demote the other.
    get_object_or_404(gm.campaign.members, pk=gm.pk, role=Member.Role.GM)
    member = get_object_or_404(gm.campaign.members, pk=member_id)
    if member == gm:
        raise PermissionDenied("Another GM must do that for you.")
    return member


def _withdraw_links(member: Member) -> None:
    """A GM who loses the role has seen every link, and must not get it back through one."""
    if member.is_gm:
        member.campaign.invites.filter(Q(role=Member.Role.GM) | Q(member__isnull=False)).delete()


@require_safe
def people(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = gm_for(request, campaign_id)
    current = (invite for invite in gm.campaign.invites.select_related("member") if not invite.has_expired)
    invites = [(invite, public_address(request, invite.get_absolute_url())) for invite in current]
    context = {"campaign": gm.campaign, "gm": gm, "invites": invites, "roles": Member.Role.choices}
    return render(request, "campaigns/people.html", context)


@require_POST
def invite(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = gm_for(request, campaign_id)
    gm.campaign.require_host()
    require_room("invites", gm.campaign.invites)
    gm.campaign.invites.create(role=_role(request))
    return redirect("people", campaign_id)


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
    messages.success(
        request, f"Send {member} the new link below. It works once, within a week, and shuts their old device out."
    )
    return redirect("people", campaign_id)


@require_POST
def set_role(request: HttpRequest, campaign_id: UUID, member_id: int) -> HttpResponse:
    with transaction.atomic():
        member = _other(gm_for(request, campaign_id), member_id)
        _withdraw_links(member)
        member.role = _role(request)
        member.save()
        recheck(member.user_id)
    return redirect("people", campaign_id)


@require_POST
def remove(request: HttpRequest, campaign_id: UUID, member_id: int) -> HttpResponse:
    gm = gm_for(request, campaign_id)
    with transaction.atomic():
        member = _other(gm, member_id)
        _withdraw_links(member)
        recheck(member.user_id)
        member.hand_over_to(gm)
    messages.success(
        request, f"{member} is removed, and their characters are now yours. Revoke any invite they still have."
    )
    return redirect("people", campaign_id)
