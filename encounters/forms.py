from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns.models import Campaign
from campaigns.struct_forms import WholeNumber
from encounters import muster
from rulesets.kit.contract import Piece

MAX_COPIES = 20


class NameForm(forms.Form):
    title = forms.CharField(label="Name", max_length=80)


class EncounterForm(forms.Form):
    name = forms.CharField(max_length=80)

    def __init__(self, campaign: Campaign, posted: Any) -> None:
        super().__init__(posted, initial={"name": f"Encounter {campaign.encounters.count() + 1}"})
        self.fields["mechs"] = forms.ModelMultipleChoiceField(
            campaign.mechs.all(),
            label=f"The players' {campaign.ruleset.nouns}, with whoever is seated in them",
            required=False,
            widget=forms.CheckboxSelectMultiple,
            initial=[mech for mech in campaign.mechs.prefetch_related("berths") if mech.in_service],
        )


class CombatantForm(forms.Form):
    foe = forms.ChoiceField(label="Who")
    count = WholeNumber(label="How many", min_value=1, max_value=MAX_COPIES, initial=1)
    hidden = forms.BooleanField(label="Hidden from the players", required=False)
    friendly = forms.BooleanField(label="On the players' side", required=False)
    unattended = forms.BooleanField(required=False)

    def __init__(self, campaign: Campaign, posted: Any = None) -> None:
        super().__init__(posted)
        shelves, workshop = muster.foe_choices(campaign), campaign.ruleset.workshop
        self.known = {key: piece for shelf in shelves.values() for key, piece in shelf.items()}

        def label(piece: Piece) -> str:
            card = workshop.card(piece.kind, piece.data)
            return f"{card.name} · {card.summary}"

        listed = [(title, [(key, label(p)) for key, p in shelf.items()]) for title, shelf in shelves.items() if shelf]
        first, box = next(iter(self.known), None), forms.Select({"size": 7})
        self.fields["foe"] = forms.ChoiceField(label="Who", choices=listed, initial=first, widget=box)
        self.fields["unattended"].label = f"A spare {campaign.ruleset.noun}, with nobody in it"

    def pieces(self) -> list[Piece]:
        chosen = self.cleaned_data
        piece = replace(
            self.known[chosen["foe"]],
            hidden=chosen["hidden"],
            friendly=chosen["friendly"],
            crewed=not chosen["unattended"],
        )
        return muster.copies(piece, chosen["count"])
