"""Mechs going from the hangar into a fight, and coming back with what it did to them."""

from collections.abc import Iterable

from django.utils import timezone

from builder.models import Mech
from encounters import storage
from encounters.models import Encounter
from rulesets.kit.contract import Piece
from rulesets.kit.errors import Refused


def deploy(encounter: Encounter, mechs: Iterable[Mech]) -> list[Piece]:
    """Call in a transaction. A prepared encounter gets stand-ins, and leaves the mechs free. Raises `Refused`."""
    encounter.campaign.lock()
    pieces = []
    for mech in encounter.campaign.mechs.select_for_update().filter(pk__in=[mech.pk for mech in mechs]):
        if not encounter.is_prepared:
            _send_out(mech, encounter)
        encounter.deployments.update_or_create(mech=mech, defaults={"before": mech.condition})
        built, condition = mech.machine.built, mech.condition
        pieces.append(Piece(mech.piece_id, mech.kind, built, True, crewed=False, condition=condition, from_hangar=True))
    return pieces


def _send_out(mech: Mech, encounter: Encounter) -> None:
    if mech.deployed_to not in (None, encounter.pk):
        raise Refused(f"{mech} is in “{Encounter.objects.get(pk=mech.deployed_to)}”. End that encounter first.")
    mech.built, mech.deployed_to, mech.revision = mech.machine.built, encounter.pk, mech.revision + 1
    mech.save()


def end(encounter: Encounter) -> None:
    """Write each mech's condition back, once."""
    if encounter.ended_at or encounter.is_prepared:
        return
    encounter.campaign.lock()
    conditions = encounter.table.aftermath(storage.load(encounter))
    for deployment in (
        encounter.deployments.filter(mech__deployed_to=encounter.pk).select_related("mech").select_for_update()
    ):
        mech = deployment.mech
        mech.condition = deployment.after = conditions.get(mech.piece_id, deployment.before)
        deployment.built = mech.built
        mech.deployed_to, mech.revision = None, mech.revision + 1
        mech.save()
        deployment.save()
    encounter.ended_at = timezone.now()


def reopen(encounter: Encounter) -> None:
    """Reverse `end`. Raises `Refused` if a mech has changed since, as that change would be lost."""
    if not encounter.ended_at:
        return
    encounter.campaign.lock()
    for deployment in encounter.deployments.select_related("mech").select_for_update():
        mech = deployment.mech
        if mech.deleted_at:
            raise Refused(f"{mech} has been deleted. Bring it back first.")
        if (mech.condition, mech.built) != (deployment.after, deployment.built):
            raise Refused(
                f"{mech} has been repaired, refitted, rested or fought in since, so this encounter stays ended."
            )
        mech.condition = deployment.before
        _send_out(mech, encounter)
    encounter.ended_at = None
