"""A unit's design: the format of files and of the database. Also the forms for a pilot and for a typed-in foe."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from rulesets.kit.errors import Unreadable
from rulesets.kit.reading import as_data, convert, look_up, plain, read_json, refuse_unknown_keys
from rulesets.mechastellar.building.catalogue import (
    FISTS,
    FRAME_TYPES,
    WEAPONS,
    Equipment,
    Homebrew,
    Role,
    Shield,
    Weapon,
    catalogue,
    in_book,
)

VERSION = 1
MAX_PARTS = 12
MAX_NAME = 60
MAX_LEVEL = 5
MAX_PILOT_LEVEL = 10

# A unit's final figures, each with its label and its bounds.
FIGURES = {
    "hp": ("HP", 1, 100_000),
    "armor": ("Armor Save", 1, 12),
    "evade": ("Evade", 0, 40),
    "ranged": ("Ranged Attack", -10, 40),
    "melee": ("Melee Attack", -10, 40),
    "ap": ("AP", 0, 30),
    "move": ("Move", 0, 48),
    "sensors": ("Sensors", 0, 48),
}
_NUMBERS = FIGURES | {"pilot": ("Pilot level", 0, MAX_PILOT_LEVEL)}

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Names = Annotated[tuple[Name, ...], Meta(max_length=MAX_PARTS)]
Level = Annotated[int, Meta(ge=1, le=MAX_LEVEL)]
PilotLevel = Annotated[
    int, Meta(ge=0, le=MAX_PILOT_LEVEL, title="Pilot level", description="Each gives 1 Pilot Skill for every fight.")
]


class Design(Struct, frozen=True, kw_only=True):
    """A figure that is given takes the place of its formula."""

    version: Annotated[int, Meta(ge=1)] = VERSION
    name: Name = "Unnamed unit"
    frame: Level
    performance: Level
    frame_type: str = "Standard"
    role: str = "Versatile"
    titan: bool = False
    pilot: int = 0
    """The level of whoever flies it when no character does."""
    weapons: Names = ()
    equipment: Names = ()
    hp: int | None = None
    armor: int | None = None
    evade: int | None = None
    ranged: int | None = None
    melee: int | None = None
    ap: int | None = None
    move: int | None = None
    sensors: int | None = None
    homebrew: Annotated[tuple[Homebrew, ...], Meta(max_length=2 * MAX_PARTS + 1)] = ()
    """The definitions of any parts that are not the book's, so that a file stands alone."""


class Pilot(Struct, frozen=True, kw_only=True):
    version: int = VERSION
    name: Name
    level: PilotLevel = 2


def _figure(key: str) -> Meta:
    label, low, high = FIGURES[key]
    return Meta(title=label, ge=low, le=high)


class Foe(Struct, frozen=True, kw_only=True):
    """Unit from a printed profile"""

    version: int = VERSION
    name: Name
    hp: Annotated[int, _figure("hp")] = 400
    armor: Annotated[int, _figure("armor"), Meta(description="6 for a save of 6+.")] = 6
    evade: Annotated[int, _figure("evade")] = 14
    ranged: Annotated[int, _figure("ranged")] = 5
    melee: Annotated[int, _figure("melee")] = 5
    ap: Annotated[int, _figure("ap")] = 4
    move: Annotated[int, _figure("move")] = 7
    sensors: Annotated[int, _figure("sensors")] = 7
    pilot: PilotLevel = 0
    shield: Shield = "none"
    titan: Annotated[bool, Meta(description="It fires all its defensive weapons at a charge.")] = False
    weapons: Annotated[
        str,
        Meta(
            max_length=300,
            description=f"With commas between. Any of: {', '.join(weapon.name for weapon in WEAPONS.values())}.",
            extra={"lines": 2},
        ),
    ] = ""

    def design(self) -> Design:
        weapons = [name for name in re.split(r"[,;\n]", self.weapons) if name.strip()]
        fitted = {"weapons": weapons, "equipment": [self.shield] * (self.shield != "none")}
        return as_design(asdict(self) | fitted | {"frame": 1, "performance": 1})


