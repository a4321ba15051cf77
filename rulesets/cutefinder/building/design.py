"""A mecha's design: the format of files, and of designs in the database."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from rulesets.cutefinder.building.catalogue import BOOK, shelf
from rulesets.cutefinder.building.components import (
    Armament,
    Armour,
    Augment,
    Component,
    Drive,
    Frame,
    Gear,
    HitDice,
    Material,
    Size,
)
from rulesets.kit.bench import Change, with_change
from rulesets.kit.errors import Unreadable
from rulesets.kit.reading import as_data, convert, look_up, plain, read_json, refuse_unknown_keys

VERSION = 1
MAX_FITTED = 24
MAX_HOMEBREW = 60
MAX_ENHANCEMENT = 5
NO_ARMOUR = "none"
SINGLES, LISTS = ("frame", "size", "material", "armour"), ("augments", "parts")
SPELLINGS = {"armor": "armour", "heavier_armor": "heavier_armour", "aluminum": "aluminium"}

Name = Annotated[str, Meta(max_length=60)]
Names = Annotated[tuple[Name, ...], Meta(max_length=MAX_FITTED)]


class Design(Struct, frozen=True, kw_only=True):
    version: Annotated[int, Meta(ge=1)] = VERSION
    name: Name = "Unnamed mecha"
    frame: Name = "walker"
    size: Name
    hit_dice: HitDice
    material: Name
    armour: Name | None = None
    heavier_armour: bool = False
    enhancement: Annotated[int, Meta(ge=0, le=MAX_ENHANCEMENT)] = 0
    augments: Names = ()
    parts: Names = ()
    homebrew: Annotated[tuple[Component, ...], Meta(max_length=MAX_HOMEBREW)] = ()
    """Any rows that are not the catalogue's, so that a file stands alone."""


class Fittings(Struct, frozen=True):
    """A design's components, looked up."""

    frame: Frame
    size: Size
    material: Material
    armour: Armour | None
    augments: list[Augment]
    parts: list[Armament | Gear | Drive]


def fittings(design: Design) -> Fittings:
    rows: dict[tuple[str, str], Any] = BOOK | {row.key: row for row in design.homebrew}
    return Fittings(
        rows["frame", plain(design.frame)],
        rows["size", plain(design.size)],
        rows["material", plain(design.material)],
        rows["armour", plain(design.armour)] if design.armour else None,
        [rows["augments", plain(name)] for name in design.augments],
        [rows["parts", plain(name)] for name in design.parts],
    )


def rows_used(design: Design) -> list[tuple[str, str]]:
    singles = [(field, plain(name)) for field in SINGLES if (name := getattr(design, field))]
    return singles + [(field, plain(name)) for field in LISTS for name in getattr(design, field)]


def read_design(content: bytes, homebrew: Sequence[Component] = ()) -> Design:
    data = read_json(content)
    if not isinstance(data, dict):
        raise Unreadable("The file must hold one mecha, as a JSON object.")
    data = {SPELLINGS.get(key, key): value for key, value in data.items()}
    refuse_unknown_keys(data, Design.__struct_fields__)
    return as_design(data, homebrew)


def as_design(data: dict[str, Any], extra: Sequence[Component] = ()) -> Design:
    """The design in `data`, with every name as its table spells it. It takes what it uses of `extra` with it."""
    version = convert({"version": data.get("version")}, dict[str, int]).get("version", VERSION)
    if version > VERSION:
        raise Unreadable(f"The design is format version {version}; this Mechsite reads up to {VERSION}.")
    design = convert({key: data[key] for key in Design.__struct_fields__ if key in data}, Design)
    for row in design.homebrew:
        row.check()
    homebrew = (*design.homebrew, *extra)

    def spelled(field: str, name: str) -> str:
        rows = shelf(field, homebrew)
        meant = name if plain(name) in rows else SPELLINGS.get(plain(name), name)
        return str(look_up(field.removesuffix("s"), meant, rows).name)

    armour = None if plain(design.armour or NO_ARMOUR) == NO_ARMOUR else spelled("armour", design.armour or "")
    design = replace(
        design,
        **{field: spelled(field, getattr(design, field)) for field in ("frame", "size", "material")},
        **{field: tuple(spelled(field, name) for name in getattr(design, field) if name) for field in LISTS},
        armour=armour,
        heavier_armour=design.heavier_armour and bool(armour),
        enhancement=design.enhancement if armour else 0,
    )
    return with_homebrew(design, extra)


def changed(design: Design, change: Change, homebrew: Sequence[Component] = ()) -> Design:
    edited = as_design(with_change(as_data(design), change, LISTS), homebrew)
    if change.field == "size" and design.hit_dice == fittings(design).size.usual_hit_dice:
        return replace(edited, hit_dice=fittings(edited).size.usual_hit_dice)
    return edited


def with_homebrew(design: Design, homebrew: Sequence[Component], withdrawn: Component | None = None) -> Design:
    """A withdrawn override gives way to the catalogue. A withdrawn invention stays on the designs that have it."""
    rows = {row.key: row for row in design.homebrew}
    if withdrawn and withdrawn.key in BOOK:
        rows.pop(withdrawn.key, None)
    rows |= {row.key: row for row in homebrew}
    used = rows_used(design)
    return replace(design, homebrew=tuple(row for key, row in rows.items() if key in used))


def with_renamed(design: Design, old: Component, new: Component) -> Design:
    """An invention takes its new name with it. An override that is renamed no longer overrides."""
    if old.key in BOOK or old.key not in rows_used(design):
        return with_homebrew(design, (), withdrawn=old)
    held = getattr(design, old.shelf)
    if old.shelf in LISTS:
        held = tuple(new.name if plain(name) == plain(old.name) else name for name in held)
    return with_homebrew(replace(design, **{old.shelf: held if old.shelf in LISTS else new.name}), [new])
