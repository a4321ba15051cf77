from django.db import models
from django.urls import reverse

from campaigns.models import Character, Figures


class Mech(Figures):
    def get_absolute_url(self) -> str:
        return reverse("mech", args=[self.campaign_id, self.pk])

    @property
    def kind(self) -> str:
        return "design"


class Berth(models.Model):
    """A character's seat in a mech, which they take into every encounter that the mech joins."""

    mech = models.ForeignKey(Mech, models.CASCADE, related_name="berths")
    character = models.OneToOneField(Character, models.CASCADE, related_name="berth")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.character} in {self.mech}"


class Foe(Figures):
    """One that the GM has entered or uploaded. Players never see these."""

    form = models.CharField(max_length=32, blank=True, help_text="The ruleset's form for it; blank for a design.")

    @property
    def kind(self) -> str:
        return "foe" if self.form else "design"
