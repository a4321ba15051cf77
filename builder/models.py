import uuid
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Character, Deletable, Figures, User, new_token
from rulesets.kit.contract import Card, Data, Party, Ruleset
from rulesets.kit.downtime import Machine
from rulesets.registry import RULESETS


class Mech(Deletable):
    """A design, in a campaign's hangar or on one person's own shelf."""

    kind = "design"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="mechs")
    owner = models.ForeignKey(User, models.CASCADE, null=True, related_name="mechs")
    ruleset_key = models.CharField(max_length=32)
    share_token = models.CharField(max_length=32, unique=True, default=new_token)
    created_at = models.DateTimeField(default=timezone.now)

    data = models.JSONField(help_text="The design as drawn.")
    revision = models.PositiveIntegerField(default=0)
    approved = models.JSONField(null=True, help_text="The design as the GM last approved it, rules or no rules.")
    built = models.JSONField(null=True, help_text="The design as built. Until its first fight, changes are free.")
    condition = models.JSONField(default=dict)
    deployed_to = models.UUIDField(null=True, help_text="The running encounter that it is in.")

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return str(self.data["name"])

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.campaign:
            self.ruleset_key = self.campaign.ruleset_key
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("mech", args=[self.pk])

    @property
    def ruleset(self) -> Ruleset:
        return RULESETS[self.ruleset_key]

    @property
    def machine(self) -> Machine:
        built = (self.built or self.data) | {"name": self.data["name"]}
        return Machine(self.data, built, self.condition, self.campaign.settings if self.campaign else {})

    @property
    def in_service(self) -> bool:
        """It has a crew, or is of a kind that takes none. The rest are sketches and spares."""
        return bool(self.berths.all()) or not self.card.seats

    def has_room_for(self, character: Character) -> bool:
        return self.berths.exclude(character=character).count() < self.card.seats

    def is_approved(self, design: Data) -> bool:
        """A new name needs no new approval."""
        return bool(self.approved) and self.approved | {"name": ""} == design | {"name": ""}

    def problems(self, party: Party | None) -> list[str]:
        """What the GM has not approved, in the design as drawn and in the one that fights."""
        check, machine = self.ruleset.workshop.design_problems, self.machine
        found = [] if self.is_approved(self.data) else check(self.data, party)
        if machine.built != self.data and not self.is_approved(machine.built):
            found += [f"as built, {problem}" for problem in check(machine.built, None) if problem not in found]
        return found

    @property
    def card(self) -> Card:
        return self.ruleset.workshop.card(self.kind, self.data)

    @property
    def report(self) -> list[str]:
        return self.ruleset.workshop.condition_report(self.machine)

    @property
    def piece_id(self) -> str:
        return self.id.hex[:10]


class Berth(models.Model):
    """A character's seat in a mech, which they take into every encounter that the mech joins."""

    mech = models.ForeignKey(Mech, models.CASCADE, related_name="berths")
    character = models.OneToOneField(Character, models.CASCADE, related_name="berth")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.character} in {self.mech}"

    def set_aside(self) -> None:
        FormerBerth.objects.update_or_create(character=self.character, defaults={"mech": self.mech})
        self.delete()


class FormerBerth(models.Model):
    """A seat given up because its mech or its character was deleted. It is free for others meanwhile."""

    mech = models.ForeignKey(Mech, models.CASCADE, related_name="former_berths")
    character = models.OneToOneField(Character, models.CASCADE, related_name="former_berth")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.character}, once in {self.mech}"


class Foe(Figures):
    """One that the GM has entered or uploaded. Players never see these."""

    form = models.CharField(max_length=32, blank=True, help_text="The ruleset's form for it; blank for a design.")

    @property
    def kind(self) -> str:
        return "foe" if self.form else "design"


class Component(Figures):
    """Homebrew: a new part, or the campaign's own figures for one in the catalogue."""

    form = models.CharField(max_length=32)


def homebrew_of(campaign: Campaign | None) -> list[Data]:
    return list(campaign.components.values_list("data", flat=True)) if campaign else []


class LedgerEntry(models.Model):
    """Time passing, and funds coming or going. The campaign's clock and balance are the sums of these."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ledger")
    minutes = models.PositiveIntegerField(default=0)
    amount = models.IntegerField(default=0)
    events = models.JSONField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.amount:+} in {self.minutes} minutes"