def read_design(content: bytes, homebrew: Sequence[Homebrew] = ()) -> Design:
    data = read_json(content)
    if not isinstance(data, dict):
        raise Unreadable("The file must hold one unit, as a JSON object.")
    refuse_unknown_keys(data, Design.__struct_fields__)
    return as_design(data, homebrew)


def as_design(data: dict[str, Any], homebrew: Sequence[Homebrew] = ()) -> Design:
    """With every name as the catalogue spells it. It takes what it uses of `homebrew` with it."""
    if (version := convert({"version": data.get("version")}, dict[str, int]).get("version", VERSION)) > VERSION:
        raise Unreadable(f"The design is format version {version}; this Mechsite reads up to {VERSION}.")
    for field in ("weapons", "equipment"):
        if isinstance(data.get(field), list) and len(data[field]) > MAX_PARTS:
            raise Unreadable(f"A unit has at most {MAX_PARTS} weapons and {MAX_PARTS} pieces of equipment.")
    known = {key: data[key] for key in Design.__struct_fields__ if key in data}
    design = convert(known | {key: _typed(data.get(key), *_NUMBERS[key]) for key in _NUMBERS}, Design)
    brews = {_key(part): part for part in (*design.homebrew, *homebrew)}
    parts = catalogue(brews.values())
    # Every unit has fists, so a list that names them loses nothing.
    carried = (name for name in design.weapons if plain(name) != plain(FISTS.name))
    design = replace(
        design,
        frame_type=look_up("frame type", design.frame_type, FRAME_TYPES).name,
        role=look_up("role", design.role, parts.roles).name,
        weapons=tuple(look_up("weapon", name, parts.weapons).name for name in carried),
        equipment=tuple(look_up("equipment", name, parts.equipment).name for name in design.equipment),
    )
    named = {Weapon: design.weapons, Equipment: design.equipment, Role: (design.role,)}
    return replace(design, homebrew=tuple(part for part in brews.values() if part.name in named[type(part)]))


def _typed(value: Any, label: str, low: int, high: int) -> int | None:
    """A figure as profiles print it: 1,200 or +5 or 3+ or 7"."""
    text = "" if value is None else "".join(str(value).split()).replace("\u2212", "-")
    if not text:
        return None
    found = re.fullmatch('([+-]?(?:\\d{1,6}|\\d{1,3},\\d{3}))(?:\\.0)?(?:[+"\u2033\u201d]|in)?', text)
    if not found or not low <= (number := int(found[1].replace(",", ""))) <= high:
        raise Unreadable(f"{label}: enter a whole number from {low} to {high:,}.")
    return number


def _key(part: Homebrew) -> tuple[type, str]:
    return type(part), plain(part.name)


def with_homebrew(design: Design, homebrew: Sequence[Homebrew], withdrawn: Homebrew | None = None) -> Design:
    """A withdrawn override gives way to the book. A withdrawn invention stays on the designs that have it."""
    if withdrawn and in_book(withdrawn):
        design = replace(design, homebrew=tuple(part for part in design.homebrew if _key(part) != _key(withdrawn)))
    return as_design(as_data(design), homebrew)


def with_renamed(design: Design, old: Homebrew, new: Homebrew) -> Design:
    """An invention takes its new name with it. An override that is renamed no longer overrides."""
    if in_book(old):
        return with_homebrew(design, (), withdrawn=old)

    def renamed(name: str, kind: type) -> str:
        return new.name if (kind, plain(name)) == _key(old) else name

    design = replace(
        design,
        role=renamed(design.role, Role),
        weapons=tuple(renamed(name, Weapon) for name in design.weapons),
        equipment=tuple(renamed(name, Equipment) for name in design.equipment),
    )
    return with_homebrew(design, [new])
