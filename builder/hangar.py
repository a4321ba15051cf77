"""The hangar: repairs and refits, on the campaign's clock and ledger."""

from uuid import UUID

import msgspec
from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from builder.ledger import clock_text, record, totals
from campaigns.access import gm_for, member_for, player_for
from campaigns.forms import refusal_shown, show_errors
from campaigns.struct_forms import WholeNumber
from rulesets.kit.dice import RandomDice
from rulesets.kit.downtime import duration
from rulesets.kit.errors import Refused
from rulesets.kit.events import Event

ENTRIES_SHOWN = 200


class LedgerForm(forms.Form):
    amount = WholeNumber(label="Gain, or spend with -", min_value=-1_000_000, max_value=1_000_000, required=False)
    hours = WholeNumber(label="Hours that pass", min_value=0, max_value=10_000, required=False)
    reason = forms.CharField(max_length=200, required=False)
    seen = forms.IntegerField(min_value=0, max_value=2**62, required=False, widget=forms.HiddenInput)


@require_safe
def hangar(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_for(request, campaign_id)
    campaign, workshop = member.campaign, member.campaign.ruleset.workshop
    clock, funds = totals(campaign)
    entries, moment = [], clock
    for entry in campaign.ledger.all()[:ENTRIES_SHOWN]:
        moment -= entry.minutes
        entries.append((clock_text(moment), duration(entry.minutes), entry, msgspec.convert(entry.events, list[Event])))
    context = {
        "member": member,
        "campaign": campaign,
        "clock": clock_text(clock),
        "funds": funds,
        "currency": workshop.currency,
        "bays": [
            (mech, [job for job in workshop.jobs(mech.machine, funds) if member.is_gm or not job.for_gm])
            for mech in campaign.mechs.all()
        ],
        "characters": sorted(campaign.characters.all(), key=lambda character: character.member_id != member.pk),
        "entries": entries,
        "form": LedgerForm(initial={"seen": entries[0][2].pk if entries else 0}),
    }
    return render(request, "builder/hangar.html", context)


@require_POST
def work(request: HttpRequest, campaign_id: UUID, mech_id: UUID) -> HttpResponse:
    member = player_for(request, campaign_id)
    campaign, workshop = member.campaign, member.campaign.ruleset.workshop
    everyone = {str(character.pk): character.data for character in campaign.characters.all()}
    lead = request.POST.get("worker", "")
    chosen = [lead, *(key for key in everyone if key != lead and key in request.POST.getlist("helpers"))]
    crew = [everyone[key] for key in chosen] if lead in everyone else []
    with refusal_shown(request), transaction.atomic():
        campaign.lock()
        mech = get_object_or_404(campaign.mechs.select_for_update(), pk=mech_id)
        if mech.deployed_to:
            raise Refused(f"{mech} is in a fight. Repairs wait until it ends.")
        if request.POST.get("seen") != str(mech.revision):
            raise Refused(f"{mech} has changed since this page was drawn, so nothing was done. Here it is now.")
        job, funds = request.POST.get("job", ""), totals(campaign)[1]
        if not member.is_gm and any(it.for_gm and it.key == job for it in workshop.jobs(mech.machine, funds)):
            raise Refused("Only the GM can do that.")
        done = workshop.do_job(mech.machine, job, crew, funds, RandomDice())
        mech.built, mech.condition, mech.revision = done.machine.built, done.machine.condition, mech.revision + 1
        mech.save()
        record(campaign, done.events, done.minutes, -done.cost)
    # A repair takes many goes, so the page comes back with the same people picked.
    picked = {"worker": lead, "helpers": chosen[1:]} if crew else {}
    return redirect(reverse("hangar", args=[campaign.pk], query=picked))


@require_POST
def adjust(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, form = gm_for(request, campaign_id).campaign, LedgerForm(request.POST)
    if not form.is_valid():
        show_errors(request, form)
        return redirect("hangar", campaign.pk)
    amount, hours = form.cleaned_data["amount"] or 0, form.cleaned_data["hours"] or 0
    seen = form.cleaned_data["seen"]
    with transaction.atomic():
        campaign.lock()
        if (funds := totals(campaign)[1]) + amount < 0:
            messages.error(request, f"The ledger has only {funds}.")
        elif seen is not None and campaign.ledger.filter(pk__gt=seen, amount=amount, minutes=60 * hours):
            messages.error(request, "The same entry was made a moment ago, so it is not made twice.")
        elif amount or hours:
            reason = form.cleaned_data["reason"] or ("The GM changes the balance." if amount else "Time passes.")
            record(campaign, [Event("ledger", reason)], 60 * hours, amount)
    return redirect("hangar", campaign.pk)
