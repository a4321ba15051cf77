"""A mech design: the format of files, and of designs in the database."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from rulesets.kit.errors import Unreadable
from rulesets.kit.reading import convert, look_up, plain, read_json
from rulesets.starfinder.catalogue.cores import CORES, TEMPLATES
from rulesets.starfinder.catalogue.frames import FRAMES
from rulesets.starfinder.catalogue.limbs import LOWER_LIMBS, UPPER_LIMBS
from rulesets.starfinder.catalogue.systems import UPGRADES
from rulesets.starfinder.catalogue.tables import ENERGIES
from rulesets.starfinder.catalogue.weapons import WEAPONS

VERSION = 1
MAX_PARTS = 24

Level = Annotated[int, Meta(ge=1, le=20)]
Name = Annotated[str, Meta(max_length=60)]


class CoreChoice(Struct, frozen=True):
    type: str = "dynamo"
    mk: Annotated[int, Meta(ge=0, le=4)] = 0


class Mounted(Struct, frozen=True):
    name: str
    slot: str
    level: Level | None = None
    """The mech's tier when absent."""


class Design(Struct, frozen=True, kw_only=True):
    version: Annotated[int, Meta(ge=1)] = VERSION
    name: Name = "Unnamed mech"
    tier: Level
    frame: str
    lower_limbs: str
    upper_limbs: str
    upper_limbs_choice: str | None = None
    core: CoreChoice = CoreChoice()
    template: str | None = None
    weapons: Annotated[tuple[Mounted, ...], Meta(max_length=MAX_PARTS)] = ()
    aux: Annotated[tuple[Name, ...], Meta(max_length=MAX_PARTS)] = ()
    weapon_core_energy: Annotated[tuple[str, ...], Meta(max_length=MAX_PARTS)] | None = None
    siccatite_energy: str | None = None
    upgrades: dict[str, Annotated[int, Meta(ge=0, le=20)]] = {}
    budget: Annotated[float, Meta(ge=0, le=100_000)] | None = None


def read_design(content: bytes) -> Design:
    data = read_json(content)
    if not isinstance(data, dict):
        raise Unreadable("The file must hold one mech, as a JSON object.")
    return as_design(data)


def as_design(data: dict[str, Any]) -> Design:
    """The design in `data`, with every name as the catalogue spells it."""
    version = convert({"version": data.get("version")}, dict[str, int]).get("version", VERSION)
    if version > VERSION:
        raise Unreadable(f"The design is format version {version}; this Mechsite reads up to {VERSION}.")
    design = convert({key: data[key] for key in Design.__struct_fields__ if key in data}, Design)
    return replace(
        design,
        frame=look_up("frame", design.frame, FRAMES).name,
        lower_limbs=look_up("lower limbs", design.lower_limbs, LOWER_LIMBS).name,
        upper_limbs=look_up("upper limbs", design.upper_limbs, UPPER_LIMBS).name,
        upper_limbs_choice=design.upper_limbs_choice and _word("choice", design.upper_limbs_choice, "melee", "ranged"),
        core=replace(design.core, type=_word("power core", design.core.type, *CORES)),
        template=design.template and look_up("core template", design.template, TEMPLATES).name,
        weapons=tuple(
            Mounted(
                look_up("weapon", weapon.name, WEAPONS).name,
                _word("slot", weapon.slot, "frame", "upper", "lower", "rack"),
                weapon.level or design.tier,
            )
            for weapon in design.weapons
        ),
        aux=tuple(name.casefold() for name in design.aux if plain(name)),
        weapon_core_energy=design.weapon_core_energy
        and tuple(_word("energy", energy, *ENERGIES) for energy in design.weapon_core_energy),
        siccatite_energy=design.siccatite_energy and _word("energy", design.siccatite_energy, "fire", "cold"),
        upgrades={look_up("upgrade", name, UPGRADES).name: count for name, count in design.upgrades.items() if count},
    )


def as_data(design: Design) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(design))
    return data


def _word(what: str, typed: str, *allowed: str) -> str:
    return look_up(what, typed, {word: word for word in allowed})
