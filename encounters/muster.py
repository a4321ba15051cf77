"""Making an encounter, and bringing a campaign's mechs, characters and foes into it."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from msgspec.structs import replace

from builder.models import Mech, homebrew_of
from campaigns.models import Campaign, Character
from campaigns.news import announce
from encounters import deployment, storage
from encounters.arbiter import carry_out
from encounters.directions import SETTINGS_CHANGE, Remark
from encounters.models import Encounter
from rulesets.kit.contract import Data, Piece


def create(campaign: Campaign, name: str, setup: Data, *, prepared: bool = False) -> Encounter:
    encounter = Encounter(campaign=campaign, name=name, opened_version=None if prepared else 0)
    storage.store(encounter, encounter.table.start(campaign.settings, setup))
    encounter.save(force_insert=True)
    announce(campaign.pk)
    return encounter


def _hold(encounter: Encounter) -> None:
    encounter.refresh_from_db(from_queryset=Encounter.objects.select_for_update())


@transaction.atomic
def as_gm(encounter: Encounter, command: Any, command_id: str = "") -> None:
    """A command that the server makes on the GM's authority. Raises `Refused`."""
    _hold(encounter)
    carry_out(encounter, command, command_id=command_id)


@transaction.atomic
def resettle(campaign: Campaign) -> None:
    """Bring changed house rules into every encounter that has not ended."""
    for encounter in campaign.encounters.filter(ended_at=None).order_by("created_at"):
        settle(encounter, campaign.settings)


def settle(encounter: Encounter, settings: Data) -> None:
    as_gm(encounter, encounter.table.resettling(settings), SETTINGS_CHANGE + secrets.token_hex(8))


def open_table(encounter: Encounter) -> None:
    """Let the players in, with their mechs and crews as they are today. Call with it locked. Raises `Refused`."""
    if not encounter.is_prepared:
        return
    campaign, table, state = encounter.campaign, encounter.table, storage.load(encounter)
    fielded, seated = table.fielded(state), table.seats(state)
    planned = {deployment.mech.piece_id for deployment in encounter.deployments.select_related("mech")}
    # Whom the GM has removed stays out. Whoever has moved to a new mech since brings it.
    removed = {*planned, *encounter.seats.filter(lapsed=False).values_list("key", flat=True)} - {*fielded, *seated}
    everyone = [one for one in campaign.characters.order_by("berth__pk") if one.piece_id not in removed]
    wanted = planned | {character_piece(one).aboard for one in everyone if one.piece_id in seated}
    mechs = [mech for mech in campaign.mechs.all() if mech.piece_id in wanted - removed]
    ids = {mech.piece_id for mech in mechs}
    characters = [one for one in everyone if one.piece_id in seated or character_piece(one).aboard in ids]
    deleted = {*seated, *planned} - removed - ids - {one.piece_id for one in characters}
    encounter.deployments.exclude(mech__in=mechs).delete()
    bring_in(encounter, mechs=mechs, characters=characters, leaving=sorted(deleted))
    encounter.opened_version = encounter.version + 1
    deployment.deploy(encounter, mechs)
    carry_out(encounter, Remark("The table is open."))
    announce(campaign.pk)


def copy(source: Encounter) -> Encounter:
    """A prepared encounter, as `source` stood just before its fight began."""
    campaign, table = source.campaign, source.table
    entry = source.log.filter(round=None, undone=False).order_by("version").last()
    copied = Encounter(campaign=campaign, name=f"{source.name[:73]} (copy)")
    copied.chart_id = (entry or source).chart_id
    copied.autopilot = {unit: how for unit, how in source.autopilot.items() if how in ("gm", "always")}
    storage.store(copied, storage.load_entry(table, entry) if entry else storage.load(source))
    copied.save(force_insert=True)
    for mech in campaign.mechs.filter(pk__in=source.deployments.values("mech")):
        copied.deployments.create(mech=mech, before=mech.condition)
    for seat in source.seats.all():
        copied.seats.create(key=seat.key, holder_id=seat.holder_id)
    carry_out(copied, Remark(f"Copied from “{source}”."))
    carry_out(copied, table.resettling(campaign.settings))
    return copied


def character_piece(character: Character) -> Piece:
    berth = getattr(character, "berth", None)
    aboard = berth.mech.piece_id if berth else ""
    return Piece(character.piece_id, character.kind, character.data, True, aboard=aboard, player=character.member.key)


def foe_choices(campaign: Campaign) -> dict[str, dict[str, Piece]]:
    """Everything that the GM can field, by shelf and key. The pieces have no ids yet."""
    workshop, homebrew, nouns = campaign.ruleset.workshop, homebrew_of(campaign), campaign.ruleset.nouns

    def piece(kind: str, data: Data) -> Piece:
        if kind != "design":
            return Piece("", kind, workshop.foe_with_homebrew(data, homebrew))
        return Piece("", kind, workshop.with_homebrew(data, homebrew) if homebrew else data)

    return {
        "Your foes": {str(foe.pk): piece(foe.kind, foe.data) for foe in campaign.foes.all()},
        "Bestiary": {f"foe-{key}": piece("foe", data) for key, data in workshop.stock_foes().items()},
        f"Stock {nouns}": {f"stock-{key}": piece("design", data) for key, data in workshop.stock_designs().items()},
        f"This campaign's {nouns}": {str(mech.pk): piece(mech.kind, mech.data) for mech in campaign.mechs.all()},
    }


def copies(piece: Piece, count: int) -> list[Piece]:
    """Ids are random, so that none hints at how many others there are."""
    return [replace(piece, id=secrets.token_hex(4)) for _ in range(count)]


@transaction.atomic
def bring_in(
    encounter: Encounter,
    foes: Sequence[Piece] = (),
    mechs: Sequence[Mech] = (),
    characters: Iterable[Character] = (),
    leaving: Sequence[str] = (),
) -> None:
    """All of them or, raising `Refused`, none."""
    _hold(encounter)
    pieces, joining = [*(deployment.deploy(encounter, mechs) if mechs else ()), *foes], list(characters)
    for character in joining:
        encounter.seats.update_or_create(key=character.piece_id, defaults={"holder": character.member, "lapsed": False})
    if pieces or joining or leaving:
        as_gm(encounter, encounter.table.joining([*pieces, *map(character_piece, joining)], leaving))
