"""A campaign's mechs and the seats in them, and the GM's foes."""

import json
from functools import partial
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from builder.models import Berth, Foe, Mech
from campaigns.access import gm_for, member_for
from campaigns.characters import character_for
from campaigns.forms import posted
from campaigns.limits import require_room
from campaigns.struct_forms import StructForm
from rulesets.kit.errors import Unreadable
from rulesets.kit.reading import MAX_FILE_BYTES


@require_POST
def add_stock(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = gm_for(request, campaign_id).campaign
    data = campaign.ruleset.workshop.stock_designs().get(request.POST.get("key", ""))
    if not data:
        raise Http404
    require_room("mechs", campaign.mechs)
    campaign.mechs.create(data=data)
    return redirect(f"{campaign.get_absolute_url()}#mechs")


@require_POST
def upload(request: HttpRequest, campaign_id: UUID, as_foe: bool = False) -> HttpResponse:
    campaign = gm_for(request, campaign_id).campaign
    shelf, name = (campaign.foes, "foes") if as_foe else (campaign.mechs, "mechs")
    require_room(name, shelf)
    files = request.FILES.getlist("file")
    try:
        if not files:
            raise Unreadable("Choose a file first.")
        added = shelf.create(data=campaign.ruleset.workshop.read_design(files[0].read(MAX_FILE_BYTES + 1)))
    except Unreadable as problem:
        messages.error(request, f"Nothing was added. {problem}")
    else:
        faults = "; ".join(added.card.problems)
        messages.success(request, f"{added} is added." + f" It breaks the building rules: {faults}." * bool(faults))
    return redirect(campaign)


@require_safe
def mech(request: HttpRequest, campaign_id: UUID, mech_id: UUID) -> HttpResponse:
    member = member_for(request, campaign_id)
    campaign = member.campaign
    found = get_object_or_404(campaign.mechs, pk=mech_id)
    sheet = campaign.ruleset.workshop.design_sheet(found.data)
    return render(request, "builder/mech.html", {"member": member, "campaign": campaign, "mech": found, "sheet": sheet})


@require_safe
def export(request: HttpRequest, campaign_id: UUID, mech_id: UUID) -> HttpResponse:
    found = get_object_or_404(member_for(request, campaign_id).campaign.mechs, pk=mech_id)
    disposition = content_disposition_header(True, f"{slugify(str(found)) or 'mech'}.json") or ""
    content = json.dumps(found.data, indent=2, ensure_ascii=False)
    return HttpResponse(content, content_type="application/json", headers={"Content-Disposition": disposition})


@require_POST
def delete_mech(request: HttpRequest, campaign_id: UUID, mech_id: UUID) -> HttpResponse:
    campaign = gm_for(request, campaign_id).campaign
    get_object_or_404(campaign.mechs, pk=mech_id).delete()
    return redirect(campaign)


@require_POST
def take_seat(request: HttpRequest, campaign_id: UUID, character_id: UUID, mech_id: UUID | None = None) -> HttpResponse:
    """With no mech, the character gives up their seat."""
    member = member_for(request, campaign_id)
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


def edit_foe(request: HttpRequest, campaign_id: UUID, form_key: str = "", foe_id: UUID | None = None) -> HttpResponse:
    campaign = gm_for(request, campaign_id).campaign
    workshop = campaign.ruleset.workshop
    foe = get_object_or_404(campaign.foes, pk=foe_id) if foe_id else Foe(campaign=campaign, form=form_key)
    if foe.form not in workshop.foe_forms:
        raise Http404
    kind = workshop.foe_forms[foe.form]
    form = StructForm(kind, posted(request), foe.data, partial(workshop.card, foe.kind))
    if form.is_valid():
        if not foe_id:
            require_room("foes", campaign.foes)
        foe.data = form.result
        foe.save()
        return redirect(f"{campaign.get_absolute_url()}#foes")
    return render(request, "builder/foe.html", {"form": form, "campaign": campaign, "title": kind.__doc__})


@require_POST
def delete_foe(request: HttpRequest, campaign_id: UUID, foe_id: UUID) -> HttpResponse:
    campaign = gm_for(request, campaign_id).campaign
    get_object_or_404(campaign.foes, pk=foe_id).delete()
    return redirect(f"{campaign.get_absolute_url()}#foes")
