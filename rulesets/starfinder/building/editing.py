"""Changing a design: one choice at a time, or to follow the campaign's homebrew."""

from collections.abc import Sequence

from msgspec.structs import replace

from rulesets.kit.bench import Change, with_change
from rulesets.kit.reading import as_data, plain
from rulesets.starfinder.building.design import Design, as_design, fittings, parts_used
from rulesets.starfinder.building.homebrew import Homebrew, PricedCore, catalogue, key_of

LISTS = ("weapons", "aux")


def changed(design: Design, change: Change, homebrew: Sequence[Homebrew] = ()) -> Design:
    edited = as_design(with_change(as_data(design), change, LISTS), extra=homebrew)
    if change.field == "tier":
        # Weapons that were at the mech's tier stay at it.
        follow = (replace(w, level=edited.tier) if w.level == design.tier else w for w in edited.weapons)
        edited = replace(edited, weapons=tuple(follow))
    if change.field == "upper_limbs" and not fittings(edited).upper.choice:
        edited = replace(edited, upper_limbs_choice=None)
    return edited


def with_homebrew(design: Design, homebrew: Sequence[Homebrew], withdrawn: Homebrew | None = None) -> Design:
    """A withdrawn override gives way to the book. A withdrawn invention stays on the designs that have it."""
    kept = design.homebrew
    if withdrawn and key_of(withdrawn)[1] in catalogue().shelf(key_of(withdrawn)[0]):
        kept = tuple(brew for brew in kept if key_of(brew) != key_of(withdrawn))
    merged = {key_of(brew): brew for brew in (*kept, *homebrew)}
    return replace(design, homebrew=tuple(brew for key, brew in merged.items() if key in parts_used(design)))


def with_renamed(design: Design, old: Homebrew, new: Homebrew) -> Design:
    """An invention takes its new name with it. An override that is renamed no longer overrides."""
    form, was = key_of(old)
    if was in catalogue().shelf(form) or key_of(old) not in map(key_of, design.homebrew):
        return with_homebrew(design, (), withdrawn=old)
    part, data = (
        new.part(),
        as_data(replace(design, homebrew=tuple(b for b in design.homebrew if key_of(b) != (form, was)))),
    )

    def renamed(name: str) -> str:
        return part.name if plain(name) == was else name

    if isinstance(part, PricedCore):
        data["core"] = {"type": part.type, "mk": part.mark}
    elif form == "weapon":
        data["weapons"] = [weapon | {"name": renamed(weapon["name"])} for weapon in data["weapons"]]
    elif form == "system":
        data["aux"] = list(map(renamed, data["aux"]))
    elif form == "upgrade":
        data["upgrades"] = {renamed(name): copies for name, copies in data["upgrades"].items()}
    else:
        data[form.replace("-", "_")] = part.name
    return as_design(data, extra=[new])
