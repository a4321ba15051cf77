"""Who may open a design: its owner, or the members of its campaign."""

from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404

from builder.models import Mech
from campaigns.access import memberships
from campaigns.models import Member


def within_reach(user_id: int | None) -> QuerySet[Mech]:
    return Mech.objects.filter(Q(owner=user_id or 0) | Q(campaign__in=memberships(user_id).values("campaign")))


def mech_for(user_id: int | None, mech_id: UUID, *, lock: bool = False) -> tuple[Mech, Member | None]:
    rows = within_reach(user_id).filter(pk=mech_id)
    mech = (rows.select_for_update() if lock else rows).first()
    if not mech:
        raise Http404
    return mech, memberships(user_id).filter(campaign=mech.campaign_id).first() if mech.campaign_id else None
