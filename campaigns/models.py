import secrets
import uuid
from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.urls import reverse

from rulesets.kit.contract import Card, Ruleset
from rulesets.registry import RULESETS


class Accounts(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)

    def create_guest(self) -> "User":
        return self.create_user(f"guest-{uuid.uuid4().hex}")


class User(AbstractUser):
    """A guest is a user with no password: the session cookie is their only key."""

    objects: ClassVar[Accounts] = Accounts()

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()


class Campaign(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=80)
    ruleset_key = models.CharField(max_length=32)
    settings = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField(null=True, db_index=True, help_text="Set for a demo.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def ruleset(self) -> Ruleset:
        return RULESETS[self.ruleset_key]

    @property
    def players_invite(self) -> "Invite | None":
        return self.invites.filter(role=Member.Role.PLAYER, member=None).last()

    @property
    def is_demo(self) -> bool:
        return self.expires_at is not None


class Member(models.Model):
    class Role(models.TextChoices):
        PLAYER = "player", "player"
        GM = "gm", "GM"
        SPECTATOR = "spectator", "spectator"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    name = models.CharField(max_length=40)
    role = models.CharField(max_length=16, choices=Role, default=Role.PLAYER)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_membership_each")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_gm(self) -> bool:
        return self.role == self.Role.GM

    @property
    def is_spectator(self) -> bool:
        return self.role == self.Role.SPECTATOR


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Invite(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    role = models.CharField(max_length=16, choices=Member.Role, default=Member.Role.PLAYER)
    member = models.ForeignKey(
        Member, models.CASCADE, null=True, help_text="Set on a one-time link to a member's place."
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Invite to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])


class Figures(models.Model):
    """Something in a campaign whose figures are versioned JSON that the ruleset owns."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss")
    data = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True
        ordering = ["created_at"]

    def __str__(self) -> str:
        return str(self.data["name"])

    @property
    def kind(self) -> str:
        """The kind of piece that it is to the ruleset."""
        return self._meta.model_name or ""

    @property
    def card(self) -> Card:
        return self.campaign.ruleset.workshop.card(self.kind, self.data)

    @property
    def piece_id(self) -> str:
        """Its id in an encounter, which for a character is also its seat."""
        return self.id.hex[:10]


class Character(Figures):
    member = models.ForeignKey(Member, models.CASCADE, related_name="characters")
