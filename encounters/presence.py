"""Who is at the table. It lives in the database, so that every process sees the same."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from campaigns.sockets import BEAT_SECONDS
from encounters import lookups
from encounters.models import Encounter
from rulesets.kit.contract import Sitter

GONE_AFTER = timedelta(seconds=2.5 * BEAT_SECONDS)


@dataclass(frozen=True)
class Company:
    sitters: dict[str, Sitter]
    """Every player's seat."""
    occupied: set[str]
    """The seats, the GM's included, that have a socket open."""
    names: list[str]
    holders: Sequence[tuple[str, str | None, str | None]]
    """Each seat, whose it is, and to whom it is lent."""


def cutoff() -> datetime:
    return timezone.now() - GONE_AFTER


def company(encounter: Encounter) -> Company:
    present, sitters = lookups.present(encounter.pk, cutoff()), {}
    holders = [(seat.key, seat.holder, seat.borrower) for seat in lookups.seats(encounter.pk)]
    for key, holder, borrower in holders:
        sitting = [(name, intent) for seat, name, intent in present if seat == key]
        name, intent = max(sitting, key=lambda pair: bool(pair[1]), default=(borrower or holder or "", ""))
        sitters[key] = Sitter(name, bool(sitting), intent)
    return Company(sitters, {seat for seat, _, _ in present}, sorted({name for _, name, _ in present}), holders)
