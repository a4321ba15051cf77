"""Changing a design one choice at a time. Each change names what it replaces, so none can overwrite another unseen."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from rulesets.kit.errors import Refused, Unreadable
from rulesets.kit.reading import as_data
from rulesets.starfinder.building.design import Design, as_design, fittings, parts_used
from rulesets.starfinder.building.homebrew import Homebrew, catalogue, key_of

LISTS = ("weapons", "aux")


class Change(Struct, frozen=True, omit_defaults=True):
    """Puts `to` in place of `was`.

    In a list, no `was` adds and no `to` removes, and `copies` is how many of that item its author saw.
    """

    field: Literal[
        "name", "tier", "budget", "frame", "lower_limbs", "upper_limbs", "upper_limbs_choice", "core", "template",
        "weapons", "aux", "weapon_core_energy", "siccatite_energy", "upgrades",
    ]  # fmt: skip
    was: Any = None
    to: Any = None
    copies: int = 0
    upgrade: str = ""


def _stale(change: Change, now: object) -> Refused:
    what = change.upgrade or change.field.replace("_", " ")
    shown = f" It is now {now}." if isinstance(now, str | int | float) and change.field not in LISTS else ""
    return Refused(f"Somebody changed the {what} first, so your change was not made.{shown}")


def changed(design: Design, change: Change, homebrew: Sequence[Homebrew] = ()) -> Design:
    data = as_data(design)
    if change.field in LISTS:
        items, subject = data[change.field], change.to if change.was is None else change.was
        if items.count(subject) != change.copies or (change.was is not None and not change.copies):
            raise _stale(change, None)
        at = len(items) if change.was is None else items.index(change.was)
        items[at : at + 1] = [] if change.to is None else [change.to]
    else:
        holder, key = (data["upgrades"], change.upgrade) if change.field == "upgrades" else (data, change.field)
        if holder.get(key) != change.was:
            raise _stale(change, holder.get(key))
        holder[key] = change.to
    if change.field == "name" and not str(change.to or "").strip():
        raise Unreadable("A mech needs a name.")
    edited = as_design(data, extra=homebrew)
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
