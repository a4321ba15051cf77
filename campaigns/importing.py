"""The step between another program's file and a saved character or foe: the ordinary form, filled in for review."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.access import player_for
from campaigns.characters import character_for
from campaigns.forms import uploaded
from campaigns.struct_forms import StructForm
from rulesets.kit.contract import Data
from rulesets.kit.errors import Unreadable


def _over(old: Data, new: Data) -> Data:
    """What the file does not give stays as it was."""
    return old | {key: old.get(key, {}) | value if isinstance(value, dict) else value for key, value in new.items()}


@require_POST
def review(request: HttpRequest, campaign_id: UUID, character_id: UUID | None = None) -> HttpResponse:
    member = player_for(request, campaign_id)
    campaign, workshop = member.campaign, member.campaign.ruleset.workshop
    character = character_for(member, character_id) if character_id else None
    try:
        read = workshop.read_import(uploaded(request))
        if read.foe_form and (character or not member.is_gm):
            raise Unreadable("That file is an NPC. The GM can import it as a foe.")
    except Unreadable as problem:
        messages.error(request, f"Nothing was imported. {problem}")
        return redirect(campaign)
    if read.foe_form:
        kind, data, action = (
            workshop.foe_forms[read.foe_form],
            read.data,
            reverse("new-foe", args=[campaign.pk, read.foe_form]),
        )
    else:
        name = read.data["name"].casefold()
        character = character or next((own for own in member.characters.all() if str(own).casefold() == name), None)
        kind, data = workshop.character_form, _over(character.data if character else {}, read.data)
        action = (
            reverse("character", args=[campaign.pk, character.pk])
            if character
            else reverse("new-character", args=[campaign.pk])
        )
    context = {"form": StructForm(kind, None, data), "action": action, "read": read, "replaces": character}
    return render(request, "campaigns/review.html", context | {"campaign": campaign})
