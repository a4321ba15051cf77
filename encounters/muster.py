"""Making an encounter, and bringing a campaign's mechs, characters and foes into it."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from msgspec.structs import replace

from builder.models import Mech
from campaigns.models import Campaign, Character
from encounters import arbiter, deployment, storage
from encounters.access import Claim
from encounters.models import Encounter
from rulesets.kit.contract import Data, Piece
from rulesets.kit.errors import Refused


def create(campaign: Campaign, name: str, setup: Data) -> Encounter:
    encounter = Encounter(campaign=campaign, name=name)
    storage.store(encounter, encounter.table.start(campaign.settings, setup))
    encounter.save(force_insert=True)
    return encounter


def as_gm(encounter: Encounter, command: Any) -> None:
    """A command that the server makes on the GM's authority. Raises `Refused`."""
    gm = encounter.campaign.members.filter(role="gm").earliest("pk")
    answer = arbiter.submit(Claim(encounter.pk, gm.user_id), secrets.token_hex(12), command)
    if not answer.accepted:
        raise Refused(answer.reason)


def character_piece(character: Character) -> Piece:
    berth = getattr(character, "berth", None)
    aboard = berth.mech.piece_id if berth else ""
    return Piece(
        character.piece_id, character.kind, character.data, True, aboard=aboard, player=str(character.member_id)
    )


def foe_choices(campaign: Campaign) -> dict[str, dict[str, Piece]]:
    """Everything that the GM can field, by shelf and key. The pieces have no ids yet."""
    workshop = campaign.ruleset.workshop
    return {
        "Your foes": {str(foe.pk): Piece("", foe.kind, foe.data) for foe in campaign.foes.all()},
        "Bestiary": {f"foe-{key}": Piece("", "foe", data) for key, data in workshop.stock_foes().items()},
        "Stock mechs": {f"stock-{key}": Piece("", "design", data) for key, data in workshop.stock_designs().items()},
        "This campaign's mechs": {str(mech.pk): Piece("", mech.kind, mech.data) for mech in campaign.mechs.all()},
    }


def copies(piece: Piece, count: int) -> list[Piece]:
    """Ids are random, so that none hints at how many others there are."""
    return [replace(piece, id=secrets.token_hex(4)) for _ in range(count)]


@transaction.atomic
def bring_in(
    encounter: Encounter, foes: Sequence[Piece] = (), mechs: Sequence[Mech] = (), characters: Iterable[Character] = ()
) -> None:
    """All of them or, raising `Refused`, none."""
    pieces, joining = [*(deployment.deploy(encounter, mechs) if mechs else ()), *foes], list(characters)
    for character in joining:
        encounter.seats.update_or_create(key=character.piece_id, defaults={"holder": character.member})
    if pieces or joining:
        as_gm(encounter, encounter.table.joining([*pieces, *map(character_piece, joining)]))
