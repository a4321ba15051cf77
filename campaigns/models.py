import secrets
import uuid
from datetime import datetime, timedelta
from typing import ClassVar, Self, TypeVar

from django.conf import settings as django_settings
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import PermissionDenied
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rulesets.kit.contract import Card, Ruleset
from rulesets.registry import RULESETS

KEPT_FOR = timedelta(days=30)
FRESH_LINK_LASTS = timedelta(days=7)

Row = TypeVar("Row", bound=models.Model)


class Undeleted(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(deleted_at=None)


class Deletable(models.Model):
    """Once discarded it is in no list or relation, and can be brought back for `KEPT_FOR`."""

    deleted_at = models.DateTimeField(null=True)

    objects: ClassVar[Undeleted[Self]] = Undeleted()
    with_deleted: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    def discard(self) -> None:
        self.deleted_at = timezone.now()
        self.save(update_fields=["deleted_at"])

    @property
    def kept_until(self) -> datetime | None:
        return self.deleted_at and self.deleted_at + KEPT_FOR


class Accounts(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)

    def create_guest(self) -> "User":
        return self.create_user(f"guest-{uuid.uuid4().hex}")


class User(AbstractUser):
    """A guest is a user with no password: the session cookie is their only key."""

    may_host = models.BooleanField(default=False, help_text="They need no sign-up code to start a campaign.")

    objects: ClassVar[Accounts] = Accounts()

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()


class Campaign(Deletable):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=80)
    ruleset_key = models.CharField(max_length=32)
    settings = models.JSONField(default=dict)
    desk_dice = models.BooleanField(default=False, help_text="Players may type in a d20 that they rolled themselves.")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, db_index=True, help_text="Set for a demo.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    def lock(self) -> None:
        """For changing its ledger, its mechs or its members. The order of locks is: encounters by age, this, mechs."""
        Campaign.with_deleted.select_for_update().get(pk=self.pk)

    @property
    def ruleset(self) -> Ruleset:
        return RULESETS[self.ruleset_key]

    @property
    def players_invite(self) -> "Invite | None":
        return self.invites.filter(role=Member.Role.PLAYER, member=None).last()

    def require_host(self) -> None:
        """For what costs the server much. Where GMs need a code, a demo's visitor has given none."""
        if self.is_demo and django_settings.SIGNUP_CODE:
            raise PermissionDenied("On this server a demo cannot do that. Start a campaign of your own.")

    @property
    def is_demo(self) -> bool:
        return self.expires_at is not None


def new_token() -> str:
    return secrets.token_urlsafe(16)


def new_key() -> str:
    return secrets.token_hex(5)


class Member(models.Model):
    class Role(models.TextChoices):
        PLAYER = "player", "player"
        GM = "gm", "GM"
        SPECTATOR = "spectator", "spectator"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    name = models.CharField(max_length=40)
    role = models.CharField(max_length=16, choices=Role, default=Role.PLAYER)
    key = models.CharField(max_length=10, default=new_key, help_text="Saved fights know them by this, on any server.")
    seen_at = models.DateTimeField(null=True, help_text="When the campaign's page last reported them as there.")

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

    def outranks(self, role: str) -> bool:
        ranks = (self.Role.SPECTATOR, self.Role.PLAYER, self.Role.GM)
        return ranks.index(self.Role(self.role)) > ranks.index(self.Role(role))

    def merge_into(self, twin: "Member") -> None:
        """For one person who has joined twice: all that is theirs passes on, with the higher of the two roles."""
        if self.outranks(twin.role):
            twin.role = self.role
            twin.save()
        for relation in self._meta.get_fields(include_hidden=True):
            if isinstance(relation, models.ManyToOneRel):
                relation.field.model._base_manager.filter(**{relation.field.name: self}).update(
                    **{relation.field.name: twin}
                )
        self.delete()

    def hand_over_to(self, heir: "Member") -> None:
        """Leave the campaign. What they wrote stays, and their characters and seats pass to `heir`."""
        self.characters(manager="with_deleted").update(member=heir)
        self.seats.update(holder=heir)
        self.delete()


class Invite(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    role = models.CharField(max_length=16, choices=Member.Role, default=Member.Role.PLAYER)
    member = models.ForeignKey(
        Member, models.CASCADE, null=True, help_text="Set on a one-time link to a member's place."
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Invite to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])

    @property
    def has_expired(self) -> bool:
        return bool(self.member_id) and self.created_at + FRESH_LINK_LASTS < timezone.now()


class Figures(Deletable):
    """Something in a campaign whose figures are versioned JSON that the ruleset owns."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss")
    data = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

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
    xp = models.PositiveIntegerField(default=0)
