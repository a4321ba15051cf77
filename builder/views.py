"""Designs as wholes: making, importing, copying, sharing, comparing and printing them, and the seats in them."""

import json
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from builder.access import mech_for, within_reach
from builder.models import Berth, Mech
from campaigns.access import gm_for, memberships, player_for, user_or_guest
from campaigns.characters import character_for
from campaigns.forms import uploaded
from campaigns.limits import rate_limited, require_room
from campaigns.models import Campaign
from rulesets.kit.contract import Data, Workshop
from rulesets.kit.errors import Unreadable
from rulesets.kit.statblocks import compared
from rulesets.registry import DEFAULT, RULESETS


def _workshop(campaign: Campaign | None) -> Workshop:
    return (campaign.ruleset if campaign else RULESETS[DEFAULT]).workshop


def _shelve(request: HttpRequest, campaign: Campaign | None, data: Data) -> Mech:
    """Into a campaign's hangar, or with none onto the person's own shelf."""
    if campaign:
        require_room("mechs", campaign.mechs)
        homebrew = list(campaign.components.values_list("data", flat=True))
        return campaign.mechs.create(data=campaign.ruleset.workshop.with_homebrew(data, homebrew))
    owner = user_or_guest(request)
    require_room("mechs", owner.mechs)
    return owner.mechs.create(data=data, ruleset_key=DEFAULT)


def _campaign(request: HttpRequest, campaign_id: UUID | None) -> Campaign | None:
    return player_for(request, campaign_id).campaign if campaign_id else None


@require_safe
def shelf(request: HttpRequest) -> HttpResponse:
    workshop = _workshop(None)
    stock = {key: workshop.card("design", data) for key, data in workshop.stock_designs().items()}
    return render(
        request, "builder/shelf.html", {"mechs": Mech.objects.filter(owner=request.user.pk or 0), "stock": stock}
    )


@require_POST
@rate_limited("new designs")
def add(request: HttpRequest, campaign_id: UUID | None = None) -> HttpResponse:
    """A stock design, or with no key a blank one, which opens in the builder."""
    campaign, key = _campaign(request, campaign_id), request.POST.get("key", "")
    data = _workshop(campaign).stock_designs().get(key) if key else _workshop(campaign).blank_design()
    if not data:
        raise Http404
    mech = _shelve(request, campaign, data)
    return redirect(f"{campaign.get_absolute_url()}#mechs" if campaign and key else mech)


@require_POST
@rate_limited("new designs")
def upload(request: HttpRequest, campaign_id: UUID | None = None) -> HttpResponse:
    campaign = _campaign(request, campaign_id)
    try:
        added = _shelve(request, campaign, _workshop(campaign).read_design(uploaded(request)))
    except Unreadable as problem:
        messages.error(request, f"Nothing was added. {problem}")
    else:
        faults = "; ".join(added.card.problems)
        messages.success(request, f"{added} is added." + f" It breaks the building rules: {faults}." * bool(faults))
    return redirect(campaign or "shelf")


@require_POST
def copy(request: HttpRequest, mech_id: UUID) -> HttpResponse:
    mech, _ = mech_for(request.user.pk, mech_id)
    places = {
        str(member.campaign_id): member.campaign for member in memberships(request.user.pk) if not member.is_spectator
    }
    name = f"{str(mech)[:53]} (copy)"
    return redirect(
        _shelve(request, places.get(request.POST.get("to", "")), mech.data | {"name": name, "budget": None})
    )


def _file(mech: Mech) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(str(mech)) or 'mech'}.json") or ""
    content = json.dumps(mech.data, indent=2, ensure_ascii=False)
    return HttpResponse(content, content_type="application/json", headers={"Content-Disposition": disposition})


@require_safe
def export(request: HttpRequest, mech_id: UUID) -> HttpResponse:
    return _file(mech_for(request.user.pk, mech_id)[0])


@require_safe
def shared(request: HttpRequest, token: str, as_file: bool = False) -> HttpResponse:
    """The read-only sheet, for anyone with the link. It is also the page to print."""
    mech = get_object_or_404(Mech, share_token=token)
    if as_file:
        return _file(mech)
    return render(request, "builder/sheet.html", {"mech": mech, "sheet": mech.ruleset.workshop.statblock(mech.data)})


@require_safe
def compare(request: HttpRequest, mech_id: UUID) -> HttpResponse:
    mech, _ = mech_for(request.user.pk, mech_id)
    other = next((found for found in within_reach(request.user.pk) if str(found.pk) == request.GET.get("with")), None)
    if not other or other.ruleset_key != mech.ruleset_key:
        raise Http404
    rows = compared(*(mech.ruleset.workshop.statblock(design.data) for design in (mech, other)))
    return render(request, "builder/compare.html", {"mechs": (mech, other), "rows": rows})


@require_POST
def delete(request: HttpRequest, mech_id: UUID) -> HttpResponse:
    with transaction.atomic():
        mech, _ = mech_for(request.user.pk, mech_id, lock=True)
        if mech.campaign_id:
            gm_for(request, mech.campaign_id)
        if mech.deployed_to:
            raise PermissionDenied(f"{mech} is in a fight. End the encounter first.")
        mech.delete()
    return redirect(mech.campaign or "shelf")


@require_POST
def take_seat(request: HttpRequest, campaign_id: UUID, character_id: UUID, mech_id: UUID | None = None) -> HttpResponse:
    """With no mech, the character gives up their seat."""
    member = player_for(request, campaign_id)
    character = character_for(member, character_id)
    if not mech_id:
        Berth.objects.filter(character=character).delete()
        return redirect(member.campaign)
    with transaction.atomic():
        wanted = get_object_or_404(Mech.objects.select_for_update(), pk=mech_id, campaign=member.campaign)
        if wanted.berths.exclude(character=character).count() >= wanted.card.seats:
            messages.error(request, f"All {wanted.card.seats} seats in {wanted} are taken.")
        else:
            Berth.objects.update_or_create(character=character, defaults={"mech": wanted})
    return redirect(member.campaign)
