import uuid

from django.db import models
from django.utils import timezone
from django.utils.text import Truncator

from campaigns.models import Campaign, Deletable, Member


class JournalEntry(Deletable):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="journal")
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    text = models.TextField(max_length=20_000)
    shared = models.BooleanField(default=False, help_text="Otherwise it is for its author and the GMs.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return Truncator(self.text).chars(40)
